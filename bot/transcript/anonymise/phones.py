"""Tells phone numbers from the figures that arguments are made of."""

import re
from collections.abc import Iterator

from bot.transcript.anonymise.message_words import PHONE, Redaction
from bot.transcript.anonymise.spelling import fold

_SEPARATORS = r" \u00a0\u202f().\-‐‑–/−－（）"
_NUMBERS = re.compile(
    rf"(?<![A-Za-z\d/=_#$€£¥₹])(?<!\d[.,:])[+＋]?[(（]?\+?\d(?:[{_SEPARATORS}]{{0,3}}+\d){{6,}}+"
)
_PIECE = re.compile(r"\S+")
_NOT_DIGITS = re.compile(r"\D")
_SAVED_NUMBER = re.compile(rf"@?\+?[\d{_SEPARATORS}]+")
_YEAR = r"(?:1[0-9]|20)\d\d"
_FIGURE = re.compile(
    rf"""
    [+(]?(?:
      \d+\.\d+                                          # 3.14159265
    | \d{{1,2}}([./-])\d{{1,2}}\1\d{{2,4}}(?:\ .*)?     # 14/03/2019
    | {_YEAR}([./-])\d\d?\2\d\d?(?:\ .*)?               # 2019-03-14
    | {_YEAR}(?:\W+{_YEAR})+                            # 1914-1918
    | \d{{1,2}}\.\d\d\ ?[-–]\ ?\d{{1,2}}\.\d\d          # 09.00-17.30
    | \d*0\ ?[-–]\ ?[1-9]\d*00                          # 1500-2000
    | [\d .]*000(?:\ ?[-–]\ ?[\d .]+)?                  # 25 000 000
    | (?:\d+\.\d+\ +)+\d+\.\d+                          # 0.25 0.50 0.75
    | 97[89](?:-?\d){{10}} | \d-\d+-\d+-\d              # ISBNs
    )
    """,
    re.VERBOSE,
)
_THOUSANDS = re.compile(r"\+?[1-9]\d{0,2}(?:[ .]\d{3})+")
_NATIONAL = re.compile(
    r"""
      \(?0[1-9]\d{0,4}\)?(?:[ ./-]{0,3}\d{2,8}){1,4}    # a trunk prefix, as most countries have
    | (?:[178][ .-]?)?\(?\d{3}\)?[ .-]{1,2}\d{3}[ .-](?:\d{4}|\d\d[ -]\d\d)
    | \(\d{2,4}\)\ ?\d{3,5}[ -]?\d{4} | \d\d\ 9\d{4}-\d{4}
    | [6-9]\d{4}[ -]\d{5} | 1[3-9]\d[ -]\d{4}[ -]\d{4}
    | [2-9]\d\d-\d{3}-\d{3} | [6-9]\d\d\ \d\d\ \d\d\ \d\d
    | [2-9]\d{9} | (?:1[3-9]|[78]9)\d{9}
    """,
    re.VERBOSE,
)
_CALLING = re.compile(
    r"(?:\b(?:call|ring|dial|text|phone|tel|mobile|cell|whatsapp|signal|fax|(?:my|his|her) number"
    r"|telefon\w*|handy|ruf|nummer|appelle\w*|numero|llama\w*|movil|celular|liga|chiama\w*"
    r"|zadzwon|numer|soita|тел|телефон|номер|звони|позвони)\b|电话|電話|手机|手機|전화|رقم|اتصل|טלפון)"
    r"[^\d.!?\n]{0,16}\.? ?$"
)
# Ten digits in a row are a phone number as likely as not, unless the sentence is counting.
_COUNTING = re.compile(
    r"\b(?:(?:about|approximately|around|exactly|nearly|roughly|than|over|under|worth|equals) "
    r"|(?:population|debt|deficit|budget|gdp|revenue|profit|cost|price|total|figure|amount|sum"
    r"|spent|rose|fell|grew|number of)s?\b[^.,!?\n]*)$"
)
_LABELLED = re.compile(r"(?:isbn|issn|doi|pmid|[$€£¥₹]|usd|eur|gbp)(?:-1[03])?\W{0,3}$")
_UNIT = re.compile(r"[.,]\d|\s?(?:[%$€£₽]|(?:people|dollars|euros?|pounds|years|tonnes|km|kg)\b)")
_FEWEST_DIGITS = 7
_MOST_DIGITS = 17


