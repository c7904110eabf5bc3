"""Turns what someone typed into a passage that names nobody in the chat."""

import re
from collections.abc import Iterable, Sequence

from bot.errors import InputError
from bot.transcript.chat import Person
from bot.transcript.passage import Passage

_CONTACTS = r"(?P<email>\b[\w.+-]{1,64}@[\w-]+\.[\w.]*\w)|(?P<phone>\+\d[\d ()-]{7,18}\d)"


class Anonymiser:
    def __init__(
        self,
        people: Iterable[Person],
        debaters: Sequence[str],
        *,
        also_hide: Sequence[str] = (),
        texts: Sequence[str] = (),
    ) -> None:
        self._numbers = {person: number for number, person in enumerate(debaters, 1)}
        self._owners: dict[str, set[str]] = {}
        for person in people:
            for name in (person.name, *person.aliases) if person.named else person.aliases:
                for form in (name, *re.findall(r"[^\W\d_]{3,}", name)):
                    self._owners.setdefault(form, set()).add(person.id)
        for entry in also_hide:
            name, _, owner = (part.strip() for part in entry.partition("="))
            if owner and owner not in self._owners:
                raise InputError(f"Nobody in this chat is called {owner}.")
            self._owners[name] = self._owners.get(owner, {name})
        names = "|".join(map(re.escape, sorted(filter(None, self._owners), key=len, reverse=True)))
        self._pattern = re.compile(
            rf"{_CONTACTS}|@?\u2068?(?<![a-zA-Z])(?P<name>{names or '(?!)'})(?![a-z])\u2069?"
            r"|(?P<handle>@\w+)"
        )

    def anonymise(self, text: str, author: str | None = None) -> Passage:
        parts: list[str | int] = [""]
        position = 0
        for match in self._pattern.finditer(text):
            parts[-1] = f"{parts[-1]}{text[position : match.start()]}"
            position = match.end()
            owners = self._owners.get(match["name"], set())
            owner, *others = (owners - {author}) or owners or {""}
            if not others and owner in self._numbers:
                parts += [self._numbers[owner], ""]
            else:
                parts[-1] = f"{parts[-1]}[{'someone' if owners else match.lastgroup}]"
        parts[-1] = f"{parts[-1]}{text[position:]}"
        return tuple(part for part in parts if part != "")
