"""Small facts about a position that the players and the advice share."""

from collections.abc import Sequence

from ce_audio.engine import Card, Demand, EffectKind, NameSuit, Play, Rules, Suit, View
from ce_audio.engine.round import Round

Move = Play | NameSuit
HINDRANCES = (EffectKind.SKIP, EffectKind.DRAW, EffectKind.ALL_DRAW)
FEW_CARDS = 2
_MOST_RUNS_TRIED = 300
_A_USUAL_ROUND = 25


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
    if not view.rules.book.additions(move.card):
        return ()
    at, hand = Round.seen_from(view), left_after(view, move)
    best: tuple[Card, ...] = ()
    runs: list[tuple[Card, tuple[Card, ...], list[Card]]] = [(move.card, (), hand)]
    # A big hand has too many orders to try them all.
    for _ in range(_MOST_RUNS_TRIED):
        if not runs:
            break
        top, run, rest = runs.pop()
        if not rest:
            return run
        if len(run) > len(best) and not any(fits_anything(view, card) for card in run):
            best = run
        addable = at.addable(top, rest)
        for place, card in enumerate(rest):
            if card in addable:
                runs.append((card, (*run, card), [*rest[:place], *rest[place + 1 :]]))
    return best


def hinders(view: View, card: Card) -> bool:
    return any(view.rules.has(card, kind) for kind in HINDRANCES)


def best_demand(view: View) -> Demand:
    """The rank held most, and then the costliest. With none to follow, no rank."""
    held = [card for card in view.hand if Demand(card.rank) in view.legal_actions]
    ranks = [card.rank for card in held]
    return Demand(
        max(held, key=lambda card: (ranks.count(card.rank), view.value(card))).rank if held else None
    )


def prize(rules: Rules, card: Card) -> int:
    """The points that a player gains by going out on this card and no other."""
    finish = rules.finish_on(card)
    return _A_USUAL_ROUND if isinstance(finish, str) else -finish if rules.scoring.counts_against else finish


def strands(view: View, hand: Sequence[Card]) -> bool:
    """Whether no card of this hand may be the last one played."""
    return bool(hand) and not view.rules.special_finish and all(map(view.is_special, hand))


def values_count(view: View) -> bool:
    """Whether the cards left in a hand go towards the match score."""
    return view.rules.scoring.has_target


def about_to_go_out(view: View) -> list[int]:
    """The opponents who hold one card."""
    return [seat for seat, count in enumerate(view.counts) if count == 1 and seat != view.seat]
