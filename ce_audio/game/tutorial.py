"""The tutorial: a sitting on the real engine, with a fixed deal for each lesson."""

from collections.abc import Callable
from dataclasses import replace

from ce_audio.commands.cards import CardChoice, words_of
from ce_audio.commands.parse import Command, Request, SuitChoice
from ce_audio.engine import Card, Deal, Rules
from ce_audio.narration import lessons, position
from ce_audio.narration.lessons import LESSONS, Lesson
from ce_audio.narration.message import MEANINGS, Message
from ce_audio.options.table import Table

from .conversation import Question, Refused
from .dealer import Dealer
from .opening import Launch
from .sitting import Sitting


class TutorialDealer(Dealer):
    """Saves nothing, and lets the opponent move only in the last lesson."""

    lesson: Lesson = LESSONS[0]
    on_done: Callable[[], None]

    def save(self, *, insist: bool = False) -> None:
        self.saved = True

    def carry_on(self) -> None:
        if self.lesson.goal == "round":
            self.run_ahead()
        if self.lesson.goal == "round" and self.in_play:
            self.talk.answer(None, self.prompt())
        else:
            self.on_done()

    def prompt(self) -> Message:
        if self.lesson.goal not in ("move", "round"):
            return Message(self.lesson.task, stop=True)
        prompt = super().prompt()
        return (
            prompt if self.awaits_suit else replace(prompt, text=f"{prompt.text} {self.lesson.task}".strip())
        )


class Tutorial(Sitting):
    welcome_extras = ()

    def __init__(self, dealer: TutorialDealer, launch: Launch) -> None:
        super().__init__(dealer, launch)
        self.play_on = False
        """Whether the player asked for a real match at the end."""
        self._tutor = dealer
        self._number = 0
        dealer.on_done = self._done
        dealer.waits_between_rounds = True

    def _sit_down(self) -> None:
        self.talk.say(*map(Message, lessons.WELCOME))
        self._begin(0)
        self.seated = True

    def _begin(self, number: int) -> None:
        if number == len(LESSONS):
            self._finish()
            return
        self._number = number
        dealer, lesson = self._tutor, LESSONS[number]
        dealer.lesson = lesson
        deal = Deal(
            (_cards(lesson.hand), _cards(lessons.OPPONENT)),
            Card.from_code(lesson.starter),
            _cards(lesson.stock),
        )
        # The lesson takes the place of the deal's own announcement.
        said = self.talk.take()
        dealer.deal(Table(Rules(), ("You", "North"), deal=deal), practice=True)
        self.talk.take()
        self.talk.say(*said)
        self.talk.forget()
        lines = [Message(f"Lesson {number + 1} of {len(LESSONS)}."), *map(Message, lesson.teaching)]
        lines += [Message(MEANINGS[cue], (cue,), paced=True) for cue in lesson.cues]
        if lesson.goal in ("move", "round"):
            lines.append(Message(position.hand(dealer.wording, dealer.view)))
        self.talk.announce(lines)
        self.talk.answer(None, dealer.prompt())

    def _done(self) -> None:
        praise = self._tutor.lesson.praise
        # A key is about to cut the repeat short, and must not take the next lesson with it.
        if self._tutor.lesson.goal == "repeat":
            self._tutor.lesson = replace(self._tutor.lesson, goal="next", task=lessons.GO_ON, praise="")
            self.talk.announce([Message(praise)])
            self.talk.answer(None, self._tutor.prompt())
            return
        self.talk.say(*[Message(praise)] * bool(praise))
        self._begin(self._number + 1)

    def _finish(self) -> None:
        self.talk.say(Message(lessons.FINISHED))
        if self._launch.terminal:
            self.talk.ask(Question(Message(lessons.PLAY_NOW, stop=True), self._play_on, self._leave))
        else:
            self._quit = True

    def _play_on(self) -> None:
        self.play_on = self._quit = True

    def _deal_new(self) -> None:
        self._begin(0)

    def _run_text(self, text: str) -> None:
        skips = words_of(text) in (["skip"], ["n"]) and not self.talk.question
        super()._run_text("next" if skips else text)

    def _run(self, command: Command) -> None:
        lesson = self._tutor.lesson
        name = command.name if isinstance(command, Request) else ""
        if self.talk.question:
            super()._run(command)
        elif name == "next":
            self._begin(self._number + 1)
        elif lesson.goal not in ("move", "round") and (
            isinstance(command, CardChoice | SuitChoice) or name == "draw"
        ):
            raise Refused(f"{lessons.NOT_NOW} {lesson.task}")
        else:
            try:
                super()._run(command)
            except Refused as error:
                raise Refused(f"{error} {lesson.answer or lesson.task}".strip()) from None
            if name == "help" and lesson.task:
                self.talk.say(Message(lesson.task))
            if name == lesson.goal:
                self._done()


def _cards(codes: str) -> tuple[Card, ...]:
    return tuple(map(Card.from_code, codes.split()))
