from tests.bot.audit.conftest import labelled, panel, quick_audits  # noqa: F401
from tests.fakes.shortcuts import shortcuts, wire  # noqa: F401
