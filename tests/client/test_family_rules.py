"""The moves that family rules add, by typing, by arrows and by voice."""

import pytest

from ce_audio.engine import Rules
from ce_audio.listening.grammar import command_for
from ce_audio.narration.message import Cue
from tests.rigs.table import Seat, cards, deal

ANY_PACK = Rules(jokers=3, cards={"8": "plain"})
OPPONENT = "9d 4d 3d 5d"


def table(*hands, starter="7c", stock="6d 10d qd kd", **flags):
    return Seat(deal(*hands, starter=starter, stock=stock, rules=ANY_PACK), **flags)


def drawn_wild(**flags):
    return table("5h 6h", "9d 4c 9s", stock="8d 6c", keep_drawn=True, **flags)


def refusal(you, text):
    before = you.view
    (said,) = you(text)
    assert (you.view, you.messages[0].cues) == (before, (Cue.REFUSAL,))
    return said


@pytest.mark.parametrize("word", ["keep", "keep it", "n", "pass", "e"])
def test_a_drawn_wild_can_be_kept(word):
    you = drawn_wild()
    assert you("d") == ["You drew wild 8 of diamonds. Play it, or keep it?"]
    assert you(word)[:2] == ["You keep it.", "North plays 4 of clubs."]
    assert you.view.hand == cards("5h 6h 8d")


@pytest.mark.parametrize("word", ["y", "play", "8", "8d", "wild"])
def test_a_drawn_wild_can_be_played(word):
    you = drawn_wild()
    you("d")
    assert you(word)[0].startswith("Name a suit")
    assert you("h")[0] == "You play wild 8 of diamonds and name hearts."


def test_a_drawn_wild_can_be_taken_back_and_kept_with_the_arrows():
    you = drawn_wild()
    you.press("space")
    you.press("down enter")
    assert you.press("escape")[-1].endswith("Play it, or keep it?")
    assert you.press("down down enter")[0] == "You keep it."


def test_only_the_drawn_card_can_be_played():
    you = table("5c 5h 6h", OPPONENT, stock="2c", keep_drawn=True, free_draw=True)
    you("pass")
    assert {refusal(you, text) for text in ("5c", "5", "draw")} == {
        "Play the card that you drew, or type keep."
    }


def test_the_last_of_several_cards_drawn_is_named_once():
    you = table("5h 6h", OPPONENT, stock="2h 3s 4c", keep_drawn=True, draw="until")
    assert you("d") == [
        "You draw 2 of hearts, 3 of spades, then one that fits.",
        "You drew 4 of clubs. Play it, or keep it?",
    ]


@pytest.mark.parametrize("free_draw", [False, True])
def test_with_nothing_to_keep_or_end_pass_is_draw_as_it_was_released(free_draw):
    you = table("5c 6h", OPPONENT, free_draw=free_draw)
    assert you("pass") == table("5c 6h", OPPONENT, free_draw=free_draw)("draw")
    assert refusal(you, "keep") == "No drawn card is waiting to be kept."
    assert refusal(you, "done") == "No play of several cards is open."


def test_cards_are_added_one_at_a_time_until_done():
    you = table("7h 7s 7d 2c 3c", OPPONENT, follow="rank")
    assert you("7h")[-1] == "You can add 7 of diamonds, 7 of spades, or type done."
    assert refusal(you, "2c") == "2 of clubs cannot be added to this play. Type done to end it."
    assert you("7s")[0] == "You add 7 of spades."
    assert you("done")[0] == "You end your play."
    assert you.view.hand == cards("7d 2c 3c")


@pytest.mark.parametrize("text", ["7h 7s", "7H, 7S", "seven of hearts and seven of spades"])
def test_cards_typed_at_once_are_the_whole_play(text):
    you = table("7h 7s 7d 2c", OPPONENT, follow="rank")
    assert you(text)[:3] == ["You play 7 of hearts.", "You add 7 of spades.", "You end your play."]
    assert you.view.hand == cards("7d 2c")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("7h 5h", "5 of hearts cannot follow 7 of hearts, so nothing was played."),
        ("7h 7d", "You do not hold 7 of diamonds."),
        ("7h 7h", "You do not hold 7 of hearts."),
        ("6h 5h", "6 of hearts does not fit. Match clubs or 7."),
        ("7h 6h s", "6 of hearts is not wild, so it names no suit. Play it alone."),
    ],
)
def test_a_mistake_among_several_cards_plays_nothing(text, told):
    assert refusal(table("7h 6h 5h 2c", OPPONENT, follow="run"), text) == told


