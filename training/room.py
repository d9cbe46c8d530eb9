"""Tables for training. They run on the real engine, so they know every rule that it does."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from ce_audio.bots.learned.beliefs import Beliefs
from ce_audio.bots.learned.deck import INDEX, Floats, deck_for
from ce_audio.bots.learned.judge import describe, neighbours
from ce_audio.bots.learned.standing import standing
from ce_audio.bots.memory import Onlooker
from ce_audio.bots.plans import Plan, plans
from ce_audio.bots.simple import plain
from ce_audio.engine import (
    PRESETS,
    REGIONAL_GAMES,
    Event,
    Match,
    NextRound,
    Rules,
    Scoring,
    View,
)
from ce_audio.engine.round import Round
from tests.engine.random_rules import random_rules
from training.learner import Decisions, Learner, Lesson, Step, advantages, choose

TABLES, TURNS = 32, 40
ROOMS, ROOMS_A_BATCH, VISITS = 32, 8, 5
"""A room is visited several times, so that its matches reach their ends, and then gets new rules."""
SEATS = (2, 2, 2, 2, 2, 2, 3, 3, 4, 4, 4, 6)
PRESET_SHARE, REGIONAL_SHARE = 0.15, 0.55
AGAINST_PLAIN = 0.4


class Table:
    """One match after another, with what is known of its hands. Each ends once a seat is out."""

    def __init__(self, room: "Room", number: int) -> None:
        self.room, self.number = room, number
        self.against_plain = number < AGAINST_PLAIN * TABLES
        self.standing: Floats | None = None
        """How the first round to end since this was cleared left the match."""
        self._new_match()

    @property
    def position(self) -> Round:
        """With what is really in the hands."""
        return self.match._round

    def next_decision(self) -> tuple[View, list[Plan]]:
        """Play on until the learner has a real choice."""
        while True:
            if self.position.finishers or self.position.out:
                self._settle()
            legal = self.match.legal_actions()
            if len(legal) == 1:
                self.watch(self.match.apply(legal[0]))
                continue
            view = self.match.view(self.match.turn)
            options = [] if view.seat and self.against_plain else plans(view)
            options = [plan for plan in options if plan.goes_out][:1] or options
            if len({plan.action for plan in options}) > 1:
                return view, options
            self.watch(self.match.apply(options[0].action if options else plain(view, self.room.cards)))

    def watch(self, events: Iterable[Event]) -> None:
        for event in events:
            for clue in self._onlooker.notice(event):
                self.room.beliefs.learn(self.number, clue)

    def _new_match(self) -> None:
        room = self.room
        self.match = Match(room.rules, room.seats, room.cards.shuffle)
        self._onlooker = Onlooker(room.rules, room.seats)
        self.watch(self.match.opening)

    def _settle(self) -> None:
        match, winners = self.match, self.match.winners
        if not winners and (out := self.position.out):
            left = [seat for seat in range(match.seats) if seat not in out]
            places = match.rules.scoring is Scoring.PLACES
            winners = out[:1] if places else (min(left, key=match.scores.__getitem__),)
        if winners:
            chances = np.isin(np.arange(match.seats), winners).astype(np.float32) / len(winners)
            if self.against_plain:
                self.room.results.append(match.seats * chances[0])
            self._new_match()
        else:
            chances = standing(match.rules, np.array([match.scores]))[0]
            self.watch(match.apply(NextRound()))
        if self.standing is None:
            self.standing = chances


class Room:
    """Tables under one set of rules."""

    def __init__(self, rules: Rules, seats: int, rng: np.random.Generator) -> None:
        self.rules, self.seats, self.rng, self.cards = rules, seats, rng, Random(rng.random())
        self.beliefs = Beliefs(deck_for(rules), TABLES, seats)
        self.results: list[float] = []
        self.tables = [Table(self, number) for number in range(TABLES)]
        self.waiting = [table.next_decision() for table in self.tables]

    def play(self, policy: Learner, critic: Learner) -> Lesson:
        steps = [self._step(policy, critic) for _ in range(TURNS)]
        return Lesson([step.decisions for step in steps], advantages(steps, TABLES, self.seats))

    def rows(self) -> Floats:
        views, options = zip(*self.waiting, strict=True)
        return describe(views, options, self.beliefs.room)

    def hidden_cards(self, favourites: list[Plan]) -> Floats:
        """For the critic alone: the neighbours' real hands."""
        deck, views = deck_for(self.rules), [view for view, _ in self.waiting]
        seats = neighbours(views)
        held = [table.position.hands[seat] for table in self.tables for seat in seats[table.number]]
        hands = deck.each_counted(held).reshape(*seats.shape, -1)
        wild = deck.wild[np.take_along_axis(np.array([view.wilds for view in views]), seats, 1)]
        top = np.array([INDEX[plan.top] for plan in favourites])
        matching = deck.matching[[plan.suit for plan in favourites], deck.rank[top]]
        fits = deck.total(hands * (1 - wild) * matching[:, None])
        links = hands * (hands @ deck.additions - deck.additions.diagonal())
        columns = [
            np.log1p(deck.total(hands, deck.value) / 10) - 1,
            deck.total(hands * wild),
            fits > 0,
            np.log1p(fits),
            np.minimum((hands * (1 - wild)) @ deck.by_suit, 1).sum(2) / 2 - 1,
            np.log1p(deck.total(hands, deck.owed)),
            np.log1p(deck.total(hands, deck.skips)),
            deck.total(hands * deck.answers[top][:, None]) > 0,
            np.log1p(deck.total(hands * (links == 0))) - 1,
        ]
        return np.concatenate(columns, axis=1, dtype=np.float32)

    def _step(self, policy: Learner, critic: Learner) -> Step:
        rows, every = self.rows(), [plan for _, options in self.waiting for plan in options]
        widths = np.array([len(options) for _, options in self.waiting])
        seats = np.array([view.seat for view, _ in self.waiting])
        picks, best, chance = choose(policy, rows, widths, self.rng)
        revealed = np.hstack([rows[best], self.hidden_cards([every[row] for row in best])])
        chosen = np.isin(np.arange(len(rows)), picks)
        made = Decisions(np.arange(TABLES), seats, widths, rows, chosen, chance, revealed, critic(revealed))
        for table, row in zip(self.tables, picks, strict=True):
            table.standing = None
            table.watch(table.match.apply(every[row].action))
        self.waiting = [table.next_decision() for table in self.tables]
        ended = {table.number: table.standing for table in self.tables if table.standing is not None}
        return Step(made, np.array([*ended], np.intp), np.array([*ended.values()]).reshape(-1, self.seats))


