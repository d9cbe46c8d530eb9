"""A person's moves: from what they typed to an action, a question or a refusal."""

from dataclasses import replace

from ce_audio.commands.cards import CardChoice
from ce_audio.commands.parse import SuitChoice
from ce_audio.engine import (
    Action,
    Card,
    Draw,
    IllegalAction,
    NameSuit,
    NextRound,
    Phase,
    Play,
    Suit,
    SuitNeeded,
)
from ce_audio.narration import position, refusals, replies
from ce_audio.narration.message import Message
from ce_audio.narration.wording import Phrase, suit_name
from ce_audio.storage.record import Intent

from .conversation import Refused
from .cursor import Cursor, Motion
from .dealer import Dealer


class Turn:
    """Each method raises `Refused`, having changed nothing, if it cannot be done now."""

    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer
        self._talk = dealer.talk
        self._cursor = Cursor()
        self._cursor_move = 0
        self.unclear: dict[Suit, CardChoice] = {}
        """The answers to an open question of which card was meant."""

    @property
    def cursor(self) -> Cursor:
        """A card moved to is chosen only until the next move."""
        if self._cursor_move != self._dealer.moves_made:
            self._cursor, self._cursor_move = Cursor(), self._dealer.moves_made
        return self._cursor

    def play(self, choice: CardChoice) -> None:
        self._require_turn()
        dealer, view = self._dealer, self._dealer.view
        rank = choice.rank or view.wild
        if choice.suit is not None:
            self._play(Card(rank, choice.suit), choice.named, choice.last)
            return
        held = {card for card in view.hand if card.rank == rank}
        cards = sorted(held if len(held) == 1 else held.intersection(view.playable))
        if not cards:
            raise Refused(refusals.no_such_rank(dealer.wording, view, rank))
        if len(cards) == 1:
            self._play(cards[0], None, choice.last)
        else:
            self.unclear = {card.suit: replace(choice, suit=card.suit) for card in cards}
            self._talk.answer(view.seat, refusals.which(dealer.wording, cards, view.wild))

    def name_suit(self, choice: SuitChoice, unclear: dict[Suit, CardChoice]) -> None:
        dealer = self._dealer
        if unclear:
            meant = replace(next(iter(unclear.values())), suit=choice.suit)
            self.play(replace(meant, last=meant.last or choice.last))
        elif wild := dealer.intent.wild:
            self._play(wild, choice.suit, choice.last)
        elif dealer.awaits_suit:
            self._move(NameSuit(choice.suit), choice.last)
        else:
            raise self._refused(refusals.NO_SUIT_ASKED, suit=suit_name(choice.suit))

    def draw(self) -> None:
        self._require_turn()
        self._move(Draw())

    def draw_if_forced(self) -> None:
        self._require_turn()
        view = self._dealer.view
        if view.playable and Draw() in view.legal_actions:
            raise Refused(refusals.must_play(self._dealer.wording, view, refusals.STRAY_SPACE))
        self._move(Draw())

    def call_last(self) -> None:
        self.require_round()
        dealer = self._dealer
        if dealer.view.call_needed:
            dealer.intend(replace(dealer.intent, last=True))
            self._talk.answer(dealer.listener, dealer.wording.say(replies.CALL_READY))
        else:
            self._explain_call()

    def take_back(self) -> None:
        dealer = self._dealer
        if not (wild := dealer.intent.wild):
            raise self._refused(refusals.WILD_IS_DOWN if dealer.awaits_suit else refusals.NO_WILD)
        dealer.intend(replace(dealer.intent, wild=None))
        self.cursor.card = None
        kept = dealer.wording.say(
            replies.TAKEN_BACK, dealer.listener, card=dealer.wording.card(wild, wild.rank)
        )
        self._talk.answer(dealer.listener, kept, dealer.prompt())

    def next_round(self) -> None:
        if self._dealer.in_play:
            raise self._refused(refusals.ROUND_GOES_ON)
        if self._dealer.match.winners:
            self.require_round()
        self._dealer.move(NextRound())
        self._dealer.carry_on()

    def hint(self) -> None:
        self.require_round()
        from . import coach  # Most sittings never ask, and launch should not wait for it.

        coach.hint(self._dealer)

    def browse(self, motion: Motion) -> None:
        dealer = self._dealer
        if dealer.listener is None:
            self.require_round()
            return
        wording, view, cursor = dealer.wording, dealer.view, self.cursor
        hand = wording.arranged(view.hand, view.wild)
        by_playable = motion in (Motion.NEXT_PLAYABLE, Motion.PREVIOUS_PLAYABLE)
        choosing = dealer.persons_turn and not dealer.awaits_suit
        cursor.move(motion, hand, view.playable if choosing else hand)
        if not hand:
            text = wording.say(replies.EMPTY_HAND)
        elif cursor.stopped and by_playable:
            text = position.playable(wording, view)
        else:
            text = position.browsed(wording, view, cursor.card or hand[0], choosing=choosing)
            text = wording.say(replies.EDGE, text=text) if cursor.stopped else text
        self._talk.say(Message(text))

    def require_round(self) -> None:
        dealer = self._dealer
        if not dealer.in_play:
            over = (
                refusals.MATCH_IS_OVER if dealer.match.phase is Phase.MATCH_OVER else refusals.ROUND_IS_OVER
            )
            raise self._refused(over, prompt=dealer.prompt().text)

    def _require_turn(self) -> None:
        self.require_round()
        dealer = self._dealer
        if dealer.awaits_suit:
            phrases = [refusals.SUIT_FIRST, *[refusals.OR_BACK] * bool(dealer.intent.wild)]
            raise Refused(" ".join(map(dealer.wording.say, phrases)))

    def _play(self, card: Card, suit: Suit | None, last: bool) -> None:
        dealer = self._dealer
        called = last or dealer.intent.last
        try:
            self._move(Play(card, suit, called), last)
        except SuitNeeded:
            needed = dealer.view.call_needed
            dealer.intend(Intent(card, called and needed))
            if last and not needed:
                self._explain_call()
            self._talk.answer(dealer.listener, dealer.prompt())

    def _move(self, action: Action, called: bool = False) -> None:
        dealer = self._dealer
        view = dealer.view
        try:
            dealer.move(action)
        except SuitNeeded:
            raise
        except IllegalAction as error:
            raise Refused(refusals.illegal(dealer.wording, view, error)) from None
        if called and not view.call_needed:
            self._explain_call()
        # With several people, a remark would give the player's cards away.
        if dealer.preferences.settings.coach and dealer.table.people == 1 and dealer.in_play:
            from . import coach

            coach.review(dealer, view, action)
        else:
            dealer.carry_on()

    def _explain_call(self) -> None:
        dealer = self._dealer
        self._talk.answer(
            None,
            dealer.wording.say(replies.NO_CALL_NOW if dealer.table.rules.last_card else replies.NO_CALL_RULE),
        )

    def _refused(self, phrase: Phrase, **fields: object) -> Refused:
        return Refused(self._dealer.wording.say(phrase, None, **fields))
