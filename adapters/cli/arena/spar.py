"""`jurybox spar`: a person against the bot, typed or piped."""

import asyncio
import time
from dataclasses import dataclass, field, replace

from adapters.cli.arena.input_lines import Lines
from adapters.cli.arena.lineup import OpenLineup, open_short_debate, say_jurors_failures
from adapters.cli.arena.options import SparFlags
from adapters.cli.arena.simulate import print_speech
from adapters.cli.output import say
from adapters.cli.runs import EXIT_MISTRIAL, say_failure
from adapters.cli.terminal import print_card
from bot.arena import sparring
from bot.arena.sparring import PERSON, Spar
from bot.errors import InputError
from bot.jury.tally import Outcome
from bot.llm.models import Failure, Usage
from bot.text import one_line
from bot.transcript.argument import read_motion
from bot.transcript.chat import Person
from bot.views import spar as wording
from bot.views.costs import estimate_words

_COMMANDS = (
    "One line is one turn. /hint asks a coach. /verdict finishes, and may be followed by your "
    "closing words. /quit leaves without a verdict."
)


def run_spar(flags: SparFlags) -> int:
    name = one_line(flags.name or "", 80)
    spar = Spar(read_motion(flags.motion), Person("person", name or "You", named=bool(name)))
    return asyncio.run(_spar(spar, flags))


async def _spar(spar: Spar, flags: SparFlags) -> int:
    async with open_short_debate(flags) as opened:
        opening = wording.spar_opening(spar, opened.lineup, _COMMANDS)
        estimate = sparring.spar_estimate(opened.lineup, spar, rounds=3)
        say("\n".join(map(str, (opening.title, *opening.lines))))
        say(f"{estimate_words(estimate)} That is for three rounds and the verdict.\n")
        return await _SparLoop(opened, spar, Lines()).run()


@dataclass
class _SparLoop:
    opened: OpenLineup
    spar: Spar
    lines: Lines
    usage: Usage = field(default_factory=Usage)

    async def run(self) -> int:
        while (line := await self.lines.read("You: ")) is not None:
            try:
                if (code := await self._handle(line)) is not None:
                    return code
            except InputError as error:
                if not (self.lines.interactive or self.spar.rounds):
                    raise
                say(str(error))
        return await self._verdict()

    async def _handle(self, line: str) -> int | None:
        """Act on a typed line. Return an exit code once it is time to stop."""
        command, _, rest = line.partition(" ")
        match command.lower():
            case "":
                pass
            case "/quit" | "/exit":
                return 0
            case "/hint":
                await self._hint()
            case "/verdict" | "/done" | "/end" | "/judge":
                if rest.strip() and self.spar.rounds:
                    self._add_turn(rest)
                return self._unless_worth_retrying(await self._verdict())
            case typed if typed[0] == "/" and typed[1:].isalpha():
                say(f"{one_line(typed, 30)} is not a command. {_COMMANDS}")
            case _ if self.spar.is_over:
                say("The rounds are used up, so that turn was left out. Type /verdict.")
            case _:
                self._add_turn(line)
                return self._unless_worth_retrying(await self._answer()) or None
        return None

    def _unless_worth_retrying(self, code: int) -> int | None:
        """Return the exit code, or None for a failure at a terminal, where one can try again."""
        return None if code and self.lines.interactive else code

    def _add_turn(self, line: str) -> None:
        longer = self.spar.with_turn(line)
        # A turn that the bot failed to answer is often typed again.
        if self.spar.speeches[-1:] != longer.speeches[-1:]:
            self.spar = longer
        if not self.lines.interactive:
            print_speech(f"{self.spar.person.name}: {longer.speeches[-1].text}")

    async def _answer(self) -> int:
        lineup = self.opened.lineup
        answer = await sparring.bot_turn(self.opened.models, lineup, self.spar)
        self.usage += answer.usage
        if isinstance(answer.result, Failure):
            say(wording.no_turn_words(answer.result))
            say_failure(lineup.debaters[-1].name, answer.result)
            return 0 if self.spar.rounds else EXIT_MISTRIAL
        self.spar = self.spar.adding(answer.result)
        print_speech(f"{wording.THE_BOT}: {wording.turn_words(self.spar)}")
        return 0

    async def _hint(self) -> None:
        answer = await sparring.hint(self.opened.models, self.opened.lineup, self.spar)
        self.usage += answer.usage
        if isinstance(answer.result, Failure):
            say(wording.no_hint_words(answer.result))
            say_failure(self.opened.lineup.debaters[PERSON - 1].name, answer.result)
        else:
            print_speech(wording.hint_words(answer.result))

    async def _verdict(self) -> int:
        lineup, started = self.opened.lineup, time.monotonic()
        if self.spar.rounds:
            say(wording.judging_progress(lineup).text)
        result = await sparring.conclude(self.opened.models, lineup, self.spar)
        self.usage += result.usage
        say_jurors_failures(result.verdict.tally)
        whole = replace(result, usage=self.usage)
        print_card(wording.spar_card(self.spar, lineup, whole, time.monotonic() - started))
        return EXIT_MISTRIAL if result.verdict.tally.outcome is Outcome.MISTRIAL else 0
