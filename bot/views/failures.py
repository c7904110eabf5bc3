"""Says what went wrong and who can do what about it."""

import logging

from bot.chat.view import Notice
from bot.errors import TooLongError, UserError

log = logging.getLogger(__name__)


def error_notice(error: Exception, narrowing: str) -> Notice:
    """The one place where an exception becomes a chat message. A fault of ours is also logged."""
    if isinstance(error, TooLongError):
        return Notice(f"{error} {narrowing}")
    if isinstance(error, UserError):
        return Notice(str(error))
    log.error("A request failed", exc_info=error)
    return Notice(
        "Something went wrong on my side, so there is no verdict. Please ask again. "
        "If it keeps happening, whoever runs this bot will find the cause in its log."
    )
