import json

from tests.rigs.table import Seat, deal
from tests.rigs.terminal import piped


def match(*, won, points=2, counted=True, **flags):
    """One round that ends the match, with the loser left holding `points`."""
    hands = ("kc", f"{points}d") if won else (f"kc {points}d", "4c")
    you = Seat(deal(*hands), counted=counted, target=1, **flags)
    said = you.finish()
    you.leave()
    return [line for line in said if "record" in line]


def figures():
    return json.loads(piped("stats", "--json").stdout)


def test_counts_streaks_scores_and_records():
    assert match(won=False, points=9) == []
    assert match(won=False, points=5) == ["New record: your best score, 5."]
    assert match(won=True, scoring="winner", points=3) == ["New record: your first match won."]
    assert match(won=True, scoring="winner", points=6, level="easy") == [
        "New record: 2 wins in a row.",
        "New record: your best score, 6.",
    ]
    assert match(won=False, points=6) == []
    assert match(won=True, scoring="single") == []
    assert figures()["overall"] == {
        "matches_played": 6,
        "matches_won": 3,
        "rounds_played": 6,
        "rounds_won": 3,
        "current_streak": 1,
        "best_streak": 2,
        "best_penalty_score": 5,
        "best_winner_score": 6,
    }
    assert {level: tally["matches_played"] for level, tally in figures()["by_level"].items()} == {
        "easy": 1,
        "normal": 5,
    }
    assert piped("stats").stdout.startswith("You have won 3 of 6 matches, and 3 of 6 rounds.\n")
    assert "Easy level. You have won 1 of 1 match, and 1 of 1 round." in piped(typed="stats detail\n").stdout


def test_practice_and_several_people_do_not_count(deal_file):
    match(won=True, counted=False)
    match(won=True, humans=2)
    assert "You win the match." in piped(*deal_file("kc", "2d"), "--target", 1, typed="kc\n").stdout
    assert figures()["overall"]["rounds_played"] == 0


def test_reset_asks_first_and_keeps_the_matches():
    match(won=True)
    piped(typed="reset\nno\nreset\nhand\nyes\n")
    assert figures()["overall"]["matches_won"] == 1
    piped(typed="reset\nyes\n")
    assert figures()["overall"]["matches_played"] == 0
    assert "You win the match." in piped("replay", 1).stdout
