"""Who sits at a table, and by which rules they play."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ce_audio.engine import MAX_SEATS, MIN_SEATS, Deal, InvalidRules, Rules

from .house_rules import as_settings
from .names import seat_names
from .problems import BadInput, Problem, impossible
from .rule_file import rules_named, title_of
from .settings import Settings, items
from .values import Value


@dataclass(frozen=True)
class Setup:
    rules: Rules
    names: tuple[str, ...]
    levels: tuple[str, ...] = ()
    """One for each computer player. People have the first seats, and computers the rest."""
    deal: Deal | None = None
    title: str = ""
    """The name of the rule file, if the rules are just what it held."""
    elsewhere: tuple[int, ...] = ()
    """The seats of the people at other computers."""
    leader: int = 0
    """The seat that leads the first round."""

    @property
    def seats(self) -> int:
        return len(self.names)

    @property
    def people(self) -> int:
        return self.seats - len(self.levels)

    @property
    def here(self) -> tuple[int, ...]:
        """The seats of the people at this keyboard."""
        return tuple(seat for seat in range(self.people) if seat not in self.elsewhere)

    @property
    def level(self) -> str:
        """What the computer players have in common."""
        return "mixed" if len(set(self.levels)) > 1 else next(iter(self.levels), "normal")

    def level_at(self, seat: int) -> str | None:
        return None if seat < self.people else self.levels[seat - self.people]


@dataclass(frozen=True)
class TableFlags:
    """What the command line asked of the table. `settings` holds the flags that are settings too."""

    settings: Mapping[str, Value] = field(default_factory=dict)
    names: tuple[str, ...] = ()
    """By seat, running on from the people to the computers."""
    deal: Deal | None = None

    def setup(self, settings: Settings) -> Setup:
        people = settings.humans
        seats = people + settings.opponents
        if "opponents" not in self.settings:
            # Nobody asked for just that many computers, so they give way to people, or fill in.
            seats = len(self.deal.hands) if self.deal else max(MIN_SEATS, min(seats, MAX_SEATS))
        if self.deal and (seats != len(self.deal.hands) or people > seats):
            raise BadInput(Problem.SEATS_AND_DEAL, hands=len(self.deal.hands), seats=max(seats, people))
        if not MIN_SEATS <= seats <= MAX_SEATS:
            raise BadInput(Problem.SEATS, least=MIN_SEATS, most=MAX_SEATS, seats=seats)
        if len(self.names) > seats:
            raise BadInput(Problem.NAMES_PAST_SEATS, names=len(self.names), seats=seats)
        own = items(settings.names) if people > 1 else []
        saved = [*_padded(own or [settings.name], people, ""), *items(settings.opponent_names)]
        levels = _padded(items(settings.levels), seats - people, settings.level)
        names = seat_names([*self.names, *saved[len(self.names) :]], people, seats, levels)
        rules = settings.rules_in_force()
        try:
            rules.check_seats(seats)
        except InvalidRules as error:
            raise impossible(error) from None
        title = title_of(settings.rules) if rules == rules_named(settings.rules) else ""
        return Setup(rules, names, tuple(levels), self.deal, title)

    def agree_with(self, setup: Setup) -> bool:
        """Whether every flag given describes this table, so that its match can be resumed."""
        given = Settings().changed(self.settings)
        try:
            rules = given.rules_in_force(None if "rules" in self.settings else setup.rules)
        except BadInput:
            return False
        return (
            rules == setup.rules
            and self.names == setup.names[: len(self.names)]
            and self.settings.get("humans") in (None, setup.people)
            and self.settings.get("opponents") in (None, len(setup.levels))
            and (not setup.levels or self.settings.get("level") in (None, setup.level))
        )


def _padded(given: Sequence[str], length: int, filler: str) -> list[str]:
    return [*given, *[filler] * length][:length]


def settings_for(setup: Setup) -> dict[str, Value]:
    """The table settings that would lay this table again."""
    people, computers = setup.people, setup.seats - setup.people
    stock = seat_names(setup.names[:people], people, setup.seats, setup.levels)
    chosen: dict[str, Value] = {
        "humans": people,
        "opponents": computers,
        "opponent-names": "" if stock == setup.names else ", ".join(setup.names[people:]),
        "levels": ", ".join(setup.levels) if setup.level == "mixed" else "",
    }
    if setup.names[:people] != seat_names((), people, setup.seats)[:people]:
        chosen["names" if people > 1 else "name"] = ", ".join(setup.names[:people])
    if computers and setup.level != "mixed":
        chosen["level"] = setup.level
    return chosen | as_settings(setup.rules)
