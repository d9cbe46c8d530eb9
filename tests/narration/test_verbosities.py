import re

import pytest

from ce_audio.narration import braille
from ce_audio.narration.catalogues import use_language
from ce_audio.narration.help import TOPICS
from ce_audio.narration.message import MEANINGS, Cue
from ce_audio.narration.phrase import _
from ce_audio.narration.wording import VERBOSITIES
from tests.rigs.table import Seat, deal
from tests.rigs.terminal import piped

QUESTIONS = [*"hptcsg?", "rules", "set", "stats", *(f"help {topic}" for topic in TOPICS)]
TABLES = [
    {"rules": "switch", "opponents": 5},
    {"rules": "countdown", "powers": True, "last_card": True, "opponents": 1},
]
TABLES += [{"reshuffle": False, "opponents": 4}, {"rules": "traditional", "humans": 2}]


def everything(verbosity, flags):
    you = Seat(verbosity=verbosity, level="easy", terminal=False, **flags)
    messages = list(you.messages)
    for question in QUESTIONS:
        you(question)
        messages += you.messages
    while not you.finished:
        you.move()
        messages += you.messages
    return messages


@pytest.mark.parametrize("verbosity", VERBOSITIES)
@pytest.mark.parametrize("flags", TABLES, ids=str)
def test_every_message_is_plain_words(verbosity, flags):
    for message in everything(verbosity, flags):
        assert (message.by_cues and message.cues) or re.fullmatch(
            r"[A-Za-z0-9][A-Za-z0-9 \xa0.,:;?'=-]+[.?]", message.text
        )
        assert "  " not in message.text


@pytest.mark.parametrize("flags", TABLES, ids=str)
def test_the_verbosities_rise_in_length(flags):
    terse, normal, full = (
        sum(len(message.text) for message in everything(name, flags)) for name in VERBOSITIES[:3]
    )
    assert terse < normal < full


def test_every_cue_has_a_meaning():
    assert set(MEANINGS) == set(Cue)


def test_terse_tells_what_changed_and_counts_only_from_two_cards():
    you = Seat(deal("kc 4h 3c 8s", "9d 9s 5s", "4c jd 10h 2s", "4d 6d 9h", stock="6c"), verbosity="terse")
    assert you.opening[-1] == "Clubs: 3, king, wild."
    assert you("k") == ["West 6.", "North 4.", "East diamonds.", "Diamonds: 4 hearts, wild. East 2 left."]
    assert you("r")[0] == "You king."


def test_the_terse_turn_line_is_enough_to_finish_a_match():
    for rules in ("classic", "switch", "countdown"):
        you = Seat(rules=rules, verbosity="terse", terminal=False)
        while not you.client.over:
            line = you.messages[-1].text
            if found := re.match(r"(?!Scores|Points)(\w+)(?: \d+ cards)?: ([^,.]+)", line):
                ordinary = (
                    found[1] != "Penalty"
                    and found[2] not in ("draw", "wild", "wilds")
                    and " " not in found[2]
                )
                you(f"{found[2]} {found[1] * ordinary}")
            else:
                you("spades" if line.startswith("Suit?") else line.split()[0].strip(","))
            assert Cue.REFUSAL not in you.messages[0].cues


@pytest.mark.parametrize("width", [20, 40])
def test_braille_lines_fit_the_display(width):
    typed = "\n".join([*QUESTIONS, "help commands", "zzz", *["d\n7\nk\n4\n8\nh\n"] * 30])
    flags = ("--rules", "switch", "--opponents", 9, "--names", "Me," + "W" * 24, "--seed", 1)
    lines = piped(*flags, "--verbosity", "braille", "--width", width, typed=typed).stdout.splitlines()
    assert len(lines) > 200
    assert {3 <= len(line) <= width for line in lines} == {True}


def test_braille_breaks_between_sentences_and_keeps_a_wild_whole():
    assert braille.fit("Your turn: clubs. Play KC 7H 10H wild\xa08S.", 20) == [
        "Your turn: clubs.",
        "Play KC 7H 10H",
        "wild 8S.",
    ]


def test_at_every_width_lines_break_between_whole_items_and_the_need_comes_first():
    hands = ("7d 7h 7s 2c 3c 10c kc 8s 8h", "2d 4d", "5d", "6d 9d jd")
    turn = Seat(deal(*hands), verbosity="braille", counts="always").opening[-1]
    items = ["wild 8H", "wild 8S.", "West 2", "North 1", "East 3."]
    for width in range(20, 81):
        lines = braille.fit(turn, width)
        assert lines[0].startswith("Your turn:")
        assert " ".join(lines) == turn.replace("\xa0", " ")
        assert all(3 <= len(line) <= width for line in lines)
        assert all(any(item in line for line in lines) for item in items)
        assert any("clubs or 7." in line for line in lines)


@pytest.mark.parametrize("verbosity", VERBOSITIES[:4])
def test_on_a_terminal_a_count_never_sounds_like_a_rank(verbosity):
    you = Seat(rules="switch", verbosity=verbosity, level="easy", target=60)
    said = " ".join(you("c") + you.finish()).replace("\xa0", " ")
    counts = re.findall(r"\b(?:[Dd]raws?|takes|has|have|had|[Pp]enalty|Stock) \d+\b(.{0,5})", said)
    assert len(counts) > 5
    assert all(after.startswith((" card", " of ")) for after in counts)


@pytest.mark.parametrize(
    ("counts", "ending"), [("always", " Cards: West 3, East 2."), ("low", " East 2 left."), ("never", "")]
)
def test_the_counts_setting(counts, ending):
    you = Seat(deal("kc 4h", "9d 9s 5s", "4d 6d"), counts=counts)
    assert you.opening[-1] == f"Your turn. Match clubs or 7. You can play king of clubs.{ending}"


def test_a_translation_keeps_its_cases_in_braille():
    use_language("ru", "braille")
    try:
        you = Seat(deal("2c 9h", "3d 4d"), verbosity="braille", language="ru", powers=True, stack="off")
        assert "2 карты" in " ".join(you("2 of clubs")).replace("\xa0", " ")
        assert _("{cards:acc}")(cards=you.game.wording.amount(1)).split() == ["1", "карту"]
    finally:
        use_language("en")
