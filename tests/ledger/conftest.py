from tests.arena.shortcuts import shortcuts, wire  # noqa: F401
