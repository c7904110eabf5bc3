"""Who sits on the jury."""

from dataclasses import dataclass

TYPICAL_INPUT, TYPICAL_OUTPUT = 6500, 700  # tokens in one reading of 190 messages


@dataclass(frozen=True)
class Model:
    name: str  # as litellm knows it
    maker: str
    provider: str  # who gets to read what it is sent, in words for a chat
    price: float | None = None  # USD for a typical reading
    toy: bool = False  # keeps to the format but cannot judge
    weak: bool = False  # can judge, but its verdicts need a caution


@dataclass(frozen=True)
class Panel:
    jurors: tuple[Model, ...]
    judge: Model | None = None  # None: the cheapest juror that answered
    reserves: tuple[Model, ...] = ()  # each may sit in for one juror whose provider is down

    @property
    def cheapest_first(self) -> list[Model]:
        """The jurors, then the reserves."""
        by_price = sorted(self.jurors, key=lambda model: (model.price is None, model.price or 0))
        return [*by_price, *self.reserves]
