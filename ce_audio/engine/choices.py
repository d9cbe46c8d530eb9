"""The house rules that are a choice among names."""

from dataclasses import dataclass
from enum import StrEnum


class Scoring(StrEnum):
    PENALTY = "penalty"
    WINNER = "winner"
    SINGLE = "single"
    COUNTDOWN = "countdown"
    KNOCKOUT = "knockout"
    PLACES = "places"

    @property
    def counts_against(self) -> bool:
        """Whether points are bad."""
        return self in ("penalty", "knockout")

    @property
    def has_target(self) -> bool:
        return self in ("penalty", "knockout", "winner")

    @property
    def has_points(self) -> bool:
        return self not in ("countdown", "places")


class Stack(StrEnum):
    """Which `draw` cards pass a penalty on."""

    SAME = "same"
    ANY = "any"
    OFF = "off"


class Follow(StrEnum):
    """What may be added to a card in the same turn."""

    OFF = "off"
    RANK = "rank"
    RUN = "run"


class AnswerSkip(StrEnum):
    """What a `skip` card does when it is played in answer to one."""

    OFF = "off"
    PASS = "pass"
    ADD = "add"


DOUBLE = "double"


@dataclass(frozen=True, kw_only=True)
class RuleChoices:
    """The fields of `Rules`, from which a rulebook is worked out."""

    draw: int | None = 1
    """The most cards drawn in a turn. None draws until a card fits."""
    free_draw: bool = False
    last_card: bool = False
    powers: bool = False
    reshuffle: bool = True
    scoring: Scoring = Scoring.PENALTY
    target: int = 100
    pack: int = 52
    decks: int | None = None
    jokers: int = 0
    """For each deck."""
    hand: int | None = None
    stack: Stack = Stack.SAME
    play_after_penalty: bool = False
    keep_drawn: bool = False
    wild_on_wild: bool = True
    special_finish: bool = True
    reverse_skips: bool = False
    follow: Follow = Follow.OFF
    forgot: int = 2
    cards: tuple[tuple[str, str], ...] = ()
    """Groups of cards and their effects, such as `("black jack", "draw 5")`."""
    values: tuple[tuple[str, int], ...] = ()
    """Groups of cards and what each costs."""
    starter_acts: bool = False
    finish_acts: bool = False
    play_drawn: bool = True
    answer_skip: AnswerSkip = AnswerSkip.OFF
    finish: tuple[tuple[str, int | str], ...] = ()
    """Groups of cards, and for going out on one, `"double"` or what is added to the player's own score."""

    def __post_init__(self) -> None:
        """`Rules` checks them."""
