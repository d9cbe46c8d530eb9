"""Whole matches under odd rules, with people in every seat who move at random."""

from random import Random

from ce_audio.options.setup import Setup
from ce_audio.storage.record import Record
from ce_audio.table.local import LocalTable, Luck
from tests.engine.random_rules import random_rules
from tests.rigs.table import Scheduler

NAMES = ("Sam", "Ana", "Ben")


def table_for(rules, seed=1, deal=None, seats=3):
    record = Record(Setup(rules, NAMES[:seats], deal=deal, elsewhere=tuple(range(1, seats))), friends=True)
    return LocalTable(record, Luck(seed), Scheduler(), lambda _: None)


def movers_view(table):
    return table.updates(table.turn, 0)[-1].view


def act(table, *actions):
    for action in actions:
        table.submit(table.turn, len(table.record.moves), action)


def random_match(seed, moves=120, **fixed):
    luck = Random(seed)
    table = table_for(random_rules(luck, len(NAMES), **fixed), seed)
    while len(table.record.moves) < moves and (legal := movers_view(table).legal_actions):
        act(table, luck.choice(legal))
    return table
