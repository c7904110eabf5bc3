"""One text file of an export, in the forms that formats ask for."""

import io
import json
import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from adapters.exports.encoding import detect_encoding
from adapters.exports.fields import Record
from adapters.exports.limits import MEGABYTE, LimitError
from bot.errors import InputError

_HEAD_CHARS = 64 * 1024
_CHUNK_CHARS = 256 * 1024
_HEAD_LINES = 400
# "[" also starts a stamp, so a list only counts when an object, a list or a string follows.
_JSON_START = re.compile(r'\s*(?:\{\s*(?:["}]|\Z)|\[\s*(?:[{\["\]]|\Z))')
_SPACE = re.compile(r"\s*")


class Document:
    def __init__(
        self,
        data: bytes,
        path: str = "",
        load_records: Callable[[str], Mapping[str, Record]] = lambda path: {},
    ) -> None:
        self._data = data
        self._encoding = detect_encoding(data)
        self.path = path  # inside its zip or folder; empty for a bare file
        self.load_records = load_records  # by id, from another JSON file of the same export

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.path)

    def lines(self) -> Iterator[str]:
        """Decode as it goes: one emoji would make the whole text cost four bytes a character."""
        for line in self._open():
            yield line.strip("\n\ufeff\x00\x1a")

    def chunks(self) -> Iterator[str]:
        """The text in pieces that end with a line, unless that line is enormous."""
        file = self._open()
        while chunk := file.read(_CHUNK_CHARS):
            yield chunk + file.readline(MEGABYTE)

    def contains(self, ascii_text: str) -> bool:
        return ascii_text.encode() in self._data or ascii_text in self.head

    def text(self) -> str:
        return self._open().read().lstrip("\ufeff")

    @cached_property
    def head(self) -> str:
        return self._open().read(_HEAD_CHARS).lstrip("\ufeff")

    @cached_property
    def head_lines(self) -> list[str]:
        """The first lines that are not blank."""
        return [line for line in self.head.split("\n") if line.strip()][:_HEAD_LINES]

    @cached_property
    def is_json(self) -> bool:
        return _JSON_START.match(self.head) is not None

    @cached_property
    def is_html(self) -> bool:
        return (
            re.match(r"\s*<(?:!doctype|html|head|body|div|meta|!--|\?xml)", self.head, re.I)
            is not None
        )

    @cached_property
    def json(self) -> object:
        """The parsed file; a file of one value a line gives the list of them."""
        text = self.text().rstrip("\x00\x1a \t\n")
        decoder = json.JSONDecoder(strict=False)
        values: list[object] = []
        position = 0
        try:
            while (position := _skip_space(text, position)) < len(text):
                value, position = decoder.raw_decode(text, position)
                values.append(value)
        except RecursionError:
            raise LimitError("This JSON is nested too deeply to be a chat.") from None
        except ValueError as error:
            where = f" at line {error.lineno:,}" if isinstance(error, json.JSONDecodeError) else ""
            raise InputError(
                f"This JSON is cut off or invalid{where}. Export the chat again, and let the "
                "export finish before you send it."
            ) from None
        return values[0] if len(values) == 1 else values

    def _open(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self._data), self._encoding, errors="replace")


def _skip_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position
