"""Flattens the trees of blocks in which Telegram and Slack keep formatted messages."""

from collections.abc import Callable

from adapters.exports import limits
from adapters.exports.builder import as_quotation
from adapters.exports.document import JsonObject, string
from adapters.exports.media_words import kind_named
from bot.transcript.chat import Attachment, AttachmentKind

_CHILDREN = (
    *("title", "text", "source", "formula", "elements", "fields", "block", "blocks", "items"),
    *("rows", "cells", "caption", "credit"),
)
_RUNS = ("rich_text_section", "rich_text_quote", "rich_text_preformatted", "context")
_QUOTES = ("quote", "blockquote", "rich_text_quote")
_BLANK = ("", "empty", "divider", "anchor", "button_row", "actions")


def flatten(
    tree: object, spell: Callable[[JsonObject], str | None], unread: list[Attachment]
) -> str:
    """Return a tree's words, and add its media and its unknown parts to `unread`.

    `spell` gives the words of a node that is the app's own, such as a mention, or else None.
    """

    def words(node: object, gap: str, depth: int) -> str:
        if depth > limits.MAX_MARKUP_NESTING:
            raise limits.LimitError("This JSON is nested too deeply to be a chat.")
        if isinstance(node, list):
            inner = " | " if gap == "\n" else gap  # a list in a list is a table's row
            return gap.join(filter(None, [words(each, inner, depth + 1) for each in node]))
        if not isinstance(node, dict):
            return string(node)
        if (spelled := spell(node)) is not None:
            return spelled
        kind, keys = string(node.get("type")), [key for key in _CHILDREN if key in node]
        if (media := kind_named(kind)) is not AttachmentKind.OTHER:
            unread.append(Attachment(media))
        elif not keys and kind not in _BLANK:
            unread.append(Attachment(AttachmentKind.UNKNOWN))
        gaps = {"text": "", "cells": " | ", "elements": "" if kind in _RUNS else "\n"}
        parts = [words(node[key], gaps.get(key, "\n"), depth + 1) for key in keys]
        text = "\n".join(filter(None, parts))
        return as_quotation(text) if kind in _QUOTES else text

    return words(tree, "", 0)
