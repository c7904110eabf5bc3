"""The job behind `/roundup`, `/rest` and a deadline: read the room, file, score, report."""

import asyncio
import contextlib
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from bot.chat.place import Request
from bot.chat.view import Card, Notice, View
from bot.commands.context import Office
from bot.commands.debate.board import readers, still_open
from bot.commands.debate.messages import enter
from bot.contests.errands import paying_once
from bot.errors import StoreDownError, TooLongError, UserError
from bot.ledger.points import SIDES, Side
from bot.ledger.scorer import NoLedgerError, Scorer, named_as_models, recuse
from bot.ledger.verdict import Filing
from bot.llm.models import Usage
from bot.records.contest import ContestGoneError
from bot.records.debate import Debate, Ending, Member, Report
from bot.records.job import Job
from bot.records.settings import ChatSettings, RefusedError
from bot.services import budget
from bot.views import debate as words
from bot.views import rounds as reports

KIND = "round"


async def run(office: Office, job: Job) -> None:
    request, debate_id = job.request, job.details["debate"]
    async with office.shared_locks("debate", debate_id):
        debate = await office.shared.contests.get(Debate, debate_id)
        if debate and debate.report and debate.report.request_id == request.id:
            await office.desk.hand_over(request, await _view(office, debate))
        elif debate and not debate.archived and str(debate.round) == job.details["round"]:
            resting = next((side for side in SIDES if side == job.details.get("resting")), None)
            await _Referee(office, request, debate, resting).run()
        elif request.destination.message:
            await office.desk.hand_over(request, Notice(words.too_late(debate)))


async def abandon(office: Office, job: Job) -> None:
    """A deadline that could not be dealt with must not come round again for ever."""
    debate = await office.shared.contests.get(Debate, job.details["debate"])
    if debate and debate.is_overdue(job.request.asked_at):
        with contextlib.suppress(ContestGoneError):
            await office.shared.contests.change(debate, lambda d: replace(d, deadline=None))


