"""The stages of a case. Each takes ids, stores its result and is safe to repeat."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from bot.cases.clerk import Clerk
from bot.cases.fingerprint import fingerprint
from bot.chat.place import Request
from bot.chat.platform import Channel
from bot.jury.ballot import SHIFTS, Ballot, ballot_question
from bot.jury.explanation import Explanation, judge_question
from bot.jury.reserves import jurors_of, model_in, reserve_seats
from bot.jury.sides import Placement, sides_question
from bot.jury.standard import Standard
from bot.jury.tally import Outcome, Tally, alone, count_votes
from bot.llm.models import Failure, Models, Transcriber, Usage
from bot.llm.panel import Model, Panel
from bot.records.case import AppealedCase, Case, CaseState, CaseStore, Grouping, Reading, Verdict
from bot.records.history import HistoryStore, Mark, new_entry, result_of
from bot.transcript.argument import Argument
from bot.views.case import case_view
from prompts.loader import version


@dataclass(frozen=True)
class Court:
    store: CaseStore
    docket: HistoryStore
    models: Models
    panel: Panel
    language: str | None = None
    listener: Transcriber | None = None
    appeal_jurors: tuple[Model, ...] = ()
    standard: Standard | None = None
    second_standard: Standard | None = None
    leans: Callable[[Sequence[str]], tuple[str, ...]] = lambda jurors: ()  # as audits found

    @property
    def providers(self) -> tuple[str, ...]:
        """Everyone who may be sent something."""
        models = (
            *self.panel.jurors,
            *self.panel.reserves,
            *self.appeal_jurors,
            self.panel.judge,
            self.listener and self.listener.model,
        )
        return tuple(sorted({model.provider for model in models if model}))

    def of_appeal(self, case: Case, verdict: Verdict) -> "Court | None":
        """The court that would hear the case's appeal, if there are other models."""
        heard = [*case.panel.jurors, *case.seated(verdict.tally)]
        jurors = _without(heard, self.appeal_jurors)
        panel = Panel(jurors, case.panel.judge, _without(heard, self.panel.reserves))
        return replace(self, panel=panel, standard=case.standard) if jurors else None

    @property
    def standards(self) -> tuple[Standard | None, ...]:
        """For a deep verdict: one, or two to compare."""
        return (self.standard, *filter(None, [self.second_standard]))

    @property
    def clerk(self) -> Clerk:
        return Clerk(self.models, self.store)

    async def check_fit(self, argument: Argument) -> float | None:
        """Raises TooLongError. Returns an estimate in seconds where the wait will be long."""
        transcript = argument.transcript
        question = ballot_question(transcript, 0, self.language, self.standard)
        seconds = await self.clerk.check_fit(self.panel, question, len(transcript.lines))
        return seconds and seconds * len(SHIFTS)

    async def open(
        self,
        request: Request,
        argument: Argument,
        spent: Usage | None = None,
        marks: tuple[Mark, ...] = (),
    ) -> Case:
        case = Case(
            request,
            argument,
            self.panel,
            self.language,
            version("jury"),
            spent or Usage(),
            await self.check_fit(argument),
            appealable=bool(_without(self.panel.jurors, self.appeal_jurors)),
            standard=self.standard,
            second_standard=self.second_standard,
            leans=self.leans([juror.name for juror in self.panel.jurors]),
        )
        await self.docket.add(request.place, new_entry(case, marks))
        await self._store(case)
        return case

    async def open_appeal(self, request: Request, first: Case, verdict: Verdict) -> None:
        hearing = AppealedCase(first.id, first.request.asker_name, first.panel, verdict)
        seconds = await self.check_fit(first.argument)
        await self._store(
            Case(
                request,
                first.argument,
                self.panel,
                first.language,
                version("jury"),
                estimated_seconds=seconds,
                first=hearing,
                standard=first.standard,
                second_standard=first.second_standard,
                leans=first.leans,
            )
        )

    async def _store(self, case: Case) -> None:
        question = ballot_question(case.argument.transcript, 0, case.language, case.standard)
        await self.store.add_case(case, fingerprint(question, case.panel, case.prompt_version))

    async def read(
        self, case_id: str, seat: str, shift: int, known: Sequence[Reading] | None = None
    ) -> None:
        """`known` spares each of a jury's readings looking up the stored ones."""
        for stored in await self.store.readings(case_id) if known is None else known:
            if (stored.seat, stored.shift) == (seat, shift) and await self._stands(stored, case_id):
                return
        case = await self.store.case(case_id)
        question = ballot_question(case.argument.transcript, shift, case.language, case.standard)
        answer = await self.models.ask(model_in(seat, case.panel), question)
        ballot = answer.result if isinstance(answer.result, Ballot) else None
        failure = answer.result if isinstance(answer.result, Failure) else None
        await self.store.add_reading(
            case_id, Reading(seat, shift, case_id, ballot, failure, answer.usage)
        )

    async def reserve_seats(self, case_id: str) -> list[str]:
        """Once a trial has been tallied no reserve is added, since that would be a re-roll."""
        if await self.store.verdict(case_id) or await self.store.earlier_verdicts(case_id):
            return []
        case = await self.store.case(case_id)
        return reserve_seats(case.panel, await self.store.readings(case_id))

    async def group(self, case_id: str) -> None:
        """Settle who is on whose side. Jurors need not know, so this can run beside them."""
        if await self.store.grouping(case_id):
            return
        case = await self.store.case(case_id)
        transcript = case.argument.transcript
        grouping = Grouping(case.argument.sides or alone(transcript.speakers))
        if case.first:
            grouping = replace(case.first.verdict.grouping, usage=Usage())
        elif transcript.speakers > 2 and not case.argument.sides:
            answer = await self.clerk.ask(
                case_id, case.panel, sides_question(transcript), Placement
            )
            if isinstance(answer.result, Failure):
                grouping = replace(grouping, failure=answer.result, usage=answer.usage)
            else:
                grouping = Grouping(answer.result.sides, inferred=True, usage=answer.usage)
        await self.store.save_grouping(case_id, grouping)

    async def tally(self, case_id: str) -> None:
        if await self.store.verdict(case_id):
            return
        case = await self.store.case(case_id)
        grouping = await self.store.grouping(case_id)
        assert grouping is not None, "the group stage comes first"
        readings = await self.store.readings(case_id)
        jurors = jurors_of(case.panel, readings, grouping.sides)
        tally = count_votes(jurors, grouping.sides)
        paid = [reading.usage for reading in readings if reading.paid_by == case_id]
        mistrial = tally.outcome is Outcome.MISTRIAL
        appeal = tally if case.first else None
        if case.first and not mistrial:
            tally = count_votes([*case.first.verdict.tally.jurors, *jurors], grouping.sides)
        verdict = Verdict(
            tally,
            grouping,
            usage=sum(paid, case.preparation + grouping.usage),
            seconds=_elapsed(case),
            reused=not paid and not mistrial,
            final=mistrial,
            appeal=appeal,
        )
        await self.store.save_verdict(case_id, verdict)

    async def explain(self, case_id: str) -> None:
        verdict = await self.store.verdict(case_id)
        assert verdict is not None, "the tally stage comes first"
        if verdict.final:
            return
        case = await self.store.case(case_id)
        explanation, usage = await self._explanation(case, verdict.tally)
        await self.store.save_verdict(
            case_id,
            replace(
                verdict,
                explanation=explanation,
                usage=verdict.usage + usage,
                seconds=_elapsed(case),
                final=True,
            ),
        )

    async def record(self, case_id: str) -> None:
        """Put the result on the chat's docket. A mistrial leaves the docket as it was."""
        case, verdict = await self.store.case(case_id), await self.store.verdict(case_id)
        assert verdict is not None, "the tally stage comes first"
        if verdict.tally.outcome is not Outcome.MISTRIAL:
            await self.docket.set_result(case.first_id, result_of(case, verdict.tally))
        elif case.first is None:
            await self.docket.remove(case_id)

    async def publish(self, case_id: str, channel: Channel) -> None:
        """Make the case's message show how far it has come; the final verdict closes the case."""
        case = await self.store.case(case_id)
        verdict = await self.store.verdict(case_id)
        done = 0 if verdict else len(await self.store.readings(case_id))
        destination = await channel.show(case.request.destination, case_view(case, verdict, done))
        if destination != case.request.destination:
            await self.store.move_case(case_id, destination)
        if verdict and verdict.final:
            if destination != case.request.destination:
                await self.record(case_id)  # for its new link
            await self.store.close_case(case_id, CaseState.DELIVERED)

    async def _stands(self, reading: Reading, case_id: str) -> bool:
        """A failure left by an interrupted case, say with a bad key, must not spoil the next."""
        if reading.ballot or reading.paid_by == case_id:
            return True
        return bool(await self.store.earlier_verdicts(case_id))

    async def _explanation(self, case: Case, tally: Tally) -> tuple[Explanation, Usage]:
        named = case.panel.judge.name if case.panel.judge else None
        for earlier in await self.store.earlier_verdicts(case.id):
            given = earlier.explanation
            same_count = _count(earlier.tally) == _count(tally)
            if given and not given.failure and same_count and named in (None, given.judge):
                return given, Usage()
        answered = [juror.model for juror in tally.answered]
        cheapest = (model.name for model in case.panel.cheapest_first if model.name in answered)
        judge = named or next(cheapest, answered[-1])
        question = judge_question(judge, tally, case.argument.transcript, case.language)
        answer = await self.models.ask(judge, question)
        if isinstance(answer.result, Failure):
            return Explanation(judge, failure=answer.result), answer.usage
        return answer.result, answer.usage


def _without(seated: Sequence[Model], models: Sequence[Model]) -> tuple[Model, ...]:
    names = {model.name for model in seated}
    return tuple(model for model in models if model.name not in names)


def _count(tally: Tally) -> object:
    return tally.sides, sorted((juror.model, str(juror.vote)) for juror in tally.jurors)


def _elapsed(case: Case) -> float:
    return max(0.0, (datetime.now(UTC) - case.request.asked_at).total_seconds())
