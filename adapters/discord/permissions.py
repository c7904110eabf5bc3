"""What the bot needs from a server, and how to ask for it."""

import discord

from bot.text import listing

# As Discord's settings name them.
_TO_JUDGE = {
    "view_channel": "View Channel",
    "read_message_history": "Read Message History",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
}


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(
        send_messages=True, attach_files=True, **dict.fromkeys(_TO_JUDGE, True)
    )
    return discord.utils.oauth_url(application_id, permissions=permissions)


def missing_permissions(granted: discord.Permissions) -> str | None:
    """Checked beforehand, because a thread that may not be read just looks empty."""
    missing = [words for name, words in _TO_JUDGE.items() if not getattr(granted, name)]
    if not missing:
        return None
    return (
        f"I need {listing(missing)} here. An admin can give that to my role under "
        "Edit Channel › Permissions of this thread's channel."
    )