def timetable(rng: np.random.Generator, games: Sequence[Rules], sizes: Sequence[int]) -> Iterator[list[Room]]:
    rooms = [_any_room(rng, games, sizes) for _ in range(ROOMS)]
    while True:
        places = rng.choice(ROOMS, ROOMS_A_BATCH, replace=False)
        yield [rooms[place] for place in places]
        for place in places[rng.random(ROOMS_A_BATCH) < 1 / VISITS]:
            rooms[place] = _any_room(rng, games, sizes)


def _any_room(rng: np.random.Generator, games: Sequence[Rules], sizes: Sequence[int]) -> Room:
    dice = Random(f"training {rng.random()}")
    seats, chance = dice.choice(sizes), dice.random()
    if games:
        rules = dice.choice(games)
    elif chance < PRESET_SHARE:
        rules = dice.choice(list(PRESETS.values()))
    elif chance < PRESET_SHARE + REGIONAL_SHARE:
        rules = dice.choice(list(REGIONAL_GAMES.values()))
        rules = replace(rules, scoring=dice.choice([rules.scoring, Scoring.PENALTY]))
    else:
        # With one card each there may never be a choice to make.
        rules = random_rules(dice, seats, hand=dice.choice([None, dice.randint(3, 10)]))
    return Room(rules, seats, rng)


def input_sizes(rng: np.random.Generator) -> tuple[int, int]:
    """How many numbers the policy sees, and how many the critic does."""
    room = Room(REGIONAL_GAMES["dutch"], 2, rng)
    seen = room.rows().shape[1]
    return seen, seen + room.hidden_cards([options[0] for _, options in room.waiting]).shape[1]
