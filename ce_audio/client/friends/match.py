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


class FriendsMatch(MatchScreen):
    def __init__(self, member: Membership, game: Game, viewpoint: Viewpoint) -> None:
        super().__init__(game, viewpoint)
        self._member = member

    @property
    def asks(self) -> Asks:
        between_rounds = self.viewpoint.phase is Phase.ROUND_OVER
        held_up = not (self._member.connected and self.viewpoint.here) or self._member.unanswered
        return Asks.NOTHING if between_rounds and held_up else super().asks

    def state(self) -> ScreenState:
        waiting = (
            Waiting.YOU if self.asks is not Asks.NOTHING and not self._member.unanswered else Waiting.OTHERS
        )
        return replace(
            super().state(),
            waiting=waiting if self._member.connected and not self.absentee else Waiting.ABSENTEE,
        )

    @property
    def gives_advice(self) -> bool:
        return self._member.state.hints

    @property
    def busy(self) -> bool:
        return self._member.busy or (self._member.connected and super().busy)

    @property
    def absentee(self) -> str | None:
        """Whoever's turn it is, if they are away."""
        roster, viewpoint = self._member.roster, self.viewpoint
        name = viewpoint.setup.names[viewpoint.latest.view.turn]
        away = roster and any((each.name, each.presence) == (name, Presence.AWAY) for each in roster.people)
        return name if viewpoint.in_play and away else None

    def follow(self, what: Happening, name: str) -> None:
        """Ask again for the next decision, if this news bears on it."""
        stalled = what is Happening.AWAY and name == self.absentee
        if stalled or what in (Happening.HOST_BACK, Happening.MOVE_REFUSED):
            self._prompt_due = True

    def prompt(self) -> Message:
        game, viewpoint = self.game, self.viewpoint
        if not self._member.connected or self._member.unanswered:
            return Message(game.words(words.WAITING_FOR_HOST))
        if name := self.absentee:
            remedy = game.words(words.HOST_MAY) if self._member.is_host else ""
            return Message(sentences(game.words(words.WAITING_FOR_AWAY, name=name), remedy))
        if viewpoint.phase is Phase.ROUND_OVER and not viewpoint.here:
            return Message(game.words(words.WAITING_FOR_ROUND, number=viewpoint.view.round + 1))
        if viewpoint.phase is Phase.MATCH_OVER:
            return replace(super().prompt(), without_keys=game.words(words.REMATCH_OR_QUIT))
        return super().prompt()

    def help(self) -> None:
        if self.viewpoint.here:
            super().help()
        else:
            self.talk.answer(self.game.words(words.ONLY_WATCHING))
        self.talk.answer(words.HELP_TALK())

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

    def _require_table(self) -> None:
        if not self.viewpoint.here:
            raise self.game.refused(words.ONLY_WATCHING)
        if not self._member.connected or self._member.unanswered:
            raise Refused(self.prompt().text)
