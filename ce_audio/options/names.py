"""Players' names: checking those that people give, and stock ones for the other seats."""

import unicodedata
from collections.abc import Collection, Sequence

from ce_audio.engine import MAX_SEATS

from .levels import LADDER
from .problems import BadInput, Problem

LONGEST_NAME = 24
YOU = "You"
_COMPASS = {1: ("North",), 2: ("West", "East")}
_COMPUTERS = ("West", "North", "East", "Tiger", "Maple", "Ocean", "Pilot", "Ruby", "Falcon", "Mango")
_PEOPLE = ("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel", "India", "Juliet")
STOCK_NAMES = (*_COMPUTERS, *_PEOPLE, *(level.title() for level in LADDER))
# Several scripts need these two invisible characters to spell ordinary names.
_JOINERS = "\u200c\u200d"


def _sound(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def read_name(given: str) -> str:
    if any(
        unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and char not in _JOINERS
        for char in given
    ):
        raise BadInput(Problem.NAME_NOT_TEXT, given=given)
    name = unicodedata.normalize("NFC", " ".join(given.replace(",", " ").split()))
    if not name.strip(_JOINERS + " "):
        raise BadInput(Problem.NAME_EMPTY)
    if len(name) > LONGEST_NAME:
        raise BadInput(Problem.NAME_TOO_LONG, given=name, limit=LONGEST_NAME)
    return name


def read_names(text: str) -> tuple[str, ...]:
    names: list[str] = []
    for name in map(read_name, text.split(",")):
        if _sound(name) in map(_sound, names):
            raise BadInput(Problem.NAME_REPEATED, given=name)
        if len(names) == MAX_SEATS:
            raise BadInput(Problem.NAMES_PAST_LIMIT, limit=MAX_SEATS)
        names.append(name)
    return tuple(names)


def stock_person(taken: Collection[str]) -> str:
    spare = (*_PEOPLE, *(f"{first} {second}" for first in _PEOPLE for second in _PEOPLE))
    return next(name for name in spare if _sound(name) not in map(_sound, taken))


def seat_names(wanted: Sequence[str], people: int, seats: int, levels: Sequence[str] = ()) -> tuple[str, ...]:
    """The names wanted, by seat. A seat whose name is missing, empty or taken gets a stock one."""
    if _sound(YOU) in map(_sound, wanted[1:] if people == 1 else wanted):
        raise BadInput(Problem.NAME_IS_YOU)
    usual = [*([YOU] if people == 1 else _PEOPLE[:people]), *_COMPASS.get(seats - people, _COMPUTERS)]
    for seat, level in enumerate(levels, people):
        usual[seat] = level.title() if level in LADDER and level.title() not in usual else usual[seat]
    spare = [name for name in (*_COMPUTERS[::-1], *_PEOPLE) if name not in usual[:seats]]
    names = [""] * seats
    for seat, name in enumerate(wanted[:seats]):
        if _sound(name) not in map(_sound, names):
            names[seat] = name
    for seat in range(seats):
        free = (name for name in (usual[seat], *spare) if _sound(name) not in map(_sound, names))
        names[seat] = names[seat] or next(free)
    return tuple(names)
