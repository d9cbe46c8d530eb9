import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from ce_audio.bots.levels import BOTS, LEVELS
from ce_audio.bots.tournament import interval, play_match
from ce_audio.engine import DECK, PRESETS, Deal, Draw, Match, Phase, Rank, Rules
from tests.bots import recorded_moves
from tests.bots.positions import tables, turns
from tests.engine.positions import action, move, position


def choice(level, match, seed=0):
    return BOTS[level](match.view(match.turn), Random(seed))


@pytest.mark.parametrize("level", BOTS)
def test_every_player_moves_legally_under_any_rules(level):
    for match in turns(24, seed=2, moves=20):
        chosen, legal = choice(level, match), match.legal_actions()
        forgot = (
            level in ("easy", "mouse", "duck", "squirrel", "fox", "wolf")
            and hasattr(chosen, "last")
            and replace(chosen, last=True) in legal
        )
        assert chosen in legal or forgot


@pytest.mark.system
@pytest.mark.parametrize("level", LEVELS)
def test_a_table_of_one_level_finishes_its_match(level):
    for number, (rules, seats) in enumerate(tables(16, seed=3)):
        if level != "hard" or rules.scoring != "countdown" or seats == 2:
            assert sum(play_match([BOTS[level]] * seats, replace(rules, target=30), 3, number)) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_draws_when_it_could_play(level):
    for match in turns(8, seed=4, moves=25):
        assert (choice(level, match) == Draw()) == (match.legal_actions() == (Draw(),))


@pytest.mark.parametrize("table", recorded_moves.TABLES)
def test_the_presets_get_the_moves_and_events_of_the_first_release(table):
    recorded = json.loads(Path(recorded_moves.__file__).with_suffix(".json").read_text(encoding="utf-8"))
    assert recorded_moves.digest(table) == recorded[table]


def test_only_easy_forgets_last_card_and_only_sometimes():
    match = position("kc 3h", "2s 9h", last_card=True)
    calls = {level: sum(choice(level, match, seed).last for seed in range(200)) for level in LEVELS}
    assert 120 < calls["easy"] < 180
    assert calls["normal"] == calls["hard"] == 200


@pytest.mark.parametrize(
    ("hands", "rules", "expected"),
    [
        (("3c kc 8s 4h", "2s 9h 9d"), {}, "kc"),
        (("8s 4h 5h kd", "2s 9h 9d"), {}, "8s h"),
        (("3c 8s 4h 5h", "2s"), {}, "8s h"),
        (("3c 8s 4h 5h", "2s"), {"scoring": "single"}, "3c"),
        (("2c kc 4h", "3s"), {"powers": True}, "2c"),
    ],
)
def test_normal_follows_its_rules_of_thumb(hands, rules, expected):
    assert choice("normal", position(*hands, **rules)) == action(expected)


def test_hard_names_the_suit_that_a_player_on_one_card_has_failed_to_match():
    for lacked, held in ("hs", "sh"):
        match = position(f"k{lacked} 8c 4h 4s", f"3{held}", top=f"7{lacked}", stock="kd")
        move(match, f"k{lacked}", "draw")
        assert choice("hard", match) == action(f"8c {lacked}")


def test_hard_plays_for_the_match_score():
    """With the same cards, it sheds a wild that could cost it a lead, but keeps one when it must win."""
    rng, shed = Random(5), {(50, 95): 0, (95, 20): 0}
    ordinary = [card for card in DECK if card.rank != Rank.EIGHT and str(card) not in ("7C", "KC")]
    for _ in range(50):
        cards = [str(card) for card in rng.sample(ordinary, 4)]
        view = position(" ".join(["8s", "kc", *cards[: rng.randint(1, 3)]]), cards[3]).view(0)
        for scores in shed:
            shed[scores] += BOTS["hard"](replace(view, scores=scores), rng).card.rank == Rank.EIGHT
    assert shed[50, 95] > shed[95, 20] + 25


def rearranged(deal, shown, rng):
    """The deal with every card that seat 0 has not seen put somewhere else."""
    hidden = [card for card in DECK if card not in shown]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    *hands, stock = (tuple(swap.get(card, card) for card in cards) for cards in (*deal.hands, deal.stock))
    return Deal(tuple(hands), deal.starter, stock)


def test_rearranging_hidden_cards_never_changes_hards_move():
    rng, compared = Random(6), 0
    for _ in range(160):
        pack = rng.sample(DECK, len(DECK))
        if pack[0].rank == Rank.EIGHT:
            continue
        rules = rng.choice([*PRESETS.values(), Rules(follow="run", keep_drawn=True)])
        deal = Deal((tuple(pack[1:8]), tuple(pack[8:13]), tuple(pack[13:18])), pack[0], tuple(pack[18:]))
        match, actions = Match(rules, 3, rng.shuffle, deal=deal), []
        while match.phase is Phase.PLAY and (match.turn or len(actions) < 3):
            actions.append(choice("normal", match))
            match.apply(actions[-1])
        view = match.view(0)
        if len(view.legal_actions) < 2:
            continue
        twin = Match(rules, 3, rng.shuffle, deal=rearranged(deal, view.hand + view.discards, rng))
        for made in actions:
            if made in twin.legal_actions():
                twin.apply(made)
        # Some arrangements would have made the others play differently, which is there for all to see.
        if (twin.turn, twin.view(0).history) == (0, view.history) and twin.view(1).hand != match.view(1).hand:
            assert choice("hard", twin, seed=1) == choice("hard", match, seed=2)
            compared += 1
    assert compared > 20


@pytest.mark.parametrize(
    ("stronger", "weaker", "matches"), [("normal", "easy", 100), ("hard", "normal", 100)]
)
@pytest.mark.system
def test_the_levels_rise_in_order(stronger, weaker, matches):
    wins = sum(play_match([BOTS[stronger], BOTS[weaker]], Rules(), 7, n)[0] for n in range(matches))
    assert interval(wins / matches, matches)[0] > 0.5


def test_numpy_waits_until_hard_has_to_think():
    modules = "ce_audio.bots.levels, ce_audio.bots.memory, ce_audio.narration.advice"
    subprocess.run(
        [sys.executable, "-c", f"import sys, {modules}; sys.exit('numpy' in sys.modules)"], check=True
    )
