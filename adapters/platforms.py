"""The chat platforms. `serve`, `init`, `doctor` and the settings all go by this table."""

from adapters.discord.plugin import DISCORD
from adapters.telegram.plugin import TELEGRAM

PLATFORMS = [DISCORD, TELEGRAM]
