"""Small facts about a position that the players and the advice share."""

from collections.abc import Sequence
from functools import lru_cache

from ce_audio.engine import Card, EffectKind, NameSuit, Play, Rules, Scoring, Suit, View
from ce_audio.engine.rulebook import rulebook

Move = Play | NameSuit
HINDRANCES = (EffectKind.SKIP, EffectKind.DRAW)
_MOST_RUNS_TRIED = 300


def moves(view: View) -> list[Move]:
    """The legal actions that put down a card or name a suit."""
    return [action for action in view.legal_actions if isinstance(action, Play | NameSuit)]


def fits_anything(view: View, card: Card) -> bool:
    return card.is_joker or view.is_wild(card)


def suit_after(move: Move) -> Suit:
    """The suit that the move leaves in force. After a joker that names none, it is no card's suit."""
    if isinstance(move, NameSuit):
        return move.suit
    return move.card.suit if move.suit is None else move.suit


def left_after(view: View, move: Move) -> list[Card]:
    cards = list(view.hand)
    if isinstance(move, Play):
        cards.remove(move.card)
    return cards


def kept_in(view: View, move: Move, suit: Suit) -> list[Card]:
    """The ordinary cards of `suit` still held after the move."""
    return [card for card in left_after(view, move) if card.suit == suit and not fits_anything(view, card)]


def longest_run(view: View, move: Move) -> tuple[Card, ...]:
    """The most cards that can be added to the move. Wilds and jokers are spent only to go out."""
    if not isinstance(move, Play) or move.suit is not None:
        return ()
    book, hand = rulebook(view.rules), left_after(view, move)
    best: tuple[Card, ...] = ()
    runs: list[tuple[Card, tuple[Card, ...], Sequence[Card]]] = [(move.card, (), hand)]
    # A big hand has too many orders to try them all.
    for _ in range(_MOST_RUNS_TRIED):
        if not runs:
            break
        top, run, rest = runs.pop()
        if not rest:
            return run
        if len(run) > len(best) and not any(fits_anything(view, card) for card in run):
            best = run
        addable = book.additions(top) & book.answers(top) if view.penalty else book.additions(top)
        for place, card in enumerate(rest):
            if card in addable and not strands(view, rest if len(rest) == 1 else ()):
                runs.append((card, (*run, card), [*rest[:place], *rest[place + 1 :]]))
    return best


def strands(view: View, hand: Sequence[Card]) -> bool:
    """Whether no card of this hand may be the last one played."""
    return bool(hand) and not view.rules.special_finish and all(map(view.is_special, hand))


@lru_cache(maxsize=64)
def is_family(rules: Rules) -> bool:
    """Whether the rules go beyond the house rules that the presets are made of."""
    return rules.as_data().keys() != Rules().as_data().keys()


def values_count(view: View) -> bool:
    """Whether the cards left in a hand go towards the match score."""
    return view.rules.scoring in (Scoring.PENALTY, Scoring.WINNER)


def about_to_go_out(view: View) -> list[int]:
    """The opponents who hold one card."""
    return [seat for seat, count in enumerate(view.counts) if count == 1 and seat != view.seat]
