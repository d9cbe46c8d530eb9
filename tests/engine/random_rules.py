"""Rule sets that no family has thought of yet, for the tests and the benchmarks."""

from contextlib import suppress
from random import Random

from ce_audio.engine import CARD_GROUPS, AnswerSkip, Follow, InvalidRules, Rules, Scoring, Stack
from ce_audio.engine.effects import effects_in

EFFECTS = [
    "wild",
    "wild",
    "skip",
    "reverse",
    "again",
    "draw 1",
    "draw 2",
    "draw 2",
    "draw 5",
    "cancel",
    "plain",
    "shield",
    "cover",
    "demand",
    "shed",
    "all draw 1",
]
RANKS = [str(group) for group in CARD_GROUPS if len(group.cards) == 4]
GROUPS = [str(group) for group in CARD_GROUPS]


def some_effects(rng: Random) -> str:
    """Mostly one, and otherwise several that can go together."""
    while True:
        text = ", ".join(rng.sample(EFFECTS, rng.choice([1, 1, 1, 2, 2, 3])))
        with suppress(InvalidRules):
            effects_in(text)
            return text


def random_rules(rng: Random, seats: int, **fixed: object) -> Rules:
    """Rules that can be played at `seats`, with every choice made at random unless it is `fixed`."""
    while True:
        groups = [*rng.sample(RANKS, rng.randint(0, 5)), *rng.sample(GROUPS, rng.randint(0, 3)), "joker"]
        cards = {"8": "plain", rng.choice(RANKS): "wild"} if rng.random() < 0.5 else {}
        choices = {
            "draw": rng.choice([1, 1, 2, 5, None]),
            "reshuffle": rng.random() < 0.75,
            "scoring": rng.choice(list(Scoring)),
            "target": rng.choice([1, 100, 250]),
            "pack": rng.choice([52, 52, 40, 36, 32]),
            "decks": rng.choice([None, None, None, 1, 2, 3]),
            "jokers": rng.choice([0, 0, 1, 2, 3]),
            "hand": rng.choice([None, None, rng.randint(1, 10)]),
            "stack": rng.choice(list(Stack)),
            "follow": rng.choice([Follow.OFF, *Follow]),
            "forgot": rng.choice([0, 1, 2, 5]),
            "cards": cards | {group: some_effects(rng) for group in groups},
            "answer_skip": rng.choice([AnswerSkip.OFF, *AnswerSkip]),
            "finish": {
                group: rng.choice(["double", -20, 10]) for group in rng.sample(RANKS, rng.randint(0, 2))
            },
            "values": {group: rng.randint(0, 40) for group in rng.sample(RANKS, rng.randint(0, 3))},
        }
        for switch in (
            "free_draw",
            "last_card",
            "powers",
            "play_after_penalty",
            "keep_drawn",
            "reverse_skips",
            "starter_acts",
            "finish_acts",
        ):
            choices[switch] = rng.random() < 0.5
        for switch in ("wild_on_wild", "special_finish", "play_drawn"):
            choices[switch] = rng.random() < 0.6
        with suppress(InvalidRules):
            rules = Rules.from_data(choices | fixed)
            rules.check_seats(seats)
            return rules
