import pytest

from ce_audio.narration.message import Cue
from tests.rigs.table import Seat, deal

HAND = "7h kc 8s 3d qh"
NORTH = "2d 4d 5d 6d"


def seat(hand=HAND, north=NORTH, *, starter="7c", stock="", **flags):
    return Seat(deal(hand, north, starter=starter, stock=stock), **flags)


def test_the_fixed_phrases():
    hands = (HAND, "9d 4h 9s js 5s", "4c jd 10h ah 8d", "2d 6d 9h qs 5d")
    you = Seat(deal(*hands, stock="6c 10s"), terminal=False)
    assert you.opening == [
        "Classic rules.",
        "Round 1. You lead. The starter is 7 of clubs.",
        "Your hand, 5 cards. Clubs: king. Diamonds: 3. Hearts: 7, queen. Wild: 8 of spades.",
        "Your turn. Match clubs or 7. You can play king of clubs, 7 of hearts, wild 8 of spades."
        " Cards: West 5, North 5, East 5.",
    ]
    assert you("kc") == [
        "You play king of clubs.",
        "West draws, plays 6 of clubs.",
        "North plays 4 of clubs.",
        "East draws, passes.",
        "Your turn. Match clubs or 4. You can play wild 8 of spades. Cards: West 5, North 4, East 6.",
    ]
    assert you("8s") == ["Name a suit: S, H, D or C. You hold 2 hearts, 1 diamond."]
    assert you("h")[0] == "You play wild 8 of spades and name hearts."


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("qh", "Queen of hearts does not fit. Match clubs or 7."),
        ("3", "3 of diamonds does not fit. Match clubs or 7."),
        ("2c", "You do not hold 2 of clubs."),
        ("8h", "You do not hold wild 8 of hearts. To play wild 8 of spades and name hearts, type 8 S H."),
        ("terse", "Not understood. Did you mean set verbosity terse?"),
        ("coach on", "Not understood. Did you mean set coach on?"),
        ("j", "You do not hold any jack."),
        ("kc h", "King of clubs is not wild, so it names no suit. Play it alone."),
        (
            "d",
            "You cannot draw while a card fits. You can play king of clubs, 7 of hearts, wild 8 of spades.",
        ),
        ("drwa", "Not understood. Did you mean draw?"),
        ("zzz", "Not understood. Type help for the commands."),
        ("hearts", "No wild is waiting for a suit. To hear your hearts, type hand hearts."),
        ("back", "There is no wild to take back."),
        ("next", "This round is not over yet."),
        ("yes", "There is no question to answer."),
        ("hand 7", "Hand takes a suit, such as hand hearts."),
        ("log 0", "Log takes a number of messages, from 1 to 500."),
    ],
)
def test_each_refusal_names_its_cause_and_changes_nothing(text, answer):
    you = seat()
    before = you.view
    assert you(text) == [answer]
    assert you.messages[0].cues == (Cue.REFUSAL,)
    assert you.view == before


def test_a_rank_alone_plays_its_one_playable_card_or_asks_which():
    assert seat("kc kh 3d")("k")[0] == "You play king of clubs."
    you = seat("7h 7s 3d")
    assert you("7") == ["Which 7: hearts or spades?"]
    assert you("s")[0] == "You play 7 of spades."


def test_two_copies_of_a_card_never_ask_which():
    you = Seat(deal("7h 7h 3d", *[f"{rank}d {rank}s" for rank in "24569"]))
    assert "You can play 7 of hearts. " in you.opening[-1]
    assert you("7")[0] == "You play 7 of hearts."


def test_a_lone_q_answers_for_the_queen_and_for_quitting():
    assert seat("kc 3d")("q") == ["You do not hold any queen. To quit, type X."]
    assert seat("qd 3d")("q") == ["Queen of diamonds does not fit. Match clubs or 7. To quit, type X."]
    you = seat("qc 3d 4s")
    assert you("q") == ["Type Q again to play queen of clubs, or X to quit."]
    assert you("q")[0] == seat("qc 3d 4s", terminal=False)("q")[0] == "You play queen of clubs."


