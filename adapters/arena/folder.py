"""A match's folder. `match.json` and the debates are its state; the rest is written from them."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from adapters.arena.markdown import debate_markdown, entry_markdown, summary_markdown
from adapters.arena.results_json import FORMAT, debate_json, results_json
from adapters.exports.encoding import detect_encoding
from adapters.files import read_versioned, write_versioned, write_whole
from adapters.report.arena_page import arena_page
from bot.arena.bout import SIDES, MatchDebate
from bot.arena.match import LearningStep, Match
from bot.arena.results import Results
from bot.errors import InputError, UserError
from bot.llm.cap import Spent
from bot.text import visible
from storage.codec import dump, load

_OURS = ("match.json", "debate-*", "speaker-[12]", "summary.*", "report.html", "spent.json")
T = TypeVar("T")


class MatchFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.journal = path / "journal.jsonl"
        self.page = path / "report.html"

    def check_unused(self) -> None:
        if (self.path / "match.json").exists():
            raise UserError(
                f"{self.path} already holds a match. Go on with --resume, branch off with --fork, "
                "or give another --out."
            )
        if clash := next((file for name in _OURS for file in self.path.glob(name)), None):
            raise UserError(f"A match would overwrite {clash}. Give another --out.")

    def load(self) -> tuple[Match, list[MatchDebate]]:
        if not (self.path / "match.json").is_file():
            raise UserError(f"{self.path} holds no match. Name the folder that has a match.json.")
        match = _read_json(self.path / "match.json", Match)
        files = itertools.takewhile(Path.exists, map(self._debate_file, itertools.count(1)))
        debates = [_read_json(file, MatchDebate) for file in files]
        if any(entry.after > len(debates) for entry in match.entries):
            raise UserError(f"{self._debate_file(len(debates) + 1)} is missing. Put it back.")
        return match, debates

    def hand_edits(self, match: Match, after: int) -> list[LearningStep]:
        """Find the user's own prompts: any prompt.md that is none of the versions we wrote."""
        edits = []
        for side in SIDES:
            text = visible(_read(self._side(side) / "prompt.md")).strip()
            if text and text not in (version.prompt for version in match.versions(side)):
                edits.append(LearningStep(side, after, "edit", text))
        return edits

    def load_spent(self) -> Spent:
        file = self.path / "spent.json"
        return _read_json(file, Spent) if file.exists() else Spent()

    def save_spent(self, spent: Spent) -> None:
        write_versioned(self.path / "spent.json", FORMAT, dump(spent))

    def save_debate(self, match: Match, debate: MatchDebate) -> None:
        file = self._debate_file(debate.number)
        write_whole(file.with_suffix(".md"), debate_markdown(match.plan, debate))
        write_versioned(file, FORMAT, debate_json(match.plan, debate))

    def copy_debates(self, source: Path, debates: Sequence[MatchDebate]) -> None:
        for debate in debates:
            file = self._debate_file(debate.number)
            for copy in (file.with_suffix(".md"), file):
                if text := _read(source / copy.name):
                    write_whole(copy, text)

    def save_match(self, match: Match, debates: Sequence[MatchDebate]) -> None:
        write_versioned(self.path / "match.json", FORMAT, dump(match))
        if not all(match.plan.positions):
            return
        for side in SIDES:
            folder, versions = self._side(side), match.versions(side)
            for number, version in enumerate(versions, 1):
                write_whole(folder / f"prompt-v{number}.md", f"{version.prompt}\n")
            write_whole(folder / "prompt.md", f"{versions[-1].prompt}\n")
            self._append_learnings(match.entries_of(side), folder / "learnings.md", debates)

    def save_results(self, results: Results) -> None:
        write_versioned(self.path / "summary.json", FORMAT, results_json(results))
        write_whole(self.path / "summary.md", summary_markdown(results))
        write_whole(self.page, arena_page(results))

    def _append_learnings(
        self, entries: Sequence[LearningStep], file: Path, debates: Sequence[MatchDebate]
    ) -> None:
        """Add what the file lacks, so that a reader's own notes in it survive."""
        text = _read(file) or "# Learnings\n"
        for number, entry in enumerate(entries, 1):
            if f"\n## {number}. " not in text:
                text += f"\n{entry_markdown(number, entry, debates)}"
        write_whole(file, text)

    def _debate_file(self, number: int) -> Path:
        return self.path / f"debate-{number}.json"

    def _side(self, side: int) -> Path:
        return self.path / f"speaker-{side}"


def _read(file: Path) -> str:
    if not file.exists():
        return ""
    try:
        return file.read_text(detect_encoding(file.read_bytes()), "replace")
    except InputError as error:
        raise UserError(f"{file} is not plain text. Save it as UTF-8.") from error


def _read_json(path: Path, kind: type[T]) -> T:
    try:
        return load(kind, read_versioned(path, FORMAT))
    except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
        raise UserError(
            f"Cannot read {path}: {error}. Restore it from a copy, or start a new match."
        ) from error
