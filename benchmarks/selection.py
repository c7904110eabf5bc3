"""How well and how fast the argument is found: `python -m benchmarks.selection`.

The histories are invented and model-labelled, and the search was tuned on their scenes, so real
chats will score lower. "No cue words" swaps every letter, which leaves the search only structure.
"""

import time
import tracemalloc
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import cycle, islice, product
from statistics import fmean

from bot.transcript.chat import Chat, Message
from bot.transcript.excerpt import take_excerpt
from bot.transcript.selection.debaters import choose_debaters
from bot.transcript.selection.selection import Selection
from tests.bot.transcript.selection.histories import (
    SITUATIONS,
    START,
    Scene,
    chat_of,
    history_around,
    in_unknown_language,
    scene,
    scenes,
)

SEEDS = 5
LARGE = 400_000


@dataclass(frozen=True)
class Outcome:
    taken: bool  # at least half of the argument is in the span
    lost: int  # the debaters' messages that were cut off
    padded: int  # messages taken before its first one or after its last
    right_debaters: bool


def try_history(argument: Scene, situation: str, seed: int, others: Sequence[Scene]) -> Outcome:
    chat, wanted = history_around(argument, situation, seed, others)
    span = take_excerpt([chat], Selection())
    wanted_ids = set(map(id, wanted))
    kept = [place for place, message in enumerate(span.chat.messages) if id(message) in wanted_ids]
    if 2 * len(kept) < len(wanted):
        return Outcome(taken=False, lost=0, padded=0, right_debaters=False)
    return Outcome(
        taken=True,
        lost=len(wanted) - len(kept),
        padded=kept[0] + len(span.chat.messages) - 1 - kept[-1],
        right_debaters=set(choose_debaters(chat, span.chat.messages, Selection()))
        == argument.debaters,
    )


def report_accuracy(title: str, corpus: Sequence[Scene]) -> None:
    groups: dict[tuple[int, str], list[Outcome]] = defaultdict(list)
    arguments = [one for one in corpus if one.is_argument]
    for seed, (argument, situation, _) in enumerate(product(arguments, SITUATIONS, range(SEEDS))):
        others = [one for one in corpus if one.language == argument.language]
        outcome = try_history(argument, situation, seed, others)
        for group in enumerate(("all", situation, argument.kind, argument.language)):
            groups[group].append(outcome)
    print(f"\n{title:28}histories  taken  whole   lost  padded  debaters")
    for (_, name), outcomes in sorted(groups.items()):
        taken = [outcome for outcome in outcomes if outcome.taken]
        row = f"{name:28}{len(outcomes):9}{len(taken) / len(outcomes):7.0%}"
        if taken:
            row += f"{fmean(not one.lost for one in taken):7.0%}"
            row += f"{fmean(one.lost for one in taken):7.2f}"
            row += f"{fmean(one.padded for one in taken):8.2f}"
            row += f"{fmean(one.right_debaters for one in taken):10.0%}"
        print(row)


def large_chats() -> Iterator[tuple[str, Chat]]:
    def build(source: Sequence[Scene], pause: Callable[[int], timedelta]) -> Chat:
        lines = islice(cycle(line for one in source for line in one.lines), LARGE)
        # The number makes every text differ, so that nothing is gained by remembering one.
        return chat_of(
            [
                Message(who.upper(), f"{text} {number}", START + pause(number))
                for number, (who, text) in enumerate(lines)
            ]
        )

    def daily(number: int) -> timedelta:
        return timedelta(days=number // 100, minutes=number % 100)

    english = [one for one in scenes() if one.language == "en"]
    yield "arguments and chat", build(english, daily)
    yield "no argument", build([scene("late"), scene("shop"), scene("camping")], daily)
    yield "Russian and Chinese", build([s for s in scenes() if s.language in ("ru", "zh")], daily)
    yield "one unbroken argument", build([scene("cats")], lambda number: timedelta(minutes=number))


def report_cost() -> None:
    def select(chat: Chat) -> None:
        choose_debaters(chat, take_excerpt([chat], Selection()).chat.messages, Selection())

    print(f"\n{f'{LARGE:,} messages':28}CPU seconds  extra MB")
    for name, chat in large_chats():
        started = time.process_time()
        select(chat)
        seconds = time.process_time() - started
        tracemalloc.start()
        select(chat)
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        print(f"{name:28}{seconds:11.2f}{peak / 1e6:10.1f}")


def main() -> None:
    print("taken: the right argument was chosen. Of those, whole: none of it was cut off;")
    print("lost, padded: mean messages cut off or added; debaters: exactly the right people.")
    report_accuracy("As written", scenes())
    report_accuracy("No cue words", [in_unknown_language(one) for one in scenes()])
    report_cost()


if __name__ == "__main__":
    main()
