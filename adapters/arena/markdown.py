"""Transcripts, learnings and the summary as Markdown, in which models' words stay text."""

import re
from collections.abc import Iterator, Sequence

from bot.arena.bout import Bout, MatchDebate
from bot.arena.claims import Claim
from bot.arena.match import LearningStep, Plan
from bot.arena.results import Results
from bot.llm.failures import cause_words
from bot.text import visible
from bot.views import arena as wording
from bot.views.costs import spent_words

_MARKUP = re.compile(r"[\\`*\[\]<|~$#]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_MARK = re.compile(r"^(\d+(?=[.)](?:\s|$))|(?=[-+=>]))")


def escaped(text: str) -> str:
    """Put text on one line, with its Markdown escaped."""
    return _BLOCK_MARK.sub(r"\1\\", _MARKUP.sub(r"\\\g<0>", " ".join(visible(text).split())))


def debate_markdown(plan: Plan, debate: MatchDebate) -> str:
    names = wording.side_names(plan)
    blocks = [
        f"# Debate {debate.number}: {escaped(wording.match_title(plan))}",
        escaped(wording.score_words(debate, names)),
    ]
    for number, bout in enumerate(debate.topics, 1):
        blocks += [f"## Topic {number}: {escaped(bout.topic.question)}", *_bout(bout, names)]
    return _document(blocks)


def entry_markdown(number: int, entry: LearningStep, debates: Sequence[MatchDebate]) -> str:
    blocks = [f"## {number}. {wording.entry_title(entry)}"]
    if entry.kind != "lesson":
        return _document([*blocks, _quoted(entry.text)])
    notes = {
        "Result": wording.own_result_words(debates[entry.after - 1], entry.side),
        "What worked": entry.worked,
        "What to improve": entry.improve,
        "No lesson": cause_words(entry.failure) if entry.failure else "",
    }
    return _document([*blocks, _bullets([f"{k}: {note}" for k, note in notes.items() if note])])


def summary_markdown(results: Results) -> str:
    names = wording.side_names(results.match.plan)
    scores = [f"Debate {d.number}: {wording.score_words(d, names)}" for d in results.debates]
    blocks = [
        f"# {escaped(wording.match_title(results.match.plan))}",
        escaped(f"{wording.headline(results)}. {wording.status_words(results)}"),
        _bullets(scores),
    ]
    if warnings := wording.warnings(results):
        blocks += ["## Warnings", _bullets(warnings)]
    blocks += ["## Did learning help?", _bullets(wording.learning_lines(results))]
    for issue, arguments in results.arguments.items():
        blocks.append(f"## Best arguments: {escaped(issue)}")
        for best in arguments:
            where = f"debate {best.debate}, topic {best.topic}"
            blocks += [f"### {escaped(names[best.side])} ({where})", "\n".join(_tree(best.tree))]
    lineup, spent = wording.lineup_words(results.lineup), spent_words(results.spent)
    return _document([*blocks, "---", escaped(f"{lineup} {spent}. {wording.CAVEAT}")])


def _bout(bout: Bout, names: dict[int, str]) -> Iterator[str]:
    yield f"Issue: {escaped(bout.topic.issue)}"
    for speech in bout.speeches:
        yield f"### {escaped(names[speech.side])}"
        yield _quoted(speech.text)
        yield _bullets([f"Cites: {source.title} ({source.location})" for source in speech.cited])
    if bout.last_word is None:
        yield "Neither side saw the other's closing speech."
    yield f"### Verdict: {escaped(wording.bout_words(bout, names))}"
    if bout.tally:
        yield _bullets([wording.vote_words(juror, names) for juror in bout.tally.jurors])


def _tree(claim: Claim, depth: int = 0) -> Iterator[str]:
    yield f"{'  ' * depth}- **{wording.ROLES[claim.role]}:** {escaped(claim.text)}"
    for child in claim.children:
        yield from _tree(child, depth + 1)


def _quoted(text: str) -> str:
    return "\n".join(f"> {escaped(line)}".rstrip() for line in text.splitlines())


def _bullets(lines: Sequence[str]) -> str:
    return "\n".join(f"- {escaped(line)}" for line in lines)


def _document(blocks: Sequence[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"
