"""How things are put for one listener: their verbosity, their seats, and the players' names."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ce_audio.engine import Card, Rank, Suit, View
from ce_audio.options.settings import Settings

from . import nouns
from .braille import NO_BREAK
from .phrase import Inflected, Personal, Phrase, Text, joined, p_, unbroken

VERBOSITIES = ("terse", "normal", "full", "braille", "swift")
YOU = p_("the listener, in a list of players", "You")
_PERSON = p_("a name that the game cannot inflect", "{name}")
_NUMBER_AT_SEAT = p_("a player, and their score or place", "{name} {number}")
_COMPUTERS = {
    name.english: name
    for name in (
        p_("a computer player", "West"),
        p_("a computer player", "North"),
        p_("a computer player", "East"),
        p_("a computer player", "Tiger"),
        p_("a computer player", "Maple"),
        p_("a computer player", "Ocean"),
        p_("a computer player", "Pilot"),
        p_("a computer player", "Ruby"),
        p_("a computer player", "Falcon"),
        p_("a computer player", "Mango"),
        p_("a computer player", "Mouse"),
        p_("a computer player", "Frog"),
        p_("a computer player", "Duck"),
        p_("a computer player", "Squirrel"),
        p_("a computer player", "Bear"),
        p_("a computer player", "Fox"),
        p_("a computer player", "Wolf"),
        p_("a computer player", "Owl"),
    )
}


def computer_name(name: str) -> str:
    """A stock name is stored in English, and heard in the listener's language."""
    return _COMPUTERS[name]() if name in _COMPUTERS else name


@dataclass(frozen=True)
class Wording:
    verbosity: str = "normal"
    names: tuple[str, ...] = ()
    here: tuple[int, ...] = (0,)
    """The seats at this keyboard."""
    order: str = "suit"
    counts: str = "auto"
    wilds: frozenset[Card] = frozenset()
    """Cards that are called wild wherever they are named."""

    @classmethod
    def of(cls, settings: Settings) -> "Wording":
        # With the cues silenced, nothing but words can tell a move.
        silenced = settings.verbosity == "swift" and not (settings.cues and settings.cue_volume)
        return cls("terse" if silenced else settings.verbosity, order=settings.sort, counts=settings.counts)

    def advising(self, view: View) -> "Wording":
        return replace(self, wilds=frozenset(filter(view.is_wild, view.hand)))

    @property
    def you(self) -> int | None:
        """None when several people share the keyboard, who then go by name."""
        return self.here[0] if len(self.here) == 1 else None

    @property
    def terse(self) -> bool:
        return self.verbosity in ("terse", "swift")

    @property
    def braille(self) -> bool:
        return self.verbosity == "braille"

    def say(self, phrase: Phrase, /, **fields: object) -> str:
        return phrase.say("terse" if self.terse else self.verbosity, **fields)

    def about(self, seat: int, phrase: Personal, /, **fields: object) -> str:
        return self.say(phrase.you if seat == self.you else phrase.other, name=self.name(seat), **fields)

    def name(self, seat: int) -> str:
        if seat == self.you:
            return YOU()
        return name if isinstance(name := self.names[seat], Inflected) else _PERSON(name=name)

    def suit(self, suit: Suit) -> str:
        return nouns.suit_name(suit)

    def rank(self, rank: Rank) -> str:
        return nouns.rank_code(rank) if self.braille else nouns.rank_name(rank)

    def card(self, card: Card, wild: bool = False) -> str:
        if self.braille:
            name = nouns.card_code(card)
        else:
            name = nouns.card_name(card, nouns.SHORT_CARD if self.terse else nouns.CARD)
        pattern = nouns.WILD_CODE if self.braille else nouns.WILD_CARD
        return self._whole(pattern(card=name)) if wild or card in self.wilds else name

    def cards(self, cards: Iterable[Card], view: View | None = None) -> str:
        """Those that are wild in `view` are called so."""
        names = (self.card(card, bool(view and view.is_wild(card))) for card in cards)
        return joined(names, " " if self.braille else ", ")

    def amount(self, cards: int) -> str:
        """A number of cards, which cannot be taken for a rank."""
        return self._whole(nouns.cards_counted(cards))

    def by_seat(self, numbers: Iterable[tuple[int, int]], pattern: Text = _NUMBER_AT_SEAT) -> str:
        """As in `West 5, North 4`."""
        items = (pattern(name=self.name(seat), number=self._signed(number)) for seat, number in numbers)
        return joined(map(self._whole, items))

    def _signed(self, number: int) -> str | int:
        """A screen reader may leave out a hyphen."""
        return nouns.MINUS(amount=-number) if number < 0 and not self.braille else number

    def arranged(self, cards: Iterable[Card], view: View) -> list[Card]:
        """In the player's chosen order, wilds last."""
        by_suit = self.order == "suit"
        return sorted(cards, key=lambda card: (view.is_wild(card), card.suit if by_suit else 0, card))

    def pan(self, seat: int) -> float:
        """Other seats spread from left to right, as they sit clockwise from the listener."""
        others, place = len(self.names) - 1, (seat - (self.you or 0)) % len(self.names)
        return 0.0 if place == 0 or others == 1 else 0.8 * (2 * (place - 1) / (others - 1) - 1)

    def _whole(self, item: str) -> str:
        return unbroken(item, NO_BREAK) if self.braille else item
