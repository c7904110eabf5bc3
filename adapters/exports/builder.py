"""Collects the people, messages and attachments of one chat, whatever its format."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import unquote

from bot.transcript.chat import Attachment, AttachmentKind, Chat, Message, Person

DIRECTION_MARKS = "\u200e\u200f\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"
_MARK = re.compile(f"[{DIRECTION_MARKS}]")
_EDITED = re.compile(r"\((?:edited|bearbeitet|modifié|editad[oa]|modificato|изменено)\)$")
_REPLY_REACH = 500  # messages searched for the one that a reply quotes

# What apps call the owner of the phone, and people whose accounts are gone.
_STAND_IN = re.compile(
    r"me|you|i|myself|ich|du|moi|vous|yo|tú|eu|você|io|tu|ik|jij|я|вы|ты|我|你|나|自分|أنت|אני"
    r"|deleted (?:account|user)(?:[ _#]\w+)?|deleted_user\w*|(?:facebook|instagram) user"
    r"|unknown(?: user| contact| speaker)?|удал[её]нный аккаунт|speaker[ _]?\w{1,2}",
    re.IGNORECASE,
)

_EXTENSIONS = {
    AttachmentKind.VOICE: "opus ogg oga m4a mp3 aac amr wav caf flac aiff",
    AttachmentKind.PICTURE: "jpg jpeg png gif webp heic heif avif bmp tif tiff",
    AttachmentKind.VIDEO: "mp4 mov webm mkv avi 3gp m4v",
}
_KIND_BY_EXTENSION = {
    extension: kind for kind, extensions in _EXTENSIONS.items() for extension in extensions.split()
}
_KIND_BY_MIME = {
    "audio": AttachmentKind.VOICE,
    "image": AttachmentKind.PICTURE,
    "video": AttachmentKind.VIDEO,
}
_STICKER = re.compile(r"(?:^|/)STK-|-STICKER-")


def without_marks(text: str) -> str:
    return text if text.isascii() else _MARK.sub("", text)


def tidy_name(name: str) -> str:
    return " ".join(without_marks(name).split())


def is_stand_in(name: str) -> bool:
    return _STAND_IN.fullmatch(name) is not None


def merge_person(known: Person | None, seen: Person) -> Person:
    """Keep the later name, unless it only stands in for one, and remember the earlier."""
    if known is None or known == seen:
        return seen
    stands_in = not seen.named or (seen.name == seen.id and known.name != known.id)
    main, other = (known, seen) if stands_in else (seen, known)
    names = (*known.aliases, *seen.aliases, other.name if other.named else "")
    return replace(main, aliases=_distinct(names, main.name))


def _distinct(aliases: Iterable[str], name: str) -> tuple[str, ...]:
    return tuple(alias for alias in dict.fromkeys(aliases) if alias and alias != name)


class ChatBuilder:
    def __init__(self, source: str, title: str | None = None) -> None:
        self.chat = Chat(source, {}, [], title or None)
        self._seen: dict[tuple[str, ...], str] = {}
        self._names: set[str] = set()
        self._bystanders: set[str] = set()

    def person(self, name: str, id: str = "", *aliases: str) -> str:
        """Note someone and return their id, which is their name where the format has no other."""
        sighting = (name, id, *aliases)
        if (known := self._seen.get(sighting)) is not None:
            return known
        name = tidy_name(name) or "Deleted Account"
        person = Person(
            id or name,
            name,
            _distinct(map(tidy_name, aliases), name),
            named=not is_stand_in(name),
        )
        self.chat.people[person.id] = merge_person(self.chat.people.get(person.id), person)
        self._seen[sighting] = person.id
        self._names.add(name)
        # A mention may come before its subject's first message, which is what gives their id.
        if name != person.id and name in self.chat.people and name in self._bystanders:
            mentioned = self.chat.people.pop(name)
            self.chat.people[person.id] = merge_person(mentioned, self.chat.people[person.id])
        return person.id

    def bystander(self, name: str, *aliases: str) -> None:
        """Note a name from a mention or a reaction, which must be hidden like any other."""
        if tidy_name(name) and tidy_name(name) not in self._names:
            self._bystanders.add(self.person(name, "", *aliases))

    def add(self, message: Message) -> None:
        """Keep a message, unless nothing is left of it."""
        message.text = without_marks(message.text).strip()
        if message.text or message.attachments:
            self.chat.messages.append(message)

    def find_reply_target(
        self, *, quote: str = "", author: str = "", before: int | None = None
    ) -> str | None:
        """Return the id of the latest message that starts with `quote`, is by `author`, or both."""
        start = " ".join(without_marks(quote).split()).rstrip(".… ")[:80]
        if not start and not author:
            return None
        messages = self.chat.messages
        end = len(messages) if before is None else before
        for index in reversed(range(max(0, end - _REPLY_REACH), end)):
            message = messages[index]
            if author and message.author != author:
                continue
            if " ".join(message.text[:200].split()).startswith(start):
                message.id = message.id or f"#{index}"
                return message.id
        return None


def kind_of(name: str = "", mime: str = "") -> AttachmentKind:
    if _STICKER.search(name):
        return AttachmentKind.OTHER
    extension = name.partition("?")[0].rpartition(".")[2].lower()
    by_mime = _KIND_BY_MIME.get(mime.partition("/")[0])
    return by_mime or _KIND_BY_EXTENSION.get(extension, AttachmentKind.OTHER)


def attachment(
    location: str, kind: AttachmentKind | None = None, *, encoded: bool = False
) -> Attachment:
    """Describe a file that an export points to. One on the web is counted but never fetched."""
    is_local = bool(location) and "://" not in location
    location = unquote(location) if encoded else location
    file = posixpath.normpath(location.replace("\\", "/")) if is_local else None
    return Attachment(kind or kind_of(location), file)


def strip_edit_mark(message: Message) -> None:
    text = message.text.rstrip()
    if mark := _EDITED.search(text[-20:]):
        message.text, message.edited = text[: -len(mark[0])], True
