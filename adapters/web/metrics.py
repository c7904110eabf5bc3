"""What `/metrics` reports.

Counters live in the process. Read from the database, they would fall as cases expire.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import UTC, datetime

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
    generate_latest,
)
from sqlalchemy.ext.asyncio import AsyncEngine

from adapters.plugin import BotStatus
from bot.jury.tally import Outcome
from bot.jury.trial import Verdict
from bot.llm.models import Cause
from bot.records.settings import Rules
from bot.services.resources import Resources
from storage.cases import SqlCases
from storage.health import SqlGauges

_SECONDS = (2.5, 5, 10, 15, 20, 30, 60, 120, 300, 900)


class Metrics:
    def __init__(self, engine: AsyncEngine, rules: Rules, bots: Mapping[str, BotStatus]) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self._engine = engine
        self._bots = bots
        self._registry = CollectorRegistry()
        ProcessCollector(registry=self._registry)
        self._verdicts = self._counter("verdicts", "Verdicts, appeals included.", "outcome")
        self._failures = self._counter("juror_failures", "Jurors left without a vote.", "cause")
        self._calls = self._counter("model_calls", "Calls behind the verdicts, retries included.")
        self._tokens = self._counter("tokens", "Tokens behind the verdicts.", "direction")
        self._seconds = Histogram(
            "jurybox_verdict_seconds",
            "From the request to the finished verdict.",
            buckets=_SECONDS,
            registry=self._registry,
        )
        self._up = self._gauge("bot_up", "Whether the bot is connected.", "platform")
        self._open = self._gauge("open_cases", "Cases not yet delivered.", "platform")
        self._jobs = self._gauge("jobs", "Jobs that wait or run, on any worker.", "platform")
        self._workers = self._gauge("workers", "Living processes, this one included.")
        self._spent = self._gauge("spend_today_usd", "Spent or booked since midnight UTC.")
        self._gauge("spend_cap_usd", "The daily cap on spending.").set(rules.daily_usd)
        # A series that is born at 1 shows no increase.
        for outcome in Outcome:
            self._verdicts.labels(outcome)
        for cause in Cause:
            self._failures.labels(cause)
        for direction in ("input", "output"):
            self._tokens.labels(direction)

    def watching(self, shared: Resources) -> Resources:
        """Return the same resources, with their verdicts counted here."""
        store = _WatchedStore(self._engine, self._count)
        return replace(shared, stores=replace(shared.stores, cases=store))

    async def render(self) -> bytes:
        gauges = SqlGauges(self._engine)
        open_cases, jobs = await gauges.open_cases(), await gauges.jobs()
        self._workers.set(await gauges.workers())
        self._spent.set(await gauges.spent_on(datetime.now(UTC).date()))
        for platform, status in self._bots.items():
            self._up.labels(platform).set(status.is_up())
            self._open.labels(platform).set(open_cases[platform])
            self._jobs.labels(platform).set(jobs[platform])
        return generate_latest(self._registry)

    def _count(self, verdict: Verdict) -> None:
        self._verdicts.labels(verdict.tally.outcome).inc()
        self._seconds.observe(verdict.seconds)
        self._calls.inc(verdict.usage.calls)
        self._tokens.labels("input").inc(verdict.usage.input_tokens)
        self._tokens.labels("output").inc(verdict.usage.output_tokens)
        # An earlier case has counted reused ballots, and an appeal's first jury.
        for juror in () if verdict.reused else (verdict.appeal or verdict.tally).jurors:
            if juror.failure:
                self._failures.labels(juror.failure.cause).inc()

    def _counter(self, name: str, meaning: str, *labels: str) -> Counter:
        return Counter(f"jurybox_{name}", meaning, labels, registry=self._registry)

    def _gauge(self, name: str, meaning: str, *labels: str) -> Gauge:
        return Gauge(f"jurybox_{name}", meaning, labels, registry=self._registry)


class _WatchedStore(SqlCases):
    def __init__(self, engine: AsyncEngine, on_final: Callable[[Verdict], None]) -> None:
        super().__init__(engine)
        self._on_final = on_final

    async def save_verdict(self, case_id: str, verdict: Verdict) -> None:
        await super().save_verdict(case_id, verdict)
        if verdict.final:
            self._on_final(verdict)
