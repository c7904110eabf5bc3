"""The blind judge: explains a tally from the ballots alone, and cannot change it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.jury.ballot import TIE, choice_label, read_choice, read_prose
from bot.jury.quotations import QuotationFilter
from bot.jury.tally import Juror, Tally
from bot.llm import schema
from bot.llm.models import Failure, Question, UnreadableReplyError
from bot.transcript.labels import label
from bot.transcript.transcript import Transcript, defuse_tags
from prompts.loader import render

# Catches a declared winner, not "Speaker 2 won the point about cost".
_DECLARED_WINNER = re.compile(
    r"Speaker (\d+) (?:\w+ly |has )?(?:(?:wins|won|prevail(?:s|ed))"
    r"(?=\s*(?:$|[^\w\s]|\d|because|by|since|as|overall|outright|with|\w+ly\b"
    r"|th(?:e|is) (?:debate|argument|vote|case)\b(?! about| on)))"
    r"|(?:is|was) the (?:\w+ )?winner|argued better(?! about| on))"
    r"|(?:winner is|winner:|verdict (?:is for|goes to)"
    r"|(?:jury|jurors) (?:sided with|favou?red)) Speaker (\d+)",
    re.IGNORECASE,
)
# A minority's view, or a concession to the loser, declares nothing.
_QUALIFIED = re.compile(
    r"\b(?:juror|ballot|some|dissent\w*|minority|neither|nor|but|yet|although|though|while)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Explanation:
    """The judge's words. Without a reason, the verdict goes out with the jurors' own."""

    judge: str
    reason: str = ""
    disagreement: str = ""
    failure: Failure | None = None
    contradicted_tally: bool = False


def judge_question(
    judge: str, tally: Tally, transcript: Transcript, language: str | None
) -> Question[Explanation]:
    """Ask for the tally's reason. `transcript` only serves to take quotations out of ballots."""
    result = choice_label(tally.result or TIE)
    quotations = QuotationFilter(transcript)
    # The one allowed winner comes first, so that the judge commits to the count before it writes.
    fields = {"winner": schema.one_of([result]), "reason": schema.TEXT}
    if tally.is_split:
        fields["disagreement"] = schema.TEXT
    return Question(
        name="explanation",
        instructions=render(
            "jury/judge",
            winner=result,
            decided=result != TIE,
            split=tally.is_split,
            language=language,
        ),
        data=render(
            "jury/ballots",
            outcome=tally.outcome,
            counts=[(choice_label(choice), votes) for choice, votes in tally.counts.items()],
            teams=[[label(n) for n in side] for side in tally.sides if len(side) > 1],
            jurors=[_blind_ballot(juror, quotations) for juror in tally.answered],
        ),
        schema=schema.record(**fields),
        parse=lambda reply: _read_explanation(reply, judge, tally, transcript.speakers),
        reply_tokens=500,
    )


def _blind_ballot(juror: Juror, quotations: QuotationFilter) -> dict[str, object]:
    def blind(prose: str) -> str:
        return defuse_tags(quotations.apply(prose))

    # The second reading would repeat most of the first; only its decision adds something.
    first = juror.ballots[0]
    factors = [(choice_label(b.winner), blind(b.decisive_factor)) for b in juror.ballots]
    return {
        "vote": juror.vote and choice_label(juror.vote),
        "theses": [(label(speaker), blind(thesis)) for speaker, thesis in first.theses.items()],
        "clash": blind(first.clash),
        "factors": list(dict.fromkeys(factors)),
        "fallacies": [blind(fallacy) for fallacy in first.fallacies],
        "different_first_principles": first.different_first_principles,
    }


def _read_explanation(
    reply: Mapping[str, Any], judge: str, tally: Tally, speakers: int
) -> Explanation:
    reason = read_prose(reply.get("reason"), speakers)
    if not reason:
        raise UnreadableReplyError("the explanation gives no reason")
    agreeing = tally.side_of(tally.winner) if tally.winner else (tally.result or TIE,)
    named = [read_choice(reply.get("winner"), speakers), *_declared_winners(reason)]
    if any(choice is not None and choice not in agreeing for choice in named):
        return Explanation(judge, contradicted_tally=True)
    disagreement = read_prose(reply.get("disagreement"), speakers) if tally.is_split else ""
    return Explanation(judge, reason, disagreement)


def _declared_winners(prose: str) -> list[int]:
    return [
        int(match[1] or match[2])
        for sentence in re.split(r"(?<=[.!?])\s", prose)
        if not _QUALIFIED.search(sentence)
        for match in _DECLARED_WINNER.finditer(sentence)
    ]
