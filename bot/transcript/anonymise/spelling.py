"""Reduces the many ways to write a word to one key, and lists the spellings that no key unites.

Those include other alphabets: Dmitry is written to as Дмитрий.
"""

import re
import unicodedata
from functools import lru_cache
from itertools import islice, product

_LATIN_LETTER = re.compile(r"LATIN .*(?:LETTER|CAPITAL|DOTLESS) ([A-Z])(?: WITH .*)?$")
_OPTIONAL_MARKS = ("COMBINING", "HEBREW", "ARABIC", "VARIATION")
_SPECIAL_LETTERS = {
    **{"æ": "ae", "œ": "oe", "ð": "d", "þ": "th", "ة": "ه", "ی": "ي", "ک": "ك"},
    "ـ": "",  # stretches an Arabic word
    "ь": "",  # lost in Latin letters, so Olga has to meet Ольга without it
}
_DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"})
_STRETCH = re.compile(r"(\D)\1{2,}|([aeiouyаеиоуя])\2$")
_MOST_STRETCHES = 4

_MOST_SPELLINGS = 48


class _Folds(dict[int, str]):
    """A translation table that works out each character on first sight."""

    def __missing__(self, code: int) -> str:
        letters = unicodedata.normalize("NFKD", chr(code)).casefold()
        self[code] = "".join(map(_plain, letters))
        return self[code]


def _plain(character: str) -> str:
    if character in _SPECIAL_LETTERS:
        return _SPECIAL_LETTERS[character]
    category = unicodedata.category(character)
    name = unicodedata.name(character, "")
    if category == "Nd":
        return str(unicodedata.decimal(character))
    # In other scripts, such as Devanagari, a mark is a vowel and changes the word.
    if category == "Cf" or (category == "Mn" and name.startswith(_OPTIONAL_MARKS)):
        return ""
    styled = _LATIN_LETTER.search(name)
    return styled[1].lower() if styled else character


_FOLDS = _Folds()


def fold(text: str) -> str:
    """Drop case, accents and styling. Each character folds on its own, whatever is beside it."""
    return text.lower() if text.isascii() else text.translate(_FOLDS)


def folded_set(words: str) -> frozenset[str]:
    return frozenset(fold(words).split())


def folded_phrases(phrases: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(phrase.split()) for phrase in fold(phrases).split(","))


def offset_in(word: str, folded_length: int) -> int:
    """Return where the first `folded_length` characters of the word's key end in the word."""
    for offset, character in enumerate(word):
        folded_length -= len(fold(character))
        if folded_length < 0:
            return offset
    return len(word)


def with_accents(word: str) -> str:
    return unicodedata.normalize("NFKC", word).lower()


def keys_of(name: str) -> set[str]:
    """Return the keys that a name is typed as: Jorg or Joerg for Jörg, and Jörg for Joerg."""
    key = fold(name)
    keys = {key}
    if not name.isascii():
        keys.add(fold(with_accents(name).translate(_DIGRAPHS)))
    elif "oe" in key[:-2] or "ue" in key[:-2]:
        keys.add(key.replace("oe", "o").replace("ue", "u"))
    if key.endswith("ى"):
        keys.add(key[:-1] + "ي")
    return keys


@lru_cache(maxsize=1024)
def unstretched(key: str) -> tuple[str, ...]:
    """Return what "annnaaa" may stand for, longest first: annaa, anna, anaa, ana."""
    choices: list[tuple[str, ...]] = []
    position = 0
    for run in _STRETCH.finditer(key):
        letter = run[0][0]
        choices += [(key[position : run.start()],), (letter * 2, letter)]
        position = run.end()
    if not 0 < len(choices) <= 2 * _MOST_STRETCHES:
        return ()
    forms = ("".join(pieces) + key[position:] for pieces in product(*choices))
    return tuple(form for form in forms if form != key)


class _Scheme:
    """Reads rules such as `ю=yu,iu`, written for folded keys. `$` is the end of the name."""

    def __init__(self, rules: str) -> None:
        pairs = (rule.split("=") for rule in rules.split())
        self._spellings = {letters: spellings.split(",") for letters, spellings in pairs}
        longest_first = sorted(self._spellings, key=len, reverse=True)
        self._letters = re.compile("|".join([*map(re.escape, longest_first), "[^$]"]))

    def spell(self, key: str) -> set[str]:
        choices = [self._spellings.get(part, []) for part in self._letters.findall(key + "$")]
        return {"".join(parts) for parts in islice(product(*choices), _MOST_SPELLINGS)}


_SCHEMES = (
    _Scheme(
        """
        а=a б=b в=v г=g,h ґ=g д=d е=e є=ye,ie ж=zh з=z и=i,y і=i к=k л=l м=m н=n о=o п=p р=r с=s
        т=t у=u ф=f х=kh,h ц=ts ч=ch ш=sh щ=shch ъ= ы=y э=e ю=yu,iu,ju я=ya,ia,ja ј=j љ=lj њ=nj
        ћ=c ђ=dj џ=dz кс=ks,x ии$=y,iy,i,ii іи$=iy,ii ия$=ia,iya,ya ія$=ia,iya
        """
    ),
    _Scheme(
        """
        α=a β=v γ=g,y δ=d ε=e ζ=z η=i θ=th ι=i κ=k,c λ=l μ=m ν=n ξ=x ο=o π=p ρ=r σ=s τ=t υ=y,i
        φ=f,ph χ=ch,h ψ=ps ω=o ου=ou αυ=av ευ=ev γγ=ng γι=gi,yi,y
        """
    ),
    _Scheme(
        """
        a=а b=б c=к d=д e=е f=ф g=г h=х,г i=и,і j=и,дж k=к l=л m=м n=н o=о p=п q=к r=р s=с t=т
        u=у v=в w=в x=кс y=и,ы z=з zh=ж kh=х ts=ц ch=ч sh=ш shch=щ ph=ф th=т ya=я ja=я yu=ю ju=ю
        ye=е ia=ия,я,иа,ія iya=ия,ія y$=ии,и i$=ии,и iy$=ии,іи ii$=ии,іи ey$=еи ei$=еи ay$=аи
        ai$=аи der$=др
        """
    ),
    _Scheme(
        """
        अ=a आ=a,aa इ=i ई=i,ee उ=u ए=e ओ=o ा=a ि=i ी=i,ee ु=u ू=u,oo ृ=ri े=e ै=ai ो=o ौ=au ं=n ्= ़=
        क=k,ka ख=kh,kha ग=g,ga च=ch,cha ज=j,ja ट=t,ta ड=d,da ण=n,na त=t,ta थ=th,tha द=d,da ध=dh,dha
        न=n,na प=p,pa फ=f,fa ब=b,ba भ=bh,bha म=m,ma य=y,ya र=r,ra ल=l,la व=v,va श=sh,sha ष=sh,sha
        स=s,sa ह=h,ha
        """
    ),
    _Scheme(
        """
        a=α b=μπ c=κ d=δ e=ε f=φ g=γ h=χ i=ι,η k=κ l=λ m=μ n=ν o=ο,ω p=π r=ρ s=σ t=τ v=β x=ξ
        y=γι,υ z=ζ th=θ ch=χ ph=φ ps=ψ ou=ου yi=γι
        """
    ),
)


def in_other_scripts(key: str) -> set[str]:
    """Return every likely spelling in other scripts. A scheme that lacks a letter gives none."""
    return {spelling for scheme in _SCHEMES for spelling in scheme.spell(key) if len(spelling) > 2}