def test_a_wild_can_be_taken_back_until_it_has_a_suit():
    you = seat()
    before = you.view
    you("8")
    assert you("kc") == ["Name a suit first: S, H, D or C. Or type back to keep the wild."]
    assert you("hand")[0].startswith("Your hand, 5 cards.")
    assert you("back") == ["You keep wild 8 of spades.", you.opening[-1]]
    assert you.view == before


def test_a_drawn_wild_is_played_and_asks_for_its_suit():
    you = seat("3d 4h", stock="8h")
    assert you("d") == [
        "You draw wild 8 of hearts and play it.",
        "Name a suit: S, H, D or C. You hold 1 diamond, 1 heart.",
    ]
    assert "already played" in you("back")[0]
    assert you("d")[0] == "You name diamonds."


def test_going_out_on_a_wild_asks_no_suit_and_nothing_carries_over():
    you = seat("8s")
    assert you("8s") == [
        "You play wild 8 of spades.",
        "You win the round.",
        "Scores: You 0, North 17.",
        "Points gained: North 17.",
        "Press Enter for round 2.",
    ]
    assert you("7h") == ["The round is over. Press Enter for round 2."]
    assert you("n")[0].startswith("Round 2. North leads.")


def test_a_wild_on_top_is_matched_by_suit_alone():
    assert seat("kc 3d 4s", "8h 2h 3h")("kc")[-1].startswith("Your turn. Match hearts. You must draw.")


@pytest.mark.parametrize(
    "typed", [["last", "kc"], ["kc last"], ["8s h last"], ["8s", "last", "h"], ["8s last", "h"]]
)
def test_ways_to_call_last_card(typed):
    you = seat("kc 8s", last_card=True)
    assert "Last card must be called." in you.opening[-1]
    assert "You call last card." in [line for text in typed for line in you(text)]


def test_a_forgotten_call_costs_two_cards():
    said = seat("kc 8s", last_card=True, stock="2s 3s")("kc")
    assert said[1] == "You forgot to call last card and draw 2 of spades, 3 of spades."


def test_a_needless_call_is_explained_and_the_play_still_happens():
    assert seat()("kc last")[:2] == ["You play king of clubs.", "These rules need no call of last card."]


def test_powers_are_told_with_their_cues():
    def told(card):
        you = Seat(deal("qc ac 2c 9s 2s", "2d 4d 5d", "2h 6d 10d"), powers=True)
        you(card)
        return {message.text: message.cues for message in you.messages}

    assert told("qc")["West misses a turn."] == (Cue.SKIP,)
    assert told("ac")["The direction reverses, to anticlockwise."] == (Cue.REVERSE,)
    stacked = told("2c")
    assert stacked[
        "Your turn. Play a 2, or draw 6 cards. You can play 2 of spades. Cards: West 2, East 2."
    ] == (Cue.PENALTY,)


def test_countdown_tells_the_new_number_and_hand_before_asking_the_suit():
    said = seat("8s", stock="7d 2h 3h 4h 5h 6h 9h", rules="countdown")("8s")
    assert said[1:] == [
        "You go out and drop to 7. Your wild is now 7.",
        "Your hand, 7 cards. Hearts: 2, 3, 4, 5, 6, 9. Wild: 7 of diamonds.",
        "Name a suit: S, H, D or C. You hold 6 hearts.",
    ]


def test_a_suit_has_its_motif_only_when_it_comes_into_force():
    you = seat()
    you("7h")
    assert you.messages[0].cues == (Cue.HEARTS,)
    you = seat()
    you("kc")
    assert you.messages[0].cues == (Cue.PLAY,)


def test_browsing_and_enter():
    you = seat()

    def browse(key):
        return you.press(key)[0]

    assert you.press("enter") == [you.opening[-1]]
    assert browse("right") == "King of clubs, playable."
    assert browse("left") == "No more. King of clubs, playable."
    assert browse("right") == "3 of diamonds, does not fit."
    assert browse("end") == "Wild 8 of spades, playable."
    assert browse("tab") == "King of clubs, playable."
    you("sort rank")
    assert browse("back_tab") == "7 of hearts, playable."
    said = you.press("enter")
    assert said[0] == "You play 7 of hearts."
    assert you.press("enter") == said[-1:]


