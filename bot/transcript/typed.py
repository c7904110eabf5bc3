"""A message as it was typed, kept where models read placeholders. Only people are shown it."""

import re
from dataclasses import dataclass

_TOKEN = re.compile(r"\[\w+\]|\w+")


@dataclass(frozen=True, slots=True)
class Typed:
    pieces: tuple[str, ...]  # by turns, what stayed and what was hidden
    placeholders: tuple[str, ...]  # one for each hidden piece: "Speaker 1", "[phone]"
    accounts: tuple[str, ...] = ()  # of the onlookers whom it names, so that they can erase it

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    @property
    def hidden(self) -> list[tuple[str, str]]:
        """List each placeholder with what was typed for it."""
        return list(zip(self.placeholders, self.pieces[1::2], strict=True))

    def restore(self, quotation: str) -> str | None:
        """Return a model's quotation as it was typed, or None if it is not from this message."""
        read = list(self.pieces)
        read[1::2] = self.placeholders
        tokens = list(_TOKEN.finditer(quotation))
        pattern = r"\W*".join(re.escape(token[0]) for token in tokens) + r"(?!\d)"
        if not tokens or not (found := re.search(pattern, "".join(read), re.IGNORECASE)):
            return None
        (start, end), restored = found.span(), quotation[: tokens[0].start()]
        for seen, typed in zip(read, self.pieces, strict=True):
            if start < len(seen) and end > 0:
                restored += typed[max(start, 0) : end] if seen == typed else typed
            start, end = start - len(seen), end - len(seen)
        return restored + quotation[tokens[-1].end() :]
