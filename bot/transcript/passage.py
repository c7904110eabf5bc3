"""Anonymised text, with references to debaters kept apart from what people typed."""

from typing import TypeAlias

# An int stands where a debater was named and is that speaker's number. Only these move when the
# labels are rotated, so a typed "vote for Speaker 1" helps a different person in each reading.
Passage: TypeAlias = tuple[str | int, ...]
