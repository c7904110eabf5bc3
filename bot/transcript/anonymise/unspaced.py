"""Finds names in Chinese, Japanese, Korean, Thai and other text without word boundaries."""

import tomllib
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import regex

from bot.transcript.anonymise.message_words import UNSPACED, Redaction

_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))

RUN = regex.compile(rf"[{UNSPACED}][{UNSPACED}\u3099\u309aﾞﾟ]*+")
_HAN = regex.compile(r"\p{Han}+")
_HANGUL = regex.compile(r"\p{Hangul}+")
_HIRAGANA = regex.compile(r"\p{Hiragana}+")
_KATAKANA = regex.compile(r"[\p{Katakana}ー・]+")
_ASIDE = regex.compile(r"[(\[【][^()\[\]【】]*[)\]】]")
_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_TO_HIRAGANA = {katakana: hiragana for hiragana, katakana in _TO_KATAKANA.items()}


_HONORIFICS = tuple(_LISTS["honorifics"].split())
_SPEAKING = tuple(_LISTS["speaking"].split())
_THAI_TITLES = tuple(_LISTS["thai_titles"].split())
_KOREAN_ENDING = regex.compile(
    r"이?(?:씨|님|선생님|선배|오빠|언니|누나|형)?"
    r"(?:이|가|은|는|을|를|의|와|과|도|만|아|야|랑|하고|한테|에게|께|보다|처럼|부터|까지|로|으로|서"
    r"|라고|라면|나|네|예요|에요|입니다|다|요|말){0,3}"
)
_COMPOUND_SURNAMES = tuple(_LISTS["compound_surnames"].split())
_ORDINARY = frozenset(_LISTS["ordinary"].split())
_LONGEST_NAME = 40


class _Form(NamedTuple):
    text: str
    is_sure: bool  # False if it only names someone with an honorific, or standing alone


class UnspacedNames:
    def __init__(self) -> None:
        self._owners: dict[str, set[str]] = {}
        self._sure: set[str] = set()
        self._lengths: dict[str, set[int]] = {}  # by first character

    def add(self, owner: str, name: str) -> None:
        if name.isascii():
            return
        name = unicodedata.normalize("NFKC", name)
        parts = RUN.findall(_ASIDE.sub(" ", name)) or RUN.findall(name)
        # Compatibility forms split the Thai vowel ำ, which people type whole.
        parts = [part.replace("\u0e4d\u0e32", "\u0e33")[:_LONGEST_NAME] for part in parts]
        for form in _forms(parts):
            for spelling in _spellings(form.text):
                self._owners.setdefault(spelling, set()).add(owner)
                self._lengths.setdefault(spelling[0], set()).add(len(spelling))
                if form.is_sure and form.text not in _ORDINARY:
                    self._sure.add(spelling)

    def may_start_in(self, text: str) -> bool:
        return not self._lengths.keys().isdisjoint(text)

    def owners_of(self, name: str) -> frozenset[str]:
        return frozenset(self._owners.get(name, ()))

    def leading_name(self, text: str) -> Redaction | None:
        name = next(self._names_at(text, 0), None) if text else None
        return Redaction(0, len(name), self.owners_of(name)) if name else None

    def find(self, text: str) -> list[Redaction]:
        spans: list[Redaction] = []
        if not self.may_start_in(text):
            return spans
        resume = 0
        for start, character in enumerate(text):
            if start < resume or character not in self._lengths:
                continue
            for name in self._names_at(text, start):
                if self._is_name(text, start, name):
                    resume = start + len(name)
                    spans.append(Redaction(start, resume, self.owners_of(name)))
                    break
        return spans

    def _names_at(self, text: str, start: int) -> Iterator[str]:
        for length in sorted(self._lengths.get(text[start], ()), reverse=True):
            if (name := text[start : start + length]) in self._owners:
                yield name

    def _is_name(self, text: str, start: int, name: str) -> bool:
        end = start + len(name)
        before = text[max(start - 8, 0) : start]
        after = unicodedata.normalize("NFC", text[end : end + 24])
        if _HANGUL.match(name):
            return _is_korean_name(before, after, name in self._sure)
        if _KATAKANA.match(name) and (_KATAKANA.match(before[-1:]) or _KATAKANA.match(after)):
            return False  # アン in アンケート
        if name in self._sure or after.startswith(_HONORIFICS) or before.endswith(_THAI_TITLES):
            return (
                len(name) > 1 or not _HAN.match(before[-1:]) or after[0] not in "君様氏哥姐さくち"
            )
        if len(name) > 1 and name not in _ORDINARY and _HAN.match(name) and _HIRAGANA.match(after):
            return True  # the text is Japanese, and a particle shows where the name ends
        return not RUN.match(before[-1:]) and (not RUN.match(after) or after.startswith(_SPEAKING))


