"""A person's moves: from what they asked for to an action, a question or a refusal."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import replace

from ce_audio.client.conversation import Refused
from ce_audio.commands.parse import SuitChoice
from ce_audio.engine import (
    Action,
    CannotAdd,
    CannotDemand,
    Card,
    Demand,
    Done,
    Draw,
    EffectKind,
    Follow,
    IllegalAction,
    Keep,
    NameSuit,
    NotHeld,
    Play,
    SpecialFinish,
    Suit,
    SuitNeeded,
    View,
)
from ce_audio.engine.round import Round
from ce_audio.narration import refusals, replies, turn
from ce_audio.narration.phrase import sentences
from ce_audio.options.cards import CardChoice
from ce_audio.table.interface import Intent

from .telling import MatchTeller


class Turn:
    """Each method raises `Refused`, having changed nothing, if it cannot be done now."""

    def __init__(self, match: MatchTeller) -> None:
        self.unclear: dict[Suit, CardChoice] = {}
        """The answers to an open question of which card was meant."""
        self._match = match
        self._game = match.game
        self._talk = match.talk
        self._rest: deque[Play | Done | Demand] = deque()

    def play(self, choices: Sequence[CardChoice]) -> None:
        self._require_turn()
        view, wording = self._match.viewpoint.view, self._match.wording
        if len(choices) > 1:
            self._play_several(view, choices)
            return
        (choice,) = choices
        rank, suit = choice.rank, choice.suit
        if view.may_demand and rank and suit is None:
            self._move(Demand(rank))
            return
        held = {card for card in view.hand if (card.rank == rank if rank else view.is_wild(card))}
        if suit is not None:
            held = {card for card in held if card.suit == suit}
            if not held and (rank or view.wild):
                raise Refused(refusals.illegal(wording, view, NotHeld(Card(rank or view.wild, suit))))
        cards = sorted(held if len(held) == 1 else held.intersection(view.playable))
        if not cards:
            raise Refused(refusals.no_such_rank(wording, view, rank, held=bool(held)))
        if len(cards) == 1 and choice.demand:
            self._play_several(view, [choice._replace(rank=cards[0].rank)])
        elif len(cards) == 1:
            self._play(cards[0], choice.named, choice.last)
        elif cards[0].rank != cards[-1].rank:
            self._talk.answer(refusals.which_card(wording, cards))
        else:
            self.unclear = {card.suit: choice._replace(rank=card.rank, suit=card.suit) for card in cards}
            self._talk.answer(refusals.which_suit(wording, view, cards))

    def play_offered(self) -> None:
        """The card just drawn, or the only one that can be added."""
        self._require_turn()
        view = self._match.viewpoint.view
        if (view.may_keep or view.open_play) and len(view.playable) == 1:
            self._play(view.playable[0], None, False)
        else:
            self._match.retell()

    def name_suit(self, choice: SuitChoice) -> None:
        unclear, self.unclear = self.unclear, {}
        viewpoint = self._match.viewpoint
        if unclear:
            meant = next(iter(unclear.values()))._replace(suit=choice.suit)
            self.play([meant._replace(last=meant.last or choice.last)])
        elif wild := viewpoint.intent.wild:
            self._play(wild, choice.suit, choice.last)
        elif viewpoint.awaits_suit:
            self._move(NameSuit(choice.suit), choice.last)
        else:
            raise self._game.refused(refusals.NO_SUIT_ASKED, suit=self._match.wording.suit(choice.suit))

    def draw(self) -> None:
        self._require_turn()
        self._move(Draw())

    def make_only_move(self) -> None:
        """A lone wild is one move, though its suit is still to be chosen."""
        self._require_turn()
        view, wording = self._match.viewpoint.view, self._match.wording
        if not view.playable:
            self._move(Draw())
        elif len(view.playable) == 1 and all(isinstance(action, Play) for action in view.legal_actions):
            self._play(view.playable[0], None, view.call_needed)
        else:
            drawing = Draw() in view.legal_actions
            raise Refused(
                refusals.must_play(wording, view, refusals.PLAY_OR_DRAW if drawing else refusals.CHOICE)
            )

    def pick(self, place: int) -> None:
        self._require_turn()
        view, wording = self._match.viewpoint.view, self._match.wording
        named = turn.named_in_order(wording, view)
        if not 1 <= place <= len(named):
            raise Refused(refusals.must_play(wording, view, refusals.NO_SUCH_PLACE))
        self._play(named[place - 1], None, False)

    def demand(self, rank: Demand | None) -> None:
        self._require_turn()
        if rank is None and self._match.viewpoint.view.may_demand:
            self._match.retell()
        else:
            self._move(rank or Demand(None))

    def keep(self) -> None:
        self._require_turn()
        self._move(Keep())

    def done(self) -> None:
        self._require_turn()
        self._move(Done(self._match.viewpoint.intent.last))

    def end(self) -> None:
        """Whichever way of not playing is open."""
        self._require_turn()
        view = self._match.viewpoint.view
        if view.may_demand:
            self._move(Demand(None))
        elif view.may_keep:
            self.keep()
        elif view.open_play:
            self.done()
        else:
            self.draw()

    def call_last(self) -> None:
        self._match.require_own_turn()
        viewpoint = self._match.viewpoint
        if _may_call(viewpoint.view):
            viewpoint.intend(replace(viewpoint.intent, last=True))
            self._talk.answer(self._game.words(replies.CALL_READY))
        else:
            self._explain_call()

    def take_back(self) -> None:
        match, viewpoint = self._match, self._match.viewpoint
        if not (wild := viewpoint.intent.wild):
            raise self._game.refused(refusals.WILD_IS_DOWN if viewpoint.awaits_suit else refusals.NO_WILD)
        viewpoint.intend(replace(viewpoint.intent, wild=None))
        kept = match.wording.about(
            viewpoint.view.seat, replies.TAKEN_BACK, card=match.wording.card(wild, True)
        )
        self._talk.answer(kept, match.prompt())

    def go_on(self) -> None:
        """Make the next move of a play that was typed at once."""
        viewpoint = self._match.viewpoint
        if self._rest and viewpoint.view.may_demand and isinstance(self._rest[0], Done):
            self._rest.popleft()
        if self._rest and viewpoint.own_turn and (viewpoint.view.open_play or viewpoint.view.may_demand):
            with self._talk.refusing():
                self._submit(self._rest.popleft())
        else:
            self._rest.clear()

    def _require_turn(self) -> None:
        self._match.require_own_turn()
        viewpoint = self._match.viewpoint
        if viewpoint.awaits_suit:
            way_back = self._game.words(refusals.OR_BACK) if viewpoint.intent.wild else ""
            raise Refused(sentences(self._game.words(refusals.SUIT_FIRST), way_back))

    def _play(self, card: Card, suit: Suit | None, last: bool) -> None:
        viewpoint = self._match.viewpoint
        called = last or viewpoint.intent.last
        try:
            self._move(Play(card, suit, called), last)
        except SuitNeeded:
            possible = _may_call(viewpoint.view)
            viewpoint.intend(Intent(card, called and possible))
            if last and not possible:
                self._explain_call()
            self._talk.answer(self._match.prompt())

    def _play_several(self, view: View, choices: Sequence[CardChoice]) -> None:
        """The whole play is checked first, so that a mistake in it plays nothing."""
        wording, named = self._match.wording, choices[-1].named
        cards = [Card(choice.rank or view.wild, choice.suit) for choice in choices if choice.suit is not None]
        if view.rules.follow is Follow.OFF and len(cards) > 1:
            raise self._game.refused(refusals.ONE_AT_A_TIME)
        for card in Counter(cards) - Counter(view.hand):
            raise Refused(refusals.illegal(wording, view, NotHeld(card)))
        called, demand = choices[-1].last or self._match.viewpoint.intent.last, choices[-1].demand
        plays = [*(Play(card, None, called) for card in cards[:-1]), Play(cards[-1], named, called)]
        self._rehearse(view, plays, demand)
        self._submit(plays[0])
        self._rest = deque([*plays[1:], Done(called), *([demand] if demand else [])])

    def _rehearse(self, view: View, plays: Sequence[Play], demand: Demand | None) -> None:
        at, wording = Round.seen_from(view), self._match.wording
        try:
            for place, play in enumerate(plays):
                if place and not (at.laid and at.turn == view.seat):
                    last = (
                        play.card in view.rules.additions(at.top)
                        and len(plays) == len(view.hand) == place + 1
                    )
                    barred = last and not view.rules.special_finish
                    raise (SpecialFinish if barred else CannotAdd)(play.card)
                at.apply(play)
            if demand and not view.rules.has(at.top, EffectKind.DEMAND):
                raise self._game.refused(refusals.DEMANDS_NOTHING, card=wording.card(at.top))
            if demand and demand.rank and demand.rank not in view.rules.book.demandable:
                raise CannotDemand
        except SuitNeeded as error:
            # Only a last card can be asked for its suit.
            if demand or play is not plays[-1]:
                phrase, after = (
                    (refusals.DEMANDS_NOTHING, play) if demand else (refusals.CANNOT_FOLLOW, plays[place + 1])
                )
                raise self._game.refused(
                    phrase, card=wording.card(after.card), before=wording.card(error.card)
                ) from None
        except IllegalAction as error:
            if isinstance(error, CannotAdd) and place:
                before = wording.card(plays[place - 1].card)
                raise self._game.refused(
                    refusals.CANNOT_FOLLOW, card=wording.card(error.card), before=before
                ) from None
            raise Refused(refusals.illegal(wording, view, error)) from None

    def _submit(self, action: Action) -> None:
        viewpoint = self._match.viewpoint
        try:
            viewpoint.submit(action)
        except SuitNeeded as error:
            if not self._rest:
                raise
            # The last of several cards is a wild, and its suit is asked for as usual.
            viewpoint.intend(Intent(error.card, isinstance(action, Play) and action.last))
            self._rest.clear()
        except IllegalAction as error:
            self._rest.clear()
            raise Refused(refusals.illegal(self._match.wording, viewpoint.view, error)) from None

    def _move(self, action: Action, called: bool = False) -> None:
        view = self._match.viewpoint.view
        self._submit(action)
        self._match.after_own_move(
            view, action, self._explain_call if called and not _may_call(view) else None
        )

    def _explain_call(self) -> None:
        phrase = replies.NO_CALL_NOW if self._match.viewpoint.setup.rules.last_card else replies.NO_CALL_RULE
        self._talk.answer(self._game.words(phrase), public=True)


def _may_call(view: View) -> bool:
    """Where several cards can be played, the call may come with the first of them."""
    return view.call_needed or (
        view.rules.last_card and view.rules.follow is not Follow.OFF and len(view.hand) > 2
    )
