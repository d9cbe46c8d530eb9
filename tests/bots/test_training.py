import numpy as np
import pytest

from ce_audio.bots.learned.judge import describe, recall
from ce_audio.bots.learned.network import layers, trained
from ce_audio.engine import REGIONAL_GAMES
from training.learner import Learner, learn
from training.room import Room, input_sizes
from training.train_hard import widened

pytestmark = pytest.mark.system


def test_training_sees_what_play_sees_and_learns_from_it(monkeypatch):
    monkeypatch.setattr("training.room.TURNS", 8)
    rng = np.random.default_rng(1)
    policy, critic = (Learner.fresh([size, 16], rng) for size in input_sizes(rng))
    room = Room(REGIONAL_GAMES["polish"], 4, rng)
    lesson = room.play(policy, critic)
    in_play = [describe([view], [plans], recall(view).room) for view, plans in room.waiting]
    np.testing.assert_allclose(room.rows(), np.vstack(in_play), atol=1e-3)

    def favour():
        """How well the liking for each move picked goes with how it turned out."""
        liking = [policy(turn.rows) for turn in lesson.turns]
        lead = [
            each[turn.chosen] - np.add.reduceat(each, turn.widths.cumsum() - turn.widths) / turn.widths
            for each, turn in zip(liking, lesson.turns, strict=True)
        ]
        return np.concatenate(lead) @ lesson.advantage

    before = favour()
    learn(policy, critic, [lesson], 1e-3, 5, rng)
    assert favour() > before


def test_a_widened_network_ignores_the_new_features():
    old = trained("general")
    known = len(old[0])
    rows = np.random.default_rng(2).random((20, known + 5), np.float32)
    np.testing.assert_allclose(
        layers(widened(old, known + 5), rows)[-1], layers(old, rows[:, :known])[-1], atol=1e-3
    )
