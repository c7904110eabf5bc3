"""What calls are likely to cost, and what they count as having cost."""

from typing import Any

from bot.jury.models import Question, Usage
from bot.jury.panel import TYPICAL_INPUT, TYPICAL_OUTPUT, Model

# A model of unknown price counts as a mid-priced one, so that it cannot slip under a cap.
_UNKNOWN_INPUT_USD, _UNKNOWN_OUTPUT_USD = 1 / 1e6, 5 / 1e6


def rough_tokens(text: str) -> int:
    return len(text.encode()) // 3


def call_cost(model: Model, input_tokens: float, output_tokens: float = TYPICAL_OUTPUT) -> float:
    usd = _at_unknown_price(input_tokens, output_tokens)
    if model.price is None:
        return usd
    return model.price * usd / _at_unknown_price(TYPICAL_INPUT, TYPICAL_OUTPUT)


def question_cost(model: Model, question: Question[Any]) -> float:
    """With a reply of the greatest length, so it errs high."""
    tokens = rough_tokens(question.instructions + question.data)
    return call_cost(model, tokens, question.reply_tokens)


def counted_usd(usage: Usage) -> float:
    """Where a price is unknown this errs high, by counting the priced calls' tokens again."""
    if usage.cost_usd is not None:
        return usage.cost_usd
    return usage.priced_usd + _at_unknown_price(usage.input_tokens, usage.output_tokens)


def _at_unknown_price(input_tokens: float, output_tokens: float) -> float:
    return input_tokens * _UNKNOWN_INPUT_USD + output_tokens * _UNKNOWN_OUTPUT_USD
