from tests.fakes.shortcuts import shortcuts, wire  # noqa: F401