@dataclass
class _Referee:
    """Works on its own copy of the debate, and stores the outcome in one step."""

    office: Office
    request: Request
    debate: Debate
    resting: Side | None
    notes: list[str] = field(default_factory=list)
    scored: bool = False
    spent: Usage = field(default_factory=Usage)

    @property
    def is_time_up(self) -> bool:
        return self.debate.is_overdue(self.request.asked_at)

    async def run(self) -> None:
        office, place = self.office, self.request.place
        settings = await office.shared.communities.settings(place)
        if not (self.request.destination.message or _may_post(office, self.request, settings)):
            await office.shared.contests.change(self.debate, lambda d: replace(d, deadline=None))
            return
        failed = False
        try:
            await self._work(settings)
        except StoreDownError:
            raise
        except UserError as error:
            failed = True
            self.notes.append(words.RECORD_FULL if isinstance(error, TooLongError) else str(error))
        self.debate = await office.shared.contests.change(
            self.debate, lambda latest: self._outcome(still_open(latest), failed=failed)
        )
        await office.desk.hand_over(self.request, await _view(office, self.debate))

    async def _work(self, settings: ChatSettings) -> None:
        bench = await self._bench(settings)
        await self._read_room()
        debate, transcript = self.debate, self.debate.argument.transcript
        filing = replace(debate.filed or Filing({}), sides=debate.sides, round=debate.round)
        if len(transcript.lines) <= filing.messages and not self._needs_scores():
            return
        await bench.check_fit(transcript, filing)
        estimate = bench.estimate(transcript, filing)
        await self._book(estimate.usd)
        try:
            only_checking = bool(self.resting) and not self.is_time_up
            progress = reports.progress(debate.round, estimate, only_checking=only_checking)
            self.request = await self.office.desk.show_progress(self.request, progress)
            filing, self.spent = await bench.file(transcript, filing)
            self.debate = replace(debate, filed=filing)
            if self._needs_scores():
                deep = await bench.score(transcript, filing)
                self.spent, self.scored = self.spent + deep.usage, True
                self.debate = replace(self.debate, scores=replace(deep, usage=self.spent))
        except NoLedgerError as error:
            await budget.charge(self.office, self.request.id, self.spent + error.usage)
            raise
        await budget.charge(self.office, self.request.id, self.spent)

    async def _book(self, usd: float) -> None:
        try:
            await budget.reserve(self.office, self.request, usd)
        except RefusedError:
            if not self.request.destination.message:  # nobody asked, so say whose limit it is
                self.notes.append(words.opener_pays(self.debate))
            raise

    async def _bench(self, settings: ChatSettings) -> Scorer:
        office, debate, court = self.office, self.debate, self.office.court(settings)
        accounts = [member.person.id for member in debate.members]
        out = await office.shared.communities.opted_out(office.platform, accounts)
        if absent := [member for member in debate.members if member.person.id in out]:
            raise RefusedError(words.opted_out(absent))
        needed = set(readers(court.panel))
        if unasked := [member for member in debate.members if not needed <= {*member.providers}]:
            raise RefusedError(words.must_agree_again(unasked))
        panel, refused = recuse(court.panel, named_as_models(debate.argument.record))
        models = paying_once(office, self.request)
        return Scorer(models, panel, debate.standards, court.language, refused)

    async def _read_room(self) -> None:
        """Once for each request, or a restart would put different questions to the models."""
        office, contests = self.office, self.office.shared.contests
        if self.debate.entered_for != self.request.id:
            heard = await office.floor.heard(self.debate)
            self.notes += filter(None, [heard.note])
            until = self.debate.deadline if self.is_time_up else None
            read = await asyncio.to_thread(enter, self.debate, heard, until)
            self.debate = await contests.change(
                read,
                lambda latest: replace(
                    latest,
                    members=_with_names_from(read, latest),
                    anonymous_motion=read.anonymous_motion,
                    entered=read.entered,
                    entered_for=self.request.id,
                    unread=read.unread,
                ),
            )
        ids = {each.id for each in self.debate.entered}
        if done := [k.number for k in await contests.kept(self.debate.id) if k.message.id in ids]:
            await contests.release(self.debate.id, max(done))

    def _rested(self) -> tuple[Side, ...]:
        """A side that has rested is back at work once it is given something to answer."""
        debate = self.debate
        asking = self.resting if debate.filed and debate.filed.points else None
        wanted = (*debate.resting, None if self.is_time_up else asking)
        return tuple(side for side in SIDES if side in wanted and not debate.owed(side))

    def _needs_scores(self) -> bool:
        """The same points under the same standard keep their scores: there are no re-rolls."""
        debate = self.debate
        if self.resting and not self.is_time_up and self._rested() != SIDES:
            return False
        used = tuple(s.standard for s in debate.scores.scorings) if debate.scores else ()
        return debate.has_unscored_points or used not in ((), debate.standards)

    def _ending(self, *, failed: bool) -> Ending | None:
        if self.is_time_up:
            return Ending.EARLY
        if failed:
            return None
        if self.resting:
            return Ending.COMPLETE if self._rested() == SIDES else None
        return Ending.SNAPSHOT if self.scored else None

    def _outcome(self, latest: Debate, *, failed: bool) -> Debate:
        debate, ending = self.debate, self._ending(failed=failed)
        rested = latest.resting if failed else self._rested()
        report = Report(
            self.request.id,
            debate.round,
            ending,
            self.scored,
            failed,
            self.resting,
            tuple(side for side in SIDES if side not in rested),
            tuple(self.notes),
        )
        latest = replace(
            latest, filed=debate.filed, scores=debate.scores, resting=rested, report=report
        )
        if ending is None:
            return latest
        # A round that ran out with nothing to score stops the clock, so silence costs nothing.
        goes_on = self.scored or ending is not Ending.EARLY
        deadline = latest.next_deadline(datetime.now(UTC)) if goes_on else None
        return replace(latest, round=debate.round + 1, deadline=deadline, resting=(), archiving=())


def _may_post(office: Office, request: Request, settings: ChatSettings) -> bool:
    return office.shared.rules.serves(request.place) and settings.allows(request.place)


def _with_names_from(read: Debate, latest: Debate) -> tuple[Member, ...]:
    """Somebody may have joined, or agreed again, while the room was being read."""
    people = {member.person.id: member.person for member in read.members}
    return tuple(replace(m, person=people.get(m.person.id, m.person)) for m in latest.members)


async def _view(office: Office, debate: Debate) -> View:
    view = reports.report_view(debate, await office.floor.obstacle(debate.request.place))
    if not isinstance(view, Card):
        return view
    argument = debate.argument
    names = [debater.name for debater in argument.record.debaters]
    page = await asyncio.to_thread(
        office.shared.pages.round_page, reports.snapshot(debate), argument.transcript, names
    )
    return replace(view, file=reports.page_file(debate, page))
