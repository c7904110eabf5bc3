"""Caps a schema's strings and lists, so that a small model cannot ramble past its token limit.

Hosted models get no such caps, because several providers reject them.
"""

from collections.abc import Mapping
from typing import Any

_MOST_ITEMS = {"string": 2, "integer": 4}


def bounded(schema: Mapping[str, Any], longest_text: int) -> dict[str, Any]:
    match schema["type"]:
        case "object":
            fields = {name: bounded(f, longest_text) for name, f in schema["properties"].items()}
            return {**schema, "properties": fields}
        case "array":
            capped = {**schema, "items": bounded(schema["items"], longest_text)}
            most = _most_items(schema["items"])
            return capped | {"maxItems": most} if most else capped
        case "string" if "enum" not in schema:
            return {**schema, "maxLength": longest_text}
        case "integer":
            return {**schema, "minimum": 0, "maximum": 9999}
    return dict(schema)


def _most_items(item: Mapping[str, Any]) -> int | None:
    """A list of records about speakers, or about points, has one for each."""
    fields = item.get("properties", {})
    if subjects := fields.get("speaker", fields.get("id", {})).get("enum"):
        return len(subjects)
    return _MOST_ITEMS.get("string" if "text" in fields else item["type"])
