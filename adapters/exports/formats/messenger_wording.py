"""What Messenger and Instagram write as if it were a message."""

import re

_NAME = r"[^\s.,!?]{1,30}(?: [^\s,!?]{1,30}){0,3}"
_NOTICE = re.compile(
    r"(?:Reacted \S{1,12} to your message|Liked a message|You are now connected on Messenger"
    r"|This message was (?:unsent|removed)|This poll is no longer available"
    r"|(?:The )?(?:(?:video|audio) )?(?:call|chat) ended|(?:Video|Audio) (?:call|chat) ended"
    r"|Hat mit \S{1,12} auf deine Nachricht reagiert|A réagi (?:avec |par )?\S{1,12}"
    r" à votre message"
    r"|Reaccionó con \S{1,12} a tu mensaje|Reagiu com \S{1,12} à (?:sua|tua) mensagem"
    r"|(?P<handle>[^\s,!?]{1,30}(?: [A-Z]\S{1,30}){0,3}) (?:liked a message"
    r"|reacted [^\w\s]{1,12} to your message|wasn['’]t notified about this message because .{1,40})"
    r"|Отреагировал\(-?а\) на ваше сообщение.{0,12})\.?"
)
# These follow the name of whoever did it, which keeps them apart from talk of other people.
_DEED = re.compile(
    r"(?:reacted \S{1,12} to your message|liked a message|unsent a message|called you"
    rf"|missed (?:a|your) (?:video |audio )?(?:call|chat)(?: (?:from|with) {_NAME})?"
    r"|(?:started|joined) (?:an?|the) (?:video |audio )?(?:call|chat)|started sharing video"
    r"|left the group|joined the group|created the group|named the group .+|created a poll: .+"
    r"|(?:added|removed) .{1,200} (?:to|from) the group|(?:un)?pinned a message"
    r"|changed the (?:group photo|(?:chat )?theme(?: to .{1,60})?)|voted for .+ in the poll.*"
    r"|set the (?:emoji|quick reaction) to \S{1,12}|set (?:the nickname for .{1,80}|"
    r"(?:your|his|her|their)(?: own)? nickname) to (?P<nickname>.{1,80}?))\.?"
)
_SENT_MEDIA = re.compile(
    r"(?:sent an? (?:attachment|photo|video|link|sticker|GIF(?: from .{1,20})?|voice message"
    r"|live location|location)|sent \d+ (?:photos|videos|attachments)"
    r"|shared a (?:story|post|reel))\.?"
)


def is_notice(text: str, sender: str) -> bool:
    return len(text) < 400 and bool(_NOTICE.fullmatch(text) or _DEED.fullmatch(_deed(text, sender)))


def stands_for_media(text: str, sender: str) -> bool:
    return _SENT_MEDIA.fullmatch(_deed(text, sender)) is not None


def nickname_in(text: str, sender: str) -> str:
    if notice := _NOTICE.fullmatch(text):
        return notice["handle"] or ""
    deed = _DEED.fullmatch(_deed(text[:400], sender))
    return deed["nickname"] or "" if deed else ""


def _deed(text: str, sender: str) -> str:
    for subject in (sender, sender.partition(" ")[0], "You"):
        if text.startswith(f"{subject} "):
            return text[len(subject) + 1 :]
    return ""
