"""The ladder, the rating, the daily deal and the review of a match."""

import re
from datetime import date, timedelta

import pytest

from ce_audio.bots.advice import hint
from ce_audio.engine import Match
from ce_audio.listening.grammar import command_for
from ce_audio.narration.message import Cue
from ce_audio.table import daily
from ce_audio.table.recorded_match import RecordedMatch
from tests.rigs.table import Seat, deal

DAY = date(2027, 1, 31)


def play_round(you):
    said = []
    while you.viewpoint.in_play:
        said += you.move()
        assert len(said) < 500, said[-5:]
    return said


def on(day, **flags):
    you = Seat(counted=True, **flags)
    you.game.equipment = you.game.equipment._replace(today=lambda: day)
    return you


def play_daily(you, command="daily"):
    said = you(command)
    while you.client.screen.id == "daily":
        said += you(you.some_move() if you.viewpoint.in_play else "next")
    return said


def test_the_ladder_offers_the_first_opponent_with_its_habit_and_sound():
    you = Seat(counted=True)
    assert you("ladder") == [
        "You have climbed 0 of 8 rungs.",
        "Mouse plays a wild as soon as it has one.",
        "Play Mouse now? Yes or no.",
    ]
    assert you.messages[1].cues == (Cue.MOUSE,)
    you("yes")
    assert you.viewpoint.setup.levels == ("mouse",)


def test_beating_an_opponent_opens_the_next_rung_and_moves_the_rating_once():
    you = Seat(deal("kc", "9d 3h"), counted=True, level="mouse", scoring="single")
    assert you("rating") == ["You have no rating yet. Finish a match against computers, without a seed."]
    said = " ".join(you("kc"))
    rating = re.search(r"Rating (\d+), up \d+\.", said)[1]
    assert "You have beaten Mouse. Type ladder to meet Frog." in said
    you.saved_matches.close()
    later = Seat(counted=True)
    assert later("rating")[0].startswith(f"Rating {rating}, up")
    assert "Play Frog now? Yes or no." in later("ladder")


def test_the_end_of_a_match_tells_your_place_among_more_than_two():
    you = Seat(deal("kc", "9d 3h", "9s 4h"), counted=True, scoring="single")
    assert any(line.startswith("Place 1 of 3. Rating") for line in you("kc"))


def test_a_days_cards_never_change():
    match = Match(daily.SETUP.rules, 2, daily.shuffle_for(DAY, 1))
    dealt = [
        " ".join(map(str, cards)) for cards in (match.view(0).hand, match.view(1).hand, [match.view(0).top])
    ]
    assert dealt == ["JS QD 8H KD AD 7H 5C", "7C 9D QH JH 4C 6S QS", "10D"]


def test_the_daily_deal_counts_once_and_leaves_the_match_in_play():
    you = on(DAY)
    you(you.some_move())
    before = you.view
    said = play_daily(you)
    assert not [line for line in said if line.startswith("Points gained")]
    line = next(line for line in said if line.startswith("ce-audio daily deal"))
    assert re.fullmatch(r"ce-audio daily deal, 2027-01-31: \d+ points? (better|worse) than hard\.", line)
    assert you.view == before
    assert you("daily")[:2] == ["You have played that day's deal.", line]
    assert you.saved_matches.statistics().overall.matches_played == 0
    you.saved_matches.close()
    assert Seat(counted=True).view == before


def test_leaving_the_daily_deal_gives_no_second_try():
    you = on(DAY)
    you("daily")
    you(you.some_move())
    left = you.view
    assert you("hint") == ["The daily deal has no hints."]
    you("quit")
    said = you("daily")
    assert said[0] == "Resuming round 1 of the daily deal."
    assert [line.split()[1] for line in said[1:]] == ["hand,", "turn."]
    assert you.view == left


def test_a_streak_counts_only_days_played_on_the_day():
    you = on(DAY)
    play_daily(you, f"daily {DAY - timedelta(1)}")
    assert "in a row" not in " ".join(play_daily(you))
    you.saved_matches.close()
    assert " ".join(play_daily(on(DAY + timedelta(1)))).count("2 days in a row.") == 1


@pytest.mark.parametrize("given", ["tomorrow", "2027-02-30", "9" * 50])
def test_a_bad_date_gets_one_sentence(given):
    assert Seat()(f"daily {given}") == ["That takes a date, such as 2027-01-31."]


def waste_a_wild(**flags):
    you = Seat(
        deal("kc 8s 4h 5h 2d", "9d 3h qs 6s"), listen="open", counted=True, new=True, target=1, **flags
    )
    view = you.view
    you("8s s")
    you.finish()
    return you, view


