"""The Discord bot's own settings."""

from pydantic import Field, HttpUrl, SecretStr

from adapters.settings import Settings


class DiscordSettings(Settings):
    discord_api: HttpUrl | None = None
    discord_token: SecretStr | None = Field(default=None, validation_alias="discord_token")
