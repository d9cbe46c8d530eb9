"""The `easy` and `normal` levels: rules of thumb, with no memory of the round."""

from dataclasses import replace
from random import Random

from ce_audio.engine import Action, Draw, Play, Rank, View

from .moves import Move, about_to_go_out, is_wild, kept_in, moves, suit_after, values_count

FORGETS_LAST_CARD = 0.25


def easy(view: View, rng: Random) -> Action:
    """Any card that fits, wild or not, and any suit that it holds."""
    options = moves(view)
    if not options:
        return Draw()
    if view.playable:
        card = rng.choice(view.playable)
        options = [move for move in options if isinstance(move, Play) and move.card == card]
    move = rng.choice([move for move in options if kept_in(view, move, suit_after(move))] or options)
    if isinstance(move, Play) and move.last and rng.random() < FORGETS_LAST_CARD:
        return replace(move, last=False)
    return move


def normal(view: View, rng: Random) -> Action:
    """Sheds costly cards, stays in its long suits, and keeps a wild until someone is about to go out."""
    return max(moves(view), key=lambda move: merit(view, move), default=Draw())


def merit(view: View, move: Move) -> float:
    """How much `normal` likes a move, in card points."""
    followers = kept_in(view, move, suit_after(move))
    score = 2 * len(followers) + sum(card.value for card in followers) / 100
    if not isinstance(move, Play):
        return score
    threatened = bool(about_to_go_out(view))
    if is_wild(view, move.card):
        return score + (1000 if threatened and values_count(view) else -1000)
    if values_count(view):
        score += move.card.value
    if view.rules.powers and move.card.rank in (Rank.TWO, Rank.QUEEN):
        score += 20 if threatened else 3
    return score
