"""Tells WhatsApp's authors from the notices and the words that also stand before a colon."""

import re
from collections import Counter
from operator import attrgetter

from adapters.exports import speaker_labels
from adapters.exports.builder import ChatBuilder, is_stand_in, tidy_name
from adapters.exports.formats import whatsapp_wording as wording
from bot.transcript.chat import Chat

# A quotation opens a word: "O‘tkir" and `Tom 6'2"` are names.
_OPEN_QUOTE = re.compile(r"""(?:(?<=\s)["“”«„‘]|「)[^"“”»’」]*$""")
_NOTICE_VERB = re.compile(
    r"\S (?:changed (?:the|this|their|to)|created (?:the )?(?:group|community)|pinned a message"
    r"|hat (?:den|die|das) |cambió (?:el|la) |a (?:modifié|changé|créé) |(?:mudou|alterou) [oa] "
    r"|ha (?:cambiato|modificato) |изменила?\b)"
)
_LABEL = re.compile(r"([^:\n]{1,40}):(?: |$)")
_MAX_NAMES_WITH_COLONS = 100  # each is tried on every line


class Authors(dict[str | None, str | None]):
    """The person behind each way a name is written; None where it is the start of a notice."""

    def __init__(self, builder: ChatBuilder) -> None:
        super().__init__({None: None})
        self._builder = builder
        self.mentioned: set[str] = set()

    def __missing__(self, written: str) -> str | None:
        is_notice = (
            written[:2] == "- " or _OPEN_QUOTE.search(written) or _NOTICE_VERB.search(written)
        )
        self[written] = None if is_notice else self._person(written)
        return self[written]

    def mention(self, match: re.Match[str]) -> str:
        id = self._person(match[1])
        self.mentioned.add(id)
        return f"@{id}"

    def note_members(self, notice: str) -> None:
        if found := wording.MEMBERSHIP.fullmatch(notice.removeprefix("- ")):
            names = re.split(r",? (?:and|y|et|e|und) |, ", found["others"] or found["added"] or "")
            for name in (found["actor"], *names):
                is_name = speaker_labels.could_be_name(name) and speaker_labels.is_capitalised(name)
                if is_name and not is_stand_in(name):
                    self.mentioned.add(self._person(name))

    def names_with_colons(self) -> set[str]:
        """Return contacts such as "Work: Dana": all that "Work" says starts with a name."""
        endings = _name_endings(self._builder.chat)
        names = {
            f"{written}: {ending}"
            for written, author in self.items()
            for ending in endings.get(author, ())
        }
        return names if len(names) <= _MAX_NAMES_WITH_COLONS else set()

    def _person(self, written: str) -> str:
        # "~" marks a name that its owner chose, shown for people who are not contacts.
        name = tidy_name(written).removeprefix("~").strip().replace("‑", "-") or "~"
        is_number = re.fullmatch(r"\+[\d ().-]{6,}", name)
        return self._builder.person(name, "", re.sub(r"\D", "", name) if is_number else "")


def _name_endings(chat: Chat) -> dict[str | None, Counter[str]]:
    """Return, for each author whose every message starts with a name and a colon, those names."""
    members = {part for name in chat.people for part in (name, *name.split())}

    def ending(text: str) -> str:
        name = label[1] if (label := _LABEL.match(text)) else ""
        # "Ben: you are wrong" is said to Ben.
        is_new = name not in members and not is_stand_in(name)
        return (
            name
            if is_new and speaker_labels.is_capitalised(name) and speaker_labels.could_be_name(name)
            else ""
        )

    latest = {message.author: message.text for message in chat.messages}
    found = {author: Counter[str]() for author, text in latest.items() if ending(text)}
    for message in chat.messages if found else ():
        if message.author in found:
            found[message.author][ending(message.text)] += 1
    return {
        author: counts
        for author, counts in found.items()
        if "" not in counts and max(counts.values()) > 1
    }


def drop_false_authors(chat: Chat, mentioned: set[str], signer: str) -> None:
    counts = Counter(map(attrgetter("author"), chat.messages))
    notices = {name for name, count in counts.items() if name and count < 3 and _acts(name, counts)}
    if notices:
        chat.messages = [message for message in chat.messages if message.author not in notices]
    # On iOS a group's own name signs its first notice.
    if signer in chat.people and not counts[signer] and signer not in mentioned:
        chat.title = signer
        if len(counts) > 1:
            notices.add(signer)
    for name in notices:
        del chat.people[name]


def _acts(name: str, authors: Counter[str | None]) -> bool:
    """Return whether this is an author doing something, as in "Ana set the topic to: …"."""
    words = name.split()
    return any(
        " ".join(words[:length]) in authors and all(map(str.islower, words[length : length + 3]))
        for length in range(1, len(words) - 2)
    )
