"""Reads the standards of evidence: ours, and the operator's own."""

import re
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from bot.errors import SettingsError
from bot.jury.standard import DEFAULT_STANDARD, Standard, standard_name
from bot.text import visible

_SUFFIXES = (".md", ".txt")
# The name must fit in a button's action, the summary on a verdict, and the text in every reading.
_LONGEST = {"name": 30, "title": 40, "summary": 200, "text": 4000}
_FORM = (
    'A standard is a line such as "# Legal", then a sentence for people, then a blank line, '
    "then what the judges are told."
)


def load_standards(home: Path) -> dict[str, Standard]:
    """Load the standards by name, the default first. One in `home/standards` replaces ours."""
    standards = _read_folder(files("prompts") / "standards") | _read_folder(home / "standards")
    return {DEFAULT_STANDARD: standards[DEFAULT_STANDARD]} | standards


def _read_folder(folder: Traversable) -> dict[str, Standard]:
    try:
        entries = sorted(folder.iterdir(), key=lambda entry: entry.name)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise SettingsError(f"Cannot read the standards in {folder}: {error.strerror}.") from error
    standards: dict[str, Standard] = {}
    for file in entries:
        if file.name.lower().endswith(_SUFFIXES) and not file.name.startswith("."):
            standard = _read(file)
            if standards.setdefault(standard.name, standard) is not standard:
                raise SettingsError(
                    f"Two files in {folder} give a standard the name {standard.name}. Rename one."
                )
    return standards


def _read(file: Traversable) -> Standard:
    try:
        content = visible(file.read_text(encoding="utf-8")).strip()
    except UnicodeDecodeError as error:
        raise SettingsError(f"The standard {file} is not UTF-8. Save it as UTF-8.") from error
    except OSError as error:
        raise SettingsError(f"Cannot read the standard {file}: {error.strerror}.") from error
    heading, _, body = content.partition("\n")
    summary, *paragraphs = re.split(r"\n\s*\n", body.strip(), maxsplit=1)
    parts = {
        "name": standard_name(file.name.rpartition(".")[0]),
        "title": heading.lstrip("#").strip() if heading.startswith("#") else "",
        "summary": " ".join(summary.split()),
        "text": "".join(paragraphs),
    }
    for part, value in parts.items():
        # The jurors' own instructions are the default standard, so it need add nothing.
        if not value and (part, parts["name"]) != ("text", DEFAULT_STANDARD):
            raise SettingsError(f"The standard {file} has no {part}. {_FORM}")
        if len(value) > _LONGEST[part]:
            raise SettingsError(
                f"The {part} of the standard {file} has {len(value):,} characters. "
                f"Shorten it to {_LONGEST[part]:,}."
            )
    return Standard(**parts)
