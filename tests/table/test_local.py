from dataclasses import fields, is_dataclass

import pytest

from ce_audio.client.match.screen import MatchScreen
from ce_audio.client.match.viewpoint import Viewpoint
from ce_audio.engine import PRESETS, REGIONAL_GAMES, Card, Draw, IllegalAction, Phase, Play, RoundEnded
from ce_audio.options.setup import Setup
from ce_audio.storage.record import Record
from ce_audio.table.interface import OutOfTurn
from ce_audio.table.local import LocalTable, Luck
from tests.rigs.table import Scheduler, Seat, cards, deal


def table(rules=PRESETS["classic"], levels=(), fixed=None):
    names = ("Sam", "Ana", "West")[: 2 + len(levels)]
    laid = LocalTable(Record(Setup(rules, names, levels, fixed)), Luck(1), Scheduler(), lambda record: None)
    laid.start()
    return laid


def cards_in(value):
    if isinstance(value, Card):
        yield value
    elif isinstance(value, tuple | list):
        for part in value:
            yield from cards_in(part)
    elif is_dataclass(value) and not isinstance(value, RoundEnded):
        for field in fields(value):
            yield from cards_in(getattr(value, field.name))


class Watched:
    """A table that checks all that it hands to one seat against the match itself."""

    def __init__(self, table, seat):
        self._table, self._seat, self.checked = table, seat, 0
        self.setup, self.submit, self.intent, self.intend = (
            table.setup,
            table.submit,
            table.intent,
            table.intend,
        )

    def updates(self, seat, since):
        assert seat == self._seat
        updates = self._table.updates(seat, since)
        for update in updates:
            (other,) = self._table.updates(1 - seat, update.number)[:1]
            # A reshuffle can bring a card that everyone has seen into a hand.
            hidden = set(other.view.hand) - set(cards_in(update.view.history)) - set(update.view.hand)
            assert hidden.isdisjoint(cards_in(update))
            self.checked += len(hidden)
        return updates


def client_at(shared, seat):
    def begin(game):
        game.tables = [MatchScreen(game, Viewpoint(Watched(shared, seat), (seat,)))]

    return Seat(begin=begin)


@pytest.mark.parametrize("rules", [PRESETS["switch"], REGIONAL_GAMES["german"]], ids=["switch", "german"])
def test_two_clients_play_to_the_end_and_neither_is_handed_a_hidden_card(rules):
    shared = table(rules, ("normal",))
    sam, ana = client_at(shared, 0), client_at(shared, 1)
    assert (sam.opening[-1][:9], ana.opening[-1]) == ("Your turn", "Sam's turn.")
    assert ana("d") == ["It is not your turn. Sam's turn."]
    heard = []
    while not sam.finished:
        (ana if ana.viewpoint.own_turn else sam).move()
        sam.told()
        heard += ana.told()
    assert ana.view.phase is Phase.MATCH_OVER
    assert ana.view.scores == sam.view.scores
    assert any(line.startswith("Sam plays") for line in heard)
    assert min(sam.viewpoint.table.checked, ana.viewpoint.table.checked) > 100


def test_a_move_out_of_turn_or_made_twice_is_refused():
    shared = table(fixed=deal("kc 3c", "2c 4d"))
    king, three = map(Play, cards("kc 3c"))
    for seat, number in ((1, 1), (0, 0), (0, 2), (2, 1)):
        with pytest.raises(OutOfTurn):
            shared.submit(seat, number, king)
    with pytest.raises(IllegalAction):
        shared.submit(0, 1, Draw())
    shared.submit(0, 1, king)
    shared.submit(1, 2, Play(*cards("2c")))
    with pytest.raises(OutOfTurn):
        shared.submit(0, 1, three)
    assert len(shared.updates(None, 0)) == 3


def test_an_onlooker_is_handed_no_hand_and_nobody_the_fixed_deal():
    shared = table(fixed=deal("kc 3c", "2c 4d"))
    assert set(cards_in(shared.updates(None, 0))) == set(cards("7c"))
    assert shared.setup.deal is None
