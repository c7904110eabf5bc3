"""Works out why a provider's call failed. Providers agree on neither status codes nor wording."""

import os
import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from adapters.models.library import litellm
from bot.llm.models import Cause, Failure
from bot.text import one_line

_BY_WORDING = {
    Cause.NO_CREDIT: r"insufficient[ _](quota|balance|credits?|funds)|credit balance|more credits"
    r"|out of credits?|key limit exceeded|billing[ _]hard[ _]limit",
    Cause.BAD_KEY: r"(invalid|incorrect|missing( \w+)?|no)[ _](x-)?api[ _-]key|missing credentials"
    r"|api[ _]key.{0,30}(not valid|invalid|expired|must be set)",
    Cause.TOO_LONG: r"context[ _](length|window|size)|prompt is too long|exceed_context"
    r"|request too large",
    Cause.REJECTED: r"data policy|(country|region|location).{0,30}not supported",
    Cause.UNKNOWN_MODEL: r"model_not_found|decommissioned|not a valid model|invalid[ _]model"
    r"|unknown model|model not exist|model \S+ (does not exist|not found|is deprecated)"
    r"|(has been|was) (deprecated|retired|shut down)|no longer (available|supported)",
    Cause.REFUSED: r"content[ _](policy|filter|management)|moderation|flagged",
    Cause.UNREADABLE: r"json_validate_failed",
}
_BY_STATUS = {
    401: Cause.BAD_KEY,
    402: Cause.NO_CREDIT,
    403: Cause.BAD_KEY,
    404: Cause.UNKNOWN_MODEL,
    408: Cause.TIMED_OUT,
    410: Cause.UNKNOWN_MODEL,
    413: Cause.TOO_LONG,
    429: Cause.RATE_LIMITED,
    504: Cause.TIMED_OUT,
}
_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD")
_LIBRARY_PREFIX = re.compile(r"^(?:(?:litellm\.)?\w+(?:Error|Exception)(?::| -) )+")


def diagnose(error: Exception) -> Failure:
    return Failure(
        _cause(error), one_line(_without_secrets(_LIBRARY_PREFIX.sub("", str(error))), 300)
    )


def retry_after(error: Exception) -> float | None:
    """Return the seconds that the provider asked us to wait, if it did."""
    headers = getattr(error, "litellm_response_headers", None) or getattr(
        getattr(error, "response", None), "headers", {}
    )
    value = {name.lower(): value for name, value in headers.items()}.get("retry-after", "")
    if re.fullmatch(r"\d+(\.\d+)?", value):
        return float(value)
    try:
        return max(0.0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    except (TypeError, ValueError):
        return None


def _cause(error: Exception) -> Cause:
    if isinstance(error, TimeoutError | litellm.exceptions.Timeout):
        return Cause.TIMED_OUT
    if isinstance(error, litellm.exceptions.ContextWindowExceededError):
        return Cause.TOO_LONG
    if isinstance(error, litellm.exceptions.ContentPolicyViolationError):
        return Cause.REFUSED
    text = str(error).lower()
    # Google begins a per-minute limit with the words that OpenAI uses for an empty account.
    if "exceeded your current quota" in text and not re.search("resource_exhausted|retry in", text):
        return Cause.NO_CREDIT
    for cause, wording in _BY_WORDING.items():
        if re.search(wording, text):
            return cause
    status = getattr(error, "status_code", None)
    if not isinstance(status, int):
        return Cause.UNREADABLE
    return _BY_STATUS.get(status, Cause.REJECTED if 400 <= status < 500 else Cause.UNREACHABLE)


def _without_secrets(text: str) -> str:
    for name, value in os.environ.items():
        if len(value) >= 8 and _SECRET_NAME.search(name):
            text = text.replace(value, f"[{name}]")
    return text
