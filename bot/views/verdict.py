"""The wording of a verdict, the same on every platform."""

from collections import Counter
from collections.abc import Iterable

from bot.chat.view import Card, Citation, Section
from bot.jury.jury import Jury
from bot.jury.tally import Juror, JurorStatus, Outcome, Tally, count_votes
from bot.jury.trial import Verdict
from bot.llm.failures import cause_words, remedy
from bot.text import count, listing, one_line
from bot.transcript.argument import Argument
from bot.views.costs import duration, price_words
from bot.views.names import Names, excused_words, short_name
from bot.views.scope import scope_lines

NOT_BEING_RIGHT = "Arguing better is not being right."
NO_DEBATE = "No debate here"
_GUESSED = (
    "The AI clerk could not pick out the argument, so simple rules guessed at the messages and the "
    "people. Check who was judged."
)

_MAX_CITATIONS = 3
_MAX_QUOTATION = 70
_MAX_OWN_REASONS = 3
_MAX_OWN_REASON = 280


def verdict_card(argument: Argument, jury: Jury, verdict: Verdict) -> Card:
    """Word what every verdict shows. A case, a spar and a simulation each add their own lines."""
    tally, names, scope = verdict.tally, Names(argument.record), scope_lines(argument)
    first = len(_first_jurors(verdict))
    votes = (
        _juror_line(juror, tally, names) + " (appeal)" * (seat >= first)
        for seat, juror in enumerate(tally.jurors)
    )
    return Card(
        outcome=tally.outcome,
        headline=_headline(tally, names),
        tally="\n".join(_tally_lines(verdict, names)),
        warnings=(*[_GUESSED] * argument.record.guessed, *_warnings(jury, verdict)),
        sections=(*reasons(argument, jury, verdict), Section("Jurors", tuple(votes))),
        small_print=(
            *_notes(argument, jury, verdict),
            f"Judged: {scope[0]}",
            *scope[1:],
            f"Standard of evidence: {jury.standard.title if jury.standard else 'General'}.",
        ),
        footer=_footer(verdict),
        final=verdict.final,
        subject=argument.record.subject,
    )


def reasons(argument: Argument, jury: Jury, verdict: Verdict) -> list[Section]:
    """Say why it came out as it did, in the judge's words or else the jurors' own."""
    tally, explanation, names = verdict.tally, verdict.explanation, Names(argument.record)
    if tally.outcome is Outcome.MISTRIAL:
        failures = [juror.failure for juror in tally.jurors if juror.failure]
        advice = (f"{_sentence(cause_words(failure))} {remedy(failure)}" for failure in failures)
        return [Section("What went wrong", tuple(dict.fromkeys(advice)))]
    citations = _citations(argument, tally, names)
    if explanation is None:
        return [Section("Why", ("The judge is writing the explanation…",), citations)]
    if all(juror.model in _toys(jury) for juror in tally.answered):
        return [Section("Why", ("A toy model cannot give reasons.",))]
    if explanation.judge in _toys(jury):
        admission = "The judge is a toy model, so these are the jurors' own reasons."
        return [Section("Why", (admission, *_own_reasons(tally, names)), citations)]
    if not explanation.reason:
        fault = (
            f"could not explain ({cause_words(explanation.failure)})"
            if explanation.failure
            else "contradicted the count"
        )
        admission = f"The judge {fault}, so these are the jurors' own reasons."
        return [Section("Why", (admission, *_own_reasons(tally, names)), citations)]
    sections = [Section("Why", (names.restore(explanation.reason),), citations)]
    if tally.is_split:
        disagreement = names.restore(explanation.disagreement)
        lines = (disagreement,) if disagreement else _own_reasons(tally, names)
        sections.append(Section("What the jury split over", lines))
    return sections


def explained_by(jury: Jury, verdict: Verdict) -> str | None:
    """Return the judge whose reason is shown, if any is."""
    toys, explanation = _toys(jury), verdict.explanation
    if not explanation or not explanation.reason or explanation.judge in toys:
        return None
    return None if all(j.model in toys for j in verdict.tally.answered) else explanation.judge


