"""Reads and updates `.env`, leaving its other lines as they are."""

import codecs
from collections.abc import Mapping
from pathlib import Path

from dotenv import dotenv_values, set_key

from bot.errors import SettingsError


def names_set(path: Path) -> set[str]:
    try:
        values = dotenv_values(path, encoding="utf-8-sig")
    except (OSError, ValueError) as error:
        raise SettingsError(f"Cannot read {path} as UTF-8 text: {error}") from error
    return {name for name, value in values.items() if value}


def save(path: Path, values: Mapping[str, str]) -> None:
    try:
        # Private before any secret is in it.
        path.touch(mode=0o600)
        encoding = "utf-8-sig" if path.read_bytes().startswith(codecs.BOM_UTF8) else "utf-8"
        path.chmod(0o600)
        for name, value in values.items():
            # `docker run --env-file` would take quotes as part of the value.
            set_key(path, name, value, "never", encoding=encoding, follow_symlinks=True)
    except OSError as error:
        raise SettingsError(f"Cannot write {path}: {error.strerror}.") from error
