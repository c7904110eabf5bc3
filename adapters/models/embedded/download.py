"""Gets an embedded model's weights from Hugging Face, once."""

import logging
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from adapters.models.embedded.specs import MINI, SMALL, TINY, Spec
from bot.text import one_line

_SAFETENSORS_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
_ROOM_TO_CONVERT = 1.55  # times the download: the converted file is written beside it


class DownloadError(Exception):
    pass


def fetch_or_fall_back(
    spec: Spec, say: Callable[[str], None], *, toy_fallback: bool
) -> tuple[Spec, Path]:
    """Fetch `spec`, or else the next best model that can be had, and say which that is."""
    stand_ins = {SMALL: [MINI, TINY], MINI: [TINY]}.get(spec, [])
    for stand_in in (other for other in stand_ins if toy_fallback or not other.toy):
        try:
            return spec, fetch(spec, say)
        except DownloadError as error:
            what = "a toy that cannot judge" if stand_in.toy else "a weaker model"
            say(f"{error} Falling back on {stand_in.name}, {what}.")
            spec = stand_in
    return spec, fetch(spec, say)


def fetch(spec: Spec, say: Callable[[str], None]) -> Path:
    """Return the path of the model's GGUF file, downloading it first if need be."""
    try:
        if path := on_disk(spec):
            return path
        if spec.gguf:
            return _download(spec, (spec.gguf,), say) / spec.gguf
        return _download_and_convert(spec, say)
    except Exception as error:  # the hub's client raises OSError, ValueError and its HTTP library's
        raise DownloadError(
            f"Could not get {spec.name} from Hugging Face: {_reason(error)}."
        ) from error


def on_disk(spec: Spec) -> Path | None:
    """Return the path of the model's GGUF file if it is here already."""
    if not spec.gguf:
        return _converted_path(spec) if _converted_path(spec).exists() else None
    from huggingface_hub import try_to_load_from_cache

    cached = try_to_load_from_cache(spec.repository, spec.gguf)
    return Path(cached) if isinstance(cached, str) else None


def _download(
    spec: Spec, files: tuple[str, ...], say: Callable[[str], None], cache: Path | None = None
) -> Path:
    """Download `files`, and return the folder that holds them."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    # Asking first keeps every run from announcing a download that cannot begin.
    get_hf_file_metadata(hf_hub_url(spec.repository, files[-1]))
    say(f"Downloading {spec.name} ({spec.download}) from Hugging Face. This happens only once.")
    paths = [hf_hub_download(spec.repository, file, cache_dir=cache) for file in files]
    return Path(paths[0]).parent


def _download_and_convert(spec: Spec, say: Callable[[str], None]) -> Path:
    """Write the model's GGUF file, and keep nothing else of the download."""
    from adapters.models.embedded.convert import write_gguf

    target = _converted_path(spec)
    folder, work = target.parent, target.with_suffix(".download")
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{target}.lock"):
        if target.exists():  # another process held the lock
            return target
        shutil.rmtree(work, ignore_errors=True)  # left by a process that was killed
        needed = spec.gigabytes * _ROOM_TO_CONVERT
        if shutil.disk_usage(folder).free < needed * 1e9:
            raise OSError(f"it needs {needed:.1f} GB free in {folder}")
        try:
            source = _download(spec, _SAFETENSORS_FILES, say, work)
            say(f"Preparing {spec.name} to run on this computer. It will be kept in {folder}.")
            write_gguf(source, work / target.name)
            (work / target.name).replace(target)
        finally:
            shutil.rmtree(work, ignore_errors=True)
    return target


def _converted_path(spec: Spec) -> Path:
    return user_cache_path("jurybox") / f"{spec.repository.partition('/')[2]}-Q8_0.gguf"


def _reason(error: BaseException) -> str:
    cause = error.__cause__ or error
    status = getattr(getattr(cause, "response", None), "status_code", None)
    if status:
        return f"the site refused (HTTP {status})"
    return one_line(str(cause) or type(cause).__name__, 200).rstrip(".")
