"""The other names that a given name brings with it: Bill, Саша, Theo."""

from functools import cache

from bot.transcript.anonymise.spelling import in_other_scripts
from bot.transcript.anonymise.vocabulary import FAMILIES, GIVEN_NAMES

_SHORTEST_PREFIX = 3
_LONGEST_PREFIX = 8
_PET_ENDINGS = ("y", "ie", "i", "o", "ik", "chik", "ик", "чик", "ка", "очка", "ечка", "уля")


class _Dictionary:
    def __init__(self) -> None:
        # Imported late: it takes longer to load than the rest of the anonymiser.
        from nicknames import NickNamer

        self.pet_forms = {name: set(pets) for name, pets in NickNamer().nickname_lookup.items()}
        for name, *pets in FAMILIES:
            self.pet_forms.setdefault(name, set()).update(pets)
            for pet in pets:
                self.pet_forms.setdefault(pet, set()).update(set(pets) - {pet})
        self.full_forms: dict[str, set[str]] = {}
        for name, forms in self.pet_forms.items():
            for pet in forms:
                self.full_forms.setdefault(pet, set()).add(name)


_dictionary = cache(_Dictionary)


def is_given_name(key: str) -> bool:
    return key in GIVEN_NAMES or key in _dictionary().pet_forms or key in _dictionary().full_forms


def pet_forms(key: str) -> set[str]:
    """Return the pet forms: Bill for William; Дима and Dima for Дмитрий and for Dmitry."""
    return _look_up(key, _dictionary().pet_forms)


def full_forms(key: str) -> set[str]:
    """Return the full forms, such as William for Bill. These are less sure than pet forms."""
    return _look_up(key, _dictionary().full_forms)


def sibling_forms(key: str) -> set[str]:
    """Return other pet forms of the same full name: Benny for Ben, by way of Benjamin."""
    return {pet for name in full_forms(key) for pet in pet_forms(name) if pet.startswith(key)}


def _look_up(key: str, table: dict[str, set[str]]) -> set[str]:
    foreign = (spelling for spelling in in_other_scripts(key) if not spelling.isascii())
    forms = {form for spelling in (key, *foreign) for form in table.get(spelling, ())}
    romanised = {latin for form in forms if not form.isascii() for latin in in_other_scripts(form)}
    return forms | romanised


def prefixes(key: str) -> set[str]:
    """Return the starts of a name that could stand for it, such as Theo for Theodora.

    One letter short is another name or a word: Daniel, Maria, planet.
    """
    longest = min(len(key) - (1 if len(key) < 6 else 2), _LONGEST_PREFIX)
    return {key[:length] for length in range(_SHORTEST_PREFIX, longest + 1)}


def coinages(key: str) -> set[str]:
    """Return what friends might make of it: Otti, Russy, Ruslanchik, Jo."""
    stems = {key[:3], key[:3] + key[2:3], key[:4], key, key.rstrip("aая")}
    return {stem + ending for stem in stems for ending in _PET_ENDINGS} | {key[:2]}
