"""Turns a Telegram message into a neutral one that can be stored."""

from datetime import datetime

import telegram

from adapters.telegram.files import file_in
from adapters.telegram.places import account_of, replied_to
from bot.chat.place import Caller
from bot.records.messages import KeptMessage
from bot.transcript.chat import Attachment, AttachmentKind, Message, Person

# Typed text holds other people's words, so it is tied to nobody's account.
TYPED = Person("typed", "Pasted text", named=False)


def said_in_group(message: telegram.Message, sender: Caller) -> KeptMessage | None:
    """Convert a group's message, or return None for a notice. A forward is its forwarder's."""
    target = replied_to(message)
    said = _said(message, _sender(message, sender), message.date)
    if said:
        said.message.reply_to = message_key(target) if target else None
        said.message.forwarded = message.forward_origin is not None
    return said


def sent_in_private(message: telegram.Message, sender: Caller) -> KeptMessage | None:
    """Convert a private message. A forward counts as the words of whoever wrote it."""
    if origin := message.forward_origin:
        return _said(message, _origin(origin), origin.date)
    return _said(message, _sender(message, sender) if message.voice else TYPED, message.date)


def message_key(message: telegram.Message) -> str:
    """Identify a message by its chat too: a group that becomes a supergroup counts from 1 again."""
    return f"{message.chat_id}/{message.message_id}"


def _said(message: telegram.Message, author: Person, at: datetime) -> KeptMessage | None:
    text, attachments = message.text or message.caption or "", _attachments(message)
    if not (text or attachments):
        return None
    said = Message(
        author.id,
        text,
        at.replace(tzinfo=None),
        id=message_key(message),
        edited=message.edit_date is not None,
        attachments=attachments,
    )
    return KeptMessage(message.message_id, author, said, _mentioned(message))


def _attachments(message: telegram.Message) -> tuple[Attachment, ...]:
    if message.voice:
        return (Attachment(AttachmentKind.VOICE, file_in(message)),)
    if message.photo or message.animation:
        return (Attachment(AttachmentKind.PICTURE),)
    if message.video or message.video_note:
        return (Attachment(AttachmentKind.VIDEO, file_in(message)),)
    if message.audio:
        return (Attachment(AttachmentKind.OTHER, file_in(message)),)
    return (Attachment(AttachmentKind.OTHER),) if message.effective_attachment else ()


def _mentioned(message: telegram.Message) -> tuple[Person, ...]:
    """List people who are named and may never write, so that their names can be hidden too."""
    entities = message.parse_entities() if message.text else message.parse_caption_entities()
    people = [_user(entity.user, words) for entity, words in entities.items() if entity.user]
    target = replied_to(message)
    if target and target.from_user and not target.from_user.is_bot:
        people.append(_user(target.from_user))
    return tuple(people)


def _sender(message: telegram.Message, sender: Caller) -> Person:
    if message.sender_chat is None and message.from_user:
        return _user(message.from_user)
    # Anonymous admins share an account, and only their titles tell them apart.
    named = not sender.admin or message.author_signature is not None
    return Person(f"{sender.id}:{sender.name}", sender.name, named=named, account=sender.id)


def _origin(origin: telegram.MessageOrigin) -> Person:
    match origin:
        case telegram.MessageOriginUser():
            return _user(origin.sender_user)
        case telegram.MessageOriginHiddenUser():
            return Person(f"hidden:{origin.sender_user_name}", origin.sender_user_name)
        case telegram.MessageOriginChat():
            return _chat(origin.sender_chat, origin.author_signature)
        case telegram.MessageOriginChannel():
            return _chat(origin.chat, origin.author_signature)
    return Person("unknown", "Someone", named=False)


def _user(user: telegram.User, *nicknames: str) -> Person:
    aliases = tuple(filter(None, (user.username, *nicknames)))
    return Person(str(user.id), user.full_name, aliases, account=str(user.id))


def _chat(chat: telegram.Chat, signature: str | None) -> Person:
    name, account = signature or chat.effective_name or "A channel", account_of(chat)
    aliases = tuple(filter(None, (chat.username, chat.title if signature else None)))
    return Person(f"{account}:{name}", name, aliases, account=account)
