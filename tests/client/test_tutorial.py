import re

import pytest

from ce_audio.narration.lessons import FINISHED, LESSONS
from tests.rigs.terminal import ESCAPE, RIGHT, piped, terminal

RIGHT_ANSWERS = ["h", "kc", "7h", "9s", "d", "8\nh", "r\nnext", "next"]
LAST_ROUND = "9h\n5h\n8c\nh\nd\n" * 8


def lessons_heard(said):
    return set(re.findall(r"^Lesson \d", said, re.MULTILINE))


@pytest.mark.parametrize("verbosity", ["terse", "normal", "full", "braille"])
def test_from_end_to_end(home, verbosity):
    done = piped("tutorial", "--verbosity", verbosity, typed="\n".join([*RIGHT_ANSWERS, LAST_ROUND]))
    assert (done.returncode, done.stderr, len(lessons_heard(done.stdout))) == (0, "", len(LESSONS))
    assert "Those were the scores." in done.stdout
    assert " ".join(done.stdout.split()).endswith(FINISHED())
    assert not home.exists()


def test_wrong_answers_keep_the_lesson_and_tell_the_right_one():
    wrong = "banana\n2c\n3d\nscores\n\n"
    done = piped("tutorial", typed="".join(f"{wrong}{answer}\n" for answer in RIGHT_ANSWERS) + LAST_ROUND)
    assert len(lessons_heard(done.stdout)) == len(LESSONS)
    assert "That is not this lesson's step. To hear your hand, type H and press Enter." in done.stdout
    assert "3 of diamonds does not fit. Match clubs or 7. Type K, then C, then Enter." in done.stdout
    assert done.stdout.endswith(FINISHED() + "\n")


@pytest.mark.parametrize("skips", [0, 5, 8])
def test_it_can_be_skipped_and_left_anywhere(skips):
    done = piped("tutorial", typed="next\n" * skips + "x\nh\n")
    assert (done.returncode, len(lessons_heard(done.stdout))) == (0, skips + 1)
    assert done.stdout.endswith("Goodbye.\n")


@pytest.mark.parametrize("output", ["voice", "reader", "text"])
def test_by_keys_and_on_into_a_real_match(card, output):
    with terminal("tutorial", "--output", output, env=card) as game:
        game.ready()
        game.send(f"h\rkc\r7h\r{RIGHT * 3}\r{ESCAPE} ")
        game.expect("Lesson 6")
        game.send("8\rh")
        game.expect("Good. It is usually best")
        game.send("next\r")
        assert "Here are six" in game.expect("A card is played.", timeout=60)
        game.send("next\rnext\r")
        game.expect("Play a real match now?")
        game.send(ESCAPE + "y\r")
        game.expect("Round 1. You lead.")
