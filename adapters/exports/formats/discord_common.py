"""What DiscordChatExporter's four formats share."""

import re

from adapters.exports.builder import ChatBuilder, attachment
from bot.transcript.chat import Attachment, Chat

# In text and CSV, notices are written as if their subject had said them.
_NOTICE = re.compile(
    r"(?:Pinned a message|Started a thread|Joined the server|Left the group|Added a recipient"
    r"|Removed a recipient|Changed the channel (?:icon|name)|Added .{1,40} to the group"
    r"|Removed .{1,40} from the group|Started a call(?: that lasted [\d,]+ minutes)?)\."
    r"|Changed the channel name: .{1,100}"
)
_RAW_MENTION = re.compile(r"<@!?(\d{1,20})>")
_RAW_EMOJI = re.compile(r"<a?(:\w{1,40}:)\d{1,20}>")
_DISCRIMINATOR = re.compile(r"#\d{4}$")


def is_notice(text: str) -> bool:
    return _NOTICE.fullmatch(text.strip()) is not None


def without_discriminator(handle: str) -> str:
    return _DISCRIMINATOR.sub("", handle)


def user(builder: ChatBuilder, handle: str, id: str = "", nickname: str = "") -> str:
    name = without_discriminator(handle)
    return builder.person(nickname or name, id or handle, name, handle)


def file_at(location: str) -> Attachment:
    return attachment(location.strip(), encoded=True)


def with_markup_resolved(chat: Chat) -> Chat:
    """Replace the raw mentions and emoji of an export made without Markdown processing."""

    def name(mention: re.Match[str]) -> str:
        person = chat.people.get(mention[1])
        return f"@{person.name}" if person else "@someone"

    for message in chat.messages:
        if "<" in message.text:
            message.text = _RAW_EMOJI.sub(r"\1", _RAW_MENTION.sub(name, message.text))
    return chat
