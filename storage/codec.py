"""Dataclasses to JSON columns and back. Their field names are therefore part of the format."""

from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

T = TypeVar("T")


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def dump(value: object) -> Any:
    kind: Any = type(value)
    return _adapter(kind).dump_python(value, mode="json")


def load(kind: type[T], data: object) -> T:
    hashable: Any = kind
    try:
        loaded: T = _adapter(hashable).validate_python(data)
    except ValidationError as error:
        # Its own text quotes the data, which would put messages in the log.
        fields = ", ".join(".".join(map(str, problem["loc"])) for problem in error.errors())
        raise ValueError(f"a stored {kind.__name__} is damaged at {fields}") from None
    return loaded


def prepare(*kinds: Any) -> None:
    """Build the converters now, not in the middle of somebody's wait for a verdict."""
    for kind in kinds:
        _adapter(kind)
