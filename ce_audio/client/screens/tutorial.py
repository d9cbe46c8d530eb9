"""The tutorial: lessons on a real table, each with a fixed deal."""

from collections.abc import Callable
from dataclasses import replace

from ce_audio.client.conversation import Refused
from ce_audio.client.game import Game
from ce_audio.client.log import Log
from ce_audio.client.place import Place
from ce_audio.commands.parse import Cards, Request, SuitChoice
from ce_audio.engine import Action, Card, Deal, Rules, Suit, View
from ce_audio.narration import hand, lessons, menus
from ce_audio.narration.lessons import LESSONS, Goal, Lesson
from ce_audio.narration.message import MEANINGS, Message
from ce_audio.narration.phrase import UNSAID, Phrase, sentences
from ce_audio.options.cards import CardChoice
from ce_audio.options.names import seat_names
from ce_audio.options.setup import Setup

from .question import Question
from .screen import Item, Key
from .visit import Visit


class Tutorial(Visit):
    is_lesson = True

    def __init__(self, game: Game, play_on: Callable[[], None]) -> None:
        """`play_on` begins a real match, where there is none to go back to."""
        self._lay = game.lobby.lessons()
        self._play_on = play_on
        self._number = 0
        self._lesson = LESSONS[0]
        super().__init__(game, self._place_for(self._lesson))

    @property
    def _plays_cards(self) -> bool:
        return self._lesson.goal in (Goal.MOVE, Goal.ROUND)

    def begin(self) -> None:
        super().begin()
        self.talk.say(*(line() for line in lessons.WELCOME))
        self._teach()

    def prompt(self) -> Message:
        if not self._plays_cards:
            return Message(self._lesson.task(), stop=True)
        prompt = super().prompt()
        return (
            prompt
            if self.place.awaits_suit
            else replace(prompt, text=sentences(prompt.text, self._lesson.task()))
        )

    def catch_up(self) -> None:
        # The opponent is heard only in the last lesson.
        if self._lesson.goal is Goal.ROUND or self.place.own_turn:
            super().catch_up()

    def ask_next(self) -> None:
        if self.place.in_play:
            self.talk.answer(self.prompt())
        else:
            self._pass_lesson()

    def after_own_move(self, before: View, action: Action, remark: Callable[[], None] | None) -> None:
        self.tell(self.place.untold()[0])
        if self._lesson.goal is Goal.MOVE:
            self._pass_lesson()

    def help(self) -> None:
        super().help()
        if task := self._lesson.task():
            self.talk.say(task)

    def obey(
        self, meaning: Cards | SuitChoice | Request, unclear: dict[Suit, CardChoice] | None = None
    ) -> None:
        lesson, command = self._lesson, meaning.command if isinstance(meaning, Request) else None
        name = command.name if command else ""
        if name == "new":
            self._go_to(0)
        elif command and command.real:
            raise Refused(lessons.NOT_IN_LESSONS())
        elif (not command or command.moves) and not self._plays_cards:
            raise Refused(sentences(lessons.NOT_NOW(), lesson.task()))
        else:
            try:
                super().obey(meaning, unclear)
            except Refused as error:
                raise Refused(sentences(str(error), (lesson.answer or lesson.task)())) from None
            if name == lesson.goal and name != Goal.NEXT:
                self._pass_lesson()

    def press(self, key: Key) -> None:
        if key is Key.ENTER and self._lesson.goal is Goal.NEXT and self.cursor.focus is None:
            self.go_on(False)
        else:
            super().press(key)

    def go_on(self, whole_round: bool) -> None:
        self._go_to(self._number + 1)

    def last_choices(self) -> list[Item]:
        asked = {Goal.HAND: menus.HAND, Goal.REPEAT: menus.REPEAT}.get(self._lesson.goal)
        step = [self.item(asked, self._lesson.goal)] if asked else []
        return [self.item(menus.LEAVE_TUTORIAL, "quit"), self.item(menus.NEXT_LESSON, "next"), *step]

    def _place_for(self, lesson: Lesson) -> Place:
        hands = (_cards(lesson.hand), _cards(lessons.OPPONENT))
        deal = Deal(hands, Card.from_code(lesson.starter), _cards(lesson.stock))
        return Place(self._lay(Setup(Rules(), seat_names((), 1, 2), ("normal",), deal)), (0,))

    def _go_to(self, number: int) -> None:
        self.game.close_all()
        if number == len(LESSONS):
            self._finish()
            return
        self._number, self._lesson = number, LESSONS[number]
        self.place = self._place_for(self._lesson)
        self._teach()

    def _teach(self) -> None:
        lesson = self._lesson
        # The lesson takes the place of the deal's own announcement.
        self.skip_to(1)
        self.talk.log = Log()
        number, view = self._number + 1, self.place.view if self._plays_cards else None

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
        if len(self.game.matches) > 1:
            self.leave()
        elif self.game.terminal:
            self.game.open(Question(self.game, lessons.PLAY_NOW, self._play_for_real, self.leave))
        else:
            self.game.over = True

    def _play_for_real(self) -> None:
        self.end()
        self._play_on()


def _cards(codes: str) -> tuple[Card, ...]:
    return tuple(map(Card.from_code, codes.split()))
