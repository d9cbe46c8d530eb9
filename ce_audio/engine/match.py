"""A match: rounds, scores, and the one way to act on them."""

from .actions import Action, Done, Draw, Keep, NameSuit, NextRound, Phase, Play
from .choices import Scoring
from .deal import Deal, Shuffle, deal_fresh, lay_out
from .errors import InvalidDeal, WrongPhase
from .events import Event, MatchEnded, RoundEnded, RoundStarted, as_history
from .round import Round
from .rules import Rules
from .scoring import match_winners, round_points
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
        self._number, self._first_leader = 0, leader
        self._opening = tuple(self._start_round(deal))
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
        """Totals by seat; in Countdown, the players' numbers."""
        return tuple(self._round.numbers) if self._rules.scoring is Scoring.COUNTDOWN else self._totals

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the match is over."""
        return self._winners

    def legal_actions(self) -> tuple[Action, ...]:
        """Each distinct move once. Plays include the call of "last card" where it is needed."""
        if self._winners:
            return ()
        if self._round.phase is Phase.ROUND_OVER:
            return (NextRound(),)
        return self._round.legal_actions()

    def apply(self, action: Action) -> list[Event]:
        """Act for the seat whose turn it is, or raise `IllegalAction` and change nothing.

        The events hold private cards: pass them through `seen_by` before showing them to a player.
        """
        current = self._round
        phase = current.phase
        if isinstance(action, Play) and phase is Phase.PLAY:
            events = current.play(action)
        elif isinstance(action, Draw) and phase is Phase.PLAY:
            events = current.draw()
        elif isinstance(action, Keep) and phase is Phase.PLAY:
            events = current.keep()
        elif isinstance(action, Done) and phase is Phase.PLAY:
            events = current.done(action)
        elif isinstance(action, NameSuit) and phase is Phase.NAME_SUIT:
            events = current.name_suit(action.suit)
        elif isinstance(action, NextRound) and phase is Phase.ROUND_OVER:
            events = self._start_round(None)
            self._events, self._history = [], ()
        else:
            raise WrongPhase(phase)
        if self._round.phase is Phase.ROUND_OVER:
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
            wilds=tuple(current.wilds),
            history=self._history,
            top_wild=current.top_wild,
            may_keep=current.may_keep,
            open_play=tuple(current.laid) if in_play else (),
        )

    def _start_round(self, deal: Deal | None) -> list[Event]:
        if deal:
            layout = lay_out(self._rules, deal, self._shuffle)
        else:
            sizes = [self._rules.hand_for(self._seats)] * self._seats
            layout = deal_fresh(self._rules, sizes, self._shuffle)
        leader = (self._first_leader + self._number) % self._seats
        self._number += 1
        self._round = Round(self._rules, layout, leader, self._shuffle)
        return [RoundStarted(self._number, leader, self._round.top), *self._round.dealt()]

    def _score_round(self) -> list[Event]:
        current = self._round
        points = round_points(self._rules, current.hands, current.winner)
        self._totals = tuple(total + added for total, added in zip(self._totals, points, strict=True))
        hands = tuple(tuple(hand) for hand in current.hands)
        events: list[Event] = [RoundEnded(current.winner, hands, points, self.scores)]
        self._winners = match_winners(self._rules, self._totals, current.winner)
        if self._winners:
            current.phase = Phase.MATCH_OVER
            events.append(MatchEnded(self._winners, self.scores))
        return events
