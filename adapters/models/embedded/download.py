"""Gets an embedded model's weights from Hugging Face, once."""

import logging
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from adapters.models.embedded.specs import Spec
from bot.text import one_line

_SAFETENSORS_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")


class DownloadError(Exception):
    pass


def fetch(spec: Spec, say: Callable[[str], None]) -> Path:
    """The path of the model's GGUF file."""
    try:
        if spec.gguf:
            return _download(spec, (spec.gguf,), say) / spec.gguf
        return _converted(spec, say)
    except Exception as error:  # the hub's client raises OSError, ValueError and its HTTP library's
        raise DownloadError(
            f"Could not get {spec.name} ({spec.repository}) from Hugging Face: {_reason(error)}."
        ) from error


def _download(spec: Spec, files: tuple[str, ...], say: Callable[[str], None]) -> Path:
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    cached = [try_to_load_from_cache(spec.repository, file) for file in files]
    if all(isinstance(path, str) for path in cached):
        return Path(str(cached[0])).parent
    say(f"Downloading {spec.name} ({spec.download}) from Hugging Face. This happens only once.")
    paths = [hf_hub_download(spec.repository, file) for file in files]
    return Path(paths[0]).parent


def _converted(spec: Spec, say: Callable[[str], None]) -> Path:
    target = user_cache_path("jurybox") / f"{spec.repository.partition('/')[2]}-Q8_0.gguf"
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{target}.lock"):
        if not target.exists():
            from adapters.models.embedded.convert import write_gguf

            source = _download(spec, _SAFETENSORS_FILES, say)
            say(f"Converting {spec.name} for llama.cpp.")
            partial = target.with_suffix(".partial")
            write_gguf(source, partial)
            partial.replace(target)
    return target


def _reason(error: BaseException) -> str:
    cause = error.__cause__ or error
    status = getattr(getattr(cause, "response", None), "status_code", None)
    if status:
        return f"the hub refused (HTTP {status})"
    return one_line(str(cause) or type(cause).__name__, 200).rstrip(".")
