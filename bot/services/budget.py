"""The daily caps. A verdict's likely cost is booked before any model is called."""

from datetime import UTC, datetime, time, timedelta

from bot.chat.place import Request
from bot.commands.context import Office
from bot.jury.ballot import SHIFTS
from bot.llm.estimate import call_cost, counted_usd, rough_tokens
from bot.llm.models import Usage
from bot.llm.panel import TYPICAL_INPUT, Panel
from bot.office.registry import Cap
from bot.records.settings import RefusedError, Rules
from bot.text import count
from bot.transcript.excerpt import Excerpt
from bot.transcript.transcript import Transcript

_PROMPT_TOKENS = 400
_AUDIO_BYTES_A_MINUTE, _AUDIO_USD_A_MINUTE, _AUDIO_TOKENS_A_MINUTE = 150_000, 0.006, 250


async def reserve(office: Office, request: Request, usd: float, *, counted: bool = True) -> None:
    """What is not `counted` as a verdict is still held to the spending limit."""
    now, rules = datetime.now(UTC), office.shared.rules
    cap = await office.shared.charges.reserve(request, now.date(), usd, rules, counted=counted)
    if cap is not None:
        raise RefusedError(_refusal(cap, rules, usd, now))


async def settle(office: Office, request_id: str) -> None:
    verdict = await office.store.verdict(request_id)
    if verdict and verdict.final:
        await charge(office, request_id, verdict.usage)


async def charge(office: Office, request_id: str, usage: Usage, *, counted: bool = True) -> None:
    """Replace the booking with what was spent. A request that no model read is not counted."""
    usd = counted_usd(usage)
    if usage.cost_usd is not None or usd:  # with neither prices nor tokens, the booking stands
        was_read = bool(usd or usage.input_tokens)
        await office.shared.charges.settle(request_id, usd, counted=counted and was_read)


def likely_cost(panel: Panel, transcript: Transcript, excerpt: Excerpt | None = None) -> float:
    minutes = excerpt.audio_bytes / _AUDIO_BYTES_A_MINUTE if excerpt else 0
    tokens = _PROMPT_TOKENS + rough_tokens(transcript.render()) + minutes * _AUDIO_TOKENS_A_MINUTE
    prices = [call_cost(model, tokens) for model in panel.jurors]
    judge = call_cost(panel.judge, TYPICAL_INPUT) if panel.judge else min(prices)
    clerk = min(prices) if transcript.speakers != 2 else 0
    return len(SHIFTS) * sum(prices) + judge + clerk + minutes * _AUDIO_USD_A_MINUTE


def _refusal(cap: Cap, rules: Rules, usd: float, now: datetime) -> str:
    midnight = datetime.combine(now.date() + timedelta(days=1), time.min, UTC)
    hours, minutes = divmod(int((midnight - now).total_seconds() // 60) + 1, 60)
    wait = f"{hours} h {minutes} min" if hours else f"{minutes} min"
    again = f"Try again tomorrow: the day starts at midnight UTC, in {wait}."
    if cap is Cap.USER:
        limit = count(rules.daily_verdicts, "verdict")
        return f"You have reached your daily limit of {limit}. {again}"
    if cap is Cap.CHAT:
        limit = count(rules.daily_chat_verdicts, "verdict")
        return f"This chat has reached its daily limit of {limit}. {again}"
    if usd > rules.daily_usd:
        return (
            "This one verdict could cost more than the bot's daily spending limit. Try again with "
            "a shorter part, or once whoever runs the bot has raised JURYBOX_DAILY_USD."
        )
    return f"The bot has reached its daily spending limit. {again}"
