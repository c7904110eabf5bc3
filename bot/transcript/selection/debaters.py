"""Who is judged: the people named, or those who carry the argument."""

from collections.abc import Sequence

from bot.errors import InputError
from bot.transcript.chat import Chat, Message
from bot.transcript.selection.names import Roster, listing, name_of, named_debaters
from bot.transcript.selection.voices import main_voices
from bot.transcript.wishes import Wishes


def choose_debaters(chat: Chat, messages: Sequence[Message], wishes: Wishes) -> list[str]:
    """Person ids, in order of first text message."""
    authors = dict.fromkeys(message.author for message in messages if message.text)
    speakers = [author for author in authors if author is not None]
    is_whole = len(messages) == len(chat.messages)
    place = "this chat" if is_whole else "the chosen messages"
    if not speakers:
        raise InputError(
            f"There are no text messages in {place}, only media, voice notes that were not "
            "transcribed, deleted messages or notices. Choose a conversation in which people write."
        )
    if len(speakers) == 1:
        remedy = "Ask again with the other side's replies." if is_whole else "Choose a wider range."
        raise InputError(
            f"Only one person speaks in {place} ({name_of(chat, speakers[0])}), "
            f"and a debate needs two. {remedy}"
        )
    named = named_debaters(chat, wishes)
    if not named:
        return speakers if wishes.everything else main_voices(messages)
    if silent := [person for person in named if person not in authors]:
        labels = Roster(chat).labels
        raise InputError(
            f"{listing(labels[person] for person in silent)} wrote no text in {place}. "
            f"Choose other messages, or choose from: {listing(map(labels.__getitem__, speakers))}."
        )
    return [speaker for speaker in speakers if speaker in named]


def named_sides(chat: Chat, debaters: Sequence[str], wishes: Wishes) -> tuple[tuple[str, ...], ...]:
    """The user's teams as person ids, in the user's order; empty if there are none."""
    if not wishes.sides:
        return ()
    roster = Roster(chat, wishes.me)
    sides = roster.find_sides(wishes.sides)
    if odd := sorted(set(debaters).symmetric_difference(one for side in sides for one in side)):
        raise InputError(
            f"The sides and the debaters differ over {listing(name_of(chat, one) for one in odd)}. "
            "Put every debater, and nobody else, on a side."
        )
    return sides
