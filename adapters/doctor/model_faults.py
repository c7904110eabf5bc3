"""What the operator can do about each way in which a model fails."""

import os
from collections.abc import Iterable

from adapters.models.catalogue import CHEAP_JURORS
from bot.llm.failures import cause_words
from bot.llm.models import Cause, Failure
from bot.text import listing, one_line

_ANOTHER = "Name another model in {setting}."
_FIXES = {
    Cause.BAD_KEY: "{check_key}",
    Cause.NO_CREDIT: "Add credit to the provider's account, or raise the key's spending limit.",
    Cause.UNKNOWN_MODEL: "Check its spelling, or name a current model in {setting}.",
    Cause.RATE_LIMITED: "Try again in a minute. A free tier may be too small for a jury.",
    Cause.TIMED_OUT: "Try again, or raise JURYBOX_TIMEOUT.",
    Cause.UNREACHABLE: "Check the network and the server's address, or try again later.",
    Cause.UNREADABLE: f"It does not answer in JSON. {_ANOTHER}",
}


def explain_failure(model: str, failure: Failure, settings: Iterable[str]) -> str:
    """`settings` are the variables that seat the model."""
    fix = _FIXES.get(failure.cause, _ANOTHER).format(
        setting=listing(list(dict.fromkeys(settings))), check_key=_check_key(model)
    )
    cause = cause_words(failure)
    detail = f" (“{one_line(failure.detail, 160)}”)" if failure.detail else ""
    return f"{cause[0].upper()}{cause[1:]}. {fix}{detail}"


def _check_key(model: str) -> str:
    variable = f"{model.partition('/')[0].upper()}_API_KEY"
    if variable not in CHEAP_JURORS:
        return "Check this provider's key, which goes in .env under litellm's name for it."
    if os.environ.get(variable):
        return f"Check {variable}, or save a new one with `jurybox init`."
    return f"Set {variable}; `jurybox init` asks for it."
