"""`/record`, `/history` and `/void`: always of the caller's own chat."""

from bot.chat.place import Caller
from bot.chat.view import Button, Menu, Reply, Showing
from bot.commands.context import Office
from bot.errors import InputError
from bot.records.history import HistoryEntry
from bot.records.settings import require_admin
from bot.text import one_line
from bot.views.history import entry_line, record_lines

_PAGE = 10
_NOTHING = "Nothing has been judged in this chat yet."


async def record(office: Office, caller: Caller) -> Reply:
    lines = record_lines(await _judged(office, caller), caller.id)
    nobody = ("Nobody has won a verdict in this chat yet.",)
    return Reply(Menu(tuple(lines) or nobody, title="This chat's record"))


async def history(office: Office, caller: Caller, page: int | None = None) -> Reply:
    entries = await _judged(office, caller)
    start = max(page or 0, 0) * _PAGE
    lines = tuple(map(entry_line, entries[start : start + _PAGE]))
    turns = [("Newer", -1, start > 0), ("Older", 1, start + _PAGE < len(entries))]
    row = tuple(
        Button(label, f"history:page:{start // _PAGE + step}") for label, step, ok in turns if ok
    )
    menu = Menu(lines or (_NOTHING,), (row,) if row else (), title="Verdicts in this chat")
    return Reply(menu, Showing.PRIVATELY if page is None else Showing.INSTEAD)


async def void(office: Office, caller: Caller, number: int | None) -> Reply:
    require_admin(caller)
    entry = next((e for e in await _judged(office, caller) if e.number == number), None)
    if entry is None:
        raise InputError("Which verdict? Give its number from this chat's /history, as in /void 3.")
    await office.docket.void(entry.case_id)
    return Reply(
        Menu(
            (
                f"{one_line(caller.name, 40)} voided this verdict. It no longer counts in /record.",
                entry_line(entry),
            )
        )
    )


async def _judged(office: Office, caller: Caller) -> list[HistoryEntry]:
    office.shared.rules.admit(caller)
    return [entry for entry in await office.docket.entries(caller.place) if entry.result]
