"""What debaters and models are called on a verdict."""

from collections import Counter

from bot.jury.ballot import TIE, Choice
from bot.jury.tally import Tally
from bot.text import listing, one_line
from bot.transcript.argument import Provenance
from bot.transcript.labels import label, replace_labels

_MAX_NAME = 40


class Names:
    def __init__(self, record: Provenance) -> None:
        names = [
            one_line(debater.name, _MAX_NAME) or label(n)
            for n, debater in enumerate(record.debaters, 1)
        ]
        shared = Counter(names)
        self.all = [
            f"{name} ({n})" if shared[name] > 1 else name for n, name in enumerate(names, 1)
        ]

    def of(self, speaker: int) -> str:
        return self.all[speaker - 1]

    def of_choice(self, choice: Choice, tally: Tally) -> str:
        if isinstance(choice, int):
            return listing([self.of(speaker) for speaker in tally.side_of(choice)])
        return "a tie" if choice == TIE else "no debate"

    def restore(self, prose: str) -> str:
        return replace_labels(prose, len(self.all), self.of)


def short_name(model: str) -> str:
    return one_line(model if model.startswith("local/") else model.rpartition("/")[2], 60)


def excused_words(model: str, debater: str) -> str:
    why = f"it is the same model as the debater {one_line(debater, 60)}"
    return f"{short_name(model)} was refused as a judge: {why}."
