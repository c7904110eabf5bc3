"""Model calls that prepare a case without judging it."""

from dataclasses import dataclass
from typing import Any, TypeVar

from bot.cases.fingerprint import fingerprint
from bot.errors import TooLongError
from bot.llm.models import Answer, Failure, Models, Question, Usage
from bot.llm.panel import Panel
from bot.records.case import CaseStore
from prompts.loader import version

T = TypeVar("T")


@dataclass(frozen=True)
class Clerk:
    models: Models
    store: CaseStore

    async def ask(
        self, case_id: str, panel: Panel, question: Question[T], kind: type[T]
    ) -> Answer[T]:
        """Ask the cheapest juror that answers; never the judge, who must not see the transcript.

        The answer is kept, since a different one next time would amount to a re-roll.
        """
        key = fingerprint(question, panel, version("clerk"))
        remembered = await self.store.recall(key, kind)
        if remembered is not None:
            return Answer(remembered, Usage())
        usage = Usage()
        for model in dict.fromkeys(panel.cheapest_first):
            answer = await self.models.ask(model.name, question)
            usage += answer.usage
            if not isinstance(answer.result, Failure):
                await self.store.remember(key, answer.result, case_id)
                break
        return Answer(answer.result, usage)

    async def check_fit(self, panel: Panel, question: Question[Any], messages: int) -> float | None:
        """Refuse what a juror could not read whole. Returns the seconds for one reading each."""
        seconds = 0.0
        for juror in panel.jurors:
            size = await self.models.measure(juror.name, question)
            if size.tokens > size.limit:
                fitting = int(messages * size.limit / size.tokens * 0.9)
                advice = f" About {fitting:,} of these messages would fit." if fitting > 1 else ""
                raise TooLongError(
                    f"This is too long for the jury: {messages:,} messages make about "
                    f"{size.tokens:,} tokens, and {juror.name} may be sent {size.limit:,}. "
                    f"Nothing was cut or sent.{advice}"
                )
            seconds += size.seconds or 0
        return seconds or None
