from dataclasses import replace
from random import Random

import pytest

from ce_audio.bots.levels import BOTS
from ce_audio.bots.memory import gaps
from ce_audio.engine import REGIONAL_GAMES, Match, Phase
from tests.engine.positions import action, move, position
from tests.engine.random_rules import random_rules

GERMAN, DUTCH, BRITISH = (REGIONAL_GAMES[name].as_data() for name in ("german", "dutch", "british"))


@pytest.mark.parametrize("level", ["easy", "normal", "plain"])
def test_moves_are_legal_and_gaps_are_true_under_any_rules(level):
    rng = Random(level)
    for number in range(24):
        seats = 2 + number % 4
        match = Match(random_rules(rng, seats), seats, rng.shuffle)
        for _ in range(40):
            if match.phase not in (Phase.PLAY, Phase.NAME_SUIT):
                break
            view = match.view(match.turn)
            chosen = BOTS[level](view, rng)
            assert chosen in view.legal_actions or replace(chosen, last=True) in view.legal_actions
            for seat, suits in enumerate(gaps(view)):
                assert not suits & {card.suit for card in match.view(seat).hand}
            match.apply(chosen if number % 2 else rng.choice(view.legal_actions))


@pytest.mark.parametrize(
    ("hand", "rules", "made", "expected"),
    [
        ("ac 9c jh 8s", GERMAN, [], "ac"),
        ("jh 9c", DUTCH, [], "jh c last"),
        ("jk 4c 5h 6h", DUTCH, [], "4c"),
        ("kc 4c 5h 6s", DUTCH | {"cards": {"4": "again"}}, [], "4c"),
        ("qc 4c 4d 5d 9s", BRITISH, [], "4c"),
        ("3c 2c ac 9s 9h", BRITISH, ["3c", "2c"], "done"),
        ("3c 2c ac", BRITISH, ["3c", "2c"], "ac"),
        ("as ah", BRITISH, [], "as last"),
        ("5h 6h", DUTCH, ["draw"], "10c"),
    ],
)
def test_normal_plays_each_rule_sensibly(hand, rules, made, expected):
    match = position(hand, "9d 10d qd", top="7c", stock="10c", **rules)
    if made:
        move(match, *made)
    assert BOTS["normal"](match.view(0), Random(0)) == action(expected)


@pytest.mark.parametrize(
    ("hand", "rules", "made", "expected"),
    [
        ("4c 4d 5c 4h", BRITISH, [], "5c"),
        ("3c 2c ac", BRITISH, ["3c", "2c"], "ac"),
        ("4c 4d 5d qs 9h", BRITISH, ["4c"], "4d"),
        ("5c kc kh 4h 9s", DUTCH, [], "kc"),
        ("2c 4c", DUTCH, [], "2c last"),
        ("5h 6h", DUTCH, ["draw"], "10c"),
        ("ac 9c jh 9s 10h", GERMAN, [], "ac"),
        ("kc 3c 4h 5h", {"values": {"3": 30}}, [], "3c"),
        ("4s kc 5h 6h 9d", {"cards": {"4": "wild", "8": "plain"}}, [], "kc"),
    ],
)
def test_hard_plays_each_rule_sensibly(hand, rules, made, expected):
    top = "qc" if rules.get("pack") else "7c"
    match = position(hand, "jd 10d qd kd 8d", top=top, stock="10c", **rules)
    if made:
        move(match, *made)
    assert BOTS["hard"](match.view(0), Random(0)) == action(expected)
