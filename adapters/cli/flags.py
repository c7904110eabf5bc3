"""Lets a dataclass declare a command's flags, so that they are written once."""

import inspect
from collections.abc import Callable
from dataclasses import fields
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., None])


def with_flags(flags: type[Any]) -> Callable[[F], F]:
    def declare(command: F) -> F:
        command.__signature__ = inspect.signature(flags)  # type: ignore[attr-defined]
        command.__annotations__ = {field.name: field.type for field in fields(flags)}
        return command

    return declare
