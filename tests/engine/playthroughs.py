"""Whole matches written out move by move.

After a deliberate change of rules, record them again with `python -m tests.engine.playthroughs`.
"""

from dataclasses import fields
from enum import Enum
from pathlib import Path
from random import Random

from ce_audio.engine import PRESETS, Card, Match
from tests.engine.players import at_random
from tests.engine.positions import steady_shuffle

SEATS = {"classic": 4, "switch": 6, "countdown": 2}


def recording(preset):
    return Path(__file__).with_name(f"playthrough_{preset}.txt")


def spell(value):
    if isinstance(value, tuple) and not isinstance(value, Card):
        return f"[{' '.join(map(spell, value))}]"
    return value.name.lower() if isinstance(value, Enum) else str(value)


def describe(thing):
    return " ".join([type(thing).__name__, *(spell(getattr(thing, field.name)) for field in fields(thing))])


def playthrough(preset):
    match, rng = Match(PRESETS[preset], SEATS[preset], steady_shuffle(8)), Random(8)
    yield from map(describe, match.opening)
    while not match.winners:
        action = at_random(sorted(match.legal_actions(), key=describe), rng)
        yield f"{describe(action)}: {'; '.join(map(describe, match.apply(action)))}"


if __name__ == "__main__":
    for name in SEATS:
        recording(name).write_text("\n".join(playthrough(name)) + "\n", encoding="utf-8")
