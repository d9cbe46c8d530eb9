"""Whether a move that the host tells could have happened, so that narration and hints can rely on it."""

from collections import Counter

from ce_audio.engine import (
    CountedDown,
    Dealt,
    DrawReason,
    Drew,
    EffectKind,
    MatchEnded,
    Passed,
    Phase,
    Played,
    Redealt,
    RoundStarted,
    Scoring,
    Shed,
    View,
)
from ce_audio.engine.round import Round
from ce_audio.table.interface import Update

_MAY_BE_EMPTY = (DrawReason.PENALTY, DrawReason.FORGOT)


def is_possible(update: Update, before: View | None, *, seated: bool) -> bool:
    view = update.view
    return (
        _cards_add_up(view, seated)
        and set(view.wilds) <= set(view.rules.book.wild_ranks)
        and (view.phase is Phase.MATCH_OVER) == isinstance(update.events[-1], MatchEnded)
        and _play_can_go_on(view)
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
    for event, following in zip(update.events, [*update.events[1:], None], strict=True):
        match event:
            case RoundStarted(starter=card) | Redealt(starter=card):
                counts, top = [0] * len(counts), card
            case Played(seat, card):
                counts[seat], top = counts[seat] - 1, card
                if event.left != counts[seat] or card not in view.pack:
                    return False
            case Shed(seat, count, cards):
                counts[seat] -= count
                if not 0 < count == len(cards) or not {*cards} <= {*view.pack}:
                    return False
            case Dealt(seat, count):
                counts[seat] = count
            case Drew(seat, reason, count):
                counts[seat] += count
                if not count and reason not in _MAY_BE_EMPTY:
                    return False
                if reason is DrawReason.STUCK and not (
                    view.may_keep or isinstance(following, Played | Passed)
                ):
                    return False
            case CountedDown(_, number) if number not in (0, *view.rules.book.wild_ranks):
                return False
    return (tuple(counts), top) == (view.counts, view.top)


def _play_can_go_on(view: View) -> bool:
    seats, in_play = range(len(view.counts)), view.phase in (Phase.PLAY, Phase.NAME_SUIT)
    return (
        len({*view.out}) == len(view.out)
        and (not in_play or (view.turn not in view.out and len(view.order) > 1))
        and (not view.out or view.rules.scoring in (Scoring.KNOCKOUT, Scoring.PLACES))
        and view.demand in (None, *view.rules.book.demandable)
        and (view.demander in seats) == bool(view.demand)
    )


def _choices_follow(view: View) -> bool:
    if view.phase not in (Phase.PLAY, Phase.NAME_SUIT):
        return not view.playable
    position = Round.seen_from(view)
    playable = position.playable(view.seat) if view.phase is Phase.PLAY else []
    if view.playable != tuple(dict.fromkeys(playable)):
        return False
    if view.turn != view.seat:
        return not view.legal_actions
    return (
        bool(playable or not (view.may_keep or view.open_play))
        and bool(view.hand or view.rules.book.having(EffectKind.COVER))
        and view.legal_actions == position.legal_actions()
    )