def test_several_cards_are_refused_where_the_rules_allow_one():
    assert refusal(table("7h 7s 2c", OPPONENT), "7h 7s").startswith("These rules allow one card at a time")


@pytest.mark.parametrize("lines", [["7h 8h s"], ["7h 8h", "s"], ["7h", "8h", "s"]], ids=str)
@pytest.mark.parametrize("more", ["", "9h"])
def test_a_run_may_end_on_a_wild(lines, more):
    you = table(f"7h 8h 2c 3c {more}", OPPONENT, follow="run")
    if more and len(lines) == 3:
        lines = [*lines[:2], "done", "s"]
    said = " ".join(line for text in lines for line in you(text))
    assert "name spades" in said
    assert you.view.hand == cards(f"2c 3c {more}")


def test_two_penalty_cards_owe_twice_as_much():
    you = table("2c 2h 9s 9h", OPPONENT, follow="rank", powers=True)
    assert "North takes the penalty and draws 4 cards." in you("2c 2h")


@pytest.mark.parametrize(
    "lines",
    [["7h 7s last"], ["last", "7h 7s"], ["7h last", "7s"], ["7h", "last", "7s"], ["7h", "7s l"]],
    ids=str,
)
def test_the_call_may_come_with_any_card_of_a_play(lines):
    you = table("7h 7s 2c", OPPONENT, follow="rank", last_card=True)
    assert "You call last card." in [line for text in lines for line in you(text)]


def test_a_play_of_several_that_leaves_one_card_needs_the_call():
    you = table("7h 7s 2c", OPPONENT, follow="rank", last_card=True, forgot=1)
    assert you("7h")[-1].endswith("Last card must be called.")
    assert "You forgot to call last card and draw 6 of diamonds." in you("7s")


@pytest.mark.parametrize("word", ["joker", "JK", "j k"])
def test_any_card_follows_a_joker(word):
    you = table("jk 2h 3h", OPPONENT, jokers=1, humans=2)
    said = you(word)
    assert said[0].endswith("plays joker.")
    assert "Play any card." in said[-1]
    you("9d")
    assert you.view.top == cards("9d")[0]


def test_a_wild_joker_names_a_suit():
    you = table("jk 2h 3h", OPPONENT, jokers=1, card="joker=wild")
    assert you("jk h")[0] == "You play wild joker and name hearts."


def test_the_word_wild_asks_where_several_ranks_are_wild():
    you = table("8h jh js 2h", OPPONENT, card="jack=wild")
    assert you("wild")[0].startswith("Which one: 8 of hearts, jack of hearts or jack of spades?")
    assert you("wild h")[0].startswith("Which one: 8 of hearts or jack of hearts?")
    assert you("wild s h")[0] == "You play wild jack of spades and name hearts."


@pytest.mark.parametrize("text", ["wild", "wild h"])
def test_there_may_be_no_wild(text):
    you = table("8h 2c", OPPONENT, card="8=plain")
    assert refusal(you, text) == "You do not hold any wild."
    assert refusal(you, "8h") == "8 of hearts does not fit. Match clubs or 7."


def test_a_special_last_card_is_explained():
    you = table("8h", OPPONENT, special_finish=False)
    assert "A card with an effect cannot be your last: draw." in you.opening[-1]
    assert refusal(you, "8h") == "Wild 8 of hearts has an effect, so it cannot be your last card."


def test_a_joker_keep_and_done_work_by_voice():
    you = table("jk 7h 7s 2h", OPPONENT, stock="2c", jokers=1, follow="rank", keep_drawn=True, free_draw=True)

    def say(phrase):
        return you.hear(command_for(phrase))[0]

    assert say("draw a card").startswith("You drew 2 of clubs.")
    assert say("keep it") == "You keep it."
    assert say("play the joker") == "You play joker."
    you = table("7h 7s 2h", OPPONENT, follow="rank")
    say("seven of hearts")
    assert say("done") == "You end your play."
