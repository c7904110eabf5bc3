"""Turns what someone typed into a passage that names nobody in the chat."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from bot.text import visible
from bot.transcript.anonymise.addresses import (
    find_addressee,
    find_emails,
    find_mentions,
    find_profiles,
    find_unspaced_emails,
)
from bot.transcript.anonymise.message_words import Redaction
from bot.transcript.anonymise.participants import Participants
from bot.transcript.anonymise.word_usage import WordUsage
from bot.transcript.chat import Person
from bot.transcript.labels import label
from bot.transcript.transcript import Passage
from bot.transcript.typed import Typed

_SIGN_OF_AN_ADDRESS = re.compile(r"[@＠\u2068/]|at[)\]]")
_SEVEN_DIGITS = re.compile(r"\d(?:\W{0,3}+\d){6}")


class Anonymiser:
    """Hides the names and contact details of `people`; `debaters` are ids, Speaker 1 first.

    `also_hide` holds further names, as "Bunny" or, to say whose it is, "Bunny=Ana". `texts` are
    the argument's messages, which show its language and which names it uses as ordinary words.
    `authors` are their writers' ids: whoever is called Trump2024 and writes of Trump means another.
    """

    def __init__(
        self,
        people: Iterable[Person],
        debaters: Sequence[str],
        *,
        also_hide: Sequence[str] = (),
        texts: Sequence[str] = (),
        authors: Sequence[str | None] = (),
    ) -> None:
        self._numbers = {person: number for number, person in enumerate(debaters, 1)}
        usage = WordUsage(texts, authors)
        self._people = {person.id: person for person in people}
        self._participants = Participants(self._people.values(), self._numbers, also_hide, usage)
        self._harmless: set[str] = set()  # space-free pieces of text in which nothing can start

    def anonymise(self, text: str, author: str | None = None) -> Passage:
        """Return the text with debaters' names as their numbers, and other details hidden.

        `author` is the writer's id, which settles who is meant when two people share a name.
        """
        return self.redact(text, author)[0]

    def redact(self, text: str, author: str | None = None) -> tuple[Passage, Typed | None]:
        """Return what `anonymise` does and, if anything was hidden, the text as it was typed."""
        if self._is_harmless(text) or not (spans := self._find(text, author)):
            return (text,) if text else (), None
        edges = [0, *(edge for span in spans for edge in (span.start, span.end)), len(text)]
        pieces = [text[start:end] for start, end in pairwise(edges)]
        hidden = [self._speaker(span, author) or span.stand_in for span in spans]
        passage: list[str | int] = [pieces[0]]
        for placeholder, following in zip(hidden, pieces[2::2], strict=True):
            if isinstance(placeholder, int):
                passage += [placeholder, following]
            else:
                passage[-1] = f"{passage[-1]}{placeholder}{following}"
        onlookers = {owner for span in spans for owner in span.owners} - self._numbers.keys()
        accounts = (self._people[who].account for who in onlookers if who in self._people)
        return tuple(part for part in passage if part != ""), Typed(
            tuple(map(visible, pieces)),
            tuple(label(each) if isinstance(each, int) else each for each in hidden),
            tuple(sorted(filter(None, accounts))),
        )

    def _is_harmless(self, text: str) -> bool:
        """Return whether a quick test shows that the text holds nothing to hide.

        Most messages name nobody, and are made of words that have been seen before.
        """
        pieces = text.split()
        if not self._harmless.issuperset(pieces):
            for piece in set(pieces) - self._harmless:
                if self._may_start_in(piece):
                    return False
                self._harmless.add(piece)
        return not (_SEVEN_DIGITS.search(text) or find_addressee(text, self._participants))

    def _may_start_in(self, piece: str) -> bool:
        return (
            self._participants.spaced.may_start_in(piece)
            or self._participants.unspaced.may_start_in(piece)
            or _SIGN_OF_AN_ADDRESS.search(piece) is not None
        )

    def _find(self, text: str, author: str | None) -> list[Redaction]:
        participants = self._participants
        finders: tuple[Callable[[str], Iterable[Redaction]], ...] = (
            find_emails,
            find_unspaced_emails,
            lambda rest: find_profiles(rest, participants),
            lambda rest: find_mentions(rest, participants),
            participants.phones.find,
            participants.unspaced.find,
            lambda rest: find_addressee(rest, participants),
            lambda rest: participants.spaced.find(rest, author),
        )
        spans: list[Redaction] = []
        for find in finders:
            if found := list(find(text)):
                spans += found
                text = _blanked(text, found)
        return sorted(spans, key=lambda span: span.start)

    def _speaker(self, span: Redaction, author: str | None) -> int | None:
        meant = span.owners
        if len(meant) > 1:
            meant = meant - {author}
        if len(meant) > 1 and span.addressed and author in self._numbers:
            meant = meant.intersection(self._numbers)  # debaters talk to each other
        return self._numbers.get(next(iter(meant))) if len(meant) == 1 else None


def _blanked(text: str, spans: list[Redaction]) -> str:
    """Return the text with these spans hidden from later finders, and every offset unchanged."""
    pieces = []
    position = 0
    for span in spans:
        pieces += [text[position : span.start], "\0" * (span.end - span.start)]
        position = span.end
    return "".join([*pieces, text[position:]])
