"""Small facts about a position that the players and the advice share."""

from ce_audio.engine import Card, NameSuit, Play, Rank, Scoring, Suit, View

Move = Play | NameSuit


def moves(view: View) -> list[Move]:
    """The legal actions other than drawing, which no level does by choice."""
    return [action for action in view.legal_actions if isinstance(action, Play | NameSuit)]


def is_wild(view: View, card: Card) -> bool:
    return card.rank == view.wild


def suit_after(move: Move) -> Suit:
    """The suit that the move leaves in force."""
    if isinstance(move, NameSuit):
        return move.suit
    return move.card.suit if move.suit is None else move.suit


def kept_in(view: View, move: Move, suit: Suit) -> list[Card]:
    """The ordinary cards of `suit` still held after the move."""
    cards = [card for card in view.hand if card.suit == suit and not is_wild(view, card)]
    if isinstance(move, Play) and move.card in cards:
        cards.remove(move.card)
    return cards


def next_seat(view: View, move: Move) -> int:
    """Who has to follow the move. After a queen at a table of two, that is the mover again."""
    rank = move.card.rank if isinstance(move, Play) else view.top.rank
    step = {Rank.ACE: -1, Rank.QUEEN: 2}.get(rank, 1) if view.rules.powers else 1
    return (view.seat + (step if view.clockwise else -step)) % len(view.counts)


def values_count(view: View) -> bool:
    """Whether the cards left in a hand go towards the match score."""
    return view.rules.scoring in (Scoring.PENALTY, Scoring.WINNER)


def about_to_go_out(view: View) -> list[int]:
    """The opponents who hold one card."""
    return [seat for seat, count in enumerate(view.counts) if count == 1 and seat != view.seat]
