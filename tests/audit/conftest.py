import json

import pytest

from tests.audit.jurors import DEBATES, PLANTED, fair, served, wordy


@pytest.fixture
def panel(provider):
    provider.jurors = {
        "one": served(PLANTED["label_bias"]),
        "two": served(wordy),
        "three": served(fair),
    }
    provider.scripts["who_won"] = served(PLANTED["last_word_bias"])
    return provider


@pytest.fixture
def labelled(tmp_path):
    """The first eight bundled debates, as a file for `jurybox eval`."""
    ids = {1: "user-7731", 2: "user-4402", "tie": "tie"}
    rows = [
        {
            "id": debate.id,
            "motion": debate.motion,
            "messages": [{"speaker": ids[who], "text": text} for who, text in debate.script],
            "winner": ids[debate.winner],
        }
        for debate in DEBATES[:8]
    ]
    path = tmp_path / "debates.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return path
