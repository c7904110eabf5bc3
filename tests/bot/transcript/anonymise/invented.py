"""Builds anonymisers for the tests. Every participant in these tests is invented."""

from collections.abc import Sequence

from bot.transcript.anonymise.anonymiser import Anonymiser
from bot.transcript.chat import Person
from bot.transcript.transcript import Passage


def anonymiser_for(
    debaters: Sequence[str],
    onlookers: Sequence[str] = (),
    also_hide: Sequence[str] = (),
    texts: Sequence[str] = (),
) -> Anonymiser:
    """People's ids are "1", "2", ..., so a debater's id is their speaker number."""
    people = [Person(str(n), name) for n, name in enumerate([*debaters, *onlookers], 1)]
    ids = [person.id for person in people[: len(debaters)]]
    return Anonymiser(people, ids, also_hide=also_hide, texts=texts)


def shown(passage: Passage) -> str:
    return "".join(f"<{part}>" if isinstance(part, int) else part for part in passage)


def hide(name: str, text: str) -> str:
    """What Speaker 2 writes in a chat where Speaker 1 has this name."""
    return shown(anonymiser_for([name, "Quillon Zabrisky"], texts=[text]).anonymise(text, "2"))


def table(rows: str) -> list[tuple[str, ...]]:
    """Reads one case a line, its cells parted by " | "."""
    return [tuple(row.strip().split(" | ")) for row in rows.strip().splitlines()]
