"""Settings, validated once: flags over the environment, over `.env`, over `jurybox.toml`."""

import os
import tomllib
from pathlib import Path
from typing import Annotated, Any

from dotenv import dotenv_values
from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, HttpUrl, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict

from bot.errors import SettingsError

MAX_JURORS = 9
_UNPREFIXED = ("discord_token", "telegram_token")


def _split_commas(value: object) -> object:
    if isinstance(value, str):
        return [name.strip() for name in value.split(",") if name.strip()]
    return value


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="JURYBOX_", env_ignore_empty=True, str_strip_whitespace=True, frozen=True
    )

    home: Annotated[Path, AfterValidator(Path.expanduser)] = Field(
        default_factory=lambda: user_data_path("jurybox")
    )
    jurors: Annotated[list[str], NoDecode, BeforeValidator(_split_commas)] = Field(
        default=[], max_length=MAX_JURORS
    )
    judge: str | None = None
    whisper: str | None = None
    timeout: float | None = Field(default=None, gt=0, allow_inf_nan=False)
    max_tokens: int = Field(default=100_000, gt=0)
    language: str | None = Field(default=None, max_length=40, pattern=r"^[\w ()-]+$")
    telegram_api: HttpUrl | None = None
    discord_token: SecretStr | None = Field(default=None, validation_alias="discord_token")
    telegram_token: SecretStr | None = Field(default=None, validation_alias="telegram_token")

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, _TomlFile(settings_cls)


class _TomlFile(PydanticBaseSettingsSource):
    """Unlike the library's own source, this names the file when it is missing or malformed."""

    def get_field_value(self, field: object, field_name: str) -> tuple[Any, str, bool]:
        return self().get(field_name), field_name, False

    def __call__(self) -> dict[str, Any]:
        named = os.environ.get("JURYBOX_CONFIG")
        path = Path(named or "jurybox.toml").expanduser()
        if not named and not path.exists():
            return {}
        try:
            values = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        except (OSError, ValueError) as error:
            raise SettingsError(f"Cannot read the settings in {path}: {error}") from error
        if unknown := sorted(values.keys() - Settings.model_fields.keys()):
            raise SettingsError(
                f"{path} has no setting called {unknown[0]}. It takes "
                f"{', '.join(Settings.model_fields)}; provider keys go in .env."
            )
        return values


def load_settings(**flags: Any) -> Settings:
    _load_env_file(Path(".env"))
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        problems = (f"{_variable(str(e['loc'][0]))}: {e['msg']}." for e in error.errors())
        raise SettingsError(f"Bad setting. {' '.join(problems)}") from None


def _load_env_file(path: Path) -> None:
    """Into the environment, because that is where litellm looks for provider keys."""
    if not path.is_file():
        return
    try:
        values = dotenv_values(path, encoding="utf-8-sig")
    except (OSError, ValueError) as error:
        raise SettingsError(f"Cannot read {path.resolve()} as UTF-8 text: {error}") from error
    os.environ.update({name: value for name, value in values.items() if value} | dict(os.environ))


def _variable(field: str) -> str:
    return field.upper() if field in _UNPREFIXED else f"JURYBOX_{field.upper()}"