def test_the_review_of_a_match_tells_decisions_luck_and_a_habit():
    you, _ = waste_a_wild()
    said = " ".join(you("review match"))
    assert "Round 1. The top card was" in said
    assert re.search(r"Your decisions cost about \d+ points\. Luck and the others' play", said)
    assert "A habit" not in said
    you.saved_matches.close()
    said = " ".join(waste_a_wild()[0]("review match"))
    assert "A habit, in 2 of your last 2 matches: you spend a wild while another card fits." in said


def test_a_position_of_the_review_can_be_tried_again_and_changes_nothing():
    you, view = waste_a_wild()
    end, figures = you.view, you.saved_matches.statistics()
    assert you("retry")[0].startswith("There is no such position.")
    you("review match")
    number = 1 + [move for _, move in you.viewpoint.reviewed].index(0)
    assert you(f"retry {number}")[0] == "Round 1 again, for practice. X goes back."
    assert you.view == view
    you(str(hint(view).action.card))
    assert "That was practice. Back to the match." in play_round(you)
    assert (you.view, you.saved_matches.statistics()) == (end, figures)


def test_enter_on_a_position_tries_it_again():
    you = Seat(deal("kc 8s 4h 5h 2d", "9d 3h qs 6s"), target=1)
    you("8s s")
    you.finish()
    you("review match")
    assert "Round 1 again, for practice. X goes back." in you.press("enter")


def test_until_a_round_has_ended_the_review_is_of_the_match_before():
    waste_a_wild()[0].saved_matches.close()
    you = Seat(terminal=False)
    assert "Your decisions cost about" in " ".join(you("review match"))


def test_practice_does_not_crowd_the_last_real_match_out_of_the_review():
    waste_a_wild()[0].saved_matches.close()
    you = Seat(terminal=False)
    for _ in range(25):
        you.saved_matches.deal(you.viewpoint.setup, {})
    assert "Your decisions cost about" in " ".join(you("review match"))


def test_no_match_is_replayed_while_a_key_waits(monkeypatch):
    you, _ = waste_a_wild()
    replayed, replay = [], RecordedMatch._replay
    monkeypatch.setattr(RecordedMatch, "_replay", lambda *given: replayed.append(replay(*given)))
    for command in ("review match", "retry"):
        you.presenter.type(command)
        you.presenter.take()
        you.presenter.type("scores")
        assert you.presenter.take()[0].text.startswith("Scores:")
        assert not replayed
        you.told()
        assert replayed.pop() is None
    assert you.client.screen.id == "retry"


def test_each_par_is_worked_out_once(monkeypatch):
    daily.par.cache_clear()
    dealt = []
    monkeypatch.setattr(daily, "Match", lambda *given: dealt.append(given) or Match(*given))
    you = on(DAY)
    play_daily(you)
    you("daily")
    assert len(dealt) == daily.ROUNDS


@pytest.mark.parametrize("commands", [["daily"], ["review match", "retry"]])
def test_a_side_round_ends_no_match_and_refuses_what_needs_the_real_one(commands):
    you, _ = waste_a_wild()
    for command in commands:
        you(command)
    assert "X " in you("new")[0]
    assert (you.messages[0].event, you.client.screen.id) == ("refusal", commands[-1])
    assert you.client.screen.item("quit")
    said = play_round(you)
    assert any("the round" in line for line in said)
    assert not any(re.search("wins? the match", line) for line in said)


@pytest.mark.parametrize(
    ("phrase", "answer"),
    [
        ("the ladder", "Play Mouse now?"),
        ("my rating", "Rating "),
        ("daily deal", "The daily deal for"),
        ("review the match", "Your decisions cost"),
        ("retry one", "again, for practice"),
    ],
)
def test_progress_is_reached_by_voice(phrase, answer):
    you, _ = waste_a_wild()
    you("review match")
    assert answer in " ".join(you.hear(command_for(phrase)))


@pytest.mark.parametrize("command", ["ladder", "daily", "retry"])
def test_a_doubtful_hearing_leaves_the_match_in_front(command):
    you, _ = waste_a_wild()
    you("review match")
    viewpoint = you.viewpoint
    you.hear(command, sure=False)
    you.hear("yes", sure=False)
    assert (you.viewpoint, you.client.screen.id) == (viewpoint, "question")


def test_the_ladder_deals_only_on_a_sure_yes():
    you = Seat()
    viewpoint = you.viewpoint
    you.hear("ladder")
    you.hear("yes", sure=False)
    assert you.viewpoint is viewpoint
    you.hear("yes")
    assert you.viewpoint.setup.levels == ("mouse",)


def test_the_daily_deal_tells_a_speaker_what_to_say():
    you = on(DAY, listen="open")
    you.hear("daily")
    assert play_round(you)[-1] == "Say next, or press Enter, for round 2."
