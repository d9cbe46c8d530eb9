"""The training tables must be the real game, seen as `hard` sees it in play."""

import numpy as np
import pytest

from ce_audio.bots.learned.deck import INDEX
from ce_audio.bots.learned.features import features
from ce_audio.bots.learned.judge import describe, recall
from ce_audio.bots.plans import plans
from ce_audio.engine import DECK, PRESETS, Deal, Draw, Match, NameSuit, Play, Rules, Suit
from training.batch_tables import CARDS, Tables

pytestmark = pytest.mark.system
TABLE = np.zeros(1, np.intp)


def cards(counts):
    return tuple(card for card in DECK for _ in range(int(counts[INDEX[card]])))


class Twins:
    """One training table and a real match, with the same deal and the same reshuffles."""

    def __init__(self, rules, seats, seed):
        self.rng = np.random.default_rng(seed)
        self.batch = batch = Tables(rules, seats, 1, self.rng)
        batch.turn[:] = batch.leader[:] = 0
        batch.rng, self.shuffles = self, []
        stock = tuple(DECK[index] for index in batch.stock[0, : batch.in_stock[0]][::-1])
        deal = Deal(tuple(map(cards, batch.hands[0])), DECK[batch.top[0]], stock)
        self.match = Match(rules, seats, self.shuffle, deal=deal)

    def permutation(self, indexes):
        self.shuffles.append(self.rng.permutation(indexes))
        return self.shuffles[-1]

    def shuffle(self, pile):
        if self.shuffles:
            pile[:] = [DECK[index] for index in self.shuffles.pop(0)]


def action(view, move):
    if move < CARDS:
        return Play(DECK[move], None, view.call_needed)
    if not view.playable:
        return NameSuit(Suit(move - CARDS))
    wild = min(card for card in view.hand if card.rank == view.wild)
    return Play(wild, Suit(move - CARDS) if len(view.hand) > 1 else None, view.call_needed)


@pytest.mark.parametrize("seats", [2, 7])
@pytest.mark.parametrize("rules", [*PRESETS.values(), Rules(draw=3, powers=True, reshuffle=False)])
def test_training_and_play_agree_on_every_move_and_feature(rules, seats):
    compared = 0
    for seed in range(1 if rules.scoring == "countdown" else 3):
        twins = Twins(rules, seats, seed)
        batch, match = twins.batch, twins.match
        while batch.winner[0] < 0:
            view = match.view(match.turn)
            assert (batch.turn[0], cards(batch.hands[0, view.seat])) == (
                view.seat,
                tuple(sorted(view.hand, key=INDEX.get)),
            )
            legal = np.flatnonzero(batch.legal()[0])
            actions = [action(view, move) for move in legal]
            assert set(actions) <= set(view.legal_actions)
            assert bool(actions) == (view.legal_actions != (Draw(),))
            if len(legal) > 1:
                trained_on = features(batch.positions(TABLE), batch.options(TABLE, legal * 0, legal))
                by_action = {plan.action: plan for plan in plans(view, further_turns=False)}
                seen = describe([view], [[by_action[each] for each in actions]], recall(view).room)
                np.testing.assert_allclose(seen, trained_on, atol=1e-3)
                compared += 1
            pick = twins.rng.integers(len(legal)) if actions else None
            batch.step(np.array([legal[pick] if actions else -1]))
            events = match.apply(actions[pick] if actions else Draw())
        assert [event.winner for event in events if hasattr(event, "winner")] == [batch.winner[0]]
    assert compared > 10