def _toys(jury: Jury) -> set[str]:
    return {
        model.name
        for model in (*jury.panel.cheapest_first, jury.panel.judge)
        if model and model.toy
    }


def cited_messages(tally: Tally) -> list[int]:
    """List the messages that the deciding ballots relied on most, in the order they were sent."""
    cited = Counter(number for ballot in tally.deciding_ballots for number in ballot.messages)
    return sorted(number for number, _ in cited.most_common(_MAX_CITATIONS))


def _headline(tally: Tally, names: Names) -> str:
    if tally.winner is not None:
        team = len(tally.side_of(tally.winner)) > 1
        return f"{'The side of ' if team else ''}{names.of_choice(tally.winner, tally)} wins"
    if tally.outcome is Outcome.MISTRIAL:
        return "Mistrial: no verdict"
    if tally.outcome is Outcome.NO_DEBATE:
        return NO_DEBATE
    return "A draw" if tally.is_draw else "Hung jury: no winner"


def _first_jurors(verdict: Verdict) -> tuple[Juror, ...]:
    """Leave out the jurors whom an appeal added."""
    jurors = verdict.tally.jurors
    return jurors[: -len(verdict.appeal.jurors)] if verdict.appeal else jurors


def _tally_lines(verdict: Verdict, names: Names) -> list[str]:
    tally = verdict.tally
    if verdict.appeal:
        first = count_votes(_first_jurors(verdict), tally.sides)
        counts = {"Both juries": tally, "First jury": first, "Appeal": verdict.appeal}
        return [f"{whose}: {_votes(votes, names)}" for whose, votes in counts.items()]
    kind = f"{tally.outcome.capitalize()}: " if tally.winner and len(tally.jurors) > 1 else ""
    return [kind + _votes(tally, names)]


def _votes(tally: Tally, names: Names) -> str:
    if tally.outcome is Outcome.MISTRIAL:
        return f"{len(tally.answered)} of {count(len(tally.jurors), 'juror')} answered: too few."
    parts = [
        f"{names.of_choice(choice, tally).removeprefix('a ' if choice == 'tie' else '')} {votes}"
        for choice, votes in sorted(tally.counts.items(), key=lambda item: -item[1])
    ]
    statuses = Counter(
        juror.status for juror in tally.jurors if juror.status is not JurorStatus.VOTED
    )
    parts += [f"{status} {number}" for status, number in statuses.items()]
    return " · ".join(parts)


def _juror_line(juror: Juror, tally: Tally, names: Names) -> str:
    if juror.failure:
        said = f"failed ({cause_words(juror.failure)})"
    elif juror.vote is None:
        said = "inconsistent (its two readings disagreed, so it does not count)"
    else:
        said = names.of_choice(juror.vote, tally)
    return f"{short_name(juror.model)}{' (reserve)' * bool(juror.replaces)}: {said}"


def _own_reasons(tally: Tally, names: Names) -> tuple[str, ...]:
    """Quote one reason for each different choice first, so that a dissent is never crowded out."""
    ballots = [juror.ballots[0] for juror in tally.answered]
    ballots += [juror.ballots[-1] for juror in tally.answered if juror.vote is None]
    seen: Counter[str] = Counter()
    ranked: dict[str, tuple[int, bool]] = {}
    for ballot in ballots:
        if reason := ballot.decisive_factor or ballot.clash:
            choice = names.of_choice(ballot.winner, tally)
            dissent = tally.result is not None and choice != names.of_choice(tally.result, tally)
            line = f"For {choice}: {one_line(names.restore(reason), _MAX_OWN_REASON)}"
            ranked.setdefault(line, (seen[choice], dissent))
            seen[choice] += 1
    return tuple(sorted(ranked, key=ranked.__getitem__)[:_MAX_OWN_REASONS]) or ("They gave none.",)


