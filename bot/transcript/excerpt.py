"""The part of a chat that is to be judged, still with real names."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.transcript.chat import Chat
from bot.transcript.selection.chats import choose_chat
from bot.transcript.selection.span import Candidate, find_span
from bot.transcript.wishes import Wishes


@dataclass(frozen=True)
class Excerpt:
    chat: Chat  # only the messages taken
    before: int = 0  # messages of the chat left out on each side
    after: int = 0
    taken: int | None = None  # which of the candidates this is
    candidates: tuple[Candidate, ...] = ()
    speakers_inferred: bool = False
    moderators: frozenset[str] = frozenset()  # people who may talk a lot but are no debaters

    @property
    def lacks_speakers(self) -> bool:
        return any(message.author is None for message in self.chat.messages)


def take_excerpt(chats: Sequence[Chat], wishes: Wishes) -> Excerpt:
    chat = choose_chat(chats, wishes)
    span = find_span(chat, wishes)
    return Excerpt(
        replace(chat, messages=span.messages), span.before, span.after, span.taken, span.candidates
    )
