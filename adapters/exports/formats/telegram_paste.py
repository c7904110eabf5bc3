"""Messages copied from Telegram Desktop: `Name, [stamp]` above the text."""

import re

from adapters.exports import stamps
from adapters.exports.builder import ChatBuilder, tidy_name
from adapters.exports.entries import Layout
from adapters.exports.media_words import kind_named
from bot.transcript.chat import Attachment, Message

_REPLY = re.compile(
    r"\[(?:In reply to|Als Antwort auf|Antwort an|En respuesta a|En réponse à|In risposta a"
    r"|Em resposta a|В ответ на|У відповідь) ?([^\]\n]{1,130})\]\s*(?:> (.*)\n\s*)?"
)
_IN_REPLY = " in reply to "
_FORWARD = re.compile(
    r"\[(?:Forwarded from|Weitergeleitet von|Reenviado de|Transféré de|Inoltrato da"
    r"|Encaminhad[ao] de|Переслано от|Переслано від) [^\]\n]{1,130}\]\s*"
)
# The app pads its own brackets with spaces; newer versions do not, and are known by their words.
_MEDIA = re.compile(
    r"\[(?: ([^\]\n]{1,200}) "
    r"|(Photo|Album|Video(?: message)?|Voice message|GIF|\S{0,8} ?Sticker))\]"
    r"(?:\n|$)"
)
LAYOUT = Layout(
    "Telegram",
    sign=r", \[",
    header=rf"(?:> )?(?P<name>.{{1,130}}), "
    rf"\[{stamps.MARKS}{stamps.LOOSE_STAMP}{stamps.MARKS}\]:?\s*$",
    finish=lambda builder, message, _: read_tags(builder, message),
)


def move_reply_tags(names: list[str], texts: list[str]) -> None:
    """Rewrite "Ana in reply to Ben:" and its quotation as the tag that `read_tags` knows."""
    for index, name in enumerate(names):
        if name and _IN_REPLY in name:
            names[index], _, answered = name.partition(_IN_REPLY)
            texts[index] = f"[In reply to {answered}]\n{texts[index]}"


def read_tags(builder: ChatBuilder, message: Message, before: int | None = None) -> None:
    """Turn the bracketed lines that the app puts before the text into fields."""
    message.text = message.text.strip()
    if forward := _FORWARD.match(message.text):
        message.forwarded, message.text = True, message.text[forward.end() :]
    if reply := _REPLY.match(message.text):
        message.reply_to = builder.find_reply_target(
            author=tidy_name(reply[1]), quote=reply[2] or "", before=before
        )
        message.text = message.text[reply.end() :]
    if media := _MEDIA.match(message.text):
        message.attachments = (Attachment(kind_named(media[0].partition(":")[0])),)
        message.text = message.text[media.end() :]
