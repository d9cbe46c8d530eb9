"""The names of cards, suits and amounts, which fill the sentences."""

from collections.abc import Iterable
from datetime import date

from ce_audio.engine import JOKER, Card, CardGroup, Colour, Rank, Suit

from .phrase import Text, _, joined, n_, p_

SUITS = {
    Suit.CLUBS: p_("suit", "clubs"),
    Suit.DIAMONDS: p_("suit", "diamonds"),
    Suit.HEARTS: p_("suit", "hearts"),
    Suit.SPADES: p_("suit", "spades"),
}
SUIT_CODES = {
    Suit.CLUBS: p_("letter for clubs", "C"),
    Suit.DIAMONDS: p_("letter for diamonds", "D"),
    Suit.HEARTS: p_("letter for hearts", "H"),
    Suit.SPADES: p_("letter for spades", "S"),
}
OF_SUIT = {
    Suit.CLUBS: n_("{count} club", "{count} clubs"),
    Suit.DIAMONDS: n_("{count} diamond", "{count} diamonds"),
    Suit.HEARTS: n_("{count} heart", "{count} hearts"),
    Suit.SPADES: n_("{count} spade", "{count} spades"),
}
_RANKS = {
    Rank.ACE: (p_("rank", "ace"), p_("any one of a rank", "an ace")),
    Rank.TWO: (p_("rank", "2"), p_("any one of a rank", "a 2")),
    Rank.THREE: (p_("rank", "3"), p_("any one of a rank", "a 3")),
    Rank.FOUR: (p_("rank", "4"), p_("any one of a rank", "a 4")),
    Rank.FIVE: (p_("rank", "5"), p_("any one of a rank", "a 5")),
    Rank.SIX: (p_("rank", "6"), p_("any one of a rank", "a 6")),
    Rank.SEVEN: (p_("rank", "7"), p_("any one of a rank", "a 7")),
    Rank.EIGHT: (p_("rank", "8"), p_("any one of a rank", "an 8")),
    Rank.NINE: (p_("rank", "9"), p_("any one of a rank", "a 9")),
    Rank.TEN: (p_("rank", "10"), p_("any one of a rank", "a 10")),
    Rank.JACK: (p_("rank", "jack"), p_("any one of a rank", "a jack")),
    Rank.QUEEN: (p_("rank", "queen"), p_("any one of a rank", "a queen")),
    Rank.KING: (p_("rank", "king"), p_("any one of a rank", "a king")),
    JOKER.rank: (p_("rank", "joker"), p_("any one of a rank", "a joker")),
}
RANK_CODES = {
    Rank.ACE: p_("letter for ace", "A"),
    Rank.JACK: p_("letter for jack", "J"),
    Rank.QUEEN: p_("letter for queen", "Q"),
    Rank.KING: p_("letter for king", "K"),
    JOKER.rank: p_("letters for joker", "JK"),
}
CARD = p_("card", "{rank} of {suit}")
SHORT_CARD = p_("card, in the fewest words", "{rank} {suit}")
WILD_CARD = p_("a card that is wild", "wild {card}")
WILD_CODE = p_("the code of a card that is wild, in braille", "wild {card}")
_OF_COLOUR = {
    Colour.BLACK: p_("any one of a rank and colour", "a black {rank}"),
    Colour.RED: p_("any one of a rank and colour", "a red {rank}"),
}
_THE_CARD = p_("one particular card", "the {card}")
_CARDS = n_("{count} card", "{count} cards")
_POINTS = n_("{count} point", "{count} points")
_TURNS = n_("{count} turn", "{count} turns")
MINUS = p_("a number below zero", "minus {amount}")
_ALL_OF = p_("the end of a list", "{others} and {last}")
_ONE_OF = p_("the end of a list", "{others} or {last}")
# By number, since some languages say the first of a month in their own way.
_DATE = n_("{count} {month} {year}", "{count} {month} {year}")
_MONTHS = p_(
    "the months as they stand in a date",
    "January, February, March, April, May, June, July, August, September, October, November, December",
)
_QUOTED = _('"{text}"')
LONGEST_QUOTE = 40


def suit_name(suit: Suit) -> str:
    return SUITS[suit]()


def rank_name(rank: Rank) -> str:
    return _RANKS[rank][0]()


def rank_code(rank: Rank) -> str:
    return RANK_CODES[rank]() if rank in RANK_CODES else rank.code


def card_name(card: Card, pattern: Text = CARD) -> str:
    rank = rank_name(card.rank)
    return rank if card.is_joker else pattern(rank=rank, suit=suit_name(card.suit))


def card_id(card: Card) -> str:
    """For programs: the same in every language."""
    return str(card).lower()


def rank_id(rank: Rank) -> str:
    return str(CardGroup(rank))


def suit_id(suit: Suit) -> str:
    return suit.name.lower()


def card_code(card: Card) -> str:
    return rank_code(card.rank) + ("" if card.is_joker else SUIT_CODES[card.suit]())


def group_name(group: CardGroup) -> str:
    """As in `a 2`, `a black jack` or `the queen of spades`."""
    rank = group.cards[0].rank
    if group.suit is not None:
        return _THE_CARD(card=card_name(group.cards[0]))
    return _OF_COLOUR[group.colour](rank=rank_name(rank)) if group.colour else _RANKS[rank][1]()


def any_of(cards: Iterable[Card]) -> str:
    """As in `a 2 or a joker`."""
    return one_of(map(group_name, CardGroup.covering(cards)))


def cards_counted(count: int) -> str:
    return _CARDS(count=count)


def points_counted(count: int) -> str:
    return _POINTS(count=count)


def turns_counted(count: int) -> str:
    return _TURNS(count=count)


def date_name(day: date) -> str:
    return _DATE(count=day.day, month=_MONTHS().split(", ")[day.month - 1], year=day.year)


def all_of(words: Iterable[str]) -> str:
    return _listed(words, _ALL_OF)


def one_of(words: Iterable[str]) -> str:
    return _listed(words, _ONE_OF)


def _listed(words: Iterable[str], ending: Text) -> str:
    *others, last = [*words] or [""]
    return ending(others=joined(others), last=last) if others else last


def quoted(text: object, limit: int = LONGEST_QUOTE) -> str:
    """Someone's own text, made safe to print and short enough to hear."""
    shown = "".join(char if char.isprintable() else "?" for char in str(text)[: limit + 1])
    return _QUOTED(text=f"{shown[:limit]}..." if len(shown) > limit else shown)
