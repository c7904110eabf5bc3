"""Recognises a question that has been asked before."""

import hashlib
import json
from collections import Counter
from typing import Any

from bot.llm.models import Question
from bot.llm.panel import Panel


def fingerprint(question: Question[Any], panel: Panel, prompt_version: str) -> str:
    """Covers the transcript, motion and language through the very words that a model is sent."""
    parts = [prompt_version, question.instructions, question.data, sorted(seats(panel))]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def seats(panel: Panel) -> dict[str, str]:
    """Each seat's model. Seats go by model, so that reordering a panel does not make a new one."""
    taken: Counter[str] = Counter()
    seated = {}
    for juror in panel.jurors:
        taken[juror.name] += 1
        seated[f"{juror.name}#{taken[juror.name]}"] = juror.name
    return seated
