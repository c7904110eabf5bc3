"""litellm, set up to stay offline and quiet. It takes seconds to import: do so only when needed."""

import logging
import os
import warnings
from typing import Any

# Otherwise it fetches tables from GitHub and loads any .env that it finds above the package.
os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
os.environ.setdefault("LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS", "True")
os.environ["LITELLM_MODE"] = "PRODUCTION"
warnings.filterwarnings("ignore", category=UserWarning, module="pydantic")  # about litellm's types

import litellm  # noqa: E402

__all__ = ["list_price", "litellm", "table_entry", "warm_up"]

litellm.suppress_debug_info = True  # its banners go to standard output
litellm.disable_hf_tokenizer_download = True
logging.getLogger("LiteLLM").setLevel(logging.CRITICAL)  # its errors can quote the prompt


async def warm_up() -> None:
    """Have litellm load now what it would load on the first reply. No request is made."""
    await litellm.acompletion(
        model="openai/gpt-6-luna", messages=[{"role": "user", "content": "."}], mock_response="."
    )


def table_entry(model: str) -> dict[str, Any]:
    """Return what litellm's bundled table says of a model; empty if nothing.

    OpenRouter charges makers' list prices, so the maker's entry stands in for a missing one.
    """
    table: dict[str, dict[str, Any]] = litellm.model_cost
    provider, _, name = model.partition("/")
    if model in table:
        return table[model]
    if provider == "openrouter":
        name = name.replace("google/", "gemini/")
        return table_entry(name) or table_entry(name.replace(".", "-"))
    entry = table.get(name, {})
    return entry if entry.get("litellm_provider") == provider else {}


def list_price(model: str, input_tokens: int, output_tokens: int) -> float | None:
    if model.startswith(("ollama/", "ollama_chat/")) and "cloud" not in model:
        return 0.0
    entry = table_entry(model)
    if "input_cost_per_token" not in entry:
        return None
    rates = entry["input_cost_per_token"], entry.get("output_cost_per_token", 0)
    return float(input_tokens * rates[0] + output_tokens * rates[1])
