"""The part of a chat that the user marked out by dates, by a quotation or by a count."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import islice

from bot.errors import InputError
from bot.transcript.chat import Message
from bot.transcript.selection.folding import excerpt, fold
from bot.transcript.selection.selection import Selection

# Matches of a quotation this close together belong to one conversation.
_NEARBY_MESSAGES = 200
_NEARBY_TIME = timedelta(hours=36)


def asks_for_range(selection: Selection) -> bool:
    limits = (selection.since, selection.until, selection.last, selection.from_text)
    return any(limit is not None for limit in limits)


def narrow(messages: Sequence[Message], within: range, selection: Selection, subject: str) -> range:
    """Apply the dates, then the quotation, then the count. `subject` names `within` in errors."""
    if selection.since or selection.until:
        within = _between_dates(messages, within, selection, subject)
        subject = "that period"
    if selection.from_text is not None:
        within = _from_text(messages, within, selection.from_text, subject)
    if selection.last is not None:
        within = _last(messages, within, selection.last)
    return within


def _between_dates(
    messages: Sequence[Message], within: range, selection: Selection, subject: str
) -> range:
    since = (selection.since or datetime.min).replace(tzinfo=None)
    until = (selection.until or datetime.max).replace(tzinfo=None)
    if since > until:
        raise InputError(
            f"The period starts ({_shown(since)}) after it ends ({_shown(until)}). Swap the dates."
        )

    def is_inside(index: int) -> bool:
        sent_at = messages[index].sent_at
        return sent_at is not None and since <= sent_at <= until

    first = next(filter(is_inside, within), None)
    if first is not None:
        return range(first, next(filter(is_inside, reversed(within))) + 1)
    dates = [sent_at for index in within if (sent_at := messages[index].sent_at)]
    if not dates:
        raise InputError(
            "This chat has no dates, so a period cannot be picked from it. "
            "Give the first words of the argument, or a number of latest messages, instead."
        )
    raise InputError(
        f"There are no messages in that period: {subject} runs from {_shown(min(dates))} "
        f"to {_shown(max(dates))}. Choose dates on which people wrote."
    )


def _from_text(messages: Sequence[Message], within: range, quoted: str, subject: str) -> range:
    """Start at the first match in the latest conversation that has one.

    An argument repeats its opening words, and so may a chat years before it.
    """
    # The list of arguments cuts first words off with an ellipsis, and people copy them from there.
    words = fold(quoted).strip().removesuffix("...").split()
    if not words:
        raise InputError("The words to start from are empty. Quote the argument's first message.")
    pattern = re.compile(r"\s+".join(map(re.escape, words)))
    start = None
    for index in reversed(within):
        if start is not None and not _are_near(messages, index, start):
            break
        if pattern.search(fold(messages[index].text)):
            start = index
    if start is None:
        raise InputError(
            f"No message in {subject} contains “{excerpt(quoted)}”. "
            "Quote a few words exactly as they were written."
        )
    return range(start, within.stop)


def _are_near(messages: Sequence[Message], earlier: int, later: int) -> bool:
    start, end = messages[earlier].sent_at, messages[later].sent_at
    if start and end and end - start > _NEARBY_TIME:
        return False
    return later - earlier <= _NEARBY_MESSAGES


def _last(messages: Sequence[Message], within: range, count: int) -> range:
    if count < 2:
        raise InputError(f"A debate needs at least two messages, not {count}. Ask for more.")
    if count >= len(within):
        return within
    with_text = (index for index in reversed(within) if messages[index].text)
    return range(next(islice(with_text, count - 1, None), within.start), within.stop)


def _shown(moment: datetime) -> str:
    return moment.isoformat(" ", "minutes")
