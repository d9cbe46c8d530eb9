import re

import pytest

from ce_audio import __version__
from tests.rigs.terminal import WORKED, WORKED_DEAL, piped


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--opponents", "10"], "the nearest is 9"),
        (["--opponents", "0"], "2 to 10 players"),
        (["--humans", "8", "--opponents", "3"], "make 11"),
        (["--level", "hrad"], "the nearest is hard"),
        (["--target", "nan"], "--target takes"),
        (["--seed", "x"], "whole number"),
        (["--seed"], "needs a value"),
        (["--oponents", "2"], "the nearest is --opponents"),
        (["stat"], "the nearest is stats"),
        (["--rules", "countdown", "--no-reshuffle"], "needs reshuffling"),
        (["--names", "Sam,,Ana"], "empty"),
        (["--names", "Sam, sam"], "repeated"),
        (["--names", "S" * 25], "longer than 24"),
        (["--names", "Sam\x1b[2J"], "control character"),
        (["--names", "A,B,C,D,E"], "5 names for 4 seats"),
        (["--humans", "2", "--names", "You,Ana"], "confused"),
        ([*WORKED, "--opponents", "2"], "4 hands"),
        ([*WORKED, "--humans", "5"], "4 hands"),
        (["--listen", "tap"], "needs a terminal"),
        (["simulate", "--players", "hard"], "2 to 10"),
        (["simulate", "--players", "hard,plane"], "the nearest is plain"),
        (["replay", "7"], "no match"),
        (["hear"], "needs files"),
    ],
)
def test_a_bad_flag_gets_one_sentence_and_status_2(flags, cause):
    done = piped(*flags)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr
    assert "\x1b" not in done.stderr


@pytest.mark.parametrize("subcommand", [[], ["simulate"], ["replay"]])
def test_help_is_plain_sentences(subcommand):
    done = piped(*subcommand, "--help")
    assert done.returncode == 0
    assert not re.search(r"[\[\]{}|]|  ", done.stdout)
    assert all(line.endswith(".") for line in done.stdout.splitlines())


def test_version():
    assert piped("--version").stdout == f"ce-audio {__version__}\n"


@pytest.mark.parametrize(
    ("flags", "scores"),
    [([], "A 99, B 0, C 0, D 0"), (["--scoring", "penalty"], "A 0, B 34, C 50, D 15")],
)
def test_the_worked_round(flags, scores):
    moves = WORKED_DEAL.with_suffix(".moves").read_text()
    done = piped(*WORKED, "--rules", "traditional", "--humans", 4, "--names", "A,B,C,D", *flags, typed=moves)
    assert f"A wins the round.\nScores: {scores}.\n" in done.stdout


@pytest.mark.parametrize(
    ("name", "game"), [("mau-mau", "Mau-Mau"), ("Pesten", "Pesten"), ("SWITCH", "Switch")]
)
def test_other_names_for_rules(name, game):
    assert f"{game} rules, 4 players." in piped("--rules", name, typed="rules\n").stdout


def test_house_rules_override_the_preset():
    flags = (
        "--rules switch --draw 3 --no-free-draw --no-last-card --no-reshuffle --scoring penalty --target 50"
    )
    said = piped(*flags.split(), "--verbosity", "terse", typed="rules\n").stdout
    assert (
        "Draw up to 3 cards.\nNo free draw.\nA queen skips.\nAn ace reverses.\n"
        "A 2: draw 2 cards.\nThe same rank stacks.\n"
        "No reshuffle.\nPenalty scoring to 50."
    ) in said


@pytest.mark.parametrize(
    ("flags", "counts"),
    [
        (["--opponents", 1], "Cards: North 7."),
        (["--opponents", 2], "Cards: West 5, East 5."),
        (["--humans", 2, "--opponents", 0, "--names", "Zoë,محمد"], "Cards: محمد 7."),
        (["--humans", 2, "--opponents", 1, "--names", "North,{0}[s]"], "Cards: {0}[s] 5, Mango 5."),
    ],
)
def test_names(flags, counts):
    assert piped(*flags).stdout.endswith(counts + "\n")


def test_a_seed_repeats():
    runs = [
        piped("--seed", seed, "--level", "hard", typed="d\n7\nk\n8 h\nh\nd\n" * 20).stdout
        for seed in (5, 5, 6)
    ]
    assert runs[0] == runs[1] != runs[2]


def test_rubbish_through_a_pipe_changes_nothing():
    rubbish = b"x" * 2**20 + b"\n\xff\xfe\x00\x1b[2J\n\x07\x08\n"
    done = piped(*WORKED, typed=rubbish + b"\xef\xbb\xbfKC\r\n")
    answers = done.stdout.splitlines()[4:]
    assert (done.returncode, done.stderr) == (0, "")
    assert [answer.split(".")[0] for answer in answers[:4]] == [
        "That is too long for a command, so nothing was done",
        "Not understood",
        "Not understood",
        "You play king of clubs",
    ]
