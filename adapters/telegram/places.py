"""Turns Telegram's chats, topics and senders into places, destinations and callers."""

from dataclasses import replace

from telegram import Bot, Chat, ChatMember, MaybeInaccessibleMessage, Message, User
from telegram.error import TelegramError

from bot.chat.place import Caller, Destination, Place

PLATFORM = "telegram"
_NO_TOPIC = "main"  # not the chat's id, which changes when a group becomes a supergroup
_SUPERGROUPS = -(10**12)  # their ids lie below this, and only their messages have links


def place_of(message: MaybeInaccessibleMessage) -> Place:
    chat, topic = str(message.chat.id), _topic(message)
    channel = f"topic:{topic}" if topic else _NO_TOPIC
    return Place(PLATFORM, chat, chat, channel, direct=message.chat.type == Chat.PRIVATE)


def destination_of(message: MaybeInaccessibleMessage) -> Destination:
    """Address a new message in the same chat and topic."""
    return Destination(PLATFORM, message.chat.id, topic=_topic(message))


def at_message(destination: Destination, message_id: int) -> Destination:
    link = None
    if (chat := int(destination.chat or 0)) < _SUPERGROUPS:
        path = filter(None, (_SUPERGROUPS - chat, destination.topic, message_id))
        link = f"https://t.me/c/{'/'.join(map(str, path))}"
    return replace(destination, message=message_id, link=link)


def replied_to(message: Message) -> Message | None:
    """Find the message that this answers. A forum topic's opening notice does not count."""
    target = message.reply_to_message
    if target is None or target.forum_topic_created or target.message_id == _topic(message):
        return None
    return target


def account_of(chat: Chat) -> str:
    """Make an account id for a chat that writes. With a sign, it would pass for a private chat."""
    return str(abs(chat.id))


def caller_of(message: Message) -> Caller | None:
    """Identify the sender. Whether they are an admin costs a request, which `with_rank` makes."""
    place, mask = place_of(message), message.sender_chat
    if mask and mask.id == message.chat_id:
        return _anonymous_admin(place, mask, message.author_signature)
    if mask:
        return Caller(place, account_of(mask), mask.effective_name or "A channel")
    sender = message.from_user
    return Caller(place, str(sender.id), sender.full_name) if sender else None


async def with_rank(bot: Bot, caller: Caller) -> Caller:
    if caller.admin or caller.place.direct:
        return caller
    return replace(caller, admin=await as_admin(bot, caller.place, int(caller.id)) is not None)


async def presser(bot: Bot, user: User, message: MaybeInaccessibleMessage, *, rank: bool) -> Caller:
    """Identify who pressed a button, hiding the real account that an anonymous admin's carries."""
    place = place_of(message)
    admin = await as_admin(bot, place, user.id) if rank and not place.direct else None
    if getattr(admin, "is_anonymous", False):
        masked = _anonymous_admin(place, message.chat, getattr(admin, "custom_title", None))
        return replace(masked, payer=str(user.id))
    return Caller(place, str(user.id), user.full_name, admin=admin is not None)


async def as_admin(bot: Bot, place: Place, user_id: int) -> ChatMember | None:
    try:
        member = await bot.get_chat_member(int(place.chat), user_id)
    except (TelegramError, TypeError, AttributeError):  # the last two: an answer that lacks fields
        return None
    return member if member.status in (ChatMember.OWNER, ChatMember.ADMINISTRATOR) else None


def _anonymous_admin(place: Place, group: Chat, title: str | None) -> Caller:
    return Caller(place, account_of(group), title or "Anonymous admin", admin=True)


def _topic(message: MaybeInaccessibleMessage) -> int | None:
    """Find the forum topic. Elsewhere a thread id only marks replies, and cannot be sent to."""
    if isinstance(message, Message) and message.is_topic_message:
        return message.message_thread_id
    return None
