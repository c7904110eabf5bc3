"""Turns the flags of `jurybox arena` into a match: a new one, or a stored one with changes."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from adapters.arena.folder import MatchFolder
from adapters.arena.research import read_place
from adapters.cli.arena.lineup import named_standard
from adapters.cli.arena.options import ArenaFlags
from adapters.cli.runs import check_cap
from adapters.exports.encoding import detect_encoding
from adapters.settings import Settings
from bot.arena.bout import SIDES, MatchDebate
from bot.arena.match import MAX_ADVICE, AiDebater, LearningStep, Match, Plan
from bot.arena.planning import check_length, check_positions, go_on, rewind
from bot.errors import UserError
from bot.text import visible
from bot.transcript.argument import MAX_MOTION

_MAX_POSITION = 1000


def starting_point(flags: ArenaFlags, settings: Settings) -> tuple[Match, list[MatchDebate]]:
    _check_combination(flags)
    check_cap(flags.max_usd)
    debates: list[MatchDebate] = []
    if source := flags.resume or flags.fork:
        folder = MatchFolder(source)
        match, debates = folder.load()
        match = match.adding(*folder.hand_edits(match, len(debates)))
        if flags.after is not None:
            match, debates = rewind(match, debates, flags.after)
    else:
        match = Match(_new_plan(flags, settings))
    match, done = replace(match, plan=_changed(match.plan, flags, settings)), len(debates)
    check_length(match.plan, done)
    advice, fixed_length = _human_entries(flags, done), flags.debates is not None
    return go_on(match, done, advice, forked=bool(flags.fork), fixed_length=fixed_length), debates


def checked_advice(text: str, what: str) -> str:
    return _checked(visible(text).strip(), what, MAX_ADVICE)


def _check_combination(flags: ArenaFlags) -> None:
    positions = [text for text in (flags.speaker1, flags.speaker2) if text is not None]
    framed = bool(positions) or flags.motion is not None
    stored = flags.resume or flags.fork
    problems = {
        "Give --resume or --fork, not both.": flags.resume and flags.fork,
        "--resume goes on in the match's own folder. For a copy in --out, use --fork.": (
            flags.resume and flags.out and flags.out.resolve() != flags.resume.resolve()
        ),
        "--after goes with --fork.": flags.after is not None and not flags.fork,
        "A stored match keeps its positions. Leave out --speaker1, --speaker2 and --motion.": (
            stored and framed
        ),
        "Give both --speaker1 and --speaker2, or one sentence as --motion.": (
            not stored and (len(positions) == 1 or not framed)
        ),
    }
    for problem, found in problems.items():
        if found:
            raise UserError(problem)


def _new_plan(flags: ArenaFlags, settings: Settings) -> Plan:
    first = _line(flags.speaker1, "--speaker1", _MAX_POSITION)
    second = _line(flags.speaker2, "--speaker2", _MAX_POSITION)
    check_positions(first, second)
    motion = _line(flags.motion, "--motion", MAX_MOTION)
    return Plan((AiDebater(first), AiDebater(second)), motion, language=settings.language)


def _changed(plan: Plan, flags: ArenaFlags, settings: Settings) -> Plan:
    def debater(old: AiDebater, model: str | None, own: list[str] | None) -> AiDebater:
        places = dict.fromkeys(map(_place, (*(flags.research or ()), *(own or ()))))
        model = model or flags.model or old.model
        return AiDebater(old.position, model, tuple(places) or old.research)

    issues = [_line(issue, "--issue", 200) for issue in flags.issue or ()]
    keeps_standard = plan.standard and not flags.standard
    changes: dict[str, Any] = {
        "debaters": (
            debater(plan.debaters[0], flags.model1, flags.research1),
            debater(plan.debaters[1], flags.model2, flags.research2),
        ),
        "issues": tuple(dict.fromkeys(issues)) or None,
        "jurors": tuple(settings.jurors) if flags.jurors else None,
        "moderator": flags.moderator_model,
        "coach": flags.learning_model,
        "summariser": flags.summary_model,
        "self_judging": flags.allow_self_judging or None,
        "standard": None if keeps_standard else named_standard(settings, flags.standard),
        "language": settings.language if flags.language else None,
    }
    for name in ("topics", "turns", "debates", "learning", "held_back", "max_usd"):
        changes[name] = getattr(flags, name)
    return replace(plan, **{name: value for name, value in changes.items() if value is not None})


def _human_entries(flags: ArenaFlags, after: int) -> list[LearningStep]:
    entries = []
    for side in SIDES:
        if brief := getattr(flags, f"brief{side}"):
            entries.append(LearningStep(side, after, "brief", _read_brief(brief)))
        if (feedback := getattr(flags, f"feedback{side}")) is not None:
            text = checked_advice(feedback, f"--feedback{side}")
            entries.append(LearningStep(side, after, "feedback", text))
    return entries


def _read_brief(file: Path) -> str:
    try:
        with file.open("rb") as opened:
            data = opened.read(8 * MAX_ADVICE)
    except OSError as error:
        raise UserError(f"Cannot read the brief {file}: {error.strerror}.") from error
    text = data.decode(detect_encoding(data), errors="replace")
    if "\0" in text or text.startswith("%PDF"):
        raise UserError(f"The brief {file} is not plain text. Save it as .txt or .md.")
    return checked_advice(text, f"The brief {file}")


def _place(typed: str) -> str:
    return read_place(_checked(typed.strip(), "--research", 4096))


def _line(text: str | None, flag: str, limit: int) -> str:
    return "" if text is None else _checked(" ".join(visible(text).split()), flag, limit)


def _checked(text: str, what: str, limit: int) -> str:
    if not text:
        raise UserError(f"{what} is empty.")
    if len(text) > limit:
        raise UserError(f"{what} is too long. Shorten it to {limit:,} characters.")
    return text
