"""Two debaters argue one topic, and the jury decides it."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.arena.bout import SIDES, Bout, Drift, Speech, Topic, other
from bot.arena.lineup import Lineup
from bot.arena.prompt_text import jury_transcript, quote
from bot.arena.speaking import Speaker, speak
from bot.jury.tally import Outcome
from bot.jury.trial import Trial
from bot.llm import schema
from bot.llm.models import Failure, Models, Question, UnreadableReplyError, Usage
from bot.transcript.labels import label
from prompts.loader import render


async def argue(
    models: Models,
    speakers: Sequence[Speaker],
    topic: Topic,
    opener: int,
    turns: int,
    *,
    blind_closing: bool = False,
    on_speech: Callable[[Speech], None] = lambda _: None,
) -> tuple[Bout, Usage]:
    """Have both sides speak in turn. With `blind_closing` neither sees the other's last speech."""
    bout, usage = Bout(topic, opener, None if blind_closing else other(opener), ()), Usage()
    for turn in range(1, turns + 1):
        before, closing = bout.speeches, turn == turns and turns > 1
        for side in (opener, other(opener)):
            speaker = speakers[side - 1]
            earlier = before if blind_closing and turn == turns else bout.speeches
            answer = await speak(models, speaker, topic.question, earlier, closing=closing)
            usage += answer.usage
            if isinstance(answer.result, Failure):
                return replace(bout, failure=answer.result, failed_model=speaker.model), usage
            bout = replace(bout, speeches=(*bout.speeches, answer.result))
            on_speech(answer.result)
    return bout, usage


async def decide(models: Models, lineup: Lineup, bout: Bout) -> Bout:
    """Have the jury vote on a bout. No reserve is called, so one jury decides a whole match."""
    transcript = jury_transcript(bout.topic.question, bout.speeches)
    tally = (await lineup.jury.vote(Trial(models, transcript))).tally
    if tally.outcome is not Outcome.MISTRIAL:
        return replace(bout, tally=tally)
    failed = next(juror for juror in tally.jurors if juror.failure)
    return replace(bout, tally=tally, failure=failed.failure, failed_model=failed.model)


async def decide_and_watch(
    models: Models, lineup: Lineup, bout: Bout, moderator: str, positions: Sequence[str]
) -> Bout:
    """Have the jury vote, and the moderator, who knows the positions, check that both were kept."""
    decided, watched = await asyncio.gather(
        decide(models, lineup, bout), models.ask(moderator, _drift_question(bout, positions))
    )
    return replace(decided, drift=None if isinstance(watched.result, Failure) else watched.result)


def _drift_question(bout: Bout, positions: Sequence[str]) -> Question[Drift]:
    stance = schema.one_of(["kept", "left"])
    return Question(
        name="drift",
        instructions=render("arena/drift"),
        data=render(
            "arena/drift_data",
            motion=quote(bout.topic.question),
            positions=list(map(quote, positions)),
            turns=[(label(speech.side), quote(speech.text)) for speech in bout.speeches],
        ),
        schema=schema.record(
            speaker_1=stance, speaker_2=stance, ending=schema.one_of(["opposed", "agreed"])
        ),
        parse=_read_drift,
        reply_tokens=100,
    )


def _read_drift(reply: Mapping[str, Any]) -> Drift:
    said = {name: str(value).strip().lower() for name, value in reply.items()}
    if said.get("ending") not in ("opposed", "agreed"):
        raise UnreadableReplyError("the reply does not say how the debate ended")
    left = tuple(side for side in SIDES if said.get(f"speaker_{side}") == "left")
    return Drift(left, said["ending"] == "agreed")
