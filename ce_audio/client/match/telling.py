"""Tells a match's moves as they come, and asks for the next decision."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from ce_audio.client.conversation import Refused
from ce_audio.client.game import Game
from ce_audio.client.table_screen import TableScreen
from ce_audio.engine import Action, Draw, IllegalAction, NextRound, Phase, View
from ce_audio.narration import refusals, statistics, turn
from ce_audio.narration.message import About, Message
from ce_audio.narration.phrase import sentences
from ce_audio.narration.settings import QUICKER_PACE
from ce_audio.narration.wording import Wording
from ce_audio.table.interface import Update

from .viewpoint import Viewpoint


class MatchTeller(TableScreen):
    def __init__(self, game: Game, viewpoint: Viewpoint) -> None:
        super().__init__(game)
        self.viewpoint = viewpoint
        self.automatic: Action | None = None
        """The move that autoplay is about to make."""
        self._prompt_due = self._unchosen = False
        self._listens_on = self._skips_to_result = False

    @property
    def wording(self) -> Wording:
        return self.viewpoint.wording(self.game.wording)

    @property
    def busy(self) -> bool:
        return self.viewpoint.computers_turn and not self.paused

    @property
    def paused(self) -> bool:
        """The player has just finished, and is to choose whether to hear the computers play on."""
        viewpoint, chosen = self.viewpoint, self._listens_on or self._skips_to_result
        return viewpoint.sits_out and viewpoint.in_play and not chosen and self.id == "match" and self._alone

    @property
    def _alone(self) -> bool:
        return not self.viewpoint.setup.elsewhere

    @property
    def listener(self) -> int | None:
        return self.viewpoint.listener

    @property
    def shared(self) -> bool:
        return len(self.viewpoint.here) > 1

    @property
    def awaits_move(self) -> bool:
        return self.viewpoint.own_turn

    @property
    def gives_advice(self) -> bool:
        return True

    def prompt(self) -> Message:
        viewpoint, wording, view = self.viewpoint, self.wording, self.viewpoint.view
        if self.paused or (viewpoint.sits_out and not viewpoint.in_play):
            return Message(wording.say(turn.LISTEN_ON), event=About.NEXT_ROUND)
        if viewpoint.awaits_suit:
            asked = turn.suit_question(wording, view, viewpoint.intent.wild)
        elif viewpoint.own_turn:
            asked = turn.turn_line(wording, view)
        elif viewpoint.in_play:
            return Message(wording.about(view.turn, turn.WHOSE_TURN), event=About.WAITING, seat=view.turn)
        else:
            return turn.between_rounds(wording, view, listening=self.game.settings.listen != "off")
        return replace(asked, event=About.TURN, seat=view.turn)

    def retell(self) -> None:
        if not (self.busy or self._prompt_due):
            self.automatic = None
            self.talk.say(self.prompt())

    def skip_to(self, move: int) -> None:
        """Put the moves before this one in the log, without telling them."""
        for update in self.viewpoint.untold():
            if update.number < move:
                self.talk.log.add(self._take_in(update), news=True)
        self._prompt_due = True

    def catch_up(self) -> None:
        if self._skips_to_result and not self._pass_over():
            return
        while not (self.game.thinking or self.paused) and (updates := self.viewpoint.untold()):
            self.tell(updates[0])
            if len(updates) == 1:
                self.all_told()
        if self._prompt_due and not (self.game.thinking or self.busy):
            self._prompt_due = False
            self.ask_next()

    def listen_on(self) -> None:
        self._listens_on = True

    def skip_to_result(self) -> None:
        if not self.viewpoint.sits_out:
            self.require_round()
            raise self.game.refused(refusals.STILL_IN)
        self._skips_to_result = True
        if not self._alone:
            self.talk.say(self.game.words(turn.RESULT_AWAITED))

    def _pass_over(self) -> bool:
        """Take in the moves unheard, dealing if no person is left to. True once the result has been told."""
        viewpoint = self.viewpoint
        while True:
            for update in viewpoint.untold():
                self.talk.log.mark(None)
                told = self._take_in(update)
                self.talk.log.add(told, news=True)
                if viewpoint.phase is Phase.MATCH_OVER:
                    self._skips_to_result = False
                    self.talk.say(*(message for message in told() if message.stop and not message.known))
                    return True
            if viewpoint.in_play or self.others_deal or not self._deal_unasked():
                return False

    @property
    def others_deal(self) -> bool:
        """Whether a person is still in the match, to deal each round."""
        return False

    def _deal_unasked(self) -> bool:
        # At a table with friends, someone else may have dealt first, and the deal takes time to come.
        with suppress(IllegalAction):
            self.viewpoint.submit(NextRound())
        return bool(self.viewpoint.untold())

    def tell(self, update: Update) -> None:
        unchosen, self._unchosen = self._unchosen, False
        self.talk.report(self._take_in(update, unchosen), unchosen=unchosen)

    def all_told(self) -> None:
        """The moment for a move that was waiting for those before it."""

    def ask_next(self) -> None:
        over = self.viewpoint.phase is Phase.MATCH_OVER and self.id == "match"
        if over and (tallies := self.game.saved_matches.tallies_around_match()):
            from .standing import after_match

            self.talk.announce(
                *after_match(self.game, self.viewpoint), *statistics.records(self.wording, *tallies)
            )
        if over and self.game.hurry.match_ended():
            self.talk.announce(self.game.words(QUICKER_PACE))
        self.automatic = None if self.game.dialogs else self._forced_move()
        if not self.automatic:
            self.talk.answer(self.prompt(), public=True)
        if self.viewpoint.own_turn:
            self.game.hurry.lap_told()

    def carry_on(self) -> None:
        if action := self.automatic:
            self.automatic, self._unchosen = None, True
            self.viewpoint.submit(action)

    def hold(self) -> None:
        if self.automatic:
            self.retell()

    def _forced_move(self) -> Action | None:
        """The engine's moves carry any call of last card, and each suit of a wild is a move of its own."""
        wanted, moves = self.game.settings.autoplay, self.viewpoint.view.legal_actions
        forced = self.id in ("match", "daily") and self.awaits_move and len(moves) == 1
        return moves[0] if forced and (wanted == "all" or (wanted == "draw" and moves[0] == Draw())) else None

    def after_own_move(self, before: View, action: Action, remark: Callable[[], None] | None) -> None:
        """Tell the player's own move, and any remark on it, ahead of the moves that follow."""
        for update in self.viewpoint.untold()[:1]:
            self.tell(update)
        if remark:
            remark()
        # With several people, the coach would give the player's cards away.
        if self.game.settings.coach and self.gives_advice and not self.shared and self.viewpoint.in_play:
            from . import coach  # Most players never ask, and launch should not wait for it.

            coach.judge(self.game, self.wording, before, action)

    def require_round(self) -> None:
        if not self.viewpoint.in_play:
            match_over = self.viewpoint.phase is Phase.MATCH_OVER
            over = self.game.words(refusals.MATCH_IS_OVER if match_over else refusals.ROUND_IS_OVER)
            raise Refused(sentences(over, self.prompt().text))

    def require_hand(self) -> None:
        if self.listener is None:
            self.require_round()
            raise self.game.refused(refusals.NO_SEAT)

    def require_own_turn(self) -> None:
        self.require_round()
        if not self.viewpoint.own_turn:
            raise Refused(sentences(self.game.words(refusals.NOT_YOUR_TURN), self.prompt().text))

    def _take_in(self, update: Update, unchosen: bool = False) -> Callable[[], list[Message]]:
        game, viewpoint, before = self.game, self.viewpoint, self.viewpoint.latest.view
        # The cards of one play, or a draw and what is made of it, are retold together.
        begins_turn = update.mover in viewpoint.here and not (
            before.may_keep or before.open_play or before.may_demand
        )
        if update.mover is None or (begins_turn and not unchosen):
            self.talk.log.mark(update.mover)
        viewpoint.move_to(update)
        game.moves_told += 1
        self._prompt_due, self.automatic = True, None
        return _Retelling(game, viewpoint, before, update)


@dataclass(slots=True)
class _Retelling:
    """The log keeps one for each move, and this is a third of the size of a `partial`."""

    game: Game
    viewpoint: Viewpoint
    before: View
    update: Update

    def __call__(self) -> list[Message]:
        return self.viewpoint.told(self.game.wording, self.before, self.update)
