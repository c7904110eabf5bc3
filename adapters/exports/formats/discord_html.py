"""DiscordChatExporter's HTML, dark or light."""

import re

from adapters.exports import stamps
from adapters.exports.builder import ChatBuilder
from adapters.exports.document import Document
from adapters.exports.formats import discord_common as discord
from adapters.exports.html_elements import Element, elements
from adapters.exports.timeline import dated_builder
from bot.transcript.chat import Attachment, AttachmentKind, Chat, Message

_MESSAGE = ("chatlog__message-container", "chatlog__message")
_AUTHOR = ("chatlog__author", "chatlog__author-name")
_BOT_TAG = ("chatlog__author-tag", "chatlog__bot-tag", "chatlog__bot-label")
_STAMP = ("chatlog__timestamp", "chatlog__short-timestamp")
_EDITED = "chatlog__edited-timestamp"


def recognises(document: Document) -> bool:
    return "chatlog__" in document.head


def read(document: Document) -> list[Chat]:
    wanted = ("chatlog__message-group", "preamble__entries-container")
    with dated_builder("Discord") as builder:
        for group in elements(document, lambda each: each.has(*wanted)):
            if group.has("preamble__entries-container"):
                entries = [each.text() for each in group.walk() if each.has("preamble__entry")]
                builder.chat.title = "".join(entries[1:2]).rpartition(" / ")[2] or None
                continue
            name = group.find(*_AUTHOR)  # only a group's first message has it
            if not name or group.find(*_BOT_TAG):
                continue
            author = discord.user(builder, name.get("title"), name.get("data-user-id"), name.text())
            date, time = _stamp(group)
            for element in group.walk():
                if element.has(*_MESSAGE) and element.get("data-message-id"):
                    own_date, own_time = _stamp(element)
                    date, time = own_date or date, own_time or time
                    builder.add_known(message := _message(builder, author, element))
                    builder.timeline.note(message, date, time)
    return [discord.with_markup_resolved(builder.chat)]


def _stamp(element: Element) -> tuple[str | None, str | None]:
    stamp = element.find(*_STAMP)
    found = (
        [stamps.find_stamp(text) for text in (stamp.get("title"), stamp.text())] if stamp else []
    )
    return next((each for each in found if each[0]), found[-1] if found else (None, None))


def _message(builder: ChatBuilder, author: str, element: Element) -> Message:
    content = element.find("chatlog__content", "chatlog__forwarded-content")
    reply = element.find("chatlog__reply-link", "chatlog__reference-link")
    target = re.search(r"\d+", reply.get("onclick")) if reply else None
    for part in content.walk() if content else ():
        if part.has("chatlog__markdown-mention") and part.get("title"):
            _note_mention(builder, part)
    return Message(
        author,
        content.text(_EDITED) if content else "",
        id=element.get("data-message-id"),
        reply_to=target[0] if target else None,
        edited=element.find(_EDITED) is not None,
        forwarded=element.find("chatlog__forwarded") is not None,
        attachments=tuple(
            _attachment(part)
            for part in element.walk()
            if part.has("chatlog__attachment", "chatlog__sticker")
        ),
    )


def _note_mention(builder: ChatBuilder, mention: Element) -> None:
    handle = mention.get("title")
    if mention.text().startswith("@"):
        builder.bystander(mention.text()[1:], discord.without_discriminator(handle))


def _attachment(element: Element) -> Attachment:
    if element.has("chatlog__sticker"):
        return Attachment(AttachmentKind.OTHER)
    places = (part.get("href") or part.get("src") for part in element.walk() if part.tag != "use")
    return discord.file_at(next(filter(None, places), ""))
