"""Whole matches, played from the words that a person at a terminal hears, and from nothing else."""

import gettext
import os
import subprocess

import pytest

from ce_audio.narration import catalogues
from scripts.catalogues.entries import entries
from tests.rigs.listener import Listener, true_claims, true_facts
from tests.rigs.table import Seat
from tests.rigs.terminal import GAME

VERBOSITIES = ["terse", "normal", "full", "braille"]
FAMILY = {
    "card": "jack=demand, 3=shed, king=all draw 1, 4=skip, 2=draw 2, 8=wild, shield",
    "answer-skip": "add",
    "finish": "10=double, 9=-20",
    "target": 80,
}


def referee(verbosity, rules, opponents):
    flags = {"rules": rules} if rules == "countdown" else {"rules": rules, "target": 60}
    flags = FAMILY if rules == "family" else flags
    you = Seat(opponents=opponents, level="easy", verbosity=verbosity, seed=opponents, **flags)
    listener, names = Listener(verbosity, you.view.wild.code), ["You", *you.viewpoint.setup.names[1:]]
    lines, told, turns = [each.text for each in you.messages if each.event != "rules"], 0, 0
    while True:
        if not you.viewpoint.in_play and you.view.rules.scoring.has_points:
            lines = [*lines, *you("hand")]
        for line in lines:
            listener.hear(line)
        updates, view = you.viewpoint.table.updates(0, told), you.view
        updates = [each for each in updates if each.number < you.viewpoint.next_move]
        facts = (fact for each in updates for fact in true_facts(each, names, listener.terse))
        # The hands are told on asking, after all the rest.
        assert listener.facts == sorted(facts, key=lambda fact: fact[0] == "held")
        listener.facts, told, turns = [], told + len(updates), turns + 1
        if you.finished:
            return turns
        if you.viewpoint.own_turn:
            assert sorted(listener.hand) == sorted(map(str, view.hand))
            claims = {name: sorted(it) if name == "playable" else it for name, it in listener.claims.items()}
            assert claims == true_claims(view, names, verbosity, you.viewpoint.awaits_suit)
        lines = you(listener.answer(forget=turns % 3 == 0))


@pytest.mark.parametrize("verbosity", VERBOSITIES)
@pytest.mark.parametrize(
    "rules", ["classic", "traditional", "switch", "countdown", "russian", "czech", "swiss", "family"]
)
@pytest.mark.parametrize("opponents", [1, 3, 6])
def test_every_sentence_is_true_and_nothing_is_left_out(verbosity, rules, opponents):
    assert referee(verbosity, rules, opponents) > 2


class Miswording(gettext.NullTranslations):
    def __init__(self, right, wrong):
        super().__init__()
        self.changes = {right: wrong}

    def gettext(self, message):
        return self.changes.get(message, message)

    def pgettext(self, context, message):
        return self.gettext(message)


@pytest.mark.parametrize(
    ("verbosity", "right", "wrong"),
    [
        ("normal", "{name} plays {card}.", "You play {card}."),
        ("normal", "{name} draws, plays {card}.", "{name} plays {card}."),
        ("normal", "{name} plays {card}, names {suit}.", "{name} plays {card}, names clubs."),
        ("normal", "{name} takes the penalty and draws {cards}.", "{name} takes the penalty and draws 2."),
        ("normal", "Match {suits}.", "Match hearts."),
        ("normal", "Cards: {counts}.", ""),
        ("normal", "{name} misses a turn.", ""),
        ("full", "{name} draws one card, and plays it: {card}.", "{name} plays {card}."),
        ("full", "The suit is now {suit}.", "The suit is now clubs."),
        ("terse", "{name} {news}.", "{name} hearts."),
        ("terse", "{name} takes {cards}.", "{name} draws."),
        ("terse", "{Heading}: {choices}.", "{Heading}: draw."),
        ("braille", "{name} {card}, {suit}.", "{name} {card}."),
        ("braille", "Reverse: clockwise.", "Reverse: anticlockwise."),
    ],
)
def test_the_referee_fails_when_a_sentence_is_made_wrong(monkeypatch, verbosity, right, wrong):
    miswording = Miswording(right, wrong)
    monkeypatch.setattr(catalogues, "catalogue_for", lambda _: miswording)
    assert right in {entry.english for entry in entries()}
    with pytest.raises((AssertionError, ValueError)):  # The second is for a card that the listener never got.
        all(referee(verbosity, "switch", opponents) for opponents in (3, 6, 1))


def test_a_pipe_says_what_the_terminal_says_and_flushes_before_each_read():
    you = Seat(level="easy", target=60, seed=2)
    # Buffered, as it is for a real script, so that a missing flush would hang.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    command = [*GAME, "--level", "easy", "--target", "60", "--seed", "2"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=env) as game:
        lines = you.opening
        while True:
            owed = lines if you.viewpoint.in_play else lines[:-1]
            assert [game.stdout.readline().rstrip("\n") for _ in owed] == owed
            if you.finished:
                break
            if you.viewpoint.in_play:
                print(you.some_move(), file=game.stdin, flush=True)
            lines = you.move()
        assert game.stdout.read() == ""
    assert game.returncode == 0
