import os
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.fixture
def check_kept():
    """Check that each line of every release's NAME.txt is among the facts. More may be added.

    With RECORD_RELEASE=FOLDER, first write the facts there.
    """

    def check(name, facts):
        facts = set(facts)
        if release := os.environ.get("RECORD_RELEASE"):
            file = HERE / release / f"{name}.txt"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text("".join(f"{fact}\n" for fact in sorted(facts)), encoding="utf-8")
        files = sorted(HERE.glob(f"*/{name}.txt"))
        assert files, f"No release has a {name}.txt."
        for file in files:
            lost = sorted(set(file.read_text(encoding="utf-8").splitlines()) - facts)
            assert not lost, "\n".join([f"{file} promises these, and they are gone:", *lost])

    return check
