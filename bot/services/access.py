"""Who may ask for what, and where: the operator's lists, a chat's settings, and opt-outs."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.chat.place import Caller, Place, Request
from bot.errors import RefusedError
from bot.records.settings import Askers, ChatSettings, Rules, SettingsStore
from bot.transcript.argument import Provenance
from bot.views import refusals as words


@dataclass(frozen=True)
class Access:
    """Each check raises RefusedError."""

    platform: str
    rules: Rules
    store: SettingsStore

    def check_listed(self, caller: Caller) -> None:
        """Check that the place and the person are on the operator's lists, if there are any."""
        if not self.rules.serves(caller.place):
            raise RefusedError(words.chat_not_listed(caller.place))
        if not self.rules.lists(caller):
            raise RefusedError(words.person_not_listed(caller))

    async def check_may_take_part(self, caller: Caller) -> ChatSettings:
        """Check that the caller may join in here, and return the chat's settings."""
        self.check_listed(caller)
        settings = await self.store.settings(caller.place)
        if not settings.allows(caller.place):
            raise RefusedError(words.NOT_IN_THIS_CHANNEL)
        return settings

    async def check_may_ask(self, caller: Caller) -> ChatSettings:
        """Check that the caller may ask for a verdict here, and return the chat's settings."""
        settings = await self.check_may_take_part(caller)
        if settings.askers is Askers.ADMINS and not caller.admin:
            raise RefusedError(words.ONLY_ADMINS_ASK)
        return settings

    async def check_may_be_judged(self, caller: Caller) -> None:
        """Check that the caller is neither anonymous nor opted out."""
        if caller.payer:
            raise RefusedError(words.NOT_ANONYMOUSLY)
        if await self.opted_out({caller.id}):
            raise RefusedError(words.YOU_OPTED_OUT)

    async def check_nobody_left(self, record: Provenance) -> None:
        """Check that no debater has opted out, before a stored argument goes to a model again."""
        if await self.opted_out(record.accounts):
            raise RefusedError(words.DEBATER_LEFT)

    def is_open(self, place: Place, settings: ChatSettings) -> bool:
        return self.rules.serves(place) and settings.allows(place)

    async def opted_out(self, accounts: Collection[str]) -> set[str]:
        return await self.store.opted_out(self.platform, accounts)


def check_admin(caller: Caller) -> None:
    if not (caller.admin or caller.place.direct):
        raise RefusedError(words.ONLY_ADMINS)


def check_asker(request: Request, settings: ChatSettings, debaters: Collection[str]) -> None:
    """Refuse an onlooker, in a chat where only debaters and admins may ask."""
    may_ask = request.by_admin or request.asker_id in debaters
    if settings.askers is Askers.DEBATERS and not may_ask:
        raise RefusedError(words.ONLY_DEBATERS_ASK)
