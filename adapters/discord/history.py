"""Reads a thread into a neutral chat."""

import asyncio
import contextlib
import re
from collections import Counter
from datetime import UTC, datetime

import discord

from bot.errors import TooLongError
from bot.transcript.chat import Attachment, AttachmentKind, Chat, Message, Person

MOST_MESSAGES = 5000
_NICKNAMES_FETCHED = 25
_SPOKEN = (discord.MessageType.default, discord.MessageType.reply)
_KINDS = {
    "audio": AttachmentKind.VOICE,
    "image": AttachmentKind.PICTURE,
    "video": AttachmentKind.VIDEO,
}
_TAG = re.compile(r"<(?:(@[!&]?|#)(\d+)|a?(:\w+:)\d+|t:(\d{1,10})(?::\w)?|(/[\w -]+):\d+)>")

Account = discord.User | discord.Member


async def read_thread(client: discord.Client, thread: discord.Thread, last: int | None) -> Chat:
    """The whole thread with its starter, or just its `last` spoken messages."""
    posts = []
    async for post in thread.history(limit=None):
        if _is_spoken(post):
            posts.append(post)
        if len(posts) == last:
            break
        if len(posts) > MOST_MESSAGES:
            raise TooLongError(
                f"This thread has over {MOST_MESSAGES:,} messages: too many to read."
            )
    else:
        if all(post.id != thread.id for post in posts):
            posts += await _starter_in_parent(client, thread)
    posts.reverse()

    people = await _people(thread.guild, posts)
    messages = [_message(post, people) for post in posts]
    return Chat("Discord thread, times in UTC", people, messages, thread.name, is_one_argument=True)


async def _starter_in_parent(
    client: discord.Client, thread: discord.Thread
) -> list[discord.Message]:
    """Outside forums, the starter has the thread's id but lives in the parent channel."""
    if isinstance(thread.parent, discord.ForumChannel):
        return []
    parent = client.get_partial_messageable(thread.parent_id, guild_id=thread.guild.id)
    try:
        starter = await parent.fetch_message(thread.id)
    except discord.NotFound:  # deleted, or the thread began without one
        return []
    return [starter] if _is_spoken(starter) else []


def _is_spoken(post: discord.Message) -> bool:
    return post.type in _SPOKEN and (not post.author.bot or _is_persona(post))


def _is_persona(post: discord.Message) -> bool:
    """A person speaking through a webhook. Bots' answers to commands come through one too."""
    return post.webhook_id is not None and post.webhook_id != post.application_id


def _author_id(post: discord.Message) -> str:
    return f"{post.webhook_id}:{post.author.name}" if _is_persona(post) else str(post.author.id)


async def _people(guild: discord.Guild, posts: list[discord.Message]) -> dict[str, Person]:
    accounts: dict[str, Account] = {str(u.id): u for post in posts for u in post.mentions}
    accounts |= {_author_id(post): post.author for post in posts}

    async def add_nickname(account_id: int) -> None:
        # History carries no nicknames, and they are what people call each other.
        with contextlib.suppress(discord.NotFound):
            member = guild.get_member(account_id) or await guild.fetch_member(account_id)
            accounts[str(account_id)] = member

    busiest = Counter(post.author.id for post in posts if not _is_persona(post))
    await asyncio.gather(*(add_nickname(id_) for id_, _ in busiest.most_common(_NICKNAMES_FETCHED)))
    return {id_: _person(id_, account) for id_, account in accounts.items()}


def _person(person_id: str, account: Account) -> Person:
    others = {account.name, account.global_name or account.name} - {account.display_name}
    return Person(person_id, account.display_name, tuple(sorted(others)))


def _message(post: discord.Message, people: dict[str, Person]) -> Message:
    # A forward counts as its forwarder's.
    parts: list[discord.Message | discord.MessageSnapshot] = [post, *post.message_snapshots]
    text = "\n".join(part.content for part in parts if part.content)
    replied = post.reference.message_id if post.reference and not post.message_snapshots else None
    return Message(
        author=_author_id(post),
        text=_TAG.sub(lambda tag: _spell_out(tag, people), text),
        sent_at=post.created_at.replace(tzinfo=None),
        id=str(post.id),
        reply_to=str(replied) if replied else None,
        link=post.jump_url,
        edited=post.edited_at is not None,
        forwarded=bool(post.message_snapshots),
        attachments=tuple(
            Attachment(
                _KINDS.get((file.content_type or "").partition("/")[0], AttachmentKind.OTHER)
            )
            for part in parts
            for file in part.attachments
        ),
    )


def _spell_out(tag: re.Match[str], people: dict[str, Person]) -> str:
    kind, target, emoji, timestamp, command = tag.groups()
    if timestamp:
        return f"{datetime.fromtimestamp(int(timestamp), UTC):%Y-%m-%d %H:%M}"
    if kind == "#":
        return "[channel]"
    if kind == "@&":
        return "[role]"
    if kind:
        return f"@\u2068{people[target].name}\u2069" if target in people else "[someone]"
    return emoji or command
