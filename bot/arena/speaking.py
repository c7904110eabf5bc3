"""A debater's next turn, with a search before it where the debater has somewhere to look."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from bot.arena.bout import SearchResult, Speech
from bot.arena.prompt_text import MAX_SPEECH, quote, read_text, seen_by
from bot.llm import schema
from bot.llm.models import Answer, Failure, Models, Question
from bot.text import one_line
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


async def speak(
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
