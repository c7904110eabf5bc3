"""Loads every setting, once: flags over the environment, over `.env`, over `jurybox.toml`."""

import os
from pathlib import Path
from typing import Annotated, Any

from dotenv import dotenv_values
from pydantic import Field, ValidationError, create_model

from adapters.platforms import PLATFORMS
from adapters.settings import Settings
from bot.errors import SettingsError

_ALLOW_LISTS = ("allowed_servers", "allowed_chats", "allowed_roles", "allowed_users")


def settings_class() -> type[Settings]:
    """Build the class with every platform's settings. Its allow-lists take any platform's ids."""
    shape = "|".join(dict.fromkeys(f"^{platform.id_shape}$" for platform in PLATFORMS))
    an_id: Any = Annotated[str, Field(pattern=shape)]
    ids = Annotated[tuple[an_id, ...], *Settings.model_fields["allowed_users"].metadata]
    lists: dict[str, Any] = dict.fromkeys(_ALLOW_LISTS, (ids, ()))
    return create_model("AllSettings", __base__=tuple(p.settings for p in PLATFORMS), **lists)


def load_settings(**flags: Any) -> Settings:
    # Into the environment, because that is where litellm looks for provider keys.
    os.environ.update(read_env_file(Path(".env")) | dict(os.environ))
    given = {name: value for name, value in flags.items() if value is not None}
    try:
        return settings_class()(**given)
    except ValidationError as error:
        problems = (f"{_variable(str(e['loc'][0]))}: {e['msg']}." for e in error.errors())
        raise SettingsError(f"Bad setting. {' '.join(problems)}") from None


def read_env_file(path: Path) -> dict[str, str]:
    """Return the variables that the file gives a value, if there is such a file."""
    if not path.is_file():
        return {}
    try:
        values = dotenv_values(path, encoding="utf-8-sig")
    except (OSError, ValueError) as error:
        raise SettingsError(f"Cannot read {path.resolve()} as UTF-8 text: {error}") from error
    return {name: value for name, value in values.items() if value}


def _variable(field: str) -> str:
    is_token = any(field.upper() == platform.token.variable for platform in PLATFORMS)
    return field.upper() if is_token else f"JURYBOX_{field.upper()}"
