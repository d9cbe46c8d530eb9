"""Who sits at the table, and by which rules they play."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ce_audio.engine import MAX_SEATS, MIN_SEATS, PRESETS, Deal, Rules

from .settings import Settings
from .values import BadInput, Value, quoted

LONGEST_NAME = 24
_COMPASS = {1: ("North",), 2: ("West", "East")}
_COMPUTERS = ("West", "North", "East", "Tiger", "Maple", "Ocean", "Pilot", "Ruby", "Falcon", "Mango")
_PEOPLE = ("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel", "India", "Juliet")
# Several scripts need these two invisible characters to spell ordinary names.
_JOINERS = "\u200c\u200d"


@dataclass(frozen=True)
class Table:
    rules: Rules
    names: tuple[str, ...]
    people: int = 1
    """They have the first seats."""
    level: str = "normal"
    deal: Deal | None = None

    @property
    def seats(self) -> int:
        return len(self.names)

    @property
    def you(self) -> int | None:
        """The seat that is called `You`, when only one person plays."""
        return 0 if self.people == 1 else None


@dataclass(frozen=True)
class TableFlags:
    """What the command line asked of the table. `settings` holds the flags that are settings too."""

    settings: Mapping[str, Value] = field(default_factory=dict)
    people: int | None = None
    names: tuple[str, ...] = ()
    deal: Deal | None = None

    def table(self, settings: Settings) -> Table:
        people = self.people or 1
        seats = people + settings.opponents
        if "opponents" not in self.settings:
            # Nobody asked for that many computers, so they give way to people.
            seats = len(self.deal.hands) if self.deal else min(seats, max(people, MAX_SEATS))
        if self.deal and (seats != len(self.deal.hands) or people > seats):
            asked = max(seats, people)
            raise BadInput(
                f"The deal has {len(self.deal.hands)} hands, but the flags ask for {asked} players."
            )
        if not MIN_SEATS <= seats <= MAX_SEATS:
            raise BadInput(f"A table has {MIN_SEATS} to {MAX_SEATS} players, and these flags make {seats}.")
        return Table(
            settings.rules_in_force(),
            seat_names(self.names, people, seats),
            people,
            settings.level,
            self.deal,
        )

    def agree_with(self, table: Table) -> bool:
        """Whether every flag given describes this table, so that its match can be resumed."""
        given = Settings().changed(self.settings)
        try:
            rules = given.rules_in_force(None if "rules" in self.settings else table.rules)
        except BadInput:
            return False
        return (
            rules == table.rules
            and self.people in (None, table.people)
            and self.names == table.names[: len(self.names)]
            and self.settings.get("opponents") in (None, table.seats - table.people)
            and self.settings.get("level") in (None, table.level)
        )


def preset_name(rules: Rules) -> str:
    """A longer or shorter match is still the same game."""
    return next(
        (name for name, preset in PRESETS.items() if preset == replace(rules, target=preset.target)), "custom"
    )


def _sound(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def read_names(text: str) -> tuple[str, ...]:
    names: list[str] = []
    for given in text.split(","):
        if any(
            unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") and char not in _JOINERS
            for char in given
        ):
            raise BadInput(f"The name {quoted(given)} holds a control character or is not valid text.")
        name = unicodedata.normalize("NFC", " ".join(given.split()))
        if not name.strip(_JOINERS + " "):
            raise BadInput("One of the names is empty.")
        if len(name) > LONGEST_NAME:
            raise BadInput(f"The name {quoted(name)} is longer than {LONGEST_NAME} characters.")
        if _sound(name) in map(_sound, names):
            raise BadInput(f"The name {quoted(name)} is repeated, so those players could not be told apart.")
        if len(names) == MAX_SEATS:
            raise BadInput(f"There are more names than the {MAX_SEATS} seats of the largest table.")
        names.append(name)
    return tuple(names)


def seat_names(given: Sequence[str], people: int, seats: int) -> tuple[str, ...]:
    """The names given, in seat order, and then stock names that differ from them."""
    if len(given) > seats:
        raise BadInput(f"There are {len(given)} names for {seats} seats.")
    if "you" in map(_sound, given[people == 1 :]):
        raise BadInput('The name "You" would be confused with the player who is listening.')
    usual = [*(["You"] if people == 1 else _PEOPLE[:people]), *_COMPASS.get(seats - people, _COMPUTERS)]
    names = list(given)
    for seat in range(len(given), seats):
        taken = set(map(_sound, names))
        spare = (name for name in (*_COMPUTERS[::-1], *_PEOPLE) if name not in usual[:seats])
        names.append(next(name for name in (usual[seat], *spare) if _sound(name) not in taken))
    return tuple(names)
