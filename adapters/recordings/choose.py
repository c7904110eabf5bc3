"""Picks who transcribes: the operator's choice, else a hosted model, else Whisper on this CPU."""

import os
from collections.abc import Callable
from pathlib import Path

from adapters.recordings.extras import how_to_install, is_installed
from adapters.recordings.local import DEFAULT_SIZE, DOWNLOADS, LocalTranscriber, is_model_folder
from bot.errors import SettingsError
from bot.llm.models import Transcriber

# Cheapest first. OpenAI is retiring whisper-1 and its gpt-4o transcribers.
HOSTED_DEFAULTS = {
    "GROQ_API_KEY": "groq/whisper-large-v3-turbo",
    "OPENAI_API_KEY": "openai/gpt-transcribe",
}


def find_transcriber(
    named: str | None, timeout: float | None, say: Callable[[str], None]
) -> Transcriber | None:
    """Return the transcriber to use, or None if there is none.

    `named` is the JURYBOX_WHISPER setting. No model is loaded or downloaded yet.
    """
    name = (named or "").strip() or _hosted_default() or _local_default()
    if name is None or name.lower() == "off":
        return None
    return _local(name, say) if name.startswith("local/") else _hosted(name, timeout)


def _hosted_default() -> str | None:
    for key, name in HOSTED_DEFAULTS.items():
        if os.environ.get(key, "").strip():
            from adapters.models.catalogue import is_retired

            if not is_retired(name):
                return name
    return None


def _local_default() -> str | None:
    return f"local/{DEFAULT_SIZE}" if is_installed("faster_whisper") else None


def _hosted(name: str, timeout: float | None) -> Transcriber:
    from adapters.models.catalogue import describe
    from adapters.models.library import table_entry
    from adapters.recordings.hosted import HostedTranscriber

    unusable = SettingsError(
        f"JURYBOX_WHISPER: “{name}” is not a transcription model. Use one such as "
        f"{' or '.join(HOSTED_DEFAULTS.values())}, local/{DEFAULT_SIZE} for this computer, or off."
    )
    try:
        model = describe(name)
    except SettingsError:
        raise unusable from None
    if table_entry(name).get("mode", "audio_transcription") != "audio_transcription":
        raise unusable
    return HostedTranscriber(model, timeout)


def _local(name: str, say: Callable[[str], None]) -> Transcriber:
    if not is_installed("faster_whisper"):
        raise SettingsError(
            f"JURYBOX_WHISPER: {name} needs faster-whisper. To get it, {how_to_install('whisper')}."
        )
    wanted = name.removeprefix("local/")
    if wanted in DOWNLOADS:
        return LocalTranscriber(wanted, say)
    folder = Path(os.path.expanduser(wanted))  # noqa: PTH111 (Path's raises for an unknown user)
    if not is_model_folder(folder):
        raise SettingsError(
            f"JURYBOX_WHISPER: “{wanted}” is neither a size ({', '.join(DOWNLOADS)}) nor a folder "
            "with a converted model's model.bin and tokenizer.json, as in local//srv/whisper."
        )
    return LocalTranscriber(folder.resolve(), say)
