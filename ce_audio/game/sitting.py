"""A sitting: takes commands and keys, and gives back the messages to tell."""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from ce_audio.commands.cards import CardChoice, words_of
from ce_audio.commands.parse import Command, NotUnderstood, Request, SuitChoice, TooLong, parse
from ce_audio.engine import Phase, Suit
from ce_audio.narration import refusals, replies
from ce_audio.narration.message import Message, notice, refusal
from ce_audio.narration.wording import Phrase
from ce_audio.storage import statistics

from . import opening
from .conversation import Question, Refused
from .cursor import Motion
from .dealer import Dealer
from .inquiries import Inquiries
from .opening import Launch
from .turn import Turn

MOST_TYPED_AHEAD = 20
# These are as true in the middle of the opponents' moves as after them.
_ANSWERED_WHILE_THINKING = frozenset(
    {"hand", "top", "counts", "scores", "gone", "log", "older", "newer", "rules", "faster", "slower", "mute"}
)


class Sitting:
    """The public methods that take input return what is to be told, in order.

    While `talk.thought` is set, its work must be done and passed to `conclude`.
    """

    welcome_extras: tuple[Phrase, ...] = (replies.TUTORIAL_OFFER,)

    def __init__(self, dealer: Dealer, launch: Launch) -> None:
        self.dealer = dealer
        self.talk = dealer.talk
        self.preferences = preferences = dealer.preferences
        self.turn = turn = Turn(dealer)
        self.inquiries = Inquiries(dealer, turn)
        self.seated = False
        self._launch = launch
        self._quit = False
        self._asked_about_q = not launch.terminal
        self._typed_ahead: deque[Callable[[], None]] = deque()
        dealer.waits_between_rounds = launch.terminal
        self._plain: dict[str, Callable[[], None]] = {
            "draw": turn.draw,
            "last": turn.call_last,
            "back": turn.take_back,
            "next": turn.next_round,
            "hint": turn.hint,
            "new": self._new,
            "reset": lambda: self._confirm(replies.CONFIRM_RESET, self._reset),
            "voice": preferences.bring_back_voice,
            "listen": preferences.listen,
            "faster": lambda: preferences.nudge_rate(1),
            "slower": lambda: preferences.nudge_rate(-1),
        }
        self._settings = {"set": preferences.set, "sort": preferences.sort, "mute": preferences.mute}

    @property
    def over(self) -> bool:
        """Piped play ends with the match."""
        return self._quit or (self.seated and not self._launch.terminal and bool(self.dealer.match.winners))

    @property
    def offered(self) -> Collection[Suit]:
        """The suits whose letters are answers now."""
        if not self.seated or self.talk.question or self.talk.thought:
            return ()
        return tuple(Suit) if self.dealer.awaits_suit else tuple(self.turn.unclear)

    @property
    def surprised(self) -> bool:
        """Whether a suit is asked for that the player could not have seen coming."""
        return self.seated and self.dealer.persons_turn and self.dealer.match.phase is Phase.NAME_SUIT

    @property
    def between_rounds(self) -> bool:
        return self.seated and not self.dealer.in_play and not self.talk.question

    def start(self) -> list[Message]:
        self.talk.announce(map(notice, self._launch.faults))
        if self._launch.first_run:
            message = Message(self.preferences.words(replies.READER_QUESTION), stop=True)
            self.talk.ask(Question(message, lambda: self._welcome("reader"), lambda: self._welcome("voice")))
        else:
            self._sit_down()
        return self.talk.take()

    def handle(self, text: str) -> list[Message]:
        command = parse(text)
        name = command.name if isinstance(command, Request) else ""
        if name == "quit":
            return self.quit()
        at_once = name in _ANSWERED_WHILE_THINKING and self.seated and self.dealer.listener is not None
        return self._do(lambda: self._run_text(text), at_once=at_once and not self._typed_ahead)

    def hear(self, text: str | None, sure: bool) -> list[Message]:
        """A spoken command, as the words that would be typed; None if it was not understood."""
        return self._do(lambda: self._run_heard(text, sure))

    def browse(self, motion: Motion) -> list[Message]:
        if self.talk.question and self.talk.question.no:
            return self.ask_again()
        self.talk.question, self.turn.unclear = None, {}
        return self._do(lambda: self.turn.browse(motion), at_once=self.dealer.listener is not None)

    def enter(self) -> list[Message]:
        return self._do(self._enter)

    def space(self) -> list[Message]:
        if self.between_rounds:
            return self._do(lambda: self.talk.say(*self.talk.log.result(), self._prompt()))
        if self.talk.question or not self.dealer.persons_turn or self.dealer.awaits_suit:
            return self.ask_again()
        return self._do(lambda: self._run(Request("draw", "forced")))

    def escape(self) -> list[Message]:
        if self.talk.thought or not self.seated:
            return []
        if question := self.talk.question:
            # Where no has consequences of its own, Escape only stops speech.
            return [] if question.no else self.handle("no")
        self.turn.unclear, self.turn.cursor.card = {}, None
        return self.handle("back") if self.dealer.intent.wild else []

    def ask_again(self) -> list[Message]:
        return self._do(lambda: self.talk.say(self._prompt()))

    def too_long(self) -> list[Message]:
        return [refusal(self.preferences.words(refusals.TOO_LONG))]

    def warn(self, text: str) -> list[Message]:
        """A fault from outside the game, which `repeat` should be able to find."""
        self.talk.announce([notice(text)])
        return self.talk.take()

    def conclude(self, result: object) -> list[Message]:
        thought, self.talk.thought = self.talk.thought, None
        if thought:
            with self._refusing():
                thought.then(result)
        while self._typed_ahead and not self.talk.thought and not self.over:
            before = self.surprised
            with self._refusing():
                self._typed_ahead.popleft()()
            if self.surprised and not before:
                self._typed_ahead.clear()
        return self.talk.take()

    def quit(self) -> list[Message]:
        self._leave()
        return self.talk.take()

    def _leave(self) -> None:
        self._quit = True
        self.talk.thought = None
        resumable = self.seated and not self.dealer.playing.record.practice and not self.dealer.match.winners
        if self.seated and not self.dealer.saved:
            self.dealer.save(insist=True)
        farewell = replies.SAVED if resumable and self.dealer.saved else replies.GOODBYE
        self.talk.say(Message(self.preferences.words(farewell)))

    def _do(self, act: Callable[[], None], *, at_once: bool = False) -> list[Message]:
        if at_once or not self.talk.thought:
            with self._refusing():
                act()
        elif len(self._typed_ahead) < MOST_TYPED_AHEAD:
            self._typed_ahead.append(act)
        return self.talk.take()

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except Refused as error:
            self.talk.answer(self.dealer.listener if self.seated else None, refusal(str(error)))

    def _prompt(self) -> Message:
        return self.talk.question.message if self.talk.question else self.dealer.prompt()

    def _enter(self) -> None:
        dealer = self.dealer
        if self.talk.question:
            self.talk.say(self._prompt())
        elif dealer.match.phase is Phase.ROUND_OVER:
            self._run(Request("next"))
        elif dealer.persons_turn and not dealer.awaits_suit and (card := self.turn.cursor.card):
            self._run(CardChoice(card.rank, card.suit))
        else:
            self.turn.unclear = {}
            self.talk.say(self._prompt())

    def _run_text(self, text: str) -> None:
        words = words_of(text)
        if not text.strip():
            self.talk.say(self._prompt())
        elif words == ["q"] and not self._asked_about_q and self.seated:
            self._asked_about_q = True
            self.talk.say(Message(self.preferences.words(refusals.QUEEN_OR_QUIT)))
        elif words == ["n"] and self.talk.question:
            self._run(Request("no"))
        elif words == ["n"] and self.dealer.match.phase is Phase.ROUND_OVER:
            self._run(Request("next"))
        else:
            self._run(parse(text, self.offered))

    def _run_heard(self, text: str | None, sure: bool) -> None:
        if text is None:
            raise Refused(self.preferences.words(refusals.NOT_HEARD))
        if self.talk.question and (not self.seated or text in ("yes", "no")):
            if not sure:
                raise Refused(f"{self.preferences.words(refusals.NOT_HEARD)} {self._prompt().text}")
            self._run_text(text)
        elif text == "quit":
            self._confirm(replies.CONFIRM_QUIT, self._leave)
        elif text == "new":
            self._confirm(replies.CONFIRM_NEW, self._deal_new)
        elif sure or text == "reset":
            self._run_text(text)
        else:
            message = Message(
                self.preferences.words(replies.CONFIRM_HEARD, command=replies.as_heard(text)), stop=True
            )
            self.talk.ask(Question(message, lambda: self._run_text(text)))

    def _run(self, command: Command) -> None:
        if self.talk.question and self._answered(self.talk.question, command):
            return
        unclear, self.turn.unclear = self.turn.unclear, {}
        match command:
            case CardChoice():
                self.turn.play(command)
            case SuitChoice():
                self.turn.name_suit(command, unclear)
            case Request("draw", "forced"):
                self.turn.draw_if_forced()
            case Request("yes" | "no"):
                raise Refused(self.preferences.words(refusals.NO_QUESTION))
            case Request(name) if name in self._plain:
                self._plain[name]()
            case Request(name, argument) if name in self._settings:
                self._settings[name](argument)
            case Request(name, argument):
                getattr(self.inquiries, name)(argument)
            case NotUnderstood():
                self.turn.unclear = unclear
                raise Refused(refusals.not_understood(command, self.preferences.settings))
            case TooLong():
                raise Refused(self.preferences.words(refusals.TOO_LONG))

    def _answered(self, question: Question, command: Command) -> bool:
        """Whether the question has dealt with the command."""
        self.talk.question = None
        if command == Request("yes"):
            question.yes()
        elif command == Request("no") and question.no:
            question.no()
        elif command == Request("no"):
            self.turn.cursor.card = None
            self.talk.say(Message(self.preferences.words(replies.CANCELLED)), self._prompt())
        elif question.no or isinstance(command, NotUnderstood) or command == Request("repeat"):
            self.talk.ask(question)
        else:
            return False
        return True

    def _confirm(self, phrase: Phrase, act: Callable[[], None]) -> None:
        self.talk.ask(Question(Message(self.preferences.words(phrase), stop=True), act))

    def _welcome(self, output: str) -> None:
        self.preferences.change({"output": output})
        chosen = replies.READER_CHOSEN if output == "reader" else replies.VOICE_CHOSEN
        # A yes given by mistake would otherwise leave silence, with the way back only printed.
        self.talk.say(Message(self.preferences.words(chosen), aloud=True))
        self.talk.say(*(Message(self.preferences.words(phrase)) for phrase in self.welcome_extras))
        self._sit_down()

    def _sit_down(self) -> None:
        opening.sit_down(self.dealer, self._launch)
        self.seated = True
        self.dealer.carry_on()

    def _new(self) -> None:
        if self.dealer.match.winners:
            self._deal_new()
        else:
            self._confirm(replies.CONFIRM_NEW, self._deal_new)

    def _deal_new(self) -> None:
        opening.deal_again(self.dealer, self._launch)
        self.dealer.carry_on()

    def _reset(self) -> None:
        self.dealer.consult(statistics.reset)
        self.talk.answer(None, self.preferences.words(replies.STATISTICS_CLEARED))
