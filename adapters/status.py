"""What a running bot tells `/healthz` about itself."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass
class BotStatus:
    # Replaced by the bot once it has a connection to ask.
    is_up: Callable[[], bool] = lambda: False
