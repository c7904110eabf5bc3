"""What checking a citation found, as plain data."""

from dataclasses import dataclass
from enum import StrEnum


class CitationStatus(StrEnum):
    VERIFIED = "verified"  # word for word in one of our translations
    VARIANT = "variant"  # the same passage in other words
    MISMATCH = "mismatch"
    NOT_FOUND = "not found"
    NOT_CHECKED = "not checked"  # a book, numbering or language that we lack
    EXISTS = "exists"  # the passage is there, and nothing was quoted from it


@dataclass(frozen=True)
class CheckedCitation:
    reference: str  # in full, such as "1 John 4:8"
    finding: CitationStatus
    quotation: str = ""  # the debater's words, so not to be trusted
    note: str = ""  # a sentence on why
    translation: str = ""
    text: str = ""  # what the passage says in that translation

    @property
    def faulty(self) -> bool:
        return self.finding in (CitationStatus.MISMATCH, CitationStatus.NOT_FOUND)
