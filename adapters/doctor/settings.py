"""Checks the settings, and the port and the file that they name."""

import errno
import os
import socket
from pathlib import Path

from pydantic import ValidationError

from adapters.config import load_settings, settings_class
from adapters.platforms import PLATFORMS
from adapters.plugin import CheckResult, Level
from adapters.settings import Settings
from adapters.standards import load_standards
from bot.errors import SettingsError, UserError
from bot.jury.standard import find_standard

_SUBJECT = "Settings"


def check_settings() -> tuple[Settings | None, list[CheckResult]]:
    """Load and check the settings. Defaults stand in for bad values, so other checks can go on."""
    try:
        settings = load_settings()
    except SettingsError as error:
        salvaged = _without_bad_values()
        rest = "The checks below use defaults there." if salvaged else "Nothing else was checked."
        return salvaged, [CheckResult(Level.FAIL, _SUBJECT, f"{str(error).rstrip('.')}. {rest}")]
    files = (Path(".env"), Path(os.environ.get("JURYBOX_CONFIG") or "jurybox.toml"))
    sources = ", ".join(("the environment", *(str(file) for file in files if file.is_file())))
    findings = [CheckResult(Level.OK, _SUBJECT, f"Read from {sources}.")]
    if os.name == "posix" and files[0].is_file() and files[0].stat().st_mode & 0o007:
        text = "Anyone here can read .env: chmod 600 .env"
        findings.append(CheckResult(Level.NOTE, _SUBJECT, text))
    try:
        find_standard(load_standards(settings.home), settings.standard)
    except UserError as error:
        findings.append(CheckResult(Level.FAIL, "Standards of evidence", str(error)))
    return settings, findings


async def check_port(settings: Settings) -> list[CheckResult]:
    if settings.port is None:
        return []
    subject, family = "Monitoring", socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    where = f"Port {settings.port} on {settings.host}"
    try:
        socket.create_server((settings.host, settings.port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            text = f"{where} is taken. Unless that is jurybox itself, change JURYBOX_PORT."
            return [CheckResult(Level.NOTE, subject, text)]
        text = f"{where} cannot be used: {error.strerror}. Change JURYBOX_HOST or JURYBOX_PORT."
        return [CheckResult(Level.FAIL, subject, text)]
    return [CheckResult(Level.OK, subject, f"{where} is free.")]


def _without_bad_values() -> Settings | None:
    kind = settings_class()
    try:
        kind()
    except ValidationError as error:
        bad = {str(problem["loc"][0]) for problem in error.errors()}
    except SettingsError:
        return None
    else:
        return None  # the fault is in .env as a whole
    # A token for another server must not go to the default one.
    bad |= {f"{each.name}_token" for each in PLATFORMS if f"{each.name}_api" in bad}
    fields = kind.model_fields
    try:
        return kind(**{n: fields[n].get_default(call_default_factory=True) for n in bad})
    except ValidationError:
        return None