@pytest.mark.parametrize("typed", [["repeat"], ["new", "no"]])
def test_enter_plays_no_card_after_the_turn_line_is_said_again(typed):
    you = seat()
    you.press("right")
    for text in typed:
        you(text)
    assert you.press("enter") == [you.opening[-1]]


@pytest.mark.parametrize("free_draw", [False, True])
def test_space_only_makes_a_forced_draw(free_draw):
    you = seat(free_draw=free_draw)
    you.press("space")
    assert len(you.view.hand) == 5
    you = seat("3d 4h", stock="2s", free_draw=free_draw)
    assert you.press("space")[0] == "You draw 2 of spades and pass."


def test_a_free_draw_is_kept_and_the_turn_goes_on():
    you = seat(stock="2c", free_draw=True)
    assert you("d")[0] == "You draw 2 of clubs."
    assert you("d")[0].startswith("You have drawn all that one turn allows")


def test_questions():
    you = seat(stock="2s")
    assert you("hand hearts") == ["Hearts: 7, queen."]
    assert you("t") == ["The top card is 7 of clubs. Match clubs or 7. Your turn."]
    assert you("c") == ["Cards: North 4. You have 5 cards. The stock has 42 cards."]
    assert you("s") == ["Scores: You 0, North 0. The match ends at 100, and the lowest score wins."]
    you("kc")
    assert you("gone") == [
        "Played since the last shuffle: 2 cards. Clubs: 7, king.",
        "North could not match clubs.",
    ]
    assert you("gone k") == ["King of clubs."]
    assert you("gone hearts") == ["No hearts played since the last shuffle."]
    assert "wild 8 of spades" in you("hint")[0]


def test_repeat_log_and_review():
    you = seat(stock="2s")
    lap = you("kc")
    hand = you("h")
    assert you("r") == you("r") == lap
    assert you("log 2") == [lap[-1], *hand]
    assert [you(key)[0] for key in ",,,.."] == [*hand, lap[-1], lap[-2], lap[-1], *hand]
    assert you(".") == ["No newer message."]


def test_new_asks_first():
    you = seat()
    before = you.view
    assert "Yes or no" in you("n")[0]
    assert you("n")[0] == "Cancelled."
    assert you.view == before
    you("new")
    assert you("y")[1].startswith("Round 1.")
    assert you.view != before


def test_keys_are_answered_while_an_opponent_thinks_and_moves_wait_their_turn():
    you = seat("kc 7h 8s 3d", "2c 4c 5d", level="hard")

    def at_once(text):
        you.client.type(text)
        return [message.text for message in you.client.take()]

    assert at_once("kc") == ["You play king of clubs."]
    assert you.client.busy
    assert at_once("h")[0].startswith("Your hand, 3 cards.")
    assert at_once("8s d") == []
    said = you.told()
    assert said[0].startswith("North plays")
    assert said[2] == "You play wild 8 of spades and name diamonds."


def test_the_coach_remarks_on_a_wasted_wild_only_when_on():
    def lap(move, **flags):
        return seat("kc 9c 8s 3d 4c", "2d 4d 5d 6d 9h", **flags)(move)

    assert [line for line in lap("8s h", coach=True) if line not in lap("8s h")] == lap("8s h", coach=True)[
        1:2
    ]
    assert lap("kc", coach=True) == lap("kc")


def test_spoken_commands_are_confirmed_when_unsure_or_drastic():
    you = seat()
    hear = you.hear
    assert hear(None) == ["Not understood. Please say it again."]
    for drastic in ("quit", "new", "reset"):
        assert "Yes or no" in hear(drastic)[0]
        assert "Not understood" in hear("yes", sure=False)[0]
        assert hear("no")[0] == "Cancelled."
    assert hear("8 of spades hearts last", sure=False) == ["8 of spades, naming hearts, last card?"]
    assert hear("7 of hearts", sure=False) == ["7 of hearts?"]
    assert hear("yes")[0] == "You play 7 of hearts."
    assert not you.client.over
