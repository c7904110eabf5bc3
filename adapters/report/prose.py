"""Turns text into markup: names restored, point ids linked, and everything else escaped."""

import re
from collections.abc import Sequence

from markupsafe import Markup, escape

from bot.ledger.points import Point
from bot.text import one_line
from bot.views.names import Names

_PLAIN_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")
_ID_IN_PROSE = r"(?<![\w-])[A-Za-z]+-?[A-Za-z]*\d+(?![\w-])"
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


class Prose:
    def __init__(self, names: Names | None, points: Sequence[Point] = ()) -> None:
        self._names = names
        self._sides = {point.id: point.side for point in points}
        # A user's file can give a point any id, and not every one can stand in an address.
        self.anchors = {
            point.id: f"p-{point.id}" if _PLAIN_ID.fullmatch(point.id) else f"p{number}"
            for number, point in enumerate(points, 1)
        }
        isolated = [name for name in (names.all if names else ()) if _RIGHT_TO_LEFT.search(name)]
        self._isolated = sorted(isolated, key=len, reverse=True)
        self._special = re.compile(f"({'|'.join([*map(re.escape, self._isolated), _ID_IN_PROSE])})")

    def link(self, point_id: str) -> Markup:
        return Markup('<a class="id side-{}" href="#{}">{}</a>').format(
            self._sides[point_id], self.anchors[point_id], one_line(point_id, 40)
        )

    def ours(self, sentence: str) -> Markup:
        """Mark up our own wording, which has the names in it already."""
        return Markup().join(map(self._piece, self._special.split(sentence)))

    def theirs(self, text: str) -> Markup:
        """Mark up a model's words, which call the debaters "Speaker N"."""
        return self.ours(self.restored(text))

    def restored(self, text: str) -> str:
        return self._names.restore(text) if self._names else text

    def _piece(self, text: str) -> Markup:
        if text in self._isolated:  # or the figures beside the name would change places with it
            return Markup("<bdi>{}</bdi>").format(text)
        return self.link(text) if text in self.anchors else escape(text)