def digits_of(text: str) -> str:
    return _NOT_DIGITS.sub("", fold(text))


class PhoneBook:
    def __init__(self) -> None:
        self._owners: dict[str, dict[str, set[str]]] = {}  # by last digits, then whole number

    def add(self, owner: str, name: str) -> None:
        if _SAVED_NUMBER.fullmatch(fold(name)) and len(number := digits_of(name)) >= _FEWEST_DIGITS:
            numbers = self._owners.setdefault(number[-_FEWEST_DIGITS:], {})
            numbers.setdefault(number.lstrip("0"), set()).add(owner)

    def owners_of(self, digits: str) -> frozenset[str]:
        """Return whose number this is.

        A national form lacks the country code and may have a trunk prefix of one digit.
        """
        numbers = self._owners.get(digits[-_FEWEST_DIGITS:], {})
        digits = digits.lstrip("0")
        if digits in numbers:
            return frozenset(numbers[digits])
        national = digits[1:] if len(digits) > 10 else digits
        return frozenset(
            owner
            for number, owners in numbers.items()
            if number.endswith(national) or digits.endswith(number)
            for owner in owners
        )

    def find(self, text: str) -> Iterator[Redaction]:
        for run in _NUMBERS.finditer(text):
            before = fold(text[max(run.start() - 40, 0) : run.start()])
            is_announced = _CALLING.search(before) is not None
            if not _LABELLED.search(before) and (
                is_announced or not self._is_count(run[0], before)
            ):
                yield from self._find_in_run(text, run, is_announced=is_announced)

    def _is_count(self, typed: str, before: str) -> bool:
        number = fold(typed)
        is_bare = number.isdigit() and number[0] != "0"
        return is_bare and _COUNTING.search(before) is not None and not self.owners_of(number)

    def _find_in_run(
        self, text: str, run: re.Match[str], *, is_announced: bool
    ) -> Iterator[Redaction]:
        """Find the phone numbers in a run, which may hold several, or a figure too."""
        pieces = [piece.span() for piece in _PIECE.finditer(text, *run.span())]
        is_one_figure = _THOUSANDS.fullmatch(fold(run[0])) is not None
        resume = 0
        for place, (start, _) in enumerate(pieces):
            may_open = place == 0 or resume == pieces[place - 1][1] or text[start] in "0("
            if start < resume or not may_open or (is_one_figure and place):
                continue
            ends = [end for _, end in pieces[place : place + 8] if text[end - 1].isdigit()]
            for end in reversed(ends[-1:] if is_one_figure else ends):
                if not _UNIT.match(text, end) and self._is_phone(text[start:end], is_announced):
                    yield Redaction(start, end, stand_in=PHONE)
                    resume = end
                    break

    def _is_phone(self, typed: str, is_announced: bool) -> bool:
        number = fold(typed).replace("‐", "-").replace("−", "-")
        digits = _NOT_DIGITS.sub("", number)
        if not _FEWEST_DIGITS <= len(digits) <= _MOST_DIGITS:
            return False
        if number.count(".") != 1 and self.owners_of(digits):
            return True
        if number.lstrip("(").startswith(("+", "00")):
            is_amount = _THOUSANDS.fullmatch(number) and (number.endswith("000") or "." in number)
            return not is_amount and _is_international(digits.lstrip("0"))
        is_national = 9 <= len(digits) <= 12 and _NATIONAL.fullmatch(number) is not None
        if _FIGURE.fullmatch(number):
            # A switchboard's number is round too, but an amount has no leading zero or hyphen.
            return is_national and digits.endswith("000") and not _is_amount(number)
        return is_national or (is_announced and len(digits) <= 12)


def _is_amount(number: str) -> bool:
    return number[0] not in "0(" and number.count("-") < 2


def _is_international(digits: str) -> bool:
    # Imported late: most chats hold no number, and it is slow to load.
    import phonenumbers

    try:
        number = phonenumbers.parse("+" + digits)
    except phonenumbers.NumberParseException:
        return False
    reason = phonenumbers.is_possible_number_with_reason(number)
    return reason == phonenumbers.ValidationResult.IS_POSSIBLE
