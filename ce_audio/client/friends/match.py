"""A match with friends on the screen: it can wait for someone, and the host can forbid hints."""

from typing import TYPE_CHECKING

from ce_audio.client.conversation import Refused
from ce_audio.client.place import Place
from ce_audio.client.screens.match import MatchScreen
from ce_audio.client.screens.screen import Item
from ce_audio.commands.parse import Cards, Request, SuitChoice
from ce_audio.engine import Phase, Suit
from ce_audio.narration import friends as words
from ce_audio.narration.message import Message
from ce_audio.narration.phrase import sentences
from ce_audio.network.guest import Guest
from ce_audio.network.host import Host
from ce_audio.network.news import News
from ce_audio.options.cards import CardChoice
from ce_audio.options.happenings import Happening, Presence

if TYPE_CHECKING:
    from .company import Company


class FriendsMatch(MatchScreen):
    ends_piped_play = False

    def __init__(self, company: "Company", place: Place) -> None:
        super().__init__(company.game, place)
        self._company = company

    @property
    def gives_advice(self) -> bool:
        return self._company.side.party.hints

    @property
    def waiting(self) -> bool:
        side = self._company.side
        if isinstance(side, Host):
            return super().waiting
        answer_due = self._unanswered and not (side.host_slow and self.game.terminal)
        return side.host_present and (super().waiting or side.more_coming or answer_due)

    @property
    def absentee(self) -> str | None:
        """Whoever's turn it is, if they are away."""
        roster, place = self._company.side.roster, self.place
        name = place.setup.names[place.latest.view.turn]
        away = roster and any((each.name, each.presence) == (name, Presence.AWAY) for each in roster.people)
        return name if place.in_play and away else None

    def follow(self, news: News) -> None:
        """Ask again for the next decision, if this news bears on it."""
        stalled = news.what is Happening.AWAY and news.name == self.absentee
        if stalled or news.what in (Happening.HOST_BACK, Happening.MOVE_REFUSED):
            self._prompt_due = True

    def prompt(self) -> Message:
        game, place = self.game, self.place
        if not self._company.reaches_table or self._unanswered:
            return Message(game.words(words.WAITING_FOR_HOST))
        if name := self.absentee:
            remedy = game.words(words.HOST_MAY) if isinstance(self._company.side, Host) else ""
            return Message(sentences(game.words(words.WAITING_FOR_AWAY, name=name), remedy))
        if place.phase is Phase.ROUND_OVER and not place.here:
            return Message(game.words(words.WAITING_FOR_ROUND, number=place.view.round + 1))
        if place.phase is Phase.MATCH_OVER and not game.terminal:
            return Message(game.words(words.REMATCH_OR_QUIT))
        return super().prompt()

    def help(self) -> None:
        if self.place.here:
            super().help()
        else:
            self.talk.answer(self.game.words(words.ONLY_WATCHING))
        self.talk.answer(words.HELP_TALK())

    def obey(
        self, meaning: Cards | SuitChoice | Request, unclear: dict[Suit, CardChoice] | None = None
    ) -> None:
        name = meaning.command.name if isinstance(meaning, Request) else ""
        if name in ("hint", "why") and not self.gives_advice:
            raise self.game.refused(words.NEWS[Happening.HINTS_OFF])
        if name == "resume":
            raise self.game.refused(words.ALREADY_WITH_FRIENDS)
        if isinstance(meaning, SuitChoice):
            self._require_table()
        super().obey(meaning, unclear)

    def go_on(self, whole_round: bool) -> None:
        self._require_table()
        super().go_on(whole_round)

    def require_own_turn(self) -> None:
        self._require_table()
        super().require_own_turn()

    def last_choices(self) -> list[Item]:
        return [self.item(words.SAY, "say"), *super().last_choices()]

    @property
    def _unanswered(self) -> bool:
        side = self._company.side
        return isinstance(side, Guest) and bool(side.table and side.table.unanswered)

    def _require_table(self) -> None:
        if not self.place.here:
            raise self.game.refused(words.ONLY_WATCHING)
        if not self._company.reaches_table or self._unanswered:
            raise Refused(self.prompt().text)
