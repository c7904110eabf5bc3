"""The messages with buttons that come before a verdict."""

from collections import Counter
from collections.abc import Sequence

from bot.chat.view import Button, Menu, in_rows
from bot.text import count, listing, one_line
from bot.transcript.argument import Record
from bot.transcript.excerpt import Excerpt
from bot.transcript.selection.chats import ChatChoice
from bot.views.scope import describe_candidate

_ARGUMENTS_SHOWN = 4
_CHATS_SHOWN = 10
_PEOPLE_SHOWN = 8
_WORTH_TRIMMING = 12  # messages


def authors_to_offer(excerpt: Excerpt, record: Record) -> tuple[str, ...]:
    """The debaters and the busiest onlookers, in a steady order; nobody if there are just two."""
    written = Counter(m.author for m in excerpt.chat.messages if m.author and m.text)
    chosen = [*(who.id for who in record.debaters), *(who for who, _ in written.most_common())]
    shown = list(dict.fromkeys(chosen))[:_PEOPLE_SHOWN]
    if len(written) <= 2 or excerpt.lacks_speakers:
        return ()
    return tuple(author for author in written if author in shown)


def summary_menu(
    offer_id: str,
    summary: Sequence[str],
    excerpt: Excerpt,
    authors: Sequence[str],
    debaters: Sequence[str],
) -> Menu:
    others = _other_arguments(offer_id, excerpt)
    people = [
        Button(
            ("✓ " if author in debaters else "＋ ")
            + one_line(excerpt.chat.people[author].name, 20),
            f"person:{offer_id}:{index}",
        )
        for index, author in enumerate(authors)
    ]
    moves = _range_buttons(offer_id, excerpt)
    lines = [*summary, "Press Judge only if everyone in it agrees to that."]
    if moves:
        lines += _ends(excerpt)
    if people:
        lines += ["", "Tap a name to add or remove a debater."]
    rows = [
        [
            Button("⚖️ Judge: all agree", f"judge:{offer_id}", main=True),
            Button("Cancel", f"cancel:{offer_id}"),
        ],
        moves,
        *in_rows(people, 4),
        list(others.values()),
    ]
    return _menu([*lines, *_listed(others)], rows)


def too_long_menu(offer_id: str, problem: str, excerpt: Excerpt) -> Menu:
    others = _other_arguments(offer_id, excerpt)
    return _menu([problem, *_listed(others)], [list(others.values())])


def chats_menu(offer_id: str, choices: Sequence[ChatChoice]) -> Menu:
    lines = [f"This export holds {count(len(choices), 'chat')}. Which one?"]
    if len(choices) > _CHATS_SHOWN:
        lines.append("These are the latest. For another, export that chat by itself.")
    buttons = [
        Button(f"{c.number}. {one_line(c.title, 30)}", f"chat:{offer_id}:{c.number}")
        for c in choices[:_CHATS_SHOWN]
    ]
    return _menu(lines, in_rows(buttons, 2))


def consent_menu(
    offer_id: str, asker: str, awaited: Sequence[str], privacy: Sequence[str], standard: str | None
) -> Menu:
    """`standard` describes one that the asker chose."""
    rule = f"under {standard}. Every" if standard else "here, where every"
    lines = [
        f"{one_line(asker, 40)} asks for a verdict {rule} debater must agree first.",
        *privacy,
        "",
        f"Waiting for {listing([one_line(name, 40) for name in awaited])}.",
    ]
    agree = Button("I agree", f"agree:{offer_id}", main=True)
    return _menu(lines, [[agree, Button("No thanks", f"decline:{offer_id}")]])


def _ends(excerpt: Excerpt) -> list[str]:
    said = [message.text for message in excerpt.chat.messages if message.text]
    if not said:
        return []
    return ["", f"Starts: “{one_line(said[0], 60)}”", f"Ends: “{one_line(said[-1], 60)}”"]


def _range_buttons(offer_id: str, excerpt: Excerpt) -> list[Button]:
    trimmable = len(excerpt.chat.messages) >= _WORTH_TRIMMING and not excerpt.lacks_speakers
    moves = [
        ("Start earlier", "start", -1, excerpt.before),
        ("Start later", "start", 1, trimmable),
        ("End earlier", "end", -1, trimmable),
        ("End later", "end", 1, excerpt.after),
    ]
    return [Button(label, f"{edge}:{offer_id}:{step}") for label, edge, step, ok in moves if ok]


def _other_arguments(offer_id: str, excerpt: Excerpt) -> dict[str, Button]:
    """Those around the one taken, so that pressing the oldest pages back through them all."""
    first = max(1, (excerpt.taken or 1) - 1)
    others = [c for c in excerpt.candidates if c.number >= first and c.number != excerpt.taken]
    return {
        f"{other.number}. {describe_candidate(other)} · “{other.first_words}”": Button(
            f"No. {other.number}", f"argument:{offer_id}:{other.number}"
        )
        for other in others[:_ARGUMENTS_SHOWN]
    }


def _listed(others: dict[str, Button]) -> list[str]:
    return ["", "Or pick another argument:", *others] if others else []


def _menu(lines: Sequence[str], rows: Sequence[Sequence[Button]]) -> Menu:
    return Menu(tuple(lines), tuple(tuple(row) for row in rows if row))
