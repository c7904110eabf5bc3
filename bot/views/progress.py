"""What is shown while people wait."""

from bot.chat.view import Progress
from bot.jury.ballot import SHIFTS
from bot.records.case import Case
from bot.text import count


def reading_progress(case: Case, done: int) -> Progress:
    jurors = len(case.panel.jurors)
    total = jurors * len(SHIFTS)
    done = min(done, total)  # reserves read too
    messages = count(len(case.argument.transcript.lines), "message")
    text = f"{count(jurors, 'juror')} reading {messages}, twice{' each' if jurors > 1 else ''}"
    if case.estimated_seconds and done < total:
        text += f" (roughly {duration(case.estimated_seconds * (1 - done / total))} to go)"
    return Progress(text, done, total)


def duration(seconds: float) -> str:
    if seconds < 10:
        return f"{seconds:.1f} s"
    return f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} min"
