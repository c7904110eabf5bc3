"""Text that cannot be placed is counted, and is neither dropped nor given to a neighbour."""

import pytest

from adapters.exports.reader import read_export
from adapters.sources import load_excerpt
from bot.errors import InputError
from bot.transcript.argument import prepare_argument
from bot.transcript.selection.selection import Selection
from bot.views.scope import scope_lines
from tests.adapters.exports.reading import SAMPLES, read_one, said, to_bytes

TURNS = [
    ("Ana", "Cats are better."),
    ("Ben", "They are not."),
    ("Ana", "Prove it."),
    ("Ben", "No."),
]
STRAY = "zebras graze"


@pytest.mark.parametrize(
    ("layout", "stray"),
    [
        ("[15:07] <{}> {}", "[15:07] ?? {}"),
        ("[15:07] <{}> {}", "{}"),
        ("[15:07] {}: {}", "[15:07] {}"),
        ("{}: {}", "*** {}"),
        ("{}: {}", "## {}"),
        ("[3:07 PM] {}\n{}", "[3:07 PM] Poll: {}"),
        ("15:07:00 From {} to Everyone:\n\t{}", "15:07:00 {}"),
        ("[2026-03-04 15:07:00] <{}> {}", "[2026-03-04 15:07:00] {}"),
        ("[2026-03-04 15:07:00] {}: {}  ", "[2026-03-04 15:07:00] {}"),
        ("Wed, Mar 4, 2026, 15:07:00 - {}: {}", "Wed, Mar 4, 2026, 15:07:00 - {}"),
        ("04/03/2026, 15:07 - {}: {}", "04/03/2026, 15:0 - Ben: {}"),
        ("[04/03/2026, 15:07:00] {}: {}", "04.03.26, 15:07 - Ben: {}"),
    ],
)
def test_a_stray_line_between_messages(layout, stray):
    lines = [layout.format(*turn) for turn in TURNS]
    chat = read_one("\n".join([*lines[:3], stray.format(STRAY), lines[3]]))
    assert (said(chat), chat.unplaced) == (TURNS, 1)


@pytest.mark.parametrize(
    "layout",
    [
        "{}: {}",
        "<{}> {}",
        "04/03/2026, 15:07 - {}: {}",
        "{}, [04.03.26 15:07]\n{}\n",
        "{} — Today at 3:07 PM\n{}",
        "{}  3:07 PM\n{}\n",
        "[{}] [3:07 PM] {}",
        "Mar 04, 2026  3:07:00 PM\n{}\n{}\n",
    ],
)
def test_a_copy_that_starts_inside_a_message(layout):
    chat = read_one("\n".join([STRAY, *(layout.format(*turn) for turn in TURNS)]))
    assert (said(chat), chat.unplaced) == (TURNS, 1)


def test_what_apps_write_themselves_is_not_counted():
    names = (path for path in SAMPLES.iterdir() if path.suffix in (".txt", ".csv", ".html", ".zip"))
    readable = [path for path in names if not path.name.startswith("refuse")]
    assert [path.name for path in readable if read_export(path)[0].unplaced] == []


def test_a_file_that_mostly_does_not_fit_is_refused():
    with pytest.raises(InputError, match="not a recognised chat"):
        read_one("[15:07] <Ana> Cats\n[15:07] <Ben> Dogs\n" + f"{STRAY}\n" * 30)


def test_the_user_is_told():
    rows = [{"type": "message", "from": name, "text": text} for name, text in TURNS]
    rows[1:1] = [{"type": "message", "from": "Ana", "hologram": STRAY}, {"type": "unsupported"}]
    selection = Selection(everything=True)
    excerpt = load_excerpt(to_bytes({"messages": rows}), selection, with_voice_notes=False)
    assert "Not read: 1 unrecognised message and 1 line with no clear sender." in scope_lines(
        prepare_argument(excerpt, selection)
    )


def test_an_export_with_nothing_but_unknown_messages_says_so():
    with pytest.raises(InputError, match="in a form that I know"):
        read_one([{"ts": "1.0", "user": "U1", "text": STRAY, "subtype": "hologram"}])
