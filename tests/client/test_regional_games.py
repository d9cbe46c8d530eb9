"""The rules of the Russian, Czech, Polish, Swiss and French games, as a player meets them."""

from random import Random

import pytest

from ce_audio.engine import REGIONAL_GAMES, Card, Effect, EffectKind, Rules
from ce_audio.listening.grammar import command_for
from ce_audio.narration.catalogues import speaking
from ce_audio.narration.effects import effect_names
from ce_audio.narration.house_rules import GROUPS
from ce_audio.narration.wording import VERBOSITIES
from ce_audio.options.card_rules import read_meaning
from ce_audio.options.house_rules import PLAIN_RULES
from ce_audio.options.languages import LANGUAGES
from ce_audio.options.rule_file import read_rules, write_rules
from ce_audio.options.settings import SETTINGS, Settings
from tests.engine.random_rules import random_rules
from tests.rigs.table import Seat, deal


def seat(*hands, stock="", **flags):
    rules = Settings().changed(flags).rules_in_force()
    return Seat(deal(*hands, stock=stock, rules=rules), **flags)


def demanding(**flags):
    return seat("jc jh 9d 9s 4c", "5h 6h 3s", stock="2d 2s", card="jack=demand", **flags)


def ids(you, **wanted):
    items = you.client.screen.items
    return [item.id for item in items if all(getattr(item, name) == it for name, it in wanted.items())]


@pytest.mark.parametrize(
    "typed", [["jc 9"], ["jc9"], ["jack of clubs demand nine"], ["jc", "9"], ["jc", "choose demand-9"]]
)
def test_a_rank_is_demanded_with_the_card_or_after_it(typed):
    you = demanding()
    said = [you(line) for line in typed][-1]
    assert "You demand a 9." in said
    assert said[-1].startswith("Your turn. By demand, play a 9 or a jack.")


@pytest.mark.parametrize("typed", [["jc none"], ["jc", "none"], ["jc", "n"]])
def test_nothing_need_be_demanded(typed):
    you = demanding()
    assert "You demand nothing." in [you(line) for line in typed][-1]


def test_a_demand_follows_a_play_of_several():
    assert "You demand a 9." in demanding(follow="rank")("jc jh 9")
    assert "You demand a 9." in seat("jc jh 9d", "5h 6h", card="jack=demand", follow="rank")("jc 9")


@pytest.mark.parametrize(
    ("typed", "why"), [("jc 8", "Only a rank with no"), ("4c 9", "4 of clubs demands no")]
)
def test_a_demand_that_cannot_be_made_plays_nothing(typed, why):
    you = demanding()
    assert you(typed)[0].startswith(why)
    assert len(you.view.hand) == 5


def test_the_arrows_and_the_voice_reach_a_demand():
    you = demanding()
    assert you("jc")[-1].endswith("Or type none. Of those, you hold 4 of clubs, 9 of diamonds, 9 of spades.")
    assert you.press("down") == ["9, holding 2 cards."]
    assert you.press("enter")[0] == "You demand a 9."
    assert "You demand a 9." in demanding().hear(command_for("jack of clubs and demand nine"))


def test_a_hint_says_what_to_demand():
    assert "Demand " in seat("jc 9d 9s", "5h 6h", card="jack=demand")("hint")[0]


def test_a_skip_is_answered_or_accepted():
    you = seat("4c 4s 9d 9s", "4h 4d 6h", card="4=skip", **{"answer-skip": "add"})
    assert you("4c")[-1].startswith("Your turn. Play a 4, or miss 2 turns. You can play 4 of spades.")
    assert you("draw")[:2] == ["You miss a turn.", "You will miss 2 turns in all."]


def test_whoever_has_finished_listens_on_or_skips_to_the_result():
    def finished():
        you = seat("3c", "4c 5c 9h", "6c kh 2d", scoring="places")
        assert you("3c")[1:] == [
            "You go out, in place 1.",
            "Your part is over. Press Enter to listen on, or type result to skip to the end.",
        ]
        assert ids(you, move=True) == ["next", "result"]
        return you

    heard, skipped = finished().press("enter"), finished()("result")
    assert skipped[0].startswith("Places: You 1, ")
    assert skipped[1] == "You win the match."
    assert heard[-len(skipped) :] == skipped
    assert "plays" in heard[0]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_whoever_is_knocked_out_skips_the_rounds_that_are_left(level):
    you = seat("kh qh 8h 8d 9s", "3c", "2d", stock="2s", scoring="knockout", target=60, level=level)
    assert you("result")[0].startswith("You can skip to the result only")
    assert "You are past 60, and out of the match." in you("8h c")
    said = you("result")
    assert you.finished
    assert you.view.round > 1
    assert not any("plays" in line for line in said)


