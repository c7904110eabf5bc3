"""`/listen`, for platforms that will not show a bot a group's past."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from bot.chat.place import Caller
from bot.chat.view import Notice, Reply
from bot.commands.context import Office
from bot.office.registry import KeptMessage
from bot.records.settings import LISTEN_HOURS, require_admin
from bot.text import one_line

LISTENING = (
    f"I keep this group's messages for {LISTEN_HOURS} hours, so that /judge can find an argument "
    "in them. None goes to an AI provider until someone asks for a verdict. "
    "/optout keeps yours out, and /privacy says more."
)


async def listen(office: Office, caller: Caller, *, on: bool) -> Reply:
    """The reply is for everyone to see."""
    office.shared.rules.admit(caller)
    require_admin(caller)
    communities, place, name = office.shared.communities, caller.place, one_line(caller.name, 40)
    async with office.locks("settings", place.community):
        await communities.save_settings(
            place, replace(await communities.settings(place), listening=on)
        )
    if on:
        return Reply(
            Notice(f"{name} asked me to listen. {LISTENING} An admin can type /listen off.")
        )
    await office.shared.kept.discard(place)
    return Reply(Notice(f"{name} asked me to stop listening. The messages I kept are erased."))


async def is_listening(office: Office, caller: Caller) -> bool:
    """Never where nothing could be judged."""
    place = caller.place
    settings = await office.shared.communities.settings(place)
    return settings.listening and settings.allows(place) and office.shared.rules.serves(place)


async def keep(office: Office, caller: Caller, kept: KeptMessage) -> None:
    """Of someone who opted out, only the length is kept: enough to see that a debate needs them."""
    account = kept.author.account
    if account and await office.shared.communities.opted_out(office.platform, {account}):
        filler = " ".join("x" * len(word) for word in kept.message.text.split())
        kept = KeptMessage(
            kept.number,
            kept.author,
            replace(kept.message, text=filler, attachments=(), withheld=True),
        )
    until = datetime.now(UTC) + timedelta(hours=LISTEN_HOURS)
    await office.shared.kept.keep(caller.place, caller.id, kept, until)
