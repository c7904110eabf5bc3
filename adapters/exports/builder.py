"""Collects the people, messages and attachments of one chat, whatever its format."""

import posixpath
import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta
from difflib import SequenceMatcher
from unicodedata import normalize
from urllib.parse import unquote

from bot.transcript.chat import Attachment, AttachmentKind, Chat, Message, Person

DIRECTION_MARKS = "\u200e\u200f\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"
_MARK = re.compile(f"[{DIRECTION_MARKS}]")
_EDITED = re.compile(r"\((?:edited|bearbeitet|modifié|editad[oa]|modificato|изменено)\)$")
_REPLY_REACH = 500  # messages searched for the one that a reply quotes
_EDIT_REACH, _EDIT_WINDOW = 20, timedelta(minutes=16)  # Meta allows an edit for 15 minutes

DIVIDER = re.compile(r"\s*([-=_*─—]) ?(?:\1 ?){2,}\s*$").match
_QUOTATION = re.compile(r"((?:>.*\n)+)\s*")
# A reaction that came as text. Only SMS's words could as well be typed: Loved "Dune".
_REACTION = re.compile(
    r"(?:(?P<sure>Reacted (?:\S{1,12} |with a sticker )?to|Removed (?:an? )?(?:[^\w\s]{1,12}"
    r"(?: reaction)?|heart|like|dislike|laugh|exclamation(?: mark)?|question mark) from)"
    r"|Loved|Liked|Disliked|Laughed at|Emphasi[sz]ed|Questioned|[^\w\s]{1,12}\s?to"
    r"|(?:No l|L)e (?:gust|encant)[aó]|A (?:aimé|adoré)|Gefällt(?: nicht)?:?|Curtiu|Amou)"
    r'\s[“"„«](?P<quote>.*)[”"“»](?: with \S{1,12})?',
    re.DOTALL,
)

# What apps call the owner of the phone, and people whose accounts are gone.
_STAND_IN = re.compile(
    r"me|you|i|myself|ich|du|moi|vous|yo|tú|eu|você|io|tu|ik|jij|я|вы|ты|我|你|나|自分|أنت|אני"
    r"|deleted (?:account|user)(?:[ _#]\w+)?|deleted_user\w*|(?:facebook|instagram) user"
    r"|no-sender|unknown(?: user| contact| speaker)?|удал[её]нный аккаунт|speaker[ _]?\w{1,2}",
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
        self._by_id: dict[str | None, Message] = {}

    def person(self, name: str, id: str = "", *aliases: str) -> str:
        """Note someone and return their id, which is their name where the format has no other."""
        sighting = (name, id, *aliases)
        if (known := self._seen.get(sighting)) is not None:
            return known
        name = tidy_name(name) or "Deleted Account"
        person = Person(
            id or normalize("NFC", name),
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
        """Keep a message, unless nothing is left of it but other people's words."""
        text = message.text = without_marks(message.text).strip()
        if text.startswith(">"):
            self._unquote(message)
        elif (found := _REACTION.fullmatch(text)) and (
            found["sure"] or self.find_reply_target(quote=found["quote"])
        ):
            message.text = ""
        if message.text or message.attachments:
            self.chat.messages.append(message)

    def add_known(self, message: Message) -> None:
        """Keep what the export marks as somebody's message, counting it if it seems empty.

        A second one with the same id and author is an edit of the first.
        """
        earlier = self._by_id.setdefault(message.id, message) if message.id else message
        if not (message.text.strip() or message.attachments):
            message.attachments = (Attachment(AttachmentKind.UNKNOWN),)
        if message.author is None:
            self.chat.unplaced += 1
        elif earlier is message or earlier.author != message.author:
            self.add(message)
        elif (text := without_marks(message.text).strip()) and text != earlier.text:
            earlier.text, earlier.edited = text, True

    def skip(self, lines: Iterable[str]) -> None:
        """Count lines that cannot be given to anybody."""
        self.chat.unplaced += sum(1 for line in lines if line.strip() and not DIVIDER(line))

    def merge_edits(self) -> None:
        """Put each edit in the place of its earlier wording, for exports that keep both."""
        kept: list[Message] = []
        for message in self.chat.messages:
            recent = kept[: -_EDIT_REACH - 1 : -1] if message.edited else ()
            if earlier := next((each for each in recent if _is_edit_of(message, each)), None):
                earlier.text, earlier.edited = message.text, True
            else:
                kept.append(message)
        self.chat.messages = kept

    def _unquote(self, message: Message) -> None:
        """Turn an opening quotation of a whole message into a link to it. A part stays, marked."""
        if not (quoted := _QUOTATION.match(message.text)):
            return
        words = re.sub("(?m)^>", "", quoted[1]).split()
        for earlier in self.chat.messages[:-_REPLY_REACH:-1] if words else ():
            if earlier.text.startswith(words[0]) and earlier.text.split() == words:
                message.text = message.text[quoted.end() :]
                message.reply_to = message.reply_to or self.find_reply_target(quote=earlier.text)
                return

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


def _is_edit_of(edit: Message, earlier: Message) -> bool:
    is_late = edit.sent_at and earlier.sent_at and edit.sent_at - earlier.sent_at > _EDIT_WINDOW
    if is_late or edit.author != earlier.author or not earlier.text:
        return False
    old, new = earlier.text[:300], edit.text[:300]
    is_extended = f"{new} ".startswith((f"{old} ", f"{old},"))
    return is_extended or SequenceMatcher(None, old, new, autojunk=False).ratio() > 0.7


def as_quotation(text: str) -> str:
    """Mark words that their sender only quotes, on lines of their own."""
    return "\n" + "".join(f"> {line}\n" for line in text.strip().split("\n"))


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
