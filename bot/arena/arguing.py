"""Two debaters argue one topic, searching first where they may, and the jury decides it."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from bot.arena.bout import SIDES, Bout, Drift, SearchResult, Speech, Topic, other
from bot.arena.lineup import Lineup
from bot.arena.prompt_text import MAX_SPEECH, jury_transcript, quote, read_text, seen_by
from bot.jury.tally import Outcome
from bot.jury.trial import Trial
from bot.llm import schema
from bot.llm.models import Answer, Failure, Models, Question, UnreadableReplyError, Usage
from bot.text import one_line
from bot.transcript.labels import label
from prompts.loader import render

SPEECH_WORDS = 150


class SearchError(Exception):
    """Reports a failed search. The debater then speaks without sources."""


class Library(Protocol):
    async def search(self, query: str) -> Sequence[SearchResult]:
        """Return a few passages, best first. May raise SearchError."""


@dataclass(frozen=True)
class Speaker:
    side: int
    model: str
    prompt: str = ""
    position: str = ""
    opposing: str = ""
    language: str | None = None
    words: int = SPEECH_WORDS
    library: Library | None = None


def debate_so_far(
    speaker: Speaker, motion: str, earlier: Sequence[Speech], sources: Sequence[SearchResult] = ()
) -> str:
    return render(
        "arena/floor",
        position=quote(speaker.position),
        opposing=quote(speaker.opposing),
        motion=quote(motion),
        turns=seen_by(speaker.side, earlier),
        sources=[quote(f"{s.title} ({s.location}): {s.excerpt}") for s in sources],
    )


def speech_question(
    speaker: Speaker,
    motion: str,
    earlier: Sequence[Speech],
    sources: Sequence[SearchResult] = (),
    *,
    closing: bool = False,
) -> Question[Speech]:
    def parse(reply: Mapping[str, Any]) -> Speech:
        numbers = {schema.read_number(n) for n in schema.read_list(reply.get("cited"))}
        cited = tuple(source for n, source in enumerate(sources, 1) if n in numbers)
        return Speech(speaker.side, read_text(reply, "speech", MAX_SPEECH), cited=cited)

    citing = {"cited": schema.list_of(schema.NUMBER)} if sources else {}
    return Question(
        name="speech",
        instructions=render(
            "arena/speech",
            prompt=quote(speaker.prompt),
            words=speaker.words,
            closing=closing,
            sources=bool(sources),
            language=speaker.language,
        ),
        data=debate_so_far(speaker, motion, earlier, sources),
        schema=schema.record(speech=schema.TEXT, **citing),
        parse=parse,
        reply_tokens=4 * speaker.words,
    )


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
            answer = await _speak(models, speaker, topic.question, earlier, closing=closing)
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


async def _speak(
    models: Models, speaker: Speaker, motion: str, earlier: Sequence[Speech], *, closing: bool
) -> Answer[Speech]:
    if speaker.library is None:
        question = speech_question(speaker, motion, earlier, closing=closing)
        return await models.ask(speaker.model, question)
    asked = await models.ask(speaker.model, _query_question(speaker, motion, earlier))
    query = motion if isinstance(asked.result, Failure) else asked.result
    try:
        sources, trouble = await speaker.library.search(query), ""
    except SearchError as error:
        sources, trouble = (), str(error)
    question = speech_question(speaker, motion, earlier, sources, closing=closing)
    spoken = await models.ask(speaker.model, question)
    result = spoken.result
    if isinstance(result, Speech):
        result = replace(result, query=query, search_failure=trouble)
    return Answer(result, asked.usage + spoken.usage)


def _query_question(speaker: Speaker, motion: str, earlier: Sequence[Speech]) -> Question[str]:
    return Question(
        name="search_query",
        instructions=render("arena/query"),
        data=debate_so_far(speaker, motion, earlier),
        schema=schema.record(query=schema.TEXT),
        parse=lambda reply: one_line(read_text(reply, "query", 200), 200),
        reply_tokens=150,
    )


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
