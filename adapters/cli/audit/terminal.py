"""An audit or an evaluation in the terminal."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from adapters.report.audit_figures import Sheet, SheetSection
from bot.audit.readings import Readings
from bot.text import count, visible
from bot.views.costs import usage_words

_PIPED_WIDTH = 100
_COLUMN_WIDTH = 16


def progress_words(done: int, total: int, readings: Readings) -> str:
    failed = sum(each.readings for each in readings.failures)
    words = f"{done} of {total} done: {usage_words(readings.usage)}"
    return f"{words}, {count(failed, 'reading')} failed" if failed else words


def print_sheet(sheet: Sheet) -> None:
    console = Console()
    if not console.is_terminal:
        columns = max((len(s.rows[0].cells) for s in sheet.sections if s.rows), default=0)
        console.width = max(_PIPED_WIDTH, _COLUMN_WIDTH * (columns + 3))

    def show(*lines: str, style: str = "") -> None:
        for line in lines:
            console.print(Text(visible(line), style=style), soft_wrap=not console.is_terminal)

    show(sheet.title, style="bold")
    show(sheet.subtitle, *sheet.seats)
    show(*sheet.warnings, style="yellow")
    for section in sheet.sections:
        show("", section.title, style="bold")
        if section.rows:
            console.print(_table(section))
        show(*section.notes, style="dim")
    for title, lines in sheet.conclusions.items():
        show("", title, style="bold")
        show(*lines)
    show("", *sheet.limits, style="dim")


def _table(section: SheetSection) -> Table:
    table = Table("", box=box.HORIZONTALS, show_lines=True, pad_edge=False)
    for cell in section.rows[0].cells:
        table.add_column(Text(cell.who), justify="right", overflow="fold")
    for row in section.rows:
        cells = [
            Text(
                "\n".join(filter(None, [row.value(cell), row.interval(cell), cell.remark])),
                style="bold red" if cell.flagged else "",
            )
            for cell in row.cells
        ]
        table.add_row(Text(row.title), *cells)
    return table
