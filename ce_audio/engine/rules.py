"""House rules, and what makes a set of them impossible."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from functools import lru_cache
from types import MappingProxyType
from typing import Any, TypeVar

from .cards import Card, Rank
from .choices import DOUBLE, AnswerSkip, Follow, RuleChoices, Scoring, Stack
from .effects import CARD_GROUPS, MAX_PENALTY, CardGroup, Effect, EffectKind, effects_in, in_order
from .errors import InvalidRules, RulesProblem
from .rulebook import PACKS, Rulebook

MIN_SEATS = 2
MAX_SEATS = 10
# Without a limit, players can hand the last few cards round for ever.
MAX_RESHUFFLES = 20
# Nor need a match ever reach its target, where a score can fall.
MAX_ROUNDS = 200
RULE_RANGES: Mapping[str, range] = MappingProxyType(
    {
        "decks": range(1, 9),
        "jokers": range(4),
        "hand": range(1, 100),
        "forgot": range(MAX_PENALTY + 1),
        "values": range(1001),
        "finish": range(-1000, 1001),
    }
)
_CHOICES = {"scoring": Scoring, "stack": Stack, "follow": Follow, "answer_skip": AnswerSkip}
_SWITCHES: tuple[str, ...] = (
    "play_after_penalty",
    "keep_drawn",
    "wild_on_wild",
    "special_finish",
    "reverse_skips",
)
_SWITCHES += ("starter_acts", "finish_acts", "play_drawn")
# Programs and stored matches expect these in the data, whatever their values.
_ALWAYS_WRITTEN = ("draw", "free_draw", "last_card", "powers", "reshuffle", "scoring", "target")

_Given = TypeVar("_Given")
# A book is far larger than its rules, and a server's tables mostly play the same few games.
_book_of = lru_cache(maxsize=64)(Rulebook)


class Rules(RuleChoices):
    """The rules of a match. The defaults are the `classic` preset."""

    book: Rulebook

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if getattr(self, name) not in tuple(choices):
                raise InvalidRules(name, given=getattr(self, name))
            object.__setattr__(self, name, choices(getattr(self, name)))
        cards = _by_group("cards", self.cards)
        effects = tuple((group, ", ".join(map(str, effects_in(str(text))))) for group, text in cards)
        object.__setattr__(self, "cards", effects)
        object.__setattr__(self, "values", _by_group("values", self.values))
        object.__setattr__(self, "finish", _by_group("finish", self.finish))
        self._check_each()
        self._check_together()

    def __reduce__(self) -> tuple[object, ...]:
        return _from_data, (self.as_data(),)

    def __deepcopy__(self, memo: object) -> "Rules":
        """A copy of a match shares the book."""
        return self

    @property
    def hides_draws(self) -> bool:
        """Whether a player may draw a card that fits and not play it, which others cannot tell from a pass."""
        return self.keep_drawn or not self.play_drawn

    @property
    def scores_can_fall(self) -> bool:
        return self.scoring is Scoring.KNOCKOUT or any(str(worth)[0] == "-" for _, worth in self.finish)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Rules":
        """The rules that `as_data` or `dataclasses.asdict` gave, even after a trip through JSON."""
        for name in data.keys() - {field.name for field in fields(cls)}:
            raise InvalidRules(name, RulesProblem.UNKNOWN_RULE)
        return cls(**data)

    def as_data(self) -> dict[str, Any]:
        """The rules for JSON. A rule that no preset uses is left out while it has its default."""
        return {
            field.name: getattr(self, field.name)
            for field in fields(self)
            if field.name in _ALWAYS_WRITTEN or getattr(self, field.name) != field.default
        }

    def with_cards(self, effects: Mapping[str, str]) -> "Rules":
        """These rules, with more effects. One for a group that already has one replaces it."""
        return replace(self, cards=(*self.cards, *effects.items()))

    def with_values(self, values: Mapping[str, int]) -> "Rules":
        return replace(self, values=(*self.values, *values.items()))

    def effects(self, card: Card) -> tuple[Effect, ...]:
        """In Countdown a card is also wild for a player on its number, which `View.is_wild` knows."""
        return self.book.effects[card]

    def effect(self, card: Card) -> Effect:
        """The first of its effects."""
        return self.book.effects[card][0]

    def has(self, card: Card, kind: EffectKind) -> bool:
        return card in self.book.having(kind)

    def finish_on(self, card: Card) -> int | str:
        """For going out on the card: `"double"`, or what is added to the player's own score."""
        return self.book.finishes.get(card, 0) if self.finish and self.scoring.has_points else 0

    def value(self, card: Card) -> int:
        """What the card costs when it is left in a hand."""
        return self.book.values[card]

    def special_cards(self) -> dict[Effect, tuple[CardGroup, ...]]:
        """Each effect in the pack but `plain`, with the cards that have it."""
        book = self.book
        effects = {effect for card in book.deck for effect in book.effects[card]} - {Effect(EffectKind.PLAIN)}
        return {
            effect: CardGroup.covering(card for card in book.deck if effect in book.effects[card])
            for effect in in_order(effects)
        }

    def answers(self, card: Card) -> tuple[Card, ...]:
        """The cards of the pack that pass on or cancel a penalty made with `card`."""
        return tuple(sorted(self.book.answers(card)))

    def additions(self, card: Card) -> tuple[Card, ...]:
        """The cards of the pack that may be added to `card` in a play of several."""
        return tuple(sorted(self.book.additions(card)))

    def decks_for(self, seats: int) -> int:
        return self.decks or (2 if seats >= PACKS[self.pack].two_decks_from else 1)

    def hand_for(self, seats: int) -> int:
        """The cards dealt to each seat. In Countdown it is the first number too."""
        return self.book.countdown_from or self.hand or (7 if seats == 2 else 5)

    def check_seats(self, seats: int) -> None:
        """Raise `InvalidRules` unless so many can be dealt in."""
        if not MIN_SEATS <= seats <= MAX_SEATS:
            raise InvalidRules("seats", given=seats)
        needed, held = seats * self.hand_for(seats) + 1, len(pack_for(seats, self))
        if needed > held:
            raise InvalidRules("hand", RulesProblem.TOO_FEW_CARDS, given=needed, limit=held)

    def _check_each(self) -> None:
        if self.draw is not None and self.draw < 1:
            raise InvalidRules("draw", given=self.draw)
        if self.target < 1:
            raise InvalidRules("target", given=self.target)
        if type(self.pack) is not int or self.pack not in PACKS:
            raise InvalidRules("pack", given=self.pack)
        numbers: list[tuple[str, object]] = [("jokers", self.jokers), ("forgot", self.forgot)]
        numbers += [(name, n) for name, n in (("decks", self.decks), ("hand", self.hand)) if n is not None]
        numbers += [("values", value) for _, value in self.values]
        numbers += [("finish", worth) for _, worth in self.finish if worth != DOUBLE]
        for name, number in numbers:
            if type(number) is not int or number not in RULE_RANGES[name]:
                raise InvalidRules(name, given=number)
        for name in _SWITCHES:
            if type(getattr(self, name)) is not bool:
                raise InvalidRules(name, given=getattr(self, name))

    def _check_together(self) -> None:
        if self.scoring is Scoring.COUNTDOWN and not self.reshuffle:
            raise InvalidRules("reshuffle", RulesProblem.COUNTDOWN_NEEDS_RESHUFFLE)
        if self.scoring is Scoring.COUNTDOWN and self.hand and self.hand > len(Rank):
            raise InvalidRules("hand", RulesProblem.COUNTDOWN_TOO_LONG, given=self.hand, limit=len(Rank))
        book = _book_of(self)
        object.__setattr__(self, "book", book)
        if not book.starters:
            raise InvalidRules("cards", RulesProblem.NO_STARTER)
        if not self.special_finish and not all(book.finishers(wild) for wild in book.wild_ranks):
            raise InvalidRules("special_finish", RulesProblem.NO_FINISH)
        if book.having(EffectKind.COVER).issuperset(book.deck):
            raise InvalidRules("cards", RulesProblem.ALL_COVER)
        if self.scoring.has_target and not any(map(book.values.get, book.deck)):
            raise InvalidRules("values", RulesProblem.NO_POINTS)


def _by_group(field: str, pairs: Iterable[tuple[str, _Given]]) -> tuple[tuple[str, _Given], ...]:
    """One spelling and one order, so that the same rules are equal. The last word on a group stands."""
    try:
        listed = pairs.items() if isinstance(pairs, Mapping) else pairs
        given = {CardGroup.parse(text): value for text, value in listed}
    except InvalidRules as error:
        raise InvalidRules(field, error.problem, given=error.given) from None
    except (TypeError, ValueError):
        raise InvalidRules(field, given=pairs) from None
    return tuple((str(group), given[group]) for group in sorted(given, key=CARD_GROUPS.index))


CLASSIC = Rules()


def pack_for(seats: int, rules: Rules = CLASSIC) -> tuple[Card, ...]:
    """Every card in play at a table of so many."""
    return rules.book.deck * rules.decks_for(seats)


def _from_data(data: Mapping[str, object]) -> Rules:
    """Twisted changes how methods are pickled, and breaks class methods."""
    return Rules.from_data(data)
