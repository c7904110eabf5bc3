"""Recognises one model under the names that different providers give it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from bot.llm.panel import Model

_OWN_NAMES = {
    "local/small": "qwen3.5-4b",
    "local/mini": "smollm2-1.7b",
    "local/tiny": "smollm2-135m",
}
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"/community$|\.gguf$|(?<=\w)@[^/]*$", ""),
        (r"^.*/", ""),
        (r"^ft:([^:]+).*", r"\1"),  # a fine-tune is still its base model
        (r"^(?:[a-z-]+\.)*(deepseek)\.(?=[rv]\d)", r"\1-"),
        (r"^(?:[a-z-]+\.)+(?=[a-z])", ""),  # Bedrock's region and maker
        (r"claude-v(\d):(\d)", r"claude-\1.\2"),
        (r"-v0:(\d)", r"-v0.\1"),
        (r"-v?\d:0(?::\w+)?$", ""),  # Bedrock's own revision
        (r"(claude.*(?:sonnet|haiku|opus).*)-v\d\b", r"\1"),
        (r"(?<=\d)p(?=\d)", "."),  # Fireworks' decimal point
        (r"(?<![a-z])(?:i?q\d(?:_[a-z0-9]+)*|(?:nv|mx)?fp\d+|bf16|f16|int\d|\dbit)\b", ""),
        (r"(?<![\d.])(?:20\d\d-?\d\d-?\d\d|\d\d-20\d\d|\d{6}|\d{4}|0\d\d)(?![\da-z])", ""),
        (r"-(?:preview|exp)-\d\d-\d\d\b", ""),
        (r"\b(?:a\d+(?:\.\d+)?b|\d+[ek]|variant\d)\b", ""),  # active size, experts, context
        (r"deepseek-reasoner", "deepseek-r1"),
        (r"deepseek-chat$", "deepseek-latest"),
        (r"chatgpt", "gpt"),
        (r"\+", "-plus"),
    )
]
_SIZE = re.compile(r"(?<![\d.a-z])e?(?:\d+x)?\d+(?:\.\d+)?[bmt](?![a-z\d])")
_REVISION = re.compile(r"\bv0\.\d\b")
_TOKEN = re.compile(r"\d+|[a-z]+")
# Makers, hosts, packaging and serving tiers: none of them makes another model.
_NOISE = frozenset(
    """
    ai amazon anthropic cohere databricks fw google ibm meta microsoft moonshotai nvidia openai
    xai zai instruct it chat hf latest preview exp experimental beta default open gguf awq gptq
    mlx qat ud free nitro floor online exacto extended cloud maas versatile instant specdec tput
    highspeed throughput basic us eu global flex spot ultrafast interactive
    """.split()  # noqa: SIM905
)
# Hosts of open weights sell speed under these words. Elsewhere they name a model of its own.
_SPEEDS = frozenset({"turbo", "fast"})
_OPEN_FAMILIES = frozenset({"llama", "deepseek", "kimi", "oss", "gemma", "mixtral"})


@dataclass(frozen=True)
class _Identity:
    words: frozenset[str]
    version: str | None  # None for a name that follows the newest version
    size: str | None
    revision: str | None


def same_model(a: str, b: str) -> bool:
    """Tell whether two names mean one model.

    Dated snapshots are one model, and a name that leaves the size open matches every size.
    A private alias, such as an Azure deployment called `prod`, cannot be seen through.
    """
    first, second = _identify(a), _identify(b)
    details = (
        (first.version, second.version),
        (first.size, second.size),
        (first.revision, second.revision),
    )
    return first.words == second.words and all(x == y or None in (x, y) for x, y in details)


def twin_among(names: Iterable[str], model: Model) -> str | None:
    return next((name for name in names if same_model(name, model.name)), None)


@lru_cache(maxsize=256)
def _identify(model: str) -> _Identity:
    name = model.strip().lower()
    name = _OWN_NAMES.get(name, name)
    for pattern, replacement in _RESPELLINGS:
        name = pattern.sub(replacement, name)
    size, revision = _SIZE.search(name), _REVISION.search(name)
    rest = re.sub(r"v(?=\d)", "-", _REVISION.sub("", _SIZE.sub("", name)))
    tokens = _TOKEN.findall(rest)
    numbers = [token for token in tokens if token.isdigit()]
    words = frozenset(token for token in tokens if not token.isdigit()) - _NOISE
    if size or words & _OPEN_FAMILIES:
        words -= _SPEEDS
    if "claude" in words:
        words = (words - {"thinking"}) | ({"instant"} & set(tokens))
    if not words:
        return _Identity(frozenset({model.strip().lower().rpartition("/")[2]}), "", None, None)
    version = "".join(numbers[:-1] if numbers[1:] and numbers[-1] == "0" else numbers)
    floating = not version and name.endswith("-latest")
    return _Identity(
        words,
        None if floating else version,
        size[0] if size else None,
        revision[0] if revision else None,
    )
