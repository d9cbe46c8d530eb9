"""The tutorial: lessons on a real table, each with a fixed deal."""

from collections.abc import Callable
from dataclasses import replace

from ce_audio.client.conversation import Refused
from ce_audio.client.dialogs.question import Question
from ce_audio.client.game import Game
from ce_audio.client.log import Log
from ce_audio.client.state import Item, Key, command_item
from ce_audio.client.table_screen import Order
from ce_audio.commands.parse import Request
from ce_audio.engine import Action, Card, Deal, Rules, View
from ce_audio.narration import hand, lessons, menus
from ce_audio.narration.lessons import LESSONS, Goal, Lesson
from ce_audio.narration.message import MEANINGS, About, Message
from ce_audio.narration.phrase import UNSAID, Phrase, sentences
from ce_audio.options.names import seat_names
from ce_audio.options.setup import Setup

from .viewpoint import Viewpoint
from .visit import Visit


class Tutorial(Visit):
    id = "lesson"

    def __init__(self, game: Game, play_on: Callable[[], None]) -> None:
        """`play_on` begins a real match, where there is none to go back to."""
        self._lay = game.saved_matches.lessons()
        self._play_on = play_on
        self._number = 0
        self._lesson = LESSONS[0]
        super().__init__(game, self._viewpoint_for(self._lesson))

    @property
    def _plays_cards(self) -> bool:
        return self._lesson.goal in (Goal.MOVE, Goal.ROUND)

    def begin(self) -> None:
        super().begin()
        self.talk.say(*(line() for line in lessons.WELCOME))
        self._teach()

    def prompt(self) -> Message:
        if not self._plays_cards:
            return Message(self._lesson.task(), stop=True, event=About.QUESTION)
        prompt = super().prompt()
        return (
            prompt
            if self.viewpoint.awaits_suit
            else replace(prompt, text=sentences(prompt.text, self._lesson.task()))
        )

    def catch_up(self) -> None:
        # The opponent is heard only in the last lesson.
        if self._lesson.goal is Goal.ROUND or self.viewpoint.own_turn:
            super().catch_up()

    def ask_next(self) -> None:
        if self.viewpoint.in_play:
            self.talk.answer(self.prompt())
        else:
            self._pass_lesson()

    def after_own_move(self, before: View, action: Action, remark: Callable[[], None] | None) -> None:
        self.tell(self.viewpoint.untold()[0])
        if self._lesson.goal is Goal.MOVE:
            self._pass_lesson()

    def help(self) -> None:
        super().help()
        if task := self._lesson.task():
            self.talk.say(task)

    def obey(self, order: Order) -> None:
        lesson, command = self._lesson, order.command if isinstance(order, Request) else None
        name = command.name if command else ""
        if name == "new":
            self._go_to(0)
        elif command and command.real:
            raise Refused(lessons.NOT_IN_LESSONS())
        elif (not command or command.moves) and not self._plays_cards:
            raise Refused(sentences(lessons.NOT_NOW(), lesson.task()))
        else:
            try:
                super().obey(order)
            except Refused as error:
                raise Refused(sentences(str(error), (lesson.answer or lesson.task)())) from None
            if name == lesson.goal and name != Goal.NEXT:
                self._pass_lesson()

    def press(self, key: Key) -> None:
        if key is Key.ENTER and self._lesson.goal is Goal.NEXT:
            self.go_on(False)
        else:
            super().press(key)

    def go_on(self, whole_round: bool) -> None:
        self._go_to(self._number + 1)

    def last_choices(self) -> list[Item]:
        asked = {Goal.HAND: menus.HAND, Goal.REPEAT: menus.REPEAT}.get(self._lesson.goal)
        step = [command_item(asked(), self._lesson.goal)] if asked else []
        return [
            command_item(menus.LEAVE_TUTORIAL(), "quit"),
            command_item(menus.NEXT_LESSON(), "next"),
            *step,
        ]

    def _viewpoint_for(self, lesson: Lesson) -> Viewpoint:
        hands = (_cards(lesson.hand), _cards(lessons.OPPONENT))
        deal = Deal(hands, Card.from_code(lesson.starter), _cards(lesson.stock))
        return Viewpoint(self._lay(Setup(Rules(), seat_names((), 1, 2), ("normal",), deal)), (0,))

    def _go_to(self, number: int) -> None:
        self.game.dialogs.clear()
        if number == len(LESSONS):
            self._finish()
            return
        self._number, self._lesson = number, LESSONS[number]
        self.viewpoint = self._viewpoint_for(self._lesson)
        self._teach()

    def _teach(self) -> None:
        lesson = self._lesson
        # The lesson takes the place of the deal's own announcement.
        self.skip_to(1)
        self.talk.log = Log()
        number, view = self._number + 1, self.viewpoint.view if self._plays_cards else None

        def lines() -> list[Message]:
            texts = [lessons.NUMBER(number=number, total=len(LESSONS))]
            texts += [
                self.game.words(line) if isinstance(line, Phrase) else line() for line in lesson.teaching
            ]
            cues = [Message(MEANINGS[cue](), (cue,), paced=True) for cue in lesson.cues]
            held = [Message(hand.whole(self.wording, view))] if view else []
            return [*map(Message, texts), *cues, *held]

        self.talk.report(lines)

    def _pass_lesson(self) -> None:
        praise = self._lesson.praise()
        # A key is about to cut the repeat short, and must not take the next lesson with it.
        if self._lesson.goal is Goal.REPEAT:
            self._lesson = replace(self._lesson, goal=Goal.NEXT, task=lessons.GO_ON, praise=UNSAID)
            self.talk.announce(praise)
            self.talk.answer(self.prompt())
            return
        self.talk.say(praise)
        self.go_on(False)

    def _finish(self) -> None:
        self.talk.say(lessons.FINISHED())
        if len(self.game.tables) > 1:
            self.leave()
        else:
            self.game.open(
                Question(self.game, lessons.PLAY_NOW, self._play_for_real, self.leave, id="tutorial-over")
            )

    def _play_for_real(self) -> None:
        self.end()
        self._play_on()


def _cards(codes: str) -> tuple[Card, ...]:
    return tuple(map(Card.from_code, codes.split()))
