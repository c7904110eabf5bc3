"""Which reserve juror sits in for which seat, when a provider is down."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cases.fingerprint import seats
from bot.jury.ballot import SHIFTS
from bot.jury.tally import Absence, Juror, count_juror
from bot.llm.models import Cause
from bot.llm.panel import Panel
from bot.records.case import Reading
from bot.transcript.argument import Sides

# A refusal or an unreadable ballot is an answer of sorts: replacing it would be jury shopping.
_DOWN = {
    Cause.UNREACHABLE,
    Cause.TIMED_OUT,
    Cause.RATE_LIMITED,
    Cause.NO_CREDIT,
    Cause.BAD_KEY,
    Cause.UNKNOWN_MODEL,
}
_FOR = " for "  # a reserve's seat is "model for seat"


def model_in(seat: str, panel: Panel) -> str:
    return seats(panel).get(seat) or seat.partition(_FOR)[0]


def reserve_seats(panel: Panel, readings: Sequence[Reading]) -> list[str]:
    """Those that were called before keep their seats, so that starting again changes nothing."""
    down = sorted({r.seat for r in readings if _is_down(r)}.intersection(seats(panel)))
    called = {r.seat.partition(_FOR)[2]: r.seat for r in readings if _FOR in r.seat}
    sitting = {*seats(panel).values(), *(model_in(seat, panel) for seat in called.values())}
    absent = {seats(panel)[seat] for seat in down}
    failing = {juror.provider for juror in panel.jurors if juror.name in absent}
    free = [model for model in dict.fromkeys(panel.reserves) if model.name not in sitting]
    free.sort(key=lambda model: model.provider in failing)
    for seat, model in zip([seat for seat in down if seat not in called], free, strict=False):
        called[seat] = f"{model.name}{_FOR}{seat}"
    return [called[seat] for seat in down if seat in called]


def jurors_of(panel: Panel, readings: Sequence[Reading], sides: Sides) -> list[Juror]:
    results = {(reading.seat, reading.shift): reading.result for reading in readings}

    def hear(seat: str) -> Juror:
        return count_juror(model_in(seat, panel), [results[seat, shift] for shift in SHIFTS], sides)

    jurors = {seat: hear(seat) for seat in seats(panel)}
    for reserve in reserve_seats(panel, readings):
        if all((reserve, shift) in results for shift in SHIFTS):
            seat = reserve.partition(_FOR)[2]
            absent = jurors[seat]
            assert absent.failure is not None
            jurors[seat] = replace(hear(reserve), replaces=Absence(absent.model, absent.failure))
    return list(jurors.values())


def _is_down(reading: Reading) -> bool:
    return reading.failure is not None and reading.failure.cause in _DOWN
