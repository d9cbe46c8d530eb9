"""Every command and key is answered, in each state that playing with friends adds."""

from functools import partial
from random import Random
from unittest.mock import Mock

import pytest

from ce_audio.client.friends import starting
from ce_audio.client.state import Key
from ce_audio.client.vocabulary import COMMANDS
from ce_audio.options.setup import TableFlags
from ce_audio.storage.errors import Cause, Unavailable

LINES = [
    *(command.name for command in COMMANDS if command.name not in ("quit", "leave", "alone", "away")),
    *("7h", "hearts", "nonsense", "", "host 12", "set rules switch", "set card 2=skip", "set humans 9"),
    *("set opponents 9", "set name Zed", "help rules", "help tips", "replay last", "save rules ours"),
]


def hosting(circle):
    def begin(game):
        starting.host(game, lambda: starting.plan_for(TableFlags(), game.settings, 2, 0), 1)

    sam = circle.start("Sam", begin=begin)
    sam.first_code = sam.code()
    return sam


def seated(circle):
    ana = circle.start("Ana", begin=partial(starting.join, code=hosting(circle).first_code.replace(" ", "")))
    ana.expect("^You have joined")
    return ana


def turned_away(circle):
    sam, ana = circle.table("Sam", "Ana")
    sam("remove Ana")
    sam("yes")
    ana.expect("removed you")
    return ana


def without_a_host(circle):
    sam, ana = circle.table("Sam", "Ana")
    sam.leave()
    ana.expect("^The host is away")
    return ana


def watching(circle):
    sam, _ = circle.table("Sam", "Ana")
    sam("invite onlooker")
    oli = circle.join("Oli", sam.code())
    oli.expect("^Round 1")
    return oli


def held(circle):
    sam, ana = circle.table("Sam", "Ana")
    sam.saved_matches.save_now = Mock(side_effect=Unavailable(Cause.FULL))
    sam.move()
    ana.expect("^The table is held")
    return ana


def gathering(circle):
    sam, ana, ben = circle.table("Sam", "Ana", "Ben", scoring="single")
    circle.play(sam, ana, ben)
    for person in (sam, ana, ben):
        person.leave()
    circle.start("Sam")("host Sam")
    ana = circle.start("Ana", begin=lambda game: game.do("join Sam"))
    ana.expect("^Waiting for Ben")
    return ana


def at_the_head(circle):
    return circle.table("Sam", "Ana")[0]


@pytest.mark.parametrize(
    "state", [hosting, seated, turned_away, without_a_host, watching, held, gathering, at_the_head]
)
def test_nothing_is_left_unanswered(circle, state):
    person = state(circle)
    screen, luck = person.game.screen, Random(1)

    def settle():
        circle.until(lambda: not person.client.busy)

    # Those that lead out of the state come last.
    for line in sorted(LINES, key=lambda line: line in ("new", "back", "host", "invite", "invite onlooker")):
        before = len(person.heard)
        person(line)
        circle.until(lambda before=before: person.heard[before:], lambda line=line: f"{line!r} got no answer")
        while person.game.dialogs and screen in (*person.game.tables, *person.game.dialogs[:-1]):
            person.game.dialogs.pop()
        if person.game.tables[1:]:
            person("quit")
        settle()
    for _ in range(150):
        if person.game.over:
            break
        key = luck.choice([*Key, *[Key.DOWN] * 6, *[Key.ENTER] * 3])
        assert person.press(key.name) or key is Key.ESCAPE or person.client.busy, key
        settle()