def _is_korean_name(before: str, after: str, is_sure: bool) -> bool:
    if _HANGUL.match(before[-1:]):
        return False
    ending = match[0] if (match := _HANGUL.match(after)) else ""
    if is_sure:
        return _KOREAN_ENDING.fullmatch(ending) is not None
    return ending in ("아", "야") or after.lstrip(" ").startswith(_HONORIFICS)


def _spellings(name: str) -> set[str]:
    kana = {name, name.translate(_TO_KATAKANA)}
    if len(name) > 2:
        kana.add(name.translate(_TO_HIRAGANA))
    return kana | {unicodedata.normalize("NFD", spelling) for spelling in kana}


def _forms(parts: list[str]) -> Iterator[_Form]:
    if len(parts) > 1:
        for joiner in ("", " ", "\u3000", "・"):
            yield _Form(joiner.join(parts), is_sure=True)
    for part in map(_without_honorific, parts):
        if part in _ORDINARY and len(parts) > 1 and part != parts[-1]:
            continue
        yield _Form(part, _is_distinctive(part))
        if (len(parts) == 1 or len(part) == 3) and part not in _ORDINARY:
            yield from _parts_of_full_name(part)


def _without_honorific(name: str) -> str:
    """Strip the honorific of 田中さん, but not of 王老师, who has no other name."""
    for honorific in _HONORIFICS:
        if name.endswith(honorific) and len(name) - len(honorific) > 1 and name not in _ORDINARY:
            return name.removesuffix(honorific)
    return name


def _is_distinctive(name: str) -> bool:
    if _HAN.match(name) or _HANGUL.match(name) or _KATAKANA.match(name):
        return len(name) > 1
    return len(name) > (2 if _HIRAGANA.match(name) else 3)


def _parts_of_full_name(name: str) -> Iterator[_Form]:
    """Yield the surname and given name for each likely cut, as nothing marks the right one."""
    if name.endswith(_HONORIFICS) or not 2 <= len(name) <= 6:
        return
    if _HANGUL.fullmatch(name):
        surname_length = 2 if name.startswith(_COMPOUND_SURNAMES) else 1
        yield _Form(name[:surname_length], is_sure=False)
        yield _Form(name[surname_length:], is_sure=len(name) - surname_length > 1)
    elif (han := _HAN.match(name)) and han[0] != name:  # 佐藤さくら
        yield from (_Form(part, _is_distinctive(part)) for part in (han[0], name[han.end() :]))
    elif han and len(name) > 3:
        for cut in range(2, len(name) - 1):
            yield from (_Form(name[:cut], is_sure=True), _Form(name[cut:], is_sure=True))
        yield _Form(name[:3], is_sure=False)
    elif han:
        yield from _parts_of_short_han_name(name)


def _parts_of_short_han_name(name: str) -> Iterator[_Form]:
    surname, last = name[0], name[-1]
    yield from (_Form(surname, is_sure=False), _Form(last, is_sure=False))
    for familiar in ("小" + surname, "老" + surname, "小" + last, "阿" + last):
        yield _Form(familiar, is_sure=True)
    yield _Form(last * 2, is_sure=False)
    if len(name) == 3:
        yield _Form(name[1:], is_sure=True)  # a Chinese given name
        yield _Form(name[:2], is_sure=False)  # a Japanese surname
