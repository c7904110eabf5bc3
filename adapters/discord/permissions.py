"""What the bot and the asker need from a server, and how to get it."""

from collections.abc import Iterable

import discord

from bot.errors import RefusedError
from bot.text import listing

# As Discord's settings name them.
_NAMES = {
    "view_channel": "View Channel",
    "read_message_history": "Read Message History",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
_TO_READ = ("view_channel", "read_message_history")


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(_NAMES, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


def check_can_judge(interaction: discord.Interaction, *, reads_history: bool) -> None:
    """Refuse if a permission is missing: a channel that may not be read just looks empty."""
    here = interaction.channel
    send = "send_messages_in_threads" if isinstance(here, discord.Thread) else "send_messages"
    needed = [*(_TO_READ if reads_history else _TO_READ[:1]), send]
    if missing := _missing(interaction.permissions, needed):
        raise RefusedError(
            f"To ask for a verdict here, you need the permission {missing}. An admin can give it."
        )
    _require(interaction, [*needed, "embed_links"])
    locked = isinstance(here, discord.Thread) and here.locked
    if locked and not interaction.app_permissions.manage_threads:
        raise RefusedError(
            "This thread is locked, so I cannot post a verdict in it. "
            "A moderator can unlock it, or give my role Manage Threads."
        )


def check_can_attach(interaction: discord.Interaction) -> None:
    _require(interaction, ["attach_files"])


def _require(interaction: discord.Interaction, needed: Iterable[str]) -> None:
    if missing := _missing(interaction.app_permissions, needed):
        in_thread = isinstance(interaction.channel, discord.Thread)
        where = "the channel that this thread is in" if in_thread else "this channel"
        raise RefusedError(
            f"I need {missing} here. An admin can give that to my role under "
            f"Edit Channel › Permissions, in {where}."
        )


def _missing(granted: discord.Permissions, needed: Iterable[str]) -> str:
    return listing([_NAMES[name] for name in needed if not getattr(granted, name)])
