"""A match: rounds, scores, and the one way to act on them."""

from .actions import Action, NextRound, Phase
from .choices import Scoring
from .deal import Deal, Shuffle, deal_fresh, lay_out
from .errors import InvalidDeal
from .events import Event, KnockedOut, MatchEnded, RoundEnded, RoundStarted, ScoreReset, as_history
from .round import Round
from .rules import Rules
from .scoring import match_winners, places, round_points
from .view import View


class Match:
    """A match, with its first round dealt. Seats are numbered clockwise from 0, and `leader` leads first."""

    def __init__(
        self, rules: Rules, seats: int, shuffle: Shuffle, *, deal: Deal | None = None, leader: int = 0
    ) -> None:
        rules.check_seats(seats)
        if deal and len(deal.hands) != seats:
            raise InvalidDeal("seats")
        if deal:
            deal.check(rules)
        self._rules = rules
        self._seats = seats
        self._shuffle = shuffle
        self._totals = (0,) * seats
        self._winners: tuple[int, ...] = ()
        self._number = 0
        self._opening = tuple(self._start_round(leader % seats, (), deal))
        self._events = list(self._opening)
        """Those that are not yet in the history."""
        self._history: tuple[Event, ...] = ()

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def seats(self) -> int:
        return self._seats

    @property
    def opening(self) -> tuple[Event, ...]:
        """The events of the first deal."""
        return self._opening

    @property
    def phase(self) -> Phase:
        return self._round.phase

    @property
    def turn(self) -> int:
        """The seat that acts next. Between rounds any seat may deal, and this one is offered it."""
        return self._round.turn

    @property
    def scores(self) -> tuple[int, ...]:
        """Totals by seat; in Countdown, the players' numbers; where there are places, those taken so far."""
        if self._rules.scoring is Scoring.PLACES:
            return places(self._round.finishers or self._round.out, self._seats)
        return self._round.numbers if self._rules.book.countdown_from else self._totals

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the match is over."""
        return self._winners

    def legal_actions(self) -> tuple[Action, ...]:
        """Each distinct move once. Plays include the call of "last card" where it is needed."""
        current = self._round
        if current.finishers:
            return () if self._winners else (NextRound(),)
        return current.legal_actions()

    def apply(self, action: Action) -> list[Event]:
        """Act for the seat whose turn it is, or raise `IllegalAction` and change nothing.

        The events hold private cards: pass them through `seen_by` before showing them to a player.
        """
        if self._round.finishers and isinstance(action, NextRound) and not self._winners:
            events = self._start_round(self._next_leader(), self._round.out, None)
            self._events, self._history = [], ()
        else:
            events = self._round.apply(action)
            if self._round.finishers:
                events += self._score_round()
        self._events += events
        return events

    def view(self, seat: int) -> View:
        """All that `seat` may know, and nothing else."""
        if not 0 <= seat < self._seats:
            raise IndexError(seat)
        current = self._round
        hand = current.hands[seat]
        # Left until now, since a simulation may never ask for a view.
        self._history += as_history(self._events, self._rules)
        self._events = []
        in_play = current.phase is Phase.PLAY
        return View(
            rules=self._rules,
            seat=seat,
            phase=current.phase,
            round=self._number,
            leader=current.leader,
            turn=current.turn,
            clockwise=current.direction == 1,
            hand=tuple(hand),
            playable=tuple(dict.fromkeys(current.playable(seat))) if in_play else (),
            legal_actions=self.legal_actions() if seat == current.turn else (),
            call_needed=in_play and seat == current.turn and current.call_needed(),
            suit=current.suit,
            penalty=current.penalty,
            discards=tuple(current.piles.discards),
            stock=len(current.piles.stock),
            reshuffles_left=current.piles.reshuffles_left,
            counts=tuple(map(len, current.hands)),
            scores=self.scores,
            wilds=current.wilds,
            history=self._history,
            top_wild=current.top_wild,
            may_keep=current.may_keep,
            open_play=current.laid if in_play else (),
            skips=current.skips,
            waits=current.waits,
            must_cover=current.must_cover,
            may_demand=current.may_demand,
            demand=current.demand,
            demander=current.demander,
            out=current.out,
        )

    def _next_leader(self) -> int:
        seats = ((self._round.leader + step) % self._seats for step in range(1, self._seats))
        return next(seat for seat in seats if seat not in self._round.out)

    def _start_round(self, leader: int, out: tuple[int, ...], deal: Deal | None) -> list[Event]:
        if deal:
            layout = lay_out(self._rules, deal, self._shuffle)
        else:
            size = self._rules.hand_for(self._seats)
            sizes = [0 if seat in out else size for seat in range(self._seats)]
            layout = deal_fresh(self._rules, sizes, self._shuffle)
        self._number += 1
        self._round = Round(self._rules, layout, leader, self._shuffle, out)
        return [RoundStarted(self._number, leader, self._round.top), *self._round.opening()]

    def _score_round(self) -> list[Event]:
        current, rules, winner = self._round, self._rules, self._round.finishers[0]
        points = round_points(rules, current.hands, current.finishers, current.top)
        totals = [total + added for total, added in zip(self._totals, points, strict=True)]
        playing = [seat for seat in range(self._seats) if seat not in current.out]
        events: list[Event] = []
        for seat in playing if rules.scoring is Scoring.KNOCKOUT else ():
            if totals[seat] == rules.target:
                totals[seat] = 0
                events.append(ScoreReset(seat))
            elif totals[seat] > rules.target:
                current.out += (seat,)
                events.append(KnockedOut(seat))
        self._totals = tuple(totals)
        events.insert(0, RoundEnded(winner, tuple(map(tuple, current.hands)), points, self.scores))
        self._winners = match_winners(rules, totals, playing, winner, self._number)
        if self._winners:
            current.phase = Phase.MATCH_OVER
            events.append(MatchEnded(self._winners, self.scores))
        return events
