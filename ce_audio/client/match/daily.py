"""The daily deal: a few rounds in front of the real match, each measured against `hard`."""

from dataclasses import replace
from datetime import date

from ce_audio.client.conversation import Refused
from ce_audio.client.game import Game
from ce_audio.client.state import Asks, Key
from ce_audio.client.table_screen import Order
from ce_audio.commands.parse import Request
from ce_audio.engine import RoundStarted
from ce_audio.narration import hand, progress, turn
from ce_audio.narration.message import About, Cue, Message
from ce_audio.narration.nouns import date_name
from ce_audio.narration.statistics import ROUNDS
from ce_audio.table import daily
from ce_audio.table.interface import Update

from .side_round import SideRound
from .viewpoint import Viewpoint


def play_daily(game: Game, day: date) -> None:
    """From the first round that is unfinished. If there is none, tell the result again."""
    if len(margins := game.saved_matches.daily_margins(day)) < daily.ROUNDS:
        Daily(game, day, margins).begin()
        return
    game.talk.say(*filter(None, [game.words(progress.PLAYED_ALREADY)]))
    game.think(lambda: _leads(day, margins), lambda leads: _finish(game, day, leads))


def _leads(day: date, margins: list[int]) -> list[int]:
    return [margin - daily.par(day, number) for number, margin in enumerate(margins, 1)]


def _finish(game: Game, day: date, leads: list[int]) -> None:
    today = game.equipment.today()
    streak = daily.streak(game.saved_matches.daily_days(), today) if day == today else 0
    line = Message(progress.day_result(day, leads, streak), (Cue.RECORD,), stop=True, event=About.DAILY_OVER)
    game.talk.answer(line, public=True)
    if not game.tables:
        game.quit(farewell=False)


class Daily(SideRound):
    id = "daily"
    way_out = progress.LEAVE_DAILY

    def __init__(self, game: Game, day: date, margins: list[int]) -> None:
        self._day, self._margins, self._number = day, margins, len(margins) + 1
        self._on_time = day == game.equipment.today()
        self._scored = False
        super().__init__(game, self._sit(game))

    @property
    def asks(self) -> Asks:
        return Asks.NEXT_ROUND if super().asks is Asks.REMATCH else super().asks

    @property
    def gives_advice(self) -> bool:
        return False

    def begin(self) -> None:
        super().begin()
        if moved := self.viewpoint.untold()[-1].number:
            self.skip_to(moved + 1)
            self.talk.say(self.game.words(progress.DAILY_RESUMES, number=self._number))
            self.talk.say(hand.whole(self.wording, self.viewpoint.view))
            return
        fields = {"rounds": ROUNDS(count=daily.ROUNDS), "name": self.wording.names[1]}
        self.talk.say(self.game.words(progress.DAILY_BEGINS, date=date_name(self._day), **fields))

    def tell(self, update: Update) -> None:
        events = (
            replace(event, number=self._number) if isinstance(event, RoundStarted) else event
            for event in update.events
        )
        super().tell(replace(update, events=tuple(events)))

    def prompt(self) -> Message:
        if self.viewpoint.in_play:
            return super().prompt()
        asked = turn.NEXT_ROUND if self.game.settings.listen == "off" else turn.SAY_NEXT
        return Message(self.game.words(asked, number=self._number + 1), event=About.NEXT_ROUND)

    def ask_next(self) -> None:
        if self.viewpoint.in_play or self._scored:
            super().ask_next()
        else:
            self._scored = True
            self._margins.append(daily.margin(self.viewpoint.view))
            self.game.think(lambda: _leads(self._day, self._margins), self._compare)

    def obey(self, order: Order) -> None:
        if isinstance(order, Request) and order.command.name in ("hint", "why"):
            raise self.game.refused(progress.NO_HINTS)
        super().obey(order)

    def leave_first(self) -> Refused:
        return self.game.refused(progress.NOT_IN_DAILY)

    def press(self, key: Key) -> None:
        if key is Key.ENTER and not self.viewpoint.in_play:
            self.go_on(False)
        else:
            super().press(key)

    def go_on(self, whole_round: bool) -> None:
        if self.viewpoint.in_play:
            super().go_on(whole_round)
        self._number, self._scored = self._number + 1, False
        self.viewpoint = self._sit(self.game)

    def _sit(self, game: Game) -> Viewpoint:
        return Viewpoint(game.saved_matches.daily_round(self._day, self._number, self._on_time), (0,))

    def _compare(self, leads: list[int]) -> None:
        if self not in self.game.tables:
            return
        self.talk.announce(Message(progress.against_par(self.wording, leads[-1]), stop=True))
        if self._number < daily.ROUNDS:
            self.talk.answer(self.prompt(), public=True)
            return
        self.end()
        _finish(self.game, self._day, leads)
        if self.game.tables:
            self.game.screen.retell()
