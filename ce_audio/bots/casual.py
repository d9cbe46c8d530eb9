"""The `easy` and `normal` levels: rules of thumb, with no memory of the round."""

from dataclasses import replace
from math import inf
from random import Random

from ce_audio.engine import Action, Done, Draw, EffectKind, NameSuit, Play, View

from .moves import (
    about_to_go_out,
    best_demand,
    fits_anything,
    hinders,
    kept_in,
    left_after,
    longest_run,
    moves,
    strands,
    suit_after,
    values_count,
)

FORGETS_LAST_CARD = 0.25
_STRONGLY = 1000
_A_CARD_SHED = 8


def easy(view: View, rng: Random) -> Action:
    """Any card that fits, wild or not, and any suit that it holds."""
    if view.may_demand:
        return rng.choice(view.legal_actions)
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
    if view.may_demand:
        return best_demand(view)
    return max(view.legal_actions, key=lambda action: merit(view, action))


def merit(view: View, action: Action) -> float:
    """How much `normal` likes an action, in card points."""
    if isinstance(action, Done):
        return -_STRONGLY / 2  # Better than spending a wild, and no more.
    if not isinstance(action, Play | NameSuit):
        return -inf
    followers = kept_in(view, action, suit_after(action))
    score = 2 * len(followers) + sum(map(view.value, followers)) / 100
    if not isinstance(action, Play):
        return score
    card, left, run = action.card, left_after(view, action), longest_run(view, action)
    if len(run) == len(left) and (run or view.open_play):
        return inf
    if strands(view, left):
        score -= 3 * _STRONGLY
    threatened, rules = bool(about_to_go_out(view)), view.rules
    if fits_anything(view, card):
        urgent = values_count(view) or (hinders(view, card) and not view.is_wild(card))
        return score + (_STRONGLY if threatened and urgent else -_STRONGLY)
    score += _A_CARD_SHED * len(run)
    if values_count(view):
        score += view.value(card) + sum(map(view.value, run))
    if hinders(view, card):
        score += 20 if threatened else 3
    if rules.has(card, EffectKind.SHED):
        score += _A_CARD_SHED * sum(not view.is_special(held) for held in followers)
    if rules.has(card, EffectKind.AGAIN) or rules.has(card, EffectKind.COVER):
        score += _A_CARD_SHED if followers or card.rank in (held.rank for held in left) else -_A_CARD_SHED
    return score
