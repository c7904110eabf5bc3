"""What sparring and simulating add in a chat: buttons, refusals, and who reads what."""

from dataclasses import replace

from bot.arena.bout import Speech
from bot.arena.lineup import Lineup
from bot.arena.simulation import Simulation
from bot.arena.sparring import MAX_ROUNDS, Spar
from bot.chat.buttons import ButtonKind
from bot.chat.view import Button, Card, Menu, Notice, Progress, Section
from bot.llm.models import Failure
from bot.records.spar import SparStep
from bot.text import one_line
from bot.views import spar as wording

ATTENTION_MINUTES = 30
_MAX_SPEECH, _MAX_MOTION = 600, 120

NO_SPAR = (
    "You are not sparring here. Start with /spar and a motion, such as “Buses should be free”."
)
NOT_YOURS = "That spar is over, or is someone else's. /spar and a motion starts your own."
IN_A_DEBATE = "You are in a debate here, so your messages belong to that. Spar somewhere else."
BUSY = "One moment: I am still working on the last thing you sent."
TOO_SOON = "There is nothing to judge yet. Write your argument, and I will answer it."
YOUR_TURN = "I have answered that. It is your turn."
ROUNDS_USED = f"We have had all {MAX_ROUNDS} rounds, so I left that out. Type /verdict to finish."
STEPS_USED = (
    "This spar has had all the turns and hints that one can. Type /verdict to finish, or start a "
    "new /spar."
)
TURN_FULL = "I left that message out: I have not answered your last five yet."
CUT_OFF = Notice("Stopped.")
STOPPED = Notice("The spar is over, with no verdict. I have erased it.")


def opening(spar_id: str, spar: Spar, lineup: Lineup, *, replies_only: bool) -> Menu:
    how = (
        "Write each turn as a reply to one of my messages, since I cannot see other messages here."
        if replies_only
        else "Each message that you write here is a turn, unless it replies to someone else. "
        f"After {ATTENTION_MINUTES} quiet minutes, reply to me to go on."
    )
    more = "/hint asks a coach, and /verdict finishes. Nothing goes on your record."
    menu = wording.spar_opening(spar, lineup, f"{how} {more}")
    lines = (*menu.lines, "", "Go ahead with your first argument.")
    return replace(menu, lines=lines, rows=(_buttons(spar_id, spar),))


def step_progress(step: SparStep, lineup: Lineup) -> Progress:
    if step is SparStep.VERDICT:
        return wording.judging_progress(lineup)
    return Progress("Thinking of an answer" if step is SparStep.TURN else "Asking the coach")


def cut_short(why: str) -> Notice:
    return Notice(f"Our spar ends here, with no verdict. {why}")


def turn_menu(spar_id: str, spar: Spar, answer: Speech | Failure, *, later: bool) -> Menu:
    if isinstance(answer, Failure):
        again = ButtonKind.TURN.button("Try again", spar_id, main=True)
        return Menu((wording.no_turn_notice(answer).text,), ((again, *_buttons(spar_id, spar)),))
    spar = spar.adding(answer)
    lines = wording.turn_notice(spar).text.splitlines()
    lines += ["", "What you wrote while I was thinking counts towards your next turn."] * later
    title = f"Round {spar.rounds}: my answer to {one_line(spar.person.name, 40)}"
    return Menu(tuple(lines), (_buttons(spar_id, spar),), title)


def hint_menu(spar_id: str, spar: Spar, hint: str | Failure) -> Menu:
    if isinstance(hint, Failure):
        return Menu((wording.no_hint_notice(hint).text,), (_buttons(spar_id, spar),))
    return Menu((wording.hint_notice(hint).text,))


def with_retry(spar_id: str, card: Card) -> Card:
    return replace(card, rows=((ButtonKind.VERDICT.button("Try again", spar_id, main=True),),))


def off_the_record(card: Card) -> Card:
    return replace(card, small_print=(*card.small_print, "This is not on anybody's record."))


def simulating(lineup: Lineup) -> Progress:
    return Progress(f"An AI is arguing both sides. Your motion goes to {wording.readers(lineup)}")


def simulation_view(simulation: Simulation, lineup: Lineup, seconds: float) -> Card | Notice:
    """Show the speeches and the verdict in one message, so that a restart only repeats an edit."""
    card = wording.simulation_verdict(simulation, lineup, seconds)
    if isinstance(card, Notice):
        return card
    speeches = (
        Section(
            f"Speech {number}: {wording.SIMULATED_SIDES[speech.side - 1]}",
            (one_line(speech.text, _MAX_SPEECH),),
        )
        for number, speech in enumerate(simulation.speeches, 1)
    )
    reasons = (replace(section, citations=()) for section in card.sections)
    headline = f"{one_line(simulation.motion, _MAX_MOTION)} · {card.headline}"
    return replace(card, headline=headline, sections=(*speeches, *reasons))


def _buttons(spar_id: str, spar: Spar) -> tuple[Button, ...]:
    return (
        *[ButtonKind.HINT.button("Hint", spar_id)] * (not spar.is_over),
        *[ButtonKind.VERDICT.button("Get the verdict", spar_id, main=spar.is_over)]
        * bool(spar.rounds),
        ButtonKind.QUIT.button("Stop", spar_id),
    )
