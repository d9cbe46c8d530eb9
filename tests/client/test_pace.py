"""Space, autoplay, swift and the paces."""

import re

import pytest

from ce_audio.engine import Draw, LastCardForgotten
from ce_audio.folders import settings_path
from ce_audio.narration import nouns
from ce_audio.narration.message import Cue
from ce_audio.options.house_rules import GAMES
from ce_audio.options.languages import LANGUAGES
from ce_audio.storage.settings_file import SettingsFile
from tests.rigs.table import Seat, deal

MANY = ("7h 7s 7d kc qc 3c 8s 8d", "9d 4h 9s 3d 2d 5c")
FOUR_SEATS = ("kc 4h 3d 2s", "9d 9s 5s 5h", "4c jd 10h 2h", "4d 6d 9h 6h")


def saved():
    return SettingsFile(settings_path()).load()[0]


@pytest.mark.parametrize(
    ("hand", "flags", "answer"),
    [
        ("kc 3d 4h", {}, "You play king of clubs."),
        ("3d 4h 5s", {}, "You draw 2 of hearts and pass."),
        ("8s 3d 4h", {}, "Name a suit: S, H, D or C. You hold 1 diamond, 1 heart."),
        ("kc qc 4h", {}, "You have a choice. You can play queen of clubs, king of clubs."),
        (
            "kc 3d 4h",
            {"free_draw": True},
            "You have a choice, since you may also draw. You can play king of clubs.",
        ),
    ],
)
@pytest.mark.parametrize("way", ["space", "go"])
def test_space_makes_the_only_move_and_no_other(hand, flags, answer, way):
    you = Seat(deal(hand, "2d 9s 5d", stock="2h"), **flags)
    assert (you.press(way) if way == "space" else you(way))[0] == answer


def test_space_calls_last_card():
    assert Seat(deal("kc 3d", "2d 9s"), last_card=True).press("space")[1] == "You call last card."


@pytest.mark.parametrize("verbosity", ["swift", "terse", "normal", "braille"])
@pytest.mark.parametrize("order", ["suit", "rank"])
def test_pick_and_tab_follow_the_order_of_the_turn_line(verbosity, order):
    def seat():
        return Seat(deal(*MANY), verbosity=verbosity, sort=order)

    you = seat()
    picked = [item.card for item in sorted(you.client.screen.items, key=lambda item: item.pick) if item.pick]
    words = [you.game.wording.card(card) for card in picked]
    if you.game.wording.terse:
        words = [word.removesuffix(" clubs") for word in words[:6]] + ["wilds"]
    assert len(picked) == 8
    assert re.search(".*".join(words), you.opening[-1].partition(":" if you.game.wording.terse else "lay")[2])
    for place, card in enumerate(picked, 1):
        tabbing, picking = seat(), seat()
        tabbing.press("tab " * place + "enter"), picking(f"pick {place}")
        assert card in (picking.viewpoint.intent.wild, *picking.view.discards)
        assert (tabbing.view, tabbing.viewpoint.intent) == (picking.view, picking.viewpoint.intent)
    assert seat()("pick 9")[0].startswith(("The turn line names no", "No such card."))


@pytest.mark.parametrize("autoplay", ["draw", "all"])
@pytest.mark.parametrize("rules", GAMES)
def test_autoplay_makes_every_forced_move_and_no_choice_and_never_forgets_the_call(rules, autoplay):
    you, made = Seat(rules=rules, autoplay=autoplay, last_card=True, level="easy", opponents=2), 0
    while not you.finished and made < 15:
        moves = you.view.legal_actions
        forced = you.viewpoint.own_turn and len(moves) == 1 and (autoplay == "all" or moves == (Draw(),))
        assert you.client.screen.automatic == forced
        assert (you.messages[-1].event == "turn") == (you.viewpoint.own_turn and not forced)
        if forced:
            made += 1
            you.client.carry_on()
            assert you.told()
        else:
            you.move()
        assert LastCardForgotten(0) not in you.view.history
    assert made


