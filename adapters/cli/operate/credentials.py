"""The secrets that `jurybox init` asks for, and where to get each."""

import re
from dataclasses import dataclass

from bot.errors import InputError

# Leaves out whatever `.env`, Docker or systemd would read as a quote, a comment or a variable.
_PLAIN = re.compile(r"[A-Za-z0-9_.:+/=~-]+")


@dataclass(frozen=True)
class Credential:
    variable: str
    name: str
    source: str
    shape: str = ".+"

    def read(self, pasted: str) -> str:
        value = pasted.strip().removeprefix(f"{self.variable}=").strip("\"'").removeprefix("Bot ")
        if value and not _PLAIN.fullmatch(value):
            raise InputError(
                f"The {self.name} has a space or another character that does not belong in one. "
                "Copy it again."
            )
        return value

    def looks_right(self, value: str) -> bool:
        return re.fullmatch(self.shape, value) is not None


def _key(provider: str, source: str) -> Credential:
    return Credential(f"{provider.upper()}_API_KEY", f"{provider} key", source)


PROVIDERS = {
    "openrouter": _key("OpenRouter", "https://openrouter.ai/keys"),
    "openai": _key("OpenAI", "https://platform.openai.com/api-keys"),
    "anthropic": _key("Anthropic", "https://console.anthropic.com/settings/keys"),
    "gemini": _key("Gemini", "https://aistudio.google.com/apikey"),
    "mistral": _key("Mistral", "https://console.mistral.ai/api-keys"),
    "deepseek": _key("DeepSeek", "https://platform.deepseek.com/api_keys"),
    "groq": _key("Groq", "https://console.groq.com/keys"),
}
DISCORD = Credential(
    "DISCORD_TOKEN",
    "Discord token",
    "At https://discord.com/developers/applications choose New Application, then Bot.\n"
    "Turn on Message Content Intent and save. Then choose Reset Token and copy it.",
    r"[\w-]+\.[\w-]+\.[\w-]+",
)
TELEGRAM = Credential(
    "TELEGRAM_TOKEN",
    "Telegram token",
    "Send /newbot to https://t.me/BotFather and copy the token from its answer.",
    r"\d+:[\w-]+",
)
CREDENTIALS = (*PROVIDERS.values(), DISCORD, TELEGRAM)
