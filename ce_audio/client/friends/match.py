"""A match with friends on the screen: it can wait for someone, and the host can forbid hints."""

from dataclasses import replace

from ce_audio.client.conversation import Refused
from ce_audio.client.game import Game
from ce_audio.client.match.screen import MatchScreen
from ce_audio.client.match.viewpoint import Viewpoint
from ce_audio.client.state import Asks, Item, ScreenState, Waiting, command_item
from ce_audio.client.table_screen import Order
from ce_audio.commands.parse import Request, SuitChoice
from ce_audio.engine import Phase
from ce_audio.narration import friends as words
from ce_audio.narration.message import Message
from ce_audio.narration.phrase import sentences
from ce_audio.network.membership import Membership
from ce_audio.options.happenings import Happening, Presence

from .room import waiting_for_host

_ASKED_AGAIN = (
    Happening.HOST_BACK,
    Happening.MOVE_REFUSED,
    Happening.NUDGED,
    Happening.YOU_ARE_HERE,
)


class FriendsMatch(MatchScreen):
    def __init__(self, member: Membership, game: Game, viewpoint: Viewpoint) -> None:
        super().__init__(game, viewpoint)
        self._member = member
        self._standings_told = False

    @property
    def asks(self) -> Asks:
        between_rounds = self.viewpoint.phase is Phase.ROUND_OVER
        stood_in = self._member.roster and self._member.roster.stand_in
        held_up = stood_in or not (self._can_move and self.viewpoint.here)
        return Asks.NOTHING if between_rounds and held_up else super().asks

    def state(self) -> ScreenState:
        member = self._member
        waiting = Waiting.YOU if self.asks is not Asks.NOTHING and self._can_move else Waiting.OTHERS
        return replace(
            super().state(), waiting=waiting if member.connected and not self.absentee else Waiting.ABSENTEE
        )

    @property
    def is_over(self) -> bool:
        return self.viewpoint.phase is Phase.MATCH_OVER

    @property
    def awaits_move(self) -> bool:
        return self.viewpoint.own_turn and self._can_move

    @property
    def awaited(self) -> str | None:
        viewpoint = self.viewpoint
        return viewpoint.setup.names[viewpoint.latest.view.turn] if viewpoint.in_play else None

    @property
    def others_deal(self) -> bool:
        setup, roster = self.viewpoint.setup, self._member.roster
        still_in = {setup.names[seat] for seat in range(setup.people) if seat not in self.viewpoint.view.out}
        here = (Presence.HOST, Presence.PLAYING)
        present = roster and any(each.name in still_in and each.presence in here for each in roster.people)
        return bool(present) or not self._can_move

    @property
    def gives_advice(self) -> bool:
        return self._member.state.hints

    @property
    def busy(self) -> bool:
        return self._member.busy or (self._member.connected and super().busy)

    @property
    def absentee(self) -> str | None:
        """Whoever's turn it is, if they are away."""
        people = self._member.roster.people if self._member.roster else []
        return next(
            (each.name for each in people if (each.name, each.presence) == (self.awaited, Presence.AWAY)),
            None,
        )

    def follow(self, what: Happening, name: str) -> None:
        """Ask again for the next decision, if this news bears on it."""
        stalled = what is Happening.AWAY and name == self.absentee
        if stalled or what in _ASKED_AGAIN or (what is Happening.RELEASED and self.awaits_move):
            self._prompt_due = True

    def ask_next(self) -> None:
        roster = self._member.roster
        if self.is_over and roster and not self._standings_told:
            self._standings_told = True
            self.talk.announce(*words.standings(roster.players, asked=False))
        super().ask_next()

    def prompt(self) -> Message:
        game, viewpoint, member = self.game, self.viewpoint, self._member
        if member.held:
            return Message(game.words(words.NEWS[member.held]))
        if not self._can_move:
            return Message(
                game.words(words.WAITING_FOR_HOST) if member.connected else waiting_for_host(game, member)
            )
        if name := self.absentee:
            remedy = game.words(words.HOST_MAY) if member.is_host else ""
            return Message(sentences(game.words(words.WAITING_FOR_AWAY, name=name), remedy))
        if viewpoint.phase is Phase.ROUND_OVER and self.asks is Asks.NOTHING:
            return Message(game.words(words.WAITING_FOR_ROUND, number=viewpoint.view.round + 1))
        if viewpoint.phase is Phase.MATCH_OVER:
            return replace(super().prompt(), without_keys=game.words(words.REMATCH_OR_QUIT))
        return super().prompt()

    def help(self) -> None:
        if self.viewpoint.here:
            super().help()
        else:
            self.talk.answer(self.game.words(words.ONLY_WATCHING))
        self.talk.answer(words.HELP_TALK(), words.HELP_WAITING())

    def obey(self, order: Order) -> None:
        name = order.command.name if isinstance(order, Request) else ""
        if name in ("hint", "why") and not self.gives_advice:
            raise self.game.refused(words.NEWS[Happening.HINTS_OFF])
        if isinstance(order, SuitChoice):
            self._require_table()
        super().obey(order)

    def go_on(self, whole_round: bool) -> None:
        self._require_table()
        super().go_on(whole_round)

    def require_own_turn(self) -> None:
        self._require_table()
        super().require_own_turn()

    def last_choices(self) -> list[Item]:
        return [command_item(words.SAY(), "say"), *super().last_choices()]

    @property
    def _can_move(self) -> bool:
        return self._member.connected and not (self._member.unanswered or self._member.held)

    def _require_table(self) -> None:
        if not self.viewpoint.here:
            raise self.game.refused(words.ONLY_WATCHING)
        if not self._can_move:
            raise Refused(self.prompt().text)
