"""All that a presenter knows of the game."""

from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace

from ce_audio.commands.declaration import Commands
from ce_audio.commands.parse import Line, Request, parse
from ce_audio.narration import nouns
from ce_audio.narration.message import Message, notice
from ce_audio.narration.problems import problem_text
from ce_audio.options.settings import Settings

from .equipment import Equipment, Launch
from .game import Game
from .reminder import Reminder
from .state import Asks, Key, ScreenState

MOST_TYPED_AHEAD = 20


def _vocabulary() -> Commands:
    from .vocabulary import COMMANDS  # The first turn line does not wait for the commands.

    return COMMANDS


class Client:
    """Input goes in by the methods here. Then `take` gives what is to be told, and `screen` what can be done."""

    def __init__(self, launch: Launch, equipment: Equipment) -> None:
        self._game = Game(launch, equipment, _vocabulary)
        self._typed_ahead: deque[Callable[[], None]] = deque()
        self._screen: ScreenState | None = None
        self._reminder = Reminder(self._game)

    @property
    def settings(self) -> Settings:
        return self._game.settings

    @property
    def equipment(self) -> Equipment:
        return self._game.equipment

    def wording(self) -> AbstractContextManager[None]:
        """Whatever a presenter words in here is put as this client would put it."""
        return self._game.acting(refusing=False)

    @property
    def commands(self) -> Commands:
        return self._game.commands

    @property
    def speech_muted(self) -> bool:
        return self._game.preferences.speech_muted

    @property
    def calling(self) -> bool:
        """The player has been reminded that they are waited for, so a window should show it."""
        return self._game.calling

    @property
    def over(self) -> bool:
        return self._game.over

    @property
    def busy(self) -> bool:
        """More is coming without any input: an opponent's move, or a slow answer."""
        game = self._game
        return bool(game.thinking or (game.tables and game.tables[-1].busy)) and not game.over

    @property
    def screen(self) -> ScreenState:
        game = self._game
        if self._screen is None:
            with game.acting():
                if game.dialogs or game.tables:
                    state = game.screen.state()
                    self._screen = replace(state, serial=game.screen.serial, depth=len(game.dialogs))
        return self._screen or ScreenState("closed", Asks.NOTHING)

    def start(self, begin: Callable[[Game], None]) -> None:
        """`begin` opens the first match, lesson or replay. Raises if there can be none."""
        game = self._game
        with game.acting(refusing=False):
            game.talk.announce(*(notice(problem_text(fault)) for fault in game.launch.faults))
            if game.launch.first_run:
                from .welcome import welcome

                welcome(game, lambda: begin(game))
            else:
                begin(game)

    def type(self, text: str) -> None:
        with self._game.acting():
            line = parse(text, self.commands)
            asks = isinstance(line.meaning, Request) and line.meaning.command.at_once
            at_once = asks and not self._typed_ahead and not self._hands_are_hidden
            self._do(lambda: self._run(line), at_once=at_once or line.asks("quit"))

    def choose(self, id: str, value: str = "") -> None:
        """Act on an item of the screen. A field is given the value, or else asks for one."""
        self._do(lambda: self.commands.named("choose").run(self._game, id, value))

    def hear(self, text: str | None, sure: bool) -> None:
        """A spoken command, as the English words that would be typed; None if it was not understood."""
        from .hearing import run_heard

        self._do(lambda: run_heard(self._game, text, sure))

    def press(self, key: Key) -> None:
        game = self._game
        if key is Key.HELP:
            self._do(lambda: game.screen.help())
        elif key is Key.LANGUAGE:
            self._do(lambda: game.do("language"))
        else:
            self._do(lambda: game.screen.press(key), at_once=key not in (Key.ENTER, Key.SPACE))

    def wake(self) -> None:
        """The player has pressed a key, even if it is not one for the client."""
        self._reminder.restart()
        if self._game.friends:
            self._game.friends.wake()

    def carry_on(self) -> None:
        """The player has heard all so far, so autoplay may make its move."""
        self._do(lambda: self._game.screen.carry_on())

    def hold(self) -> None:
        """Stop autoplay for this turn, and ask for the move."""
        self._do(lambda: self._game.screen.hold(), at_once=True)

    def speech_was_cut(self) -> None:
        self._game.hurry.speech_cut()

    def warn(self, message: Message) -> None:
        """A fault from outside the game, which `repeat` should be able to find."""
        self._game.talk.announce(message)

    def quit(self, *, farewell: bool = True) -> None:
        self._do(lambda: self._game.quit(farewell=farewell), at_once=True)

    def close(self) -> None:
        if self._game.friends:
            self._game.friends.close()
        self._game.saved_matches.close()

    def take(self, *, whole: bool = False) -> list[Message]:
        """With `whole`, a long answer is told all at once, instead of opening as a list."""
        self._catch_up(whole)
        while self._typed_ahead and not self.busy and not self.over:
            before = self.screen.unexpected
            self._do(self._typed_ahead.popleft())
            self._catch_up(whole)
            if self.screen.unexpected and not before:
                self._typed_ahead.clear()
        self._reminder.follow()
        return self._game.talk.take()

    def likely_answers(self) -> list[str]:
        with self._game.acting(refusing=False):
            return [] if self.over else self._game.screen.likely()

    def completions(self, text: str) -> list[str]:
        from ce_audio.commands.complete import completions

        screen = self.screen
        with self._game.acting(refusing=False):
            cards = [nouns.suit_name(suit) for suit in screen.offered]
            # With several people, a completion would be read out unasked.
            if not cards and screen.position and len(screen.position.here) == 1:
                cards = [nouns.card_code(card).lower() for card in screen.position.view.playable]
            return completions(text, self.commands, cards)

    @property
    def _hands_are_hidden(self) -> bool:
        """People share the keyboard, and it is the turn of none of them."""
        game = self._game
        return not (game.dialogs or game.friends) and game.screen.listener is None

    def _do(self, act: Callable[[], None], *, at_once: bool = False) -> None:
        if self.over:
            return
        self.wake()
        if at_once or not self.busy:
            self._screen = None
            with self._game.acting():
                act()
        elif len(self._typed_ahead) < MOST_TYPED_AHEAD:
            self._typed_ahead.append(act)

    def _run(self, line: Line) -> None:
        from .handlers.settings import about_language

        game, meaning = self._game, line.meaning
        # No menu or question may stand between a player and a language that they understand.
        anywhere = isinstance(meaning, Request) and (line.asks("choose") or about_language(meaning))
        if isinstance(meaning, Request) and anywhere and game.dialogs and not game.screen.takes_as_text(line):
            game.obey(meaning)
        else:
            game.screen.run(line)

    def _catch_up(self, whole: bool) -> None:
        game, table, self._screen = self._game, None, None
        if game.long_answer:
            ways, game.long_answer = game.long_answer, None
            with game.acting():
                ways[whole]()
        with game.acting():
            game.tell_saving_news()
            # The end of a lesson can bring another match to the front.
            while game.tables and table is not game.tables[-1] and not game.over:
                table = game.tables[-1]
                table.catch_up()
            game.tell_saving_news()