def test_a_score_below_zero_is_said_in_words():
    said = seat("qc", "4h", finish="queen=-20")("qc")
    assert said[2] == "The last card takes off 20 points."
    assert said[3].startswith("Scores: You minus 20,")


@pytest.mark.parametrize("number", range(len(REGIONAL_GAMES) + 12))
def test_any_rules_are_played_to_the_end_by_their_items_and_replayed(number, tmp_path):
    rng = Random(number)
    rules = [*REGIONAL_GAMES.values(), *[None] * 12][number] or random_rules(rng, 3, target=30, hand=3)
    write_rules(tmp_path / "ours.toml", rules)
    assert read_rules(tmp_path / "ours.toml") == rules
    language, verbosity = list(LANGUAGES)[number % 7], VERBOSITIES[number % 5]
    you = Seat(
        rules=str(tmp_path / "ours.toml"), target=30, opponents=2, language=language, verbosity=verbosity
    )
    while not you.finished:
        if you.viewpoint.own_turn and rng.random() < 0.2:
            assert all(you(question) for question in ("why", "top", "scores", "playable", "help", "hand"))
        you(f"choose {rng.choice(ids(you, move=True, enabled=True))}")
        assert not any(message.event == "refusal" for message in you.messages)
    scores = you.view.scores
    you("replay last")
    you.press("end")
    assert you.view.scores == scores


def test_an_unfamiliar_game_is_introduced_once():
    you = Seat(rules="russian")
    told = [message.text for message in you.messages if message.event == "rules"]
    assert told[0].startswith("Unlike classic: A queen is wild.")
    assert "An 8 has no effect." in told[0]
    assert len(told) <= 4
    you.leave()
    assert "rules" not in [message.event for message in Seat(rules="russian", new=True).messages]


@pytest.mark.parametrize(
    ("typed", "game"),
    [("101", "russian"), ("Prší", "czech"), ("makao", "polish"), ("Tschau Sepp", "swiss"),
     ("8 américain", "french"), ("black-jack", "british")],
)  # fmt: skip
def test_a_game_answers_to_its_own_name(typed, game):
    assert SETTINGS["rules"].read("rules", typed) == game


def test_the_players_own_games_come_first_and_f1_explains_them():
    you = Seat(language="fr")
    you("menu rules")
    you("choose game")
    assert ids(you)[:3] == ["french", "swiss", "classic"]
    you.press("home")
    assert you.press("help")[0].startswith("À la différence")


def test_every_house_rule_is_in_a_group_says_what_it_means_and_has_help():
    assert sorted(name for group in GROUPS.values() for name in group.rules) == sorted(PLAIN_RULES)
    you = Seat()
    you("menu rules")
    you.choose("House rules", "Last card and")
    assert you.press("down") == ["Cards drawn for a forgotten call, 2. 2 of 4."]
    assert you.press("help")[0] == "This matters only where last card must be called."


def test_the_arrows_give_a_card_several_effects():
    you = Seat()
    you("menu rules")
    you.choose("Give a card several", "8", "An 8", "Shield")
    assert you.client.settings.card == "8=wild, shield"
    assert "cannot be both wild and demand" in you.choose("Demand")[0]


@pytest.mark.parametrize(
    "given", ["3=wild, draw 4, 7=skip", "3 wild, draw 4; 7 skip", "3: draw 4 + wild, 7=skip"]
)
def test_several_effects_are_read_beside_other_cards(given):
    assert SETTINGS["card"].read("card", given) == "3=wild, draw 4, 7=skip"


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_effect_can_be_written_as_it_is_heard(language):
    for effect in (
        Effect(kind, count) for kind in EffectKind for count in ((1, 2, 5, 21) if kind.is_counted else (0,))
    ):
        with speaking(language):
            assert read_meaning("card", "3", effect_names([effect])) == str(effect)


def test_a_rule_file_and_set_take_the_players_language(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text("[cards]\nвалет = дикая, щит\n7 = взять 2\n[finish]\nдама = -20\n", encoding="utf-8")
    assert read_rules(path) == Rules(cards={"jack": "wild, shield", "7": "draw 2"}, finish={"queen": -20})
    you = Seat(language="de")
    you("set card Bube=aussetzen")
    assert you.client.settings.rules_in_force().effect(Card.from_code("JH")).kind is EffectKind.SKIP


def test_a_rule_file_may_have_a_word_processors_minus_and_a_plus_between_effects(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text("[cards]\njoker = wild + draw 4\n[finish]\nqueen = \u221220\n", encoding="utf-8")
    assert read_rules(path) == Rules(cards={"joker": "wild, draw 4"}, finish={"queen": -20})
