"""A rough chance of winning the match from the scores, which is what `hard` plays for."""

import numpy as np

from ce_audio.engine import Rules, Scoring

from .deck import Floats, Ints


def standing(rules: Rules, scores: Ints) -> Floats:
    """Each seat's chance, a table to a row. A lead counts for more as the end comes nearer."""
    if rules.scoring is Scoring.COUNTDOWN:
        cards_to_come = scores * (scores - 1) / 2
        strength = -cards_to_come / np.sqrt(cards_to_come.min(1, keepdims=True) + 4)
    else:
        to_go = np.maximum(rules.target - scores.max(1, keepdims=True), 0)
        duel = scores.shape[1] == 2
        if rules.scoring.counts_against:
            strength = -scores / (4 * np.sqrt(to_go + 15) if duel else 3 * np.sqrt(to_go + 10))
        else:
            strength = scores / ((4 if duel else 7) * np.sqrt(to_go + 15))
    odds = np.exp(strength - strength.max(1, keepdims=True))
    chances: Floats = (odds / odds.sum(1, keepdims=True)).astype(np.float32)
    return chances
