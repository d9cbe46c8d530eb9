"""Tells what happened at the table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ce_audio.engine import (
    Blocked,
    CountedDown,
    Dealt,
    DrawReason,
    Drew,
    Event,
    LastCardCalled,
    LastCardForgotten,
    MatchEnded,
    Passed,
    PenaltyRaised,
    Played,
    Rank,
    Redealt,
    Reshuffled,
    Reversed,
    RoundEnded,
    RoundStarted,
    Skipped,
    Suit,
    SuitNamed,
    View,
)

from . import position, results
from .message import Cue, Message
from .wording import Phrase, Wording, counted, rank_name, suit_name

ROUND = Phrase(
    "Round {number}. {who} lead[s]. The starter is {card}.", "Round {number}. {who} lead[s]. {card!c}."
)
REDEAL = Phrase(
    "The cards are dealt again. {who} lead[s]. The starter is {card}.", "New deal. {who} lead[s]. {card!c}."
)
PLAY = Phrase("{who} play[s] {card}.", "{brief}.", braille="{who} {card}.")
PLAY_NEW_SUIT = replace(PLAY, full="+The suit is now {suit}.")
PLAY_WILD = Phrase(
    "{who} play[s] {card} and name[s] {suit}.", "{brief} {suit}.", braille="{who} {card}, {suit}."
)
NAME = Phrase("{who} name[s] {suit}.", "Names {suit}.", braille="{who} name[s] {suit}.")
DRAW_PLAY = Phrase(
    "{who} draw[s] {count} and play[s] {card}.",
    "{who} draw[s] {count}, play[s] {news}.",
    "{who} [have|has] nothing that fits, draw[s] {count} and play[s] {card}.",
    "{who} draw[s] {count}, {card}.",
)
DRAW_PASS = Phrase(
    "{who} draw[s] {count} and pass[es].",
    "{who} draw[s]{several}.",
    "{who} [have|has] nothing that fits, draw[s] {count} and pass[es].",
    "{who} draw[s] {count}, pass[es].",
)
OWN_DRAW_PLAY = Phrase(
    "You draw {kept}{card} and play it.",
    "{kept!c}{played} {news}.",
    "+A drawn card that fits is played at once.",
    "Drew {kept}{card}, played.",
)
OWN_DRAW_PASS = Phrase(
    "You draw {cards} and pass.", "Drew {cards}.", "+Nothing you drew fits.", "Drew {cards}, pass."
)
PASS = Phrase("{who} pass[es]. Nothing is left to draw.", "{who} pass[es].")
DRAWS = {
    DrawReason.FREE: Phrase(
        "{who} draw[s] {what}.", full="{who} choose[s] to draw {what}, and must still play."
    ),
    DrawReason.PENALTY: Phrase(
        "{who} take[s] the penalty and draw[s] {what}.", "{who} take[s] {what}.", "+That ends the turn."
    ),
    DrawReason.FORGOT: Phrase(
        "{who} forgot to call last card and draw[s] {what}.",
        "{who} forgot last card, take[s] {what}.",
        "+The call goes before the play, or with it.",
    ),
}
ONE_CARD = Phrase(
    "{who} [have|has] one card.", "{who} [have|has] 1.", "+One more play goes out.", "{who}: 1 card."
)
CALL = Phrase("{who} call[s] last card.", "{who} last card.", "+One more play goes out.")
RESHUFFLE = Phrase("The discards are shuffled into a new stock.", "Reshuffle.", "+The top card stays.")
FINAL_RESHUFFLE = Phrase(
    "The discards are shuffled into a new stock, for the last time.",
    "Last reshuffle.",
    "+When it runs out, a player who cannot play passes.",
)
SKIP = Phrase("{who} miss[es] a turn.", "{who} skipped.", "+A queen skips the next player.")
REVERSE = Phrase("The direction reverses, to {way}.", "Reverse.", "+An ace does that.", "Reverse: {way}.")
PENALTY = Phrase(
    "{who} must play a 2 or draw {total}.", "Penalty {total}.", "+Only a 2 answers a 2, and passes on 2 more."
)
COUNT_DOWN = Phrase(
    "{who} [go|goes] out and drop[s] to {number}. {whose} wild is now {rank}.",
    "{who} down to {number}, wild {rank}.",
    "+The first to reach 0 wins.",
)
DEALT = Phrase("{who} [are|is] dealt {cards}.", "")
BLOCKED = Phrase(
    "Play is blocked: nobody can play or draw.", "Blocked.", "+Everyone has passed with nothing left to draw."
)


def tell(
    wording: Wording, events: Sequence[Event], suit_before: Suit, view: View, people: int
) -> list[Message]:
    """Tell the events of one action, already cut down to what the listener may see.

    `view` is the position afterwards, and the first `people` seats are not computers.
    """
    return [message for message in _Telling(wording, events, suit_before, view, people) if message.text]


class _Telling:
    def __init__(
        self, wording: Wording, events: Sequence[Event], suit: Suit, view: View, people: int
    ) -> None:
        self.wording = wording
        self.events = events
        self.suit_before = suit
        self.view = view
        self.people = people
        self.kinds = {type(event) for event in events}

    def __iter__(self) -> Iterator[Message]:
        # A move and its draw or suit make one sentence, so each event is read with its neighbours.
        padded = [None, *self.events, None]
        for previous, event, following in zip(padded, self.events, padded[2:], strict=False):
            stuck = previous if isinstance(previous, Drew) and previous.reason is DrawReason.STUCK else None
            if isinstance(event, Played):
                yield from self._played(event, stuck, following)
            elif isinstance(event, Passed):
                yield self._passed(event.seat, stuck)
            elif isinstance(event, SuitNamed) and not isinstance(previous, Played):
                yield self._say(NAME, event.seat, Cue.of_suit(event.suit), suit=suit_name(event.suit))
            else:
                yield from self._effect(event)

    def _say(self, phrase: Phrase, seat: int | None, /, *cues: Cue, **fields: object) -> Message:
        pan = 0.0 if seat is None else self.wording.pan(seat)
        return Message(self.wording.say(phrase, seat, **fields), cues, pan)

    def _played(self, event: Played, drew: Drew | None, following: Event | None) -> Iterator[Message]:
        seat, card = event.seat, event.card
        name = self.wording.card(card, card.rank if event.wild else None)
        new_suit = not event.wild and card.suit != self.suit_before
        cue = Cue.WILD if event.wild else Cue.of_suit(card.suit) if new_suit else Cue.PLAY
        # Terse tells only what has changed: a new suit comes with the old rank, and the reverse.
        news = "wild" if event.wild else suit_name(card.suit) if new_suit else rank_name(card.rank)
        own, terse = seat == self.wording.you, self.wording.verbosity == "terse"
        words = {"card": name, "news": news, "brief": f"{self.wording.name(seat)} {news}"}
        if drew and drew.cards:
            kept = self.wording.cards(drew.cards[:-1], self.view.wild)
            played = "played" if kept else "Drew and played"
            yield self._say(
                OWN_DRAW_PLAY, seat, Cue.DRAW, cue, kept=kept and f"{kept}, then ", played=played, **words
            )
        # One card drawn and played changes no count, so terse tells it as a play.
        elif drew and not (terse and drew.count == 1):
            yield self._say(DRAW_PLAY, seat, Cue.DRAW, cue, count=drew.count, **words)
        elif isinstance(following, SuitNamed):
            suit = following.suit
            motif = [Cue.of_suit(suit)] if suit != self.suit_before else []
            yield self._say(
                PLAY_WILD, seat, *(motif if terse and motif else [cue, *motif]), suit=suit_name(suit), **words
            )
        else:
            phrase = PLAY_NEW_SUIT if new_suit and event.left else PLAY
            told = self._say(phrase, seat, cue, suit=suit_name(card.suit), **words)
            yield replace(told, known=own and terse)
        in_turn_line = terse and not own
        if event.left == 1 and not (drew or in_turn_line or self.kinds & {LastCardCalled, LastCardForgotten}):
            yield self._say(ONE_CARD, seat, Cue.ONE_CARD)

    def _passed(self, seat: int, drew: Drew | None) -> Message:
        if not drew:
            return self._say(PASS, seat, Cue.PASS)
        cues = [Cue.DRAW, *[Cue.PASS] * (self.wording.verbosity != "terse")]
        if drew.cards:
            return self._say(OWN_DRAW_PASS, seat, *cues, cards=self.wording.cards(drew.cards, self.view.wild))
        several = f" {drew.count}" if drew.count > 1 else ""
        return self._say(DRAW_PASS, seat, *cues, count=drew.count, several=several)

    def _effect(self, event: Event) -> Iterator[Message]:
        wording = self.wording
        match event:
            case RoundStarted(number, leader, starter):
                yield Message(
                    wording.say(ROUND, leader, number=number, card=wording.card(starter)), (Cue.SHUFFLE,)
                )
            case Redealt(leader, starter):
                yield Message(wording.say(REDEAL, leader, card=wording.card(starter)), (Cue.SHUFFLE,))
            case Dealt(seat) if seat == wording.you:
                yield Message(position.hand(wording, self.view))
            case Dealt(seat, count) if CountedDown in self.kinds:
                yield self._say(DEALT, seat, cards=counted(count, "card"))
            case Drew(seat, reason, count, cards) if reason is not DrawReason.STUCK:
                what = wording.cards(cards, self.view.wild) or count or "nothing, since no card is left"
                cue = Cue.LAST_FORGOTTEN if reason is DrawReason.FORGOT else Cue.DRAW
                yield self._say(DRAWS[reason], seat, cue, what=what)
            case LastCardCalled(seat):
                yield self._say(CALL, seat, Cue.LAST_CALLED)
            case Reshuffled(final):
                yield self._say(FINAL_RESHUFFLE if final else RESHUFFLE, None, Cue.SHUFFLE)
            case Skipped(seat):
                yield self._say(SKIP, seat, Cue.SKIP)
            case Reversed(clockwise):
                yield self._say(REVERSE, None, Cue.REVERSE, way=position.direction(clockwise))
            # A person hears of the penalty in their turn line, which comes next.
            case PenaltyRaised(seat, total) if seat >= self.people:
                yield self._say(PENALTY, seat, Cue.PENALTY, total=total)
            case CountedDown(seat, number) if number:
                yield self._say(
                    COUNT_DOWN, seat, Cue.COUNTDOWN, number=number, rank=wording.rank(Rank(number))
                )
            case Blocked():
                yield self._say(BLOCKED, None, Cue.BLOCKED)
            case RoundEnded():
                yield from results.round_result(wording, event, self.view.rules, self.people)
            case MatchEnded():
                yield results.match_result(wording, event.winners, self.people)
