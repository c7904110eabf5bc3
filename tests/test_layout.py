"""What import-linter cannot check about the source's layout."""

import ast
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGES = ("adapters", "bot", "prompts", "storage")


def test_no_public_class_name_means_two_things():
    names = Counter(
        node.name
        for package in PACKAGES
        for file in (ROOT / package).rglob("*.py")
        for node in ast.parse(file.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert names["Jury"] == 1
    assert [name for name, times in names.items() if times > 1] == []
