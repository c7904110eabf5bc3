"""Splits text formats in which a header line starts each message."""

import re
from collections.abc import Callable, Iterable, Iterator

HeaderMatcher = Callable[[str], re.Match[str] | None]

_MAX_PREAMBLE_LINES = 40
_STAMPED = re.compile(r".{0,40}\d[:.]\d\d.{1,100}?: \S")
_LABELLED = re.compile(r"[^\W\d][^:\[\]]{0,40}: \S")


def split_entries(
    lines: Iterable[str], match_header: HeaderMatcher, *, after_blank: bool = False
) -> Iterator[tuple[re.Match[str], list[str]]]:
    """Yield each header with the lines under it. Lines above the first header are a title.

    With `after_blank`, a header that directly follows text was pasted into that text.
    """
    header = None
    below: list[str] = []
    for line in lines:
        found = match_header(line)
        if found and not (after_blank and header and below and below[-1].strip()):
            if header:
                yield header, below
            header, below = found, []
        else:
            below.append(line)
    if header:
        yield header, below


def is_labelled(line: str) -> bool:
    """Return whether a line reads as somebody's message: `Name: text`, with or without a stamp."""
    return bool(_LABELLED.match(line) or _STAMPED.match(line))


def first_header(lines: list[str], match_header: HeaderMatcher) -> int | None:
    return headers_start(lines, [index for index, line in enumerate(lines) if match_header(line)])


def headers_start(lines: list[str], found: list[int]) -> int | None:
    """Return the first of these header lines, if headers are what shapes the file.

    They are not when somebody merely pasted a few into a message of another format.
    """
    if not found or found[0] == 0:
        return found[0] if found else None
    if len(found) < 2 or found[0] > _MAX_PREAMBLE_LINES:
        return None
    headers = set(found)
    labelled = [i for i, line in enumerate(lines) if i not in headers and _LABELLED.match(line)]
    is_quoted = labelled and labelled[0] < found[0] and len(labelled) > len(found)
    return None if is_quoted else found[0]
