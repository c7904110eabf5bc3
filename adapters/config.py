"""Loads every setting, once: flags over the environment, over `.env`, over `jurybox.toml`."""

import os
from pathlib import Path
from typing import Any

from dotenv import dotenv_values
from pydantic import ValidationError, create_model

from adapters.platforms import PLATFORMS
from adapters.settings import Settings
from bot.errors import SettingsError

# Each platform's class adds its own fields to `Settings`.
AllSettings: type[Settings] = create_model(
    "AllSettings", __base__=tuple(platform.settings for platform in PLATFORMS)
)


def load_settings(**flags: Any) -> Settings:
    _load_env_file(Path(".env"))
    try:
        return AllSettings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        problems = (f"{_variable(str(e['loc'][0]))}: {e['msg']}." for e in error.errors())
        raise SettingsError(f"Bad setting. {' '.join(problems)}") from None


def _load_env_file(path: Path) -> None:
    """Load `.env` into the environment, because that is where litellm looks for provider keys."""
    if not path.is_file():
        return
    try:
        values = dotenv_values(path, encoding="utf-8-sig")
    except (OSError, ValueError) as error:
        raise SettingsError(f"Cannot read {path.resolve()} as UTF-8 text: {error}") from error
    os.environ.update({name: value for name, value in values.items() if value} | dict(os.environ))


def _variable(field: str) -> str:
    is_token = any(field.upper() == platform.token.variable for platform in PLATFORMS)
    return field.upper() if is_token else f"JURYBOX_{field.upper()}"
