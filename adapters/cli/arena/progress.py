"""A match as it runs: a live table on a terminal, elsewhere a line for each event."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.spinner import Spinner
from rich.table import Table
from rich.text import Text

from adapters.cli.arena.input_lines import Lines
from adapters.cli.arena.plan import checked_advice
from adapters.cli.output import say
from bot.arena.bout import Bout, MatchDebate, Topic
from bot.arena.match import Match
from bot.arena.results import Symptom, symptoms
from bot.chat.view import Progress
from bot.errors import UserError
from bot.views.arena import bout_words, score_words, side_names, symptom_words


@dataclass
class _TopicRow:
    question: str
    spoken: int = 0
    result: str = ""


class MatchProgress:
    def __init__(
        self, match: Match, done: int, *, coaching: bool, on_debate: Callable[[], object]
    ) -> None:
        self.footer = ""
        self._console = Console(stderr=True)
        self._spinner = Spinner("dots")
        self._rows: list[_TopicRow] = []
        self._speeches = 0
        self._live = Live(console=self._console, get_renderable=self._table, transient=True)
        self._match, self._done = match, done
        self._warned: set[Symptom] = set()
        self._coach = Lines() if coaching else None
        self._on_debate = on_debate

    def begin(self, title: str, topics: Sequence[Topic] = (), speeches: int = 0) -> None:
        self._rows, self._speeches = [_TopicRow(topic.question) for topic in topics], speeches
        self._spinner.update(text=Text(title, style="bold"))
        if self._console.is_terminal:
            self._live.start()
        else:
            self._print(title)

    def spoke(self, topic: int) -> None:
        self._rows[topic].spoken += 1

    def decided(self, topic: int, bout: Bout) -> None:
        result = self._rows[topic].result = bout_words(bout, side_names(self._match.plan))
        self._print(f"  {bout.topic.question} → {result}")

    def changed(self, match: Match, debates: Sequence[MatchDebate]) -> None:
        before, self._match, names = self._match.plan, match, side_names(match.plan)
        if before.positions != match.plan.positions:
            self._print("Speaker 1: {}\nSpeaker 2: {}".format(*match.plan.positions))
        if before.issues != match.plan.issues:
            self._print(f"Issues: {'; '.join(match.plan.issues)}")
        if len(debates) > self._done:
            self._done, self._rows = len(debates), []
            self._print(f"Debate {self._done}: {score_words(debates[-1], names)}", "bold")
            self._on_debate()
        for symptom in symptoms(match, debates):
            if symptom not in self._warned:
                self._warned.add(symptom)
                self._print(f"Warning: {symptom_words(symptom, names)}", "yellow")

    async def feedback(self, side: int) -> str:
        if self._coach is None or self._done >= self._match.plan.debates:
            return ""
        self.close()
        prompt = f"Feedback for “{side_names(self._match.plan)[side]}” (Enter for none): "
        while line := (await self._coach.read(prompt) or "").strip():
            try:
                return checked_advice(line, "The feedback")
            except UserError as error:
                say(str(error))
        return ""

    def close(self) -> None:
        if self._live.is_started:
            self._live.stop()

    def _print(self, line: str, style: str = "") -> None:
        self._console.print(Text(line, style=style), soft_wrap=True)

    def _table(self) -> RenderableType:
        table = Table.grid(padding=(0, 1), expand=True)
        table.add_column(no_wrap=True)
        table.add_column(no_wrap=True, ratio=1)
        for row in self._rows:
            if not row.result:
                bar = Progress("", row.spoken, self._speeches).bar
                doing = "judging" if row.spoken == self._speeches else "arguing"
                table.add_row(Text(f"  {bar} {doing}"), Text(row.question))
        return Group(self._spinner, table, Text(self.footer, style="dim"))
