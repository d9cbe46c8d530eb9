"""Choosing, building and saving rules, and the matches that are stored with them."""

from dataclasses import replace
from random import Random

import pytest

from ce_audio.engine import REGIONAL_GAMES, Rules
from ce_audio.options.house_rules import PLAIN_RULES, as_settings
from ce_audio.options.rule_file import path_for, read_rules, write_rules
from tests.engine.random_rules import random_rules
from tests.rigs.table import Seat

OURS = Rules(hand=6, jokers=2, cards={"jack": "wild"})
CHANGES = {
    "draw": ("until", None),
    "free-draw": ("on", True),
    "last-card": ("on", True),
    "powers": ("on", True),
    "reshuffle": ("off", False),
    "scoring": ("single", "single"),
    "target": ("50", 50),
    "pack": ("32", 32),
    "decks": ("2", 2),
    "jokers": ("1", 1),
    "hand": ("6", 6),
    "stack": ("any", "any"),
    "play-after-penalty": ("on", True),
    "keep-drawn": ("yes", True),
    "wild-on-wild": ("off", False),
    "special-finish": ("no", False),
    "reverse-skips": ("on", True),
    "follow": ("run", "run"),
    "forgot": ("0", 0),
    "starter-acts": ("on", True),
    "finish-acts": ("on", True),
    "play-drawn": ("off", False),
    "answer-skip": ("add", "add"),
}


def rematch(you):
    you("new")
    return you("yes")


def test_set_changes_every_house_rule_from_the_next_match():
    you = Seat()
    for name in PLAIN_RULES:
        assert "from the next match" in you(f"set {name.replace('-', ' ')} {CHANGES[name][0]}")[0]
    for line in ("card jack=wild", "card red 7 draw 3", "value jack = 20"):
        you(f"set {line}")
    assert you.view.rules == Rules()
    assert rematch(you)[0] == "Custom rules."
    fields = {name.replace("-", "_"): value for name, (_, value) in CHANGES.items()}
    assert you.view.rules == Rules(**fields, cards={"jack": "wild", "red 7": "draw 3"}, values={"jack": 20})


def test_set_refuses_rules_that_cannot_be_dealt():
    you = Seat()
    assert "need 53 cards" in you("set hand 13")[0]
    rematch(you)
    assert you.view.rules == Rules()


def test_set_card_adds_to_the_cards_of_a_resumed_match():
    Seat(counted=True, card="jack=wild").leave()
    you = Seat(counted=True)
    you("set card 7=skip")
    rematch(you)
    assert you.view.rules == Rules(cards={"jack": "wild", "7": "skip"})


@pytest.mark.parametrize(("name", "game"), [("mau-mau", "german"), ("Pesten", "dutch")])
def test_a_game_is_chosen_by_its_own_name(name, game):
    you = Seat()
    you(f"set rules {name}")
    rematch(you)
    assert you.view.rules == REGIONAL_GAMES[game]


def test_rules_are_saved_replaced_after_a_question_and_chosen_by_name():
    you = Seat(rules="german")
    assert you("save rules Family Rules")[0].startswith("Saved as Family Rules.")
    you("set jokers 1")
    assert "Replace them?" in you("save rules family rules")[0]
    you("no")
    assert read_rules(path_for("family rules")) == REGIONAL_GAMES["german"]
    you("save rules family rules")
    you("yes")
    you("set rules FAMILY RULES")
    assert rematch(you)[0] == "Family rules."
    assert you.view.rules == replace(REGIONAL_GAMES["german"], jokers=1)


def test_rules_are_built_card_by_card_with_the_arrows():
    you = Seat()
    you.press("up enter")
    you.choose("New match", "Rules", "House rules", "The pack", "Jokers", "Jokers in each deck, 2")
    you.press("escape escape")
    you.choose("What each card does", "Jack", "A black jack", "Draw 5 cards")
    assert "Jack, varies." in you.press("escape")[-1]
    you.choose("Joker", "Wild")
    assert you.press("home right")[-1].startswith("Ace, wild.")
    you.press("escape")
    you.choose("What each card costs", "King", "A king", "4 points")
    you.press("escape escape escape")
    you.choose("Start")
    you("yes")
    effects = {"black jack": "draw 5", "joker": "wild", "ace": "wild"}
    assert you.view.rules == Rules(jokers=2, cards=effects, values={"king": 4})


def test_a_whole_rank_chosen_in_the_menu_takes_its_colours_with_it():
    you = Seat(rules="british")
    you("menu")
    you.choose("New match", "Rules", "What each card does", "Jack", "A jack", "Skip")
    assert "Jack, skip." in you.press("escape")[-1]


def test_rules_are_built_and_saved_through_pipes():
    you = Seat(terminal=False)
    said = you("menu")
    for label in ("New match", "Rules", "What each card does", "Queen", "The queen of spades", "Play again"):
        said = you(next(line.split(".")[0] for line in said if line.partition(". ")[2].startswith(label)))
    assert said[0] == "The queen of spades, play again."
    for line in ("back", "back", "Save these rules", "ours"):
        you(line)
    assert read_rules(path_for("ours")) == Rules(cards={"queen of spades": "again"})


@pytest.mark.parametrize("fate", ["changed", "gone", "broken"])
def test_a_stored_match_and_its_rematch_keep_their_rules_whatever_becomes_of_the_file(fate):
    path = path_for("Ours")
    write_rules(path, OURS)
    you = Seat(counted=True)
    you("set rules ours")
    rematch(you)
    you.move()
    view = you.view
    you.leave()
    if fate == "gone":
        path.unlink()
    else:
        path.write_text("hand = 3" if fate == "changed" else "hand = ")

    you = Seat(counted=True)
    assert (you.view, you.viewpoint.setup.title) == (view, "Ours")
    assert rematch(you)[0] == "Ours rules."
    assert you.view.rules == OURS
    you("set opponents 1")
    rematch(you)
    assert (you.view.rules, len(you.view.counts)) == (OURS, 2)
    you.leave()


@pytest.mark.parametrize("seed", range(12))
def test_a_stored_match_replays_to_the_same_state(seed):
    rng = Random(seed)
    rules = random_rules(rng, 3)
    you = Seat(seed=seed, counted=True, opponents=2, level="easy", **as_settings(rules))
    for _ in range(12):
        if not you.finished:
            you(rng.choice([you.some_move(), you.some_move(), "pass"]))
    if you.viewpoint.sits_out:
        you("result")
    view = you.view
    you.leave()
    again = Seat(counted=True)
    assert again.saved_matches.past(1)[1].updates(0, 0)[-1].view == view
    assert view.rules == rules
    again.leave()
