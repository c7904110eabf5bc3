"""The wording of sparring and of a simulated debate, the same on every platform."""

from collections.abc import Sequence
from dataclasses import replace

from bot.arena.bout import Speech
from bot.arena.lineup import Lineup
from bot.arena.prompt_text import jury_transcript
from bot.arena.simulation import Simulation
from bot.arena.sparring import MAX_ROUNDS, Spar, SparResult
from bot.chat.view import Card, Menu, Notice, Progress, Section
from bot.jury.trial import Verdict
from bot.llm.failures import cause_words, describe_failure
from bot.llm.models import Failure
from bot.llm.panel import providers_of
from bot.text import count, listing
from bot.transcript.argument import Argument, Debater, Provenance
from bot.transcript.transcript import Transcript
from bot.transcript.typed import Typed
from bot.views.arena import debaters_words, lineup_notes, lineup_words
from bot.views.verdict import NOT_BEING_RIGHT, verdict_card

THE_BOT = "The bot"
SIMULATED_SIDES = ("For", "Against")


def spar_opening(spar: Spar, lineup: Lineup, how_to_go_on: str) -> Menu:
    """Open a spar. `how_to_go_on` says how to take a turn, get a hint and finish here."""
    lines = (
        "You open, on either side, and I take the other.",
        how_to_go_on,
        f"{lineup_words(lineup)} The jury is not told which of us is human.",
        *lineup_notes(lineup),
        f"What you write goes to {readers(lineup)}.",
    )
    return Menu(lines, title=f"Sparring: {spar.motion}")


def readers(lineup: Lineup) -> str:
    """Name every provider that may be sent something, the reserves' included."""
    return listing(providers_of(*lineup.debaters, *lineup.panel.cheapest_first, lineup.judge))


def turn_notice(spar: Spar) -> Notice:
    """Show the bot's latest turn."""
    over = f"\n\nThat was round {MAX_ROUNDS}, the last. It is time for the verdict."
    return Notice(spar.speeches[-1].text + over * spar.is_over)


def hint_notice(hint: str) -> Notice:
    return Notice(f"Coach: {hint}")


def no_turn_notice(failure: Failure) -> Notice:
    return Notice(f"I could not answer: {describe_failure(failure)} The debate so far is kept.")


def no_hint_notice(failure: Failure) -> Notice:
    return Notice(f"The coach has no hint: {describe_failure(failure)}")


def judging_progress(lineup: Lineup) -> Progress:
    return Progress(f"{count(len(lineup.panel.jurors), 'juror')} reading the debate")


def spar_card(spar: Spar, lineup: Lineup, result: SparResult, seconds: float) -> Card:
    name = spar.person.name if spar.person.named else "The challenger"
    verdict = replace(result.verdict, usage=result.usage, seconds=seconds)
    card = _card(spar.motion, (name, THE_BOT), lineup, result.transcript, verdict, result.typed)
    lines: tuple[str, ...] = ()
    if advice := result.advice:
        parts = {"Worked": advice.worked, "Improve": advice.improve, "Next time": advice.next_time}
        lines = tuple(f"{title}: {text}" for title, text in parts.items() if text)
    elif result.advice_failure:
        lines = (f"The coach could give none ({cause_words(result.advice_failure)}).",)
    *why, jurors = card.sections
    return replace(
        card,
        sections=(*why, *[Section("Advice", lines)] * bool(lines), jurors),
        small_print=("The jury was not told which side is human.", *card.small_print),
    )


def simulation_progress(motion: str) -> Progress:
    return Progress(f"Two models are debating “{motion}”")


def speech_line(speech: Speech) -> str:
    return f"{SIMULATED_SIDES[speech.side - 1]}: {speech.text}"


def simulation_verdict(simulation: Simulation, lineup: Lineup, seconds: float) -> Card | Notice:
    if simulation.verdict is None:
        assert simulation.failure is not None
        return Notice(f"A debater could not speak: {describe_failure(simulation.failure)}")
    names = [f"“{side}”" for side in SIMULATED_SIDES]
    verdict = replace(simulation.verdict, usage=simulation.usage, seconds=seconds)
    transcript = jury_transcript(simulation.motion, simulation.speeches)
    return _card(simulation.motion, names, lineup, transcript, verdict, {})


def _card(
    motion: str,
    names: Sequence[str],
    lineup: Lineup,
    transcript: Transcript,
    verdict: Verdict,
    typed: dict[int, Typed],
) -> Card:
    debaters = tuple(Debater(name, name) for name in names)
    record = Provenance("debate", debaters, motion=motion, typed=typed)
    card = verdict_card(Argument(transcript, record), lineup.jury, verdict)
    notes = lineup_notes(lineup)
    return replace(
        card,
        warnings=(*card.warnings, *notes * lineup.self_judging),
        small_print=(
            *card.small_print,
            debaters_words(lineup),
            *notes * (not lineup.self_judging),
            NOT_BEING_RIGHT,
        ),
    )
