import json
from functools import cache

import pytest

from bot.audit import intervals
from bot.audit.readings import who_won_question
from bot.jury.ballot import ballot_question
from tests.bot.audit.jurors import DEBATES, PLANTED, fair, served, wordy
from tests.fakes.shortcuts import shortcuts, wire  # noqa: F401

_WORDED_ONCE = {
    "bot.jury.jury.ballot_question": cache(ballot_question),
    "bot.audit.readings.who_won_question": cache(who_won_question),
}


@pytest.fixture(autouse=True)
def quick_audits(request, monkeypatch):
    """Every audit asks the same questions, and only one file needs accurate intervals."""
    for name, cached in _WORDED_ONCE.items():
        monkeypatch.setattr(name, cached)
    if request.path.name != "test_intervals.py":
        monkeypatch.setattr(intervals, "_DRAWS", 0)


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
