"""Queries for chats' settings and for people's opt-outs."""

from collections.abc import Collection

from sqlalchemy import Table, Update, delete, select, update
from sqlalchemy.dialects.sqlite import insert

from bot.cases.place import Caller, Place
from bot.office.rules import ChatSettings
from storage.codec import dump
from storage.queries import Queries
from storage.tables import charges, chat_settings, docket, kept_messages, opt_outs


class SqlCommunities(Queries):
    async def settings(self, place: Place) -> ChatSettings:
        query = select(chat_settings.c.data).filter_by(
            platform=place.platform, community=place.community
        )
        return await self._first(ChatSettings, query) or ChatSettings()

    async def save_settings(self, place: Place, settings: ChatSettings) -> None:
        await self._write(
            insert(chat_settings)
            .values(platform=place.platform, community=place.community, data=dump(settings))
            .on_conflict_do_update(chat_settings.primary_key, set_={"data": dump(settings)})
        )

    async def opted_out(self, platform: str, accounts: Collection[str]) -> set[str]:
        everyone = await self._column(select(opt_outs.c.account).filter_by(platform=platform))
        return set(everyone).intersection(accounts)

    async def set_opted_out(self, caller: Caller, *, out: bool) -> None:
        row = {"platform": caller.place.platform, "account": caller.id}
        if out:
            await self._write(insert(opt_outs).values(row).on_conflict_do_nothing())
        else:
            await self._write(delete(opt_outs).filter_by(**row))

    async def migrate(self, platform: str, old: str, new: str) -> None:
        def move(table: Table, column: str) -> Update:
            # Both chats announce a migration, and the new one may have been used in between.
            rows = update(table).prefix_with("OR IGNORE", dialect="sqlite")
            return rows.filter_by(platform=platform, **{column: old}).values({column: new})

        await self._write(
            move(chat_settings, "community"),
            move(charges, "community"),
            move(docket, "chat"),
            # The new chat numbers its messages from 1 again, and the old ones came before those.
            move(kept_messages, "community").values(number=kept_messages.c.number - 2**40),
        )
