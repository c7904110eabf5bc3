"""A standard of evidence: what jurors and judges are told to count as strong support."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Standard:
    name: str  # its file's, as people type it
    title: str
    summary: str  # one line, for people
    text: str  # for models. A case keeps it, so that editing the file changes no verdict.
