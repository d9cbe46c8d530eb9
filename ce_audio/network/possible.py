"""Whether a move that the host tells could have happened, so that narration and hints can rely on it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from ce_audio.engine import (
    Action,
    CountedDown,
    Dealt,
    Done,
    Draw,
    DrawReason,
    Drew,
    MatchEnded,
    Phase,
    Play,
    Played,
    Redealt,
    RoundStarted,
    View,
)
from ce_audio.engine.rulebook import rulebook
from ce_audio.table.interface import Update

from .checking import position_of

_MAY_BE_EMPTY = (DrawReason.PENALTY, DrawReason.FORGOT)


def is_possible(update: Update, before: View | None, *, seated: bool) -> bool:
    view = update.view
    return (
        _cards_add_up(view, seated)
        and set(view.wilds) <= set(rulebook(view.rules).wild_ranks)
        and (view.phase is Phase.MATCH_OVER) == isinstance(update.events[-1], MatchEnded)
        and _events_lead_there(update, before)
        and (_choices_follow(view) if seated else not (view.playable or view.legal_actions))
    )


def _cards_add_up(view: View, seated: bool) -> bool:
    return (
        bool(view.discards)
        and not Counter(view.hand + view.discards) - Counter(view.pack)
        and sum(view.counts) + view.stock + len(view.discards) == len(view.pack)
        and len(view.hand) == (view.counts[view.seat] if seated else 0)
        and view.open_play in ((), view.discards[-len(view.open_play) :])
    )


def _events_lead_there(update: Update, before: View | None) -> bool:
    view = update.view
    counts, top = (list(before.counts), before.top) if before else ([0] * len(view.counts), None)
    for event in update.events:
        match event:
            case RoundStarted(starter=card) | Redealt(starter=card):
                top = card
            case Played(seat, card):
                counts[seat], top = counts[seat] - 1, card
                if event.left != counts[seat] or card not in view.pack:
                    return False
            case Dealt(seat, count):
                counts[seat] = count
            case Drew(seat, reason, count):
                counts[seat] += count
                if not count and reason not in _MAY_BE_EMPTY:
                    return False
            case CountedDown(_, number) if number not in (0, *rulebook(view.rules).wild_ranks):
                return False
    return (tuple(counts), top) == (view.counts, view.top)


def _choices_follow(view: View) -> bool:
    if view.phase not in (Phase.PLAY, Phase.NAME_SUIT):
        return not view.playable
    position = position_of(view)
    playable = position.playable(view.seat) if view.phase is Phase.PLAY else []
    if view.playable != tuple(dict.fromkeys(playable)):
        return False
    if view.turn != view.seat:
        return not view.legal_actions
    # The position knows of no stock and no earlier draw, so it cannot say whether a free draw is open.
    free = {Draw()} if playable and not (view.may_keep or view.open_play or view.penalty) else set()
    undecided = bool(view.may_keep or view.open_play)
    return (
        bool(view.hand and (playable or not undecided))
        and _without_calls(view.legal_actions) - free == _without_calls(position.legal_actions()) - free
    )


def _without_calls(actions: Iterable[Action]) -> set[Action]:
    return {replace(action, last=False) if isinstance(action, Play | Done) else action for action in actions}
