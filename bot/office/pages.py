"""What the bots need to attach a verdict as a web page."""

from collections.abc import Sequence
from typing import Protocol

from bot.ledger.verdict import DeepVerdict
from bot.records.case import Case, Verdict
from bot.transcript.transcript import Transcript


class Pages(Protocol):
    """Each returns one self-contained HTML file. They block, so call them in a thread."""

    def case_page(self, case: Case, verdict: Verdict, deep: DeepVerdict | None = None) -> str: ...

    def round_page(
        self, deep: DeepVerdict, transcript: Transcript, names: Sequence[str], *, title: str = ""
    ) -> str: ...
