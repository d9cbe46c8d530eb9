"""Thousands of matches at once in numpy, for training. A test holds it to the real engine, move for move.

It knows only the house rules of the presets. It leaves out what `hard` never does (drawing by choice,
forgetting the call), and ends a blocked Countdown.
"""

import numpy as np

from ce_audio.bots.learned.beliefs import Beliefs
from ce_audio.bots.learned.deck import Floats, Ints, deck_for
from ce_audio.bots.learned.features import NEIGHBOURS, Options, Positions
from ce_audio.bots.learned.standing import standing
from ce_audio.engine import Rules, Scoring
from ce_audio.engine.rulebook import rulebook
from training.learner import Flags

CARDS = 52
"""Moves below this play that ordinary card. The four from it up are a wild, or its naming, by suit."""
RESHUFFLES = 20


class Tables:
    def __init__(self, rules: Rules, seats: int, size: int, rng: np.random.Generator) -> None:
        self.rules, self.seats, self.rng = rules, seats, rng
        self.countdown = rules.scoring is Scoring.COUNTDOWN
        self.deck, self.decks = deck_for(rules), rules.decks_for(seats)
        self.first_wild = rulebook(rules).wild_ranks[0]
        self.all = np.arange(size)
        self.hands = np.zeros((size, seats, CARDS), np.float32)
        self.discards = np.zeros((size, CARDS), np.float32)
        self.stock = np.zeros((size, CARDS * self.decks), np.intp)
        self.counts, self.scores, self.wilds = np.zeros((3, size, seats), np.intp)
        self.turn, self.leader, self.direction, self.top, self.suit = np.zeros((5, size), np.intp)
        self.in_stock, self.reshuffles, self.penalty, self.passes = np.zeros((4, size), np.intp)
        self.naming = np.zeros(size, bool)
        self.winner = np.full(size, -1)
        self.beliefs = Beliefs(self.deck, size, seats)
        self.leader[:] = rng.integers(seats, size=size)
        self._deal(self.all)

    def legal(self) -> Flags:
        """The moves open at each table. With none, the player draws."""
        hand, wild = self.hands[self.all, self.turn], self.deck.wild[self.wilds[self.all, self.turn]]
        fitting = hand * self._fits(self.all)
        legal = np.empty((len(hand), CARDS + 4), bool)
        legal[:, :CARDS] = fitting > fitting * wild
        legal[:, CARDS:] = ((fitting * wild) @ self.deck.ones > 0)[:, None]
        legal[self.counts[self.all, self.turn] == 1, CARDS + 1 :] = False
        legal[self.naming] = np.arange(CARDS + 4) >= CARDS
        return legal

    def plain(self, tables: Ints, legal: Flags, whim: Floats) -> Ints:
        """The `plain` player's moves, with up to `whim` points of noise on each card's value."""
        seat = self.turn[tables]
        ordinary = self.hands[tables, seat] * (1 - self.deck.wild[self.wilds[tables, seat]])
        noise = self.rng.random((len(tables), CARDS + 4), np.float32)
        liking = np.concatenate(
            [100 + self.deck.value + noise[:, :CARDS] * whim[:, None], ordinary @ self.deck.of_suit.T + 1], 1
        )
        moves: Ints = (liking * legal).argmax(1)
        return moves

    def order(self, tables: Ints) -> Ints:
        """The seats in order of play, from the one to move."""
        return (self.turn[tables, None] + np.arange(self.seats) * self.direction[tables, None]) % self.seats

    def positions(self, tables: Ints) -> Positions:
        order, rows = self.order(tables), tables[:, None]
        return Positions(
            rules=self.rules,
            hand=self.hands[tables, order[:, 0]],
            discards=self.discards[tables],
            suit=self.suit[tables],
            stock=self.in_stock[tables],
            penalty=self.penalty[tables],
            counts=self.counts[rows, order],
            scores=self.scores[rows, order],
            wilds=self.wilds[rows, order],
            room=self.beliefs.room[rows, order[:, NEIGHBOURS % self.seats]],
        )

    def options(self, tables: Ints, row: Ints, moves: Ints) -> Options:
        """The card and suit of each of `moves`, made at `tables[row]`."""
        at, wild = tables[row], moves >= CARDS
        card = moves.copy()
        where, seat = at[wild], self.turn[at[wild]]
        held = (self.hands[where, seat] * self.deck.wild[self.wilds[where, seat]] > 0).argmax(1)
        card[wild] = np.where(self.naming[where], self.top[where], held)
        suit = np.where(wild, moves - CARDS, self.deck.suit[card])
        spent, left = ~self.naming[at], self.hands[at, self.turn[at]]
        left[np.arange(len(at)), card] -= spent
        follower = (self.deck.skips + 2 * self.deck.reverses).astype(np.intp)[card]
        acts = np.ones(len(at), bool)
        return Options(table=row, card=card, suit=suit, spent=spent, acts=acts, left=left, follower=follower)

    def step(self, moves: Ints) -> None:
        """Make a move at every table, where -1 draws. `winner` is then set wherever the round is over."""
        moving, drawing = np.flatnonzero(moves >= 0), np.flatnonzero(moves < 0)
        chosen = self.options(moving, np.arange(len(moving)), moves[moving])
        owing = self.penalty[drawing] > 0
        self._play(moving, chosen, moves[moving] >= CARDS)
        self._pay(drawing[owing])
        self._draw_stuck(drawing[~owing])

    def settle(self) -> tuple[Ints, Floats, Flags]:
        """Score and redeal finished rounds. Returns their tables, the standings, and which matches ended."""
        tables = np.flatnonzero(self.winner >= 0)
        won = self.winner[tables, None] == np.arange(self.seats)
        costs = (self.hands[tables] @ self.deck.value).astype(np.intp) * ~won
        penalty = self.rules.scoring is Scoring.PENALTY
        scores = self.scores[tables] + (costs if penalty else won * costs.sum(1, keepdims=True))
        over = (scores.max(1) >= self.rules.target) | (self.rules.scoring not in ("penalty", "winner"))
        if penalty:
            won = scores == scores.min(1, keepdims=True)
        chances = np.where(over[:, None], won / won.sum(1, keepdims=True), standing(self.rules, scores))
        self.scores[tables] = scores * ~over[:, None]
        self.leader[tables] = (self.leader[tables] + 1) % self.seats
        self._deal(tables)
        return tables, chances.astype(np.float32), over

    def _deal(self, tables: Ints) -> None:
        size = self.rules.hand_for(self.seats)
        rows = np.arange(len(tables))
        pack = self.rng.random((len(tables), CARDS * self.decks)).argsort(1) % CARDS
        starter = pack.shape[1] - size * self.seats - 1
        while len(wilds := np.flatnonzero(self.deck.rank[pack[:, starter]] == self.first_wild)):
            other = self.rng.integers(starter, size=len(wilds))
            pack[wilds, starter], pack[wilds, other] = pack[wilds, other], pack[wilds, starter]
        places = (rows[:, None] * self.seats + np.arange(self.seats).repeat(size)) * CARDS
        dealt = np.bincount((places + pack[:, starter + 1 :]).ravel(), minlength=self.hands[tables].size)
        self.hands[tables] = dealt.reshape(-1, self.seats, CARDS)
        self.stock[tables], self.in_stock[tables] = pack, starter
        self.counts[tables] = self.beliefs.room[tables] = size
        self.discards[tables] = self.penalty[tables] = self.naming[tables] = 0
        self._discard(tables, pack[:, starter])
        self.turn[tables], self.direction[tables], self.winner[tables] = self.leader[tables], 1, -1
        self.reshuffles[tables], self.wilds[tables] = RESHUFFLES * self.rules.reshuffle, self.first_wild
        if self.countdown:
            self.scores[tables] = size

    def _fits(self, tables: Ints) -> Floats:
        wild = self.deck.wild[self.wilds[tables, self.turn[tables]]]
        fits = np.maximum(self.deck.matching[self.suit[tables], self.deck.rank[self.top[tables]]], wild)
        fits[self.penalty[tables] > 0] = self.deck.draws
        return fits

    def _play(self, tables: Ints, chosen: Options, wild: Flags) -> None:
        at, card = tables[chosen.spent], chosen.card[chosen.spent]
        seat = self.turn[at]
        self.beliefs.chose(at, seat, card, self.suit[at], self.deck.rank[self.top[at]], self.wilds[at, seat])
        self._shed(at, card)
        out = chosen.spent & (self.counts[tables, self.turn[tables]] == 0)
        named = wild & ~out
        self.suit[tables[named]], self.naming[tables] = chosen.suit[named], False
        self.beliefs.named(tables[named], self.turn[tables[named]], chosen.suit[named])
        self._finish(tables[~out])
        self._go_out(tables[out], wild[out])

    def _go_out(self, tables: Ints, wild: Flags) -> None:
        seat = self.turn[tables]
        if not self.countdown:
            self.winner[tables] = seat
            return
        number = self.scores[tables, seat] = self.scores[tables, seat] - 1
        self.winner[tables] = np.where(number == 0, seat, -1)
        self.wilds[tables, seat], self.reshuffles[tables] = number, RESHUFFLES
        self.beliefs.new_hand(tables, seat, self._take(tables, number))
        self.naming[tables[wild]] = True
        self._finish(tables[~wild])

    def _pay(self, tables: Ints) -> None:
        taken = self._take(tables, self.penalty[tables])
        self.beliefs.took(tables, self.turn[tables], taken)
        self.penalty[tables] = 0
        self._advance(tables)

    def _draw_stuck(self, tables: Ints) -> None:
        seat, fits = self.turn[tables], self._fits(tables)
        drawn, last = np.zeros((2, len(tables)), np.intp)
        fitted = np.zeros(len(tables), bool)
        rows = np.arange(len(tables))
        while len(rows := rows[self._can_draw(tables[rows]) & (drawn[rows] != self.rules.draw)]):
            last[rows] = self._draw(tables[rows])
            drawn[rows] += 1
            fitted[rows] = fits[rows, last[rows]] > 0
            rows = rows[~fitted[rows]]
        wild = self.wilds[tables, seat]
        self.beliefs.stuck(tables, seat, fits, drawn - fitted)
        self._shed(tables[fitted], last[fitted])
        self.naming[tables] = fitted & (self.deck.rank[last] == wild)
        self._finish(tables[fitted & (self.deck.rank[last] != wild)])
        self._pass(tables[~fitted])

    def _pass(self, tables: Ints) -> None:
        self.passes[tables] = (self.passes[tables] + 1) * ~self._can_draw(tables)
        self._advance(tables)
        blocked = tables[self.passes[tables] >= self.seats]
        from_leader = (np.arange(self.seats) - self.leader[blocked, None]) % self.seats
        burden = (self.hands[blocked] @ self.deck.value) * 2000 + self.counts[blocked] * 20 + from_leader
        self.winner[blocked] = (self.scores[blocked] if self.countdown else burden).argmin(1)

    def _can_draw(self, tables: Ints) -> Flags:
        refillable = (self.reshuffles[tables] > 0) & (self.discards[tables] @ self.deck.ones > 1)
        return (self.in_stock[tables] > 0) | refillable

    def _take(self, tables: Ints, wanted: Ints) -> Ints:
        taken, rows = np.zeros(len(tables), np.intp), np.arange(len(tables))
        while len(rows := rows[self._can_draw(tables[rows]) & (taken[rows] < wanted[rows])]):
            self._draw(tables[rows])
            taken[rows] += 1
        return taken

    def _draw(self, tables: Ints) -> Ints:
        for table in tables[self.in_stock[tables] == 0]:
            self._reshuffle(table)
        self.in_stock[tables] -= 1
        cards: Ints = self.stock[tables, self.in_stock[tables]]
        self.hands[tables, self.turn[tables], cards] += 1
        self.counts[tables, self.turn[tables]] += 1
        return cards

    def _reshuffle(self, table: int) -> None:
        pile = self.discards[table]
        pile[self.top[table]] -= 1
        self.beliefs.restocked(table, pile)
        cards = self.rng.permutation(np.arange(CARDS).repeat(pile.astype(np.intp)))
        self.stock[table, : len(cards)], self.in_stock[table] = cards, len(cards)
        pile[:] = np.arange(CARDS) == self.top[table]
        self.reshuffles[table] -= 1

    def _shed(self, tables: Ints, cards: Ints) -> None:
        self.hands[tables, self.turn[tables], cards] -= 1
        self.counts[tables, self.turn[tables]] -= 1
        self._discard(tables, cards)

    def _discard(self, tables: Ints, cards: Ints) -> None:
        self.discards[tables, cards] += 1
        self.top[tables], self.suit[tables], self.passes[tables] = cards, self.deck.suit[cards], 0

    def _finish(self, tables: Ints) -> None:
        if self.rules.powers:
            top = self.top[tables]
            self.direction[tables[self.deck.reverses[top] > 0]] *= -1
            self.penalty[tables] += self.deck.owed[top].astype(np.intp)
            self._advance(tables[self.deck.skips[top] > 0])
        self._advance(tables)

    def _advance(self, tables: Ints) -> None:
        self.turn[tables] = (self.turn[tables] + self.direction[tables]) % self.seats
