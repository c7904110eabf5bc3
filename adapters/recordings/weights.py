"""Gets a local Whisper model's weights from Hugging Face, once."""

import logging
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

# The smallest that is dependable outside English, and still faster than speech on a CPU.
DEFAULT_SIZE = "small"
DOWNLOADS = {
    "tiny": "75 MB",
    "tiny.en": "75 MB",
    "base": "145 MB",
    "base.en": "145 MB",
    "small": "485 MB",
    "small.en": "485 MB",
    "medium": "1.5 GB",
    "medium.en": "1.5 GB",
    "turbo": "1.6 GB",
    "large-v3-turbo": "1.6 GB",
    "large-v2": "3.1 GB",
    "large-v3": "3.1 GB",
    "large": "3.1 GB",
}


def is_model_folder(folder: Path) -> bool:
    """Without tokenizer.json, faster-whisper would download one that may not fit the model."""
    return all(os.access(folder / file, os.R_OK) for file in ("model.bin", "tokenizer.json"))


def fetch(size: str, say: Callable[[str], None]) -> Path:
    from faster_whisper import download_model

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    with suppress(OSError):
        cached = Path(download_model(size, local_files_only=True))
        if is_model_folder(cached):  # an interrupted download leaves some of the files
            return cached
    say(
        f"Downloading Whisper {size} ({DOWNLOADS[size]}) from Hugging Face. This happens only once."
    )
    return Path(download_model(size))
