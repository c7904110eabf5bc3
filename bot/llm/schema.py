"""JSON schemas in the subset that every provider's strict mode takes, and lenient readers."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

Schema: TypeAlias = dict[str, Any]

TEXT: Schema = {"type": "string"}
NUMBER: Schema = {"type": "integer"}
FLAG: Schema = {"type": "boolean"}


def one_of(choices: Iterable[str]) -> Schema:
    return {"type": "string", "enum": list(choices)}


def list_of(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def record(**fields: Schema) -> Schema:
    """Describe an object whose fields are all required. Models fill them in the order given."""
    return {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }


def read_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def read_records(value: object) -> list[Mapping[str, Any]]:
    return [item for item in read_list(value) if isinstance(item, dict)]


def read_number(value: object) -> int | None:
    text = str(value).strip("[] ")
    return int(text) if text.isdecimal() and len(text) < 10 else None
