"""The embedded models on offer."""

import os
from dataclasses import dataclass

_MOST_THREADS = 8  # beyond this, memory is the bottleneck
_TYPICAL_REPLY_TOKENS = 350


def threads() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_THREADS)


@dataclass(frozen=True)
class Spec:
    name: str
    maker: str
    repository: str
    gguf: str | None  # None where only safetensors are published
    download: str
    context: int
    longest_text: int  # characters in one field of a reply
    reads: float  # tokens a second on one core
    writes: float
    toy: bool = False

    def estimate(self, tokens: int) -> float:
        return (tokens / self.reads + _TYPICAL_REPLY_TOKENS / self.writes) / threads()


TINY = Spec(
    name="local/tiny",
    maker="Hugging Face",
    repository="HuggingFaceTB/SmolLM2-135M-Instruct",
    gguf=None,
    download="270 MB",
    context=8192,
    longest_text=120,
    reads=180,
    writes=30,
    toy=True,
)
# Its speeds are TINY's, scaled by size and not measured.
SMALL = Spec(
    name="local/small",
    maker="Alibaba",
    repository="unsloth/Qwen3.5-4B-GGUF",
    gguf="Qwen3.5-4B-Q4_K_M.gguf",
    download="2.7 GB",
    context=32768,
    longest_text=350,
    reads=12,
    writes=2.5,
)
SPECS = {spec.name: spec for spec in (SMALL, TINY)}