def _citations(argument: Argument, tally: Tally, names: Names) -> tuple[Citation, ...]:
    lines, links = argument.transcript.lines, argument.record.links
    return tuple(
        Citation(
            number,
            names.of(speaker),
            one_line(names.as_typed(number, lines[number - 1]), _MAX_QUOTATION),
            links.get(number),
        )
        for number in cited_messages(tally)
        if (speaker := lines[number - 1].speaker)
    )


def weak_warnings(names: Iterable[str]) -> list[str]:
    return [
        f"{name} is a weak model. It can pick the wrong winner or muddle its reasons."
        for name in dict.fromkeys(names)
    ]


def _warnings(jury: Jury, verdict: Verdict) -> list[str]:
    jurors = [jury.panel.model(juror.model) for juror in verdict.tally.jurors]
    warnings = [
        f"{name} is a toy model that cannot judge. Do not trust this verdict."
        for name in dict.fromkeys(model.name for model in jurors if model.toy)
    ]
    warnings += weak_warnings(model.name for model in jurors if model.weak)
    if verdict.tally.fragile and len(jurors) > 1:
        answered, seated = len(verdict.tally.answered), len(jurors)
        why = f"Only {answered} of {seated} answered" if answered < seated else "A narrow result"
        warnings.append(f"{why}: leaving out one juror would undo it.")
    return [*warnings, *jury.leans]


def _notes(argument: Argument, jury: Jury, verdict: Verdict) -> list[str]:
    tally, jurors = verdict.tally, [jury.panel.model(juror.model) for juror in verdict.tally.jurors]
    notes = [
        f"{short_name(absent.model)} could not sit ({cause_words(absent.failure)}), "
        f"so the reserve juror {short_name(juror.model)} took its place."
        for juror in tally.jurors
        if (absent := juror.replaces)
    ]
    notes += (excused_words(model, debater) for model, debater in jury.excused.items())
    # The smallest models see a clash of principles in everyday quarrels.
    capable = [juror for juror in tally.answered if jury.panel.model(juror.model).capable]
    ballots = [ballot for juror in capable for ballot in juror.ballots]
    if ballots and sum(ballot.different_first_principles for ballot in ballots) * 2 >= len(ballots):
        notes.append(
            "Jurors found that the sides start from different first principles, "
            "which no verdict can settle."
        )
    if len(jurors) == 1:
        notes.append("One model sat alone, so the result rests on a single opinion.")
    elif len({model.name for model in jurors}) == 1:
        notes.append("One model filled every seat, so this is a single opinion, repeated.")
    elif len({model.maker for model in jurors}) == 1:
        notes.append("All jurors come from one maker or server and may share its blind spots.")
    if argument.record.picked:
        notes.append("An AI picked this argument out of the chat.")
    if argument.record.speakers_inferred:
        notes.append(
            "Speakers were inferred by a model, which can give a line to the wrong person."
        )
    if heard := argument.record.transcribed:
        notes.append(f"{count(heard, 'recording')} transcribed by machine, which can mishear.")
    notes += _side_notes(argument, verdict)
    if verdict.reused:
        notes.append("This argument was judged before. The same ballots stand: no re-rolls.")
    return notes


def _side_notes(argument: Argument, verdict: Verdict) -> list[str]:
    grouping, names = verdict.grouping, Names(argument.record)
    if grouping.failure:
        return [
            f"Sides could not be worked out ({cause_words(grouping.failure)}): each stood alone."
        ]
    if all(len(side) == 1 for side in grouping.sides):
        return []
    teams = " against ".join(listing([names.of(n) for n in side]) for side in grouping.sides)
    return [f"Sides{', as a model grouped them' if grouping.inferred else ''}: {teams}."]


def _footer(verdict: Verdict) -> str:
    price = price_words(verdict.usage)
    return f"{price} · {duration(verdict.seconds)} · {count(verdict.usage.calls, 'model call')}"


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."
