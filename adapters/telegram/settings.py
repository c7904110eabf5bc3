"""The Telegram bot's own settings."""

from pydantic import Field, HttpUrl, SecretStr

from adapters.settings import Settings


class TelegramSettings(Settings):
    telegram_webhook: HttpUrl | None = None
    telegram_webhook_port: int = Field(default=8443, ge=0, le=65_535)
    telegram_webhook_secret: SecretStr | None = None
    telegram_api: HttpUrl | None = None
    telegram_token: SecretStr | None = Field(default=None, validation_alias="telegram_token")

    @property
    def telegram_root(self) -> str:
        return str(self.telegram_api or "https://api.telegram.org").rstrip("/")
