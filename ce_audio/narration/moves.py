"""Tells what happened at the table."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import get_args

from ce_audio.engine import (
    AnotherTurn,
    Blocked,
    Card,
    CardGroup,
    CountedDown,
    Dealt,
    Demanded,
    DemandEnded,
    DrawReason,
    Drew,
    Event,
    Kept,
    KnockedOut,
    LastCardCalled,
    LastCardForgotten,
    MatchEnded,
    MustCover,
    OthersDraw,
    Passed,
    PenaltyCancelled,
    PenaltyRaised,
    Played,
    Rank,
    Redealt,
    Reshuffled,
    Reversed,
    RoundEnded,
    RoundStarted,
    ScoreReset,
    Shed,
    Skipped,
    SkipRaised,
    Stopped,
    SuitNamed,
    View,
    WentOut,
)

from . import hand, results
from . import move_phrases as say
from .message import Cue, Message
from .nouns import any_of, group_name, rank_name, turns_counted
from .phrase import Personal, Phrase
from .wording import Wording

EVENT_NAMES = {kind: re.sub("(?<=.)(?=[A-Z])", "-", kind.__name__).lower() for kind in get_args(Event)} | {
    RoundEnded: "round-over",
    MatchEnded: "match-over",
}


_ORDINARY = (
    RoundStarted,
    Played,
    Drew,
    Passed,
    SuitNamed,
    Skipped,
    Reversed,
    PenaltyRaised,
    AnotherTurn,
    SkipRaised,
    MustCover,
    DemandEnded,
    Reshuffled,
    LastCardCalled,
)
"""Of other players, the turn line tells all that matters about these."""


def tell(
    wording: Wording, events: Sequence[Event], before: View, after: View, computers: Container[int] = ()
) -> list[Message]:
    """Tell the events of one move, already cut down to what the listener may see."""
    return [message for message in _Move(wording, events, before, after, computers) if message.text]


def _about(event: Event, message: Message, after: View) -> Message:
    """A further sentence about a play has an event of its own, so that no card is counted twice."""
    name = message.event or EVENT_NAMES[type(event)]
    card = getattr(event, "card", None) if name == "played" else getattr(event, "starter", None)
    seat = getattr(event, "seat", getattr(event, "winner", None))
    return replace(message, event=name, seat=seat, card=card, of_move=True, after=after)


class _Move:
    def __init__(
        self, wording: Wording, events: Sequence[Event], before: View, after: View, computers: Container[int]
    ) -> None:
        self.wording = wording
        self.events = events
        self.before = before
        self.after = after
        self.computers = computers
        self.kinds = {type(event) for event in events}

    def __iter__(self) -> Iterator[Message]:
        # A move and its draw or suit make one sentence, so each event is read with its neighbours.
        padded = [self._draw_held_over(), *self.events, None]
        for previous, event, following in zip(padded, self.events, padded[2:], strict=False):
            drew = previous if isinstance(previous, Drew) else None
            for message in self._told(event, drew, previous, following):
                told = _about(event, message, self.after)
                ordinary = isinstance(event, _ORDINARY) and told.seat not in self.wording.here
                yield replace(told, by_cues=True) if ordinary and self.wording.verbosity == "swift" else told

    def _told(
        self, event: Event, drew: Drew | None, previous: Event | None, following: Event | None
    ) -> Iterator[Message]:
        if isinstance(event, Played):
            yield from self._played(event, drew, following)
        elif isinstance(event, Passed | Kept):
            yield self._passed(event.seat, drew)
        elif isinstance(event, Drew) and not isinstance(following, Played | Passed):
            yield from self._drew(event)
        elif isinstance(event, SuitNamed) and not isinstance(previous, Played):
            yield self._of(event.seat, say.NAME, Cue.of_suit(event.suit), suit=self.wording.suit(event.suit))
        else:
            yield from self._effect(event)

    def _draw_held_over(self) -> Event | None:
        """Another player's draw is told with what they make of it, so that keeping a card sounds like a pass."""
        before = self.before
        return before.history[-1] if before.may_keep and before.turn not in self.wording.here else None

    def _of(self, seat: int, phrase: Personal, /, *cues: Cue, **fields: object) -> Message:
        return Message(self.wording.about(seat, phrase, **fields), cues, self.wording.pan(seat))

    def _plain(self, phrase: Phrase, /, *cues: Cue, **fields: object) -> Message:
        return Message(self.wording.say(phrase, **fields), cues)

    def _drawn(self, drew: Drew, but_last: bool = False) -> str:
        named = self.wording.cards(drew.cards[:-1] if but_last else drew.cards, self.after)
        return named or self.wording.amount(drew.count)

    def _news(self, event: Played) -> str:
        """Terse tells only what has changed: a new suit comes with the old rank, and the reverse."""
        card, before = event.card, self.before
        if event.wild:
            # Nobody names a suit for a last card, so its own holds for those who play on.
            return self.wording.card(card, True) if WentOut in self.kinds else say.WILD()
        if card.is_joker or (card.suit == before.suit and not before.any_card_follows):
            return rank_name(card.rank)
        return self.wording.suit(card.suit) if card.rank == before.top.rank else self.wording.card(card)

    def _played(self, event: Played, drew: Drew | None, following: Event | None) -> Iterator[Message]:
        wording, seat, card = self.wording, event.seat, event.card
        changed = card.suit != self.before.suit or self.before.any_card_follows
        new_suit = changed and not (event.wild or card.is_joker)
        cue = Cue.WILD if event.wild else Cue.of_suit(card.suit) if new_suit else Cue.PLAY
        own, adds = seat == wording.you, bool(self.before.open_play)
        words = {"card": wording.card(card, event.wild), "news": self._news(event)}
        named = following.suit if isinstance(following, SuitNamed) else None
        same = named == self.before.suit and not self.before.any_card_follows
        motif = [] if named is None or same else [Cue.of_suit(named)]
        # One card drawn and played changes no count, so terse tells it as a play.
        if drew and (own or drew.count > 1 or not wording.terse):
            phrase = say.DRAW_SEVERAL_PLAY if drew.count > 1 else say.DRAW_PLAY
            yield self._of(seat, phrase, Cue.DRAW, cue, **words, cards=self._drawn(drew, but_last=True))
            if named is not None:
                yield replace(self._of(seat, say.NAME, *motif, suit=wording.suit(named)), event="suit-named")
        elif named is not None:
            cues = motif if wording.verbosity == "terse" and motif else [cue, *motif]
            yield self._of(
                seat, say.ADD_WILD if adds else say.PLAY_WILD, *cues, suit=wording.suit(named), **words
            )
        else:
            told = self._of(seat, say.ADD if adds else say.PLAY, cue, **words)
            if new_suit and event.left and wording.verbosity == "full":
                told = replace(told, text=f"{told.text} {say.NEW_SUIT(suit=wording.suit(card.suit))}")
            yield replace(told, known=own and wording.terse)
        if event.left == 1 and not (drew or self.after.open_play or Shed in self.kinds):
            yield from self._one_card(seat)

    def _one_card(self, seat: int) -> Iterator[Message]:
        wording = self.wording
        in_turn_line = wording.terse and seat != wording.you and wording.counts != "never"
        if not (in_turn_line or self.kinds & {LastCardCalled, LastCardForgotten}):
            yield replace(self._of(seat, say.ONE_CARD, Cue.ONE_CARD), event="one-card")

    def _passed(self, seat: int, drew: Drew | None) -> Message:
        if not drew:
            # Everyone at this keyboard has heard the question.
            return self._of(seat, say.KEEP if self.before.may_keep else say.PASS, Cue.PASS)
        cues = [Cue.DRAW] if self.wording.terse else [Cue.DRAW, Cue.PASS]
        phrase = say.DRAW_SEVERAL_PASS if drew.count > 1 else say.DRAW_PASS
        if seat == self.wording.you and not (self.after.rules.play_drawn or self.before.must_cover):
            phrase = say.DRAW_AND_END
        return self._of(seat, phrase, *cues, cards=self._drawn(drew))

    def _drew(self, drew: Drew) -> Iterator[Message]:
        seat = drew.seat
        shared = next((event for event in self.events if isinstance(event, OthersDraw)), None)
        if shared and self._is_share(drew, shared):
            if drew.cards or drew.count < shared.total:
                yield self._of(seat, say.DRAW, cards=self._drawn(drew))
        elif (
            drew.reason is DrawReason.PENALTY and self._was_warned(seat) and drew.count == self.before.penalty
        ):
            yield Message(
                self.wording.say(say.PENALTY_TAKEN, name=self.wording.name(seat)),
                (Cue.DRAW,),
                self.wording.pan(seat),
            )
        elif not self.after.may_keep:
            cue = Cue.LAST_FORGOTTEN if drew.reason is DrawReason.FORGOT else Cue.DRAW
            unwarned = [Cue.PENALTY] if drew.reason is DrawReason.PENALTY and seat in self.computers else []
            phrases = say.DRAWS if drew.count else say.DRAWS_NOTHING
            yield self._of(seat, phrases[drew.reason], *unwarned, cue, cards=self._drawn(drew))
        # The question that follows names the card that fits.
        elif len(drew.cards) > 1:
            yield self._plain(say.DRAW_UNTIL_FIT, Cue.DRAW, cards=self._drawn(drew, but_last=True))
        elif seat in self.wording.here:
            yield replace(
                self._of(seat, say.DRAW, Cue.DRAW, cards=self._drawn(drew)), known=len(drew.cards) == 1
            )

    def _raised(self, event: PenaltyRaised | SkipRaised) -> Message:
        wording, seat, answers = self.wording, event.seat, self.after.answers
        if isinstance(event, PenaltyRaised):
            phrase = say.PENALTY if answers else say.PENALTY_UNANSWERABLE
        else:
            phrase = say.SKIP_RAISED if answers else say.SKIP_UNANSWERABLE
        owed = {"cards": wording.amount(event.total), "turns": turns_counted(event.total)}
        text = wording.say(phrase, name=wording.name(seat), answers=any_of(answers), **owed)
        return Message(text, (Cue.PENALTY,), wording.pan(seat))

    def _is_awaited(self, seat: int) -> bool:
        """A person elsewhere. One here has a turn line next, and a computer's move tells at once what it owed."""
        return seat not in self.wording.here and seat not in self.computers

    def _was_warned(self, seat: int) -> bool:
        return seat == self.before.turn and self._is_awaited(seat)

    def _skipped(self, event: Skipped) -> Iterator[Message]:
        seat, before = event.seat, self.before
        yield self._of(seat, say.SKIP, Cue.SKIP)
        turns = before.skips + before.waits.count(seat)
        if before.skips and event is self.events[0] and turns > 1 and not self._was_warned(seat):
            yield self._of(seat, say.SKIPS_TAKEN, turns=turns_counted(turns))

    def _is_share(self, drew: Drew, shared: OthersDraw) -> bool:
        """Whether it is the seat's first draw since everyone was told to."""
        later = self.events[self.events.index(shared) :]
        return drew is next(
            (each for each in later if isinstance(each, Drew) and each.seat == drew.seat), None
        )

    def _effect(self, event: Event) -> Iterator[Message]:
        wording, after = self.wording, self.after
        match event:
            case RoundStarted(number, leader, starter) if leader != after.turn:
                yield self._plain(say.STARTER, Cue.SHUFFLE, number=number, card=wording.card(starter))
            case RoundStarted(number, leader, starter):
                yield self._deal(say.ROUND, leader, starter, number)
            case Redealt(leader, starter):
                yield self._deal(say.REDEAL, leader, starter, after.round)
            case Dealt(seat) if seat == wording.you:
                yield Message(hand.whole(wording, after), known=wording.verbosity == "swift")
            case Dealt(seat, count) if CountedDown in self.kinds:
                yield self._plain(say.DEALT, name=wording.name(seat), cards=wording.amount(count))
            case Stopped(seat):
                if seat in wording.here:
                    yield self._of(seat, say.STOP, Cue.PASS)
                if self.before.counts[seat] == 1 and Shed not in self.kinds:
                    yield from self._one_card(seat)
            case AnotherTurn(seat):
                yield self._of(seat, say.AGAIN, Cue.AGAIN)
            case LastCardCalled(seat):
                yield self._of(seat, say.CALL, Cue.LAST_CALLED)
            case LastCardForgotten(seat) if not after.rules.forgot:
                yield self._of(seat, say.FORGOT, Cue.LAST_FORGOTTEN)
            case Reshuffled(final):
                yield self._plain(say.FINAL_RESHUFFLE if final else say.RESHUFFLE, Cue.SHUFFLE)
            case Skipped():
                yield from self._skipped(event)
            case PenaltyRaised(seat) | SkipRaised(seat) if self._is_awaited(seat):
                yield self._raised(event)
            case MustCover(seat):
                # The hand has been read since the starter was named.
                yield self._of(
                    seat, say.COVER_STARTER if self.kinds & {RoundStarted, Redealt} else say.COVER, Cue.AGAIN
                )
            case Demanded(seat, None):
                yield self._of(seat, say.NO_DEMAND, Cue.PASS)
            case Demanded(seat, rank):
                yield self._of(seat, say.DEMAND, Cue.WILD, rank=group_name(CardGroup(rank)))
            case DemandEnded():
                yield self._plain(say.DEMAND_ENDED, Cue.CANCEL)
            case Shed(seat, _, cards):
                yield self._of(seat, say.SHED, Cue.PLAY, cards=wording.cards(cards))
                if after.counts[seat] == 1 and CountedDown not in self.kinds:
                    yield from self._one_card(seat)
            case OthersDraw(seat, total):
                yield self._of(seat, say.OTHERS_DRAW, Cue.PENALTY, cards=wording.amount(total))
            case WentOut(seat, number):
                yield replace(
                    self._of(seat, say.WENT_OUT, Cue.COUNTDOWN, number=number), stop=seat in wording.here
                )
            case KnockedOut(seat):
                yield replace(
                    self._of(seat, say.KNOCKED_OUT, Cue.BLOCKED, target=after.rules.target), stop=True
                )
            case ScoreReset(seat):
                yield replace(
                    self._of(seat, say.SCORE_RESET, Cue.CANCEL, target=after.rules.target), stop=True
                )
            case Reversed(clockwise) if self._turns_play_round(event):
                yield self._plain(say.CLOCKWISE if clockwise else say.ANTICLOCKWISE, Cue.REVERSE)
            case PenaltyCancelled(seat):
                yield Message(wording.say(say.CANCELLED), (Cue.CANCEL,), wording.pan(seat))
            case CountedDown(seat, number) if number:
                yield self._of(
                    seat, say.COUNT_DOWN, Cue.COUNTDOWN, number=number, rank=wording.rank(Rank(number))
                )
            case Blocked():
                yield self._plain(say.BLOCKED, Cue.BLOCKED)
            case RoundEnded():
                yield from results.round_result(wording, event, after)
            case MatchEnded():
                yield results.match_result(wording, event.winners)

    def _turns_play_round(self, event: Reversed) -> bool:
        """Two players follow each other either way round, and a pair of reverses undo each other."""
        reverses = [each for each in self.events if isinstance(each, Reversed)]
        return len(self.after.order) > 2 and len(reverses) % 2 == 1 and event is reverses[-1]

    def _deal(self, phrase: Personal, leader: int, starter: Card, number: int) -> Message:
        text = self.wording.about(leader, phrase, number=number, card=self.wording.card(starter))
        return Message(text, (Cue.SHUFFLE,))
