"""Refuses a move as the engine would, from the mover's view alone, so that a guest is answered at once."""

from ce_audio.engine import Action, Done, Draw, Keep, NameSuit, NextRound, Phase, Play, View, errors
from ce_audio.engine.position import Position

_PHASES = {NameSuit: Phase.NAME_SUIT, NextRound: Phase.ROUND_OVER}


def check(view: View, action: Action) -> None:
    """Raises `IllegalAction`."""
    if view.phase is not _PHASES.get(type(action), Phase.PLAY):
        raise errors.WrongPhase(view.phase)
    match action:
        case Play():
            _check_play(view, action)
        case Keep() if not view.may_keep:
            raise errors.NothingToKeep
        case Done() if not view.open_play:
            raise errors.NothingToEnd
        case Draw() if action not in view.legal_actions:
            raise _why_no_draw(view)


def _check_play(view: View, play: Play) -> None:
    card = play.card
    if card not in view.hand:
        raise errors.NotHeld(card)
    position = position_of(view)
    if card not in view.playable:
        raise position.misfit(card)(card)
    if view.is_wild(card) and play.suit is None and len(view.hand) > 1 and not position.can_add_after(card):
        raise errors.SuitNeeded(card)
    if not view.is_wild(card) and play.suit is not None:
        raise errors.NotWild(card)


def _why_no_draw(view: View) -> type[errors.IllegalAction]:
    if view.may_keep or view.open_play:
        return errors.PlayOrKeep if view.may_keep else errors.AddOrEnd
    if not view.rules.free_draw:
        return errors.MustPlay
    can_draw = view.stock or (view.reshuffles_left and len(view.discards) > 1)
    return errors.DrawLimitReached if can_draw else errors.NothingToDraw


def position_of(view: View) -> Position:
    """With every hand empty but the seat's own, and no stock."""
    hands = [list(view.hand) if seat == view.seat else [] for seat in range(len(view.counts))]
    position = Position(view.rules, (hands, view.top, []), view.turn, list.reverse)
    position.phase = view.phase
    position.suit, position.top_wild, position.penalty = view.suit, view.top_wild, view.penalty
    position.wilds, position.may_keep, position.laid = list(view.wilds), view.may_keep, list(view.open_play)
    return position