def test_an_automatic_play_is_told_even_at_terse_and_repeat_goes_back_to_the_last_choice():
    you = Seat(deal("kc 5c 9h 3d", "4c 4s 6s"), autoplay="all", verbosity="terse")
    assert you("kc") == ["North 4."]
    you.client.carry_on()
    assert you.told()[0] == "You 5."
    assert you("r")[:3] == ["You king.", "North 4.", "You 5."]


def test_a_pipe_is_asked_only_where_there_is_a_choice():
    you = Seat(autoplay="all", terminal=False, target=40)
    while not you.client.over:
        assert len(you.view.legal_actions) > 1
        you.move()


def test_swift_tells_opponents_by_cues_from_their_seats_and_repeat_gives_the_words():
    you = Seat(deal(*FOUR_SEATS, stock="2d"), verbosity="swift")
    assert you("kc") == ["", "", "", "Diamonds: 3, 4 hearts."]
    heard = [(message.cues, message.pan) for message in you.messages[:3]]
    assert heard == [((Cue.DRAW,), -0.8), ((Cue.PLAY,), 0), ((Cue.DIAMONDS,), 0.8)]
    assert you("r") == ["You king.", "West draws.", "North 4.", "East diamonds.", "Diamonds: 3, 4 hearts."]


def test_with_the_cues_off_swift_has_words():
    assert Seat(deal(*FOUR_SEATS, stock="2d"), verbosity="swift", cues=False)("kc")[0] == "West draws."


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("rules", GAMES)
def test_at_swift_the_turn_line_names_every_card_that_can_be_played(rules, language):
    you = Seat(rules=rules, verbosity="swift", language=language, level="easy")
    for _ in range(12):
        if you.client.screen.asks == "move":
            ordinary = (card for card in you.view.playable if not you.view.is_wild(card))
            assert all(nouns.rank_name(card.rank) in you.messages[-1].text for card in ordinary)
        if not you.finished:
            you.client.choose(next(item.id for item in you.client.screen.items if item.move and item.enabled))
            you.told()


def test_the_end_of_a_round_tells_the_result_and_the_hands_are_asked_for():
    you = Seat(deal("kc", "2s 9s"))
    assert not any("held" in line for line in you("kc"))
    assert you("h") == you("hands") == you.choose("Hands left") == ["North held 2 of spades, 9 of spades."]


def test_a_pace_says_what_it_changed_and_saves_only_that():
    you = Seat()
    assert you("set pace fastest") == [
        "Pace fastest. Verbosity swift. Input keys. Autoplay all. Letters now act at once. Slash opens a typed"
        " command. For a short lesson on the cues, type sounds lesson."
    ]
    assert saved() == {"verbosity": "swift", "input": "keys", "autoplay": "all"}
    assert you("pace quick") == ["Pace quick. Verbosity terse. Autoplay draw."]
    assert you.press("up enter down down")[0].startswith("Pace, quick. 3 of")
    you.press("left")
    assert (Seat().client.settings.pace, saved()["input"]) == ("relaxed", "line")


def test_a_pace_keeps_the_lines_of_a_braille_display():
    you = Seat(verbosity="braille")
    you("set pace fastest")
    assert (you.client.settings.verbosity, you.client.settings.pace) == ("braille", "fastest")


def test_the_lesson_plays_each_cue_before_its_words_and_then_a_lap_with_none():
    you = Seat(output="reader")
    you("sounds lesson")
    assert {message.pan for message in you.messages if message.cues} == {-0.8, 0, 0.8}
    assert sum(not message.text for message in you.messages) == 3


@pytest.mark.parametrize(("cutting", "told"), [(True, [0, 0, 1, 0, 0]), (False, [0] * 5)])
def test_the_paces_are_mentioned_once_after_three_hurried_matches_in_any_runs(cutting, told):
    def match():
        you, said = Seat(target=40), []
        while not you.finished:
            if cutting:
                you.client.speech_was_cut()
            said += you.move()
        return sum("choose Pace" in line for line in said)

    assert [match() for _ in told] == told
