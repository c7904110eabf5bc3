"""Undoes case endings and clitics. Working back from the text costs nothing per participant."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.transcript.anonymise.spelling import fold

ANY_LANGUAGE = ""  # the script, or an ending that all share, makes a language test needless

_FINNISH_CASES = "n lla lle lta ssa sta ksi"
_FINNISH_GRADES = {"kk": "k", "tt": "t", "pp": "p", "t": "d", "nt": "nn"}

# `a: y e` reads "a name that ends in -a may end in -y or -e instead"; `-` is no ending.
_REPLACED = {
    ANY_LANGUAGE: """
        а: ы и е у ой ою ей ею і о ин ина ину ины; я: и е ю ей ею і є єю ин ина ину ины;
        -: а я у ю ом ем е и ым ові еві;
        й: я ю ем е єм єві; ий: ого ому им ом; ый: ого ому ым ом; ой: ого ому ым ом; ая: ой ую;
        ел: ла лу лом ле; ев: ва ву вом ве; ек: ка ку ком ке; о: а у ом ові е; ка: ці; га: зі;
        ος: ο ου ε; ης: η; ας: α; α: ας; η: ης; ω: ως
        """,
    "pl": """
        a: y i e ie o u; ia: i; ka: ce; ga: dze; ra: rze; ta: cie; da: dzie; -: a u owi em iem ie;
        ek: ka ku kowi kiem; eł: ła łowi łem le; r: rze; t: cie; i: iego iemu im; y: ego emu ym;
        ka: kiej
        """,
    "cs": """
        a: y e u o ou i ovi in ina; ka: ce; -: a e u i ovi em om ův ova ovu ovo; ie: ii;
        ek: ka ku kovi kem; el: la le lovi lem; ý: ého ému ým; í: ího ímu ím
        """,
    "hr": "a: e i u o om in ina; -: a u e om em ov ova; o: a u om ov; ar: ra ru rom re",
    "lt": "as: o ui a u ai e; is: io iui i iu; us: aus ui u au; a: os ai; ė: ės ei",
    "ro": "a: ei o; -: ule",
    "es": "a: ita; o: ito; os: itos; -: ito cito",
    "pt": "a: inha; o: inho ão; -: zinho",
    "fi": ";".join(
        [
            "nen: sen sta selle sella selta sessa sesta seen",
            "s: ksen kselle ksella kselta ksesta",
            *(
                f"{strong}{vowel}: " + " ".join(weak + vowel + e for e in _FINNISH_CASES.split())
                for strong, weak in _FINNISH_GRADES.items()
                for vowel in "aeiouy"
            ),
        ]
    ),
    "hu": ";".join(f"{letter}: {letter * 2}al {letter * 2}el" for letter in "bdfgklmnprstz"),
}
# These follow the whole name and stay in the text, as they carry the sentence's grammar.
_ADDED = {
    ANY_LANGUAGE: "s जी ने को ला चा ची चे র ের কে",
    "fi": f"{_FINNISH_CASES} a ta na an en in on un kin han ille illa ilta ista ia",
    "hu": """
        nak nek val vel t ot et at hoz hez ról ből tól nál nél ban ben ra re ért é ék n on en ka ke
        """,
    "tr": "in nin un nun e a ye ya i yi u yu de da te ta den dan ten tan le la yle yla cim cigim",
}
_CLITICS = fold("و ف ب ل ك وب ول فل يا ו ל ש ב מ כ ול וב ומ וש כש של שב").split()
_SHORTEST_NAME = 3


class Inflection(NamedTuple):
    name: str  # the key that the word may be a form of
    language: str
    kept_before: int = 0  # letters of the word's key that stay in the text
    kept_after: int = 0


def _index_endings() -> dict[str, list[tuple[str, str, int]]]:
    endings: dict[str, list[tuple[str, str, int]]] = {}
    for language, added in _ADDED.items():
        for ending in fold(added).split():
            endings.setdefault(ending, []).append(("", language, len(ending)))
    for language, rules in _REPLACED.items():
        for rule in fold(rules).split(";"):
            plain, inflected = rule.split(":")
            for ending in inflected.split():
                endings.setdefault(ending, []).append((plain.strip().strip("-"), language, 0))
    return endings


_ENDINGS = _index_endings()
_LONGEST_ENDING = max(map(len, _ENDINGS))


def inflections_of(key: str) -> Iterator[Inflection]:
    """Yield every name of which this word could be a form, the longest stem first."""
    for length in range(1, min(_LONGEST_ENDING, len(key) - 1) + 1):
        for plain, language, kept in _ENDINGS.get(key[-length:], ()):
            if len(name := key[:-length] + plain) >= _SHORTEST_NAME:
                yield Inflection(name, language, kept_after=kept)
    if key.isascii():
        return
    for clitic in _CLITICS:
        if key.startswith(clitic) and len(key) - len(clitic) >= _SHORTEST_NAME:
            yield Inflection(key[len(clitic) :], ANY_LANGUAGE, kept_before=len(clitic))
    if key.startswith("لل"):  # ل swallows the first letter of the article ال
        yield Inflection("ا" + key[1:], ANY_LANGUAGE, kept_before=1)
