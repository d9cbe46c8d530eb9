"""What each key does. A state machine that is given the time, and has no clock of its own."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile
from typing import Protocol

from prompt_toolkit.keys import Keys

from ce_audio.client.state import Asks, Key, ScreenState
from ce_audio.commands.layouts import retyped
from ce_audio.commands.lexicon import begins_a_code, in_another_script
from ce_audio.commands.parse import LONGEST_LINE
from ce_audio.narration import refusals, replies
from ce_audio.narration.message import Message
from ce_audio.narration.nouns import one_of, quoted
from ce_audio.narration.phrase import Phrase
from ce_audio.options.values import plain
from ce_audio.presenters.keys import KeyPresenter

from .accidents import Accidents, Burst, one_by_one
from .devices import STOP
from .editor import Editor
from .letters import changes_something, only_reads, other_suits_begun_by, words_begun_by
from .pace import Pace

DOUBLED = 0.6
"""A second Enter this soon after the first was not a new decision."""
SURPRISE = 0.5
"""Keys this soon after an unexpected suit question were typed before it was heard."""
STILL_TYPING = 0.25
AFTERTHOUGHT = 3.0
"""After this long the player has been listening, and a key more likely starts something new."""
SAME_KEY = 0.3
"""Escape can come as two keys, of which the first only stops speech."""
FASTEST_READER_WORD = 0.15
MOST_COMPLETIONS = 6

_MOTIONS: dict[str, Key] = {
    Keys.Left: Key.LEFT,
    Keys.Right: Key.RIGHT,
    Keys.Up: Key.UP,
    Keys.Down: Key.DOWN,
    Keys.Home: Key.HOME,
    Keys.End: Key.END,
    Keys.PageUp: Key.PAGE_UP,
    Keys.PageDown: Key.PAGE_DOWN,
    Keys.Tab: Key.TAB,
    Keys.BackTab: Key.BACK_TAB,
}
_ANY_INPUT: dict[str, str] = {",": "older", ".": "newer", "`": "listen", Keys.ControlT: "listen"}
_PICKS = {Keys(f"f{4 + place}").value: place for place in range(1, 9)}
_QUIT = (Keys.ControlC, Keys.ControlD)


class Speech(Protocol):
    """The part of `Output` that keys act on."""

    mode: str

    @property
    def speaks(self) -> bool: ...
    @property
    def busy(self) -> bool: ...
    @property
    def at_stop(self) -> bool: ...
    def cut(self, typing: bool = False) -> None: ...
    def skip(self, more_coming: bool = False) -> bool: ...
    def whisper(self, text: str) -> None: ...


@dataclass(frozen=True)
class _Ready:
    pass


@dataclass(frozen=True)
class _Slashed:
    """In keys input, a whole command is being typed."""


@dataclass(frozen=True)
class _SuitPause:
    """A suit's letter stands alone on the line, and acts unless more follows."""

    words: list[str]
    deadline: float


@dataclass(frozen=True)
class _RestOfWord:
    """Someone who types `hearts` at the suit question has named hearts with the h."""

    words: list[str]
    since: float
    held: str = ""

    def goes_on_with(self, key: str) -> bool:
        typed = self.held + key
        return any(
            word[1:].startswith(plain(each)) for word in self.words for each in (typed, *retyped(typed))
        )


@dataclass(frozen=True)
class _TypedTooSoon:
    """Keys are dropped until there is a pause in them."""

    deadline: float


class Keyboard:
    """A key is one printable character, or a name from `devices`."""

    def __init__(
        self, presenter: KeyPresenter, speech: Speech, editor: Editor, deliver: Callable[[], bool]
    ) -> None:
        """`deliver` tells what the client has to tell, and says whether there was anything."""
        self._presenter = presenter
        self._speech = speech
        self._editor = editor
        self._deliver = deliver
        self._accidents = Accidents(self._acts)
        self._pace = Pace()
        self._state: _Ready | _Slashed | _SuitPause | _RestOfWord | _TypedTooSoon = _Ready()
        self._told: list[Message] = []
        """Since the latest key."""
        self._wrong_layout = False
        self._moved_at = self._entered_at = self._browsed_at = self._silenced_at = -math.inf

    @property
    def deadline(self) -> float | None:
        """When `tick` is next needed."""
        own = self._state.deadline if isinstance(self._state, _SuitPause | _TypedTooSoon) else None
        return min((due for due in (own, self._accidents.deadline) if due is not None), default=None)

    def told(self, messages: Sequence[Message], now: float) -> None:
        if any(message.of_move for message in messages):
            self._moved_at, self._told = now, list(messages)

    def read(self, keys: list[str], now: float, late: float = 0) -> None:
        """The keys of one read, which was `late` by so many seconds."""
        for together, at in one_by_one(keys, now, late):
            self._take(self._accidents.read(together, at), at)

    def tick(self, now: float) -> None:
        """Every key that was pressed before `now` has been read."""
        self._take(self._accidents.tick(now), now)
        match self._state:
            case _SuitPause(words, deadline) if now >= deadline:
                self._state = _RestOfWord(words, now)
                self._presenter.type(self._editor.take())
            case _TypedTooSoon(deadline) if now >= deadline:
                self._state = _Ready()
                if self._speech.mode == "reader":
                    # The keys have silenced the reader, so what it was saying is given again.
                    self._presenter.type("repeat")
            case _:
                return
        self._deliver()

    @property
    def _screen(self) -> ScreenState:
        return self._presenter.client.screen

    @property
    def _takes_commands(self) -> bool:
        return self._screen.asks not in (Asks.ITEM, Asks.TEXT)

    @property
    def _letters_act(self) -> bool:
        keys = self._presenter.settings.input == "keys" and not isinstance(self._state, _Slashed)
        return self._screen.asks is Asks.ITEM or (self._takes_commands and keys)

    def _acts(self, key: str) -> bool:
        if self._editor.text:
            return False
        commands = self._letters_act and self._takes_commands
        return key in (Keys.Enter, " ", *_PICKS) or (commands and changes_something(key, self._screen))

    def _take(self, keys: Sequence[str | Burst], now: float) -> None:
        for key in keys:
            if isinstance(key, Burst):
                self._take_burst(key, now)
            elif key in _QUIT:
                self._speech.cut()
                self._presenter.client.quit()
            elif not (self._typed_too_soon(key, now) or self._rest_of_a_word(key, now)):
                self._press(key, now)
            self._deliver()

    def _take_burst(self, burst: Burst, now: float) -> None:
        if not burst.is_typing:
            self._paste(burst.text)
        elif self._editor.text or not self._letters_act:
            # On an empty line, a space would draw.
            keys = burst.keys if self._editor.text else list(dropwhile(str.isspace, burst.keys))
            self._take(keys, now)
        elif self._presenter.settings.input == "line" and burst.keys[-1] == Keys.Enter:
            # In a menu it is an item's name or number, and its letters must not jump about.
            self._presenter.type(burst.text)
        else:
            self._paste(burst.text)

    def _press(self, key: str, now: float) -> None:
        if key != STOP:
            self._pace.pressed(now, within_line=bool(self._editor.text))
        if len(key) == 1 and key.isalpha():
            self._wrong_layout = in_another_script(key)
        elif key == "," and self._wrong_layout and self._takes_commands and not self._editor.text:
            # The comma is the key of a Russian letter, which only the letters before it can show.
            key = min(retyped(key), default=key)
        if isinstance(self._state, _SuitPause):
            self._state = _Ready()
        unheard = self._speech.busy and not self._speech.at_stop
        # Space hurries autoplay along, and every other key stops it.
        if key != " " and self._screen.automatic:
            self._presenter.client.hold()
            if key == Keys.Enter or key in _PICKS:
                self._speech.cut()
                return
        if unheard or (
            not self._speech.speaks and now - self._moved_at < self._words_told() * FASTEST_READER_WORD
        ):
            self._presenter.client.speech_was_cut()
        if key in _PICKS and self._screen.position and not self._editor.text:
            self._pick(_PICKS[key])
            return
        if not self._editor.text and key in (Keys.Enter, " "):
            self._state = _Ready()
            self._skip_or_press(Key.ENTER if key == Keys.Enter else Key.SPACE, now)
            return
        if self._speech.busy:
            self._silenced_at = now
        self._speech.cut(typing=len(key) == 1)
        if key == STOP:
            return
        if key == Keys.Escape:
            self._escape(now)
        elif key == Keys.F1:
            self._presenter.press(Key.HELP)
        elif key == Keys.F2:
            self._editor.clear()
            self._state = _Ready()
            self._presenter.press(Key.LANGUAGE)
        elif self._editor.text:
            self._edit(key, now)
        elif key in _MOTIONS or key == Keys.Backspace:
            self._state, self._browsed_at = _Ready(), now
            self._presenter.press(_MOTIONS.get(key, Key.BACKSPACE))
        elif key == Keys.ControlT or (key in _ANY_INPUT and self._takes_commands):
            self._presenter.type(_ANY_INPUT[key])
        elif len(key) == 1:
            self._first_character(key, now)
        else:
            self._does_nothing(refusals.NO_SUCH_KEY, now)

    def _pick(self, place: int) -> None:
        """A card of a turn line that has not begun is nobody's choice, so then the key only skips to it."""
        if not self._speech.skip(more_coming=self._presenter.busy):
            self._speech.cut()
            self._presenter.type(f"pick {place}")

    def _words_told(self, messages: int | None = None) -> int:
        return sum(len(message.text.split()) for message in self._told[:messages])

    def _first_character(self, char: str, now: float) -> None:
        presenter, screen = self._presenter, self._screen
        words = words_begun_by(char, screen)
        at_once = bool(words) or not begins_a_code(char)
        if self._letters_act and at_once and (others := other_suits_begun_by(char, screen)):
            words, at_once = [*words, *others], False
        if screen.asks is Asks.ITEM:
            presenter.letter(char)
        elif char == "/" and self._takes_commands:
            self._state = _Slashed() if self._letters_act else _Ready()
            presenter.say(Message(presenter.words(replies.COMMAND)))
        elif self._letters_act and at_once:
            self._state = _RestOfWord(words, now) if words else _Ready()
            presenter.type(char)
        else:
            self._insert(char)
            pause = presenter.settings.pause
            if words and screen.offered and pause is not None and isinstance(self._state, _Ready):
                self._state = _SuitPause(words, now + max(pause, self._pace.pause()))

    def _edit(self, key: str, now: float) -> None:
        if key == Keys.Enter:
            self._state = _Ready()
            self._presenter.type(self._editor.take())
        elif key == Keys.Tab:
            self._complete()
        elif len(key) == 1:
            self._insert(key)
        elif (said := self._editor.edit(key)) is None:
            self._does_nothing(refusals.NO_SUCH_KEY, now)
        else:
            self._speech.whisper(said)

    def _insert(self, text: str) -> None:
        self._editor.insert(text)
        if self._presenter.settings.echo:
            self._speech.whisper(replies.character_name(text))

    def _escape(self, now: float) -> None:
        if self._editor.text or isinstance(self._state, _Slashed):
            self._editor.clear()
            self._state = _Ready()
            self._speech.whisper(replies.CLEARED())
            return
        self._presenter.press(Key.ESCAPE)
        # A screen reader may have been speaking, which only it knows.
        if not self._deliver() and self._speech.mode in ("voice", "text"):
            self._does_nothing(refusals.NOTHING_TO_LEAVE, now)

    def _does_nothing(self, answer: Phrase, now: float) -> None:
        """A key that has stopped speech has had its answer."""
        if now - self._silenced_at > SAME_KEY:
            self._presenter.refuse(answer)

    def _paste(self, pasted: str) -> None:
        """One line may go on the line being typed, where it waits for a real Enter. Nothing else is used."""
        text = pasted.strip("\n")
        if len(text) > LONGEST_LINE:
            self._presenter.refuse(refusals.TOO_LONG)
        elif "\n" in text or not text or (self._letters_act and not self._editor.text):
            self._presenter.refuse(refusals.PASTE_IGNORED)
        elif text == pasted:
            self._insert(text)
        else:
            line = quoted(self._editor.text + text)
            self._presenter.say(Message(self._presenter.words(refusals.PASTE_WAITS, text=line)))
            self._deliver()
            self._editor.insert(text)
        if not isinstance(self._state, _Slashed):
            self._state = _Ready()

    def _complete(self) -> None:
        presenter, editor = self._presenter, self._editor
        candidates = presenter.client.completions(editor.text)
        if editor.complete(candidates) or len(candidates) == 1:
            self._speech.whisper(editor.text)
        elif candidates:
            endings = [candidate.split()[-1] for candidate in candidates[:MOST_COMPLETIONS]]
            presenter.say(
                Message(
                    f"{one_of([*endings, replies.MORE()] if candidates[MOST_COMPLETIONS:] else endings)}."
                )
            )
        else:
            presenter.say(Message(presenter.words(replies.NO_COMPLETION)))

    def _skip_or_press(self, key: Key, now: float) -> None:
        """Space and a bare Enter skip while moves are being told, and never go past a round's scores."""
        presenter, speech, screen = self._presenter, self._speech, self._screen
        between_rounds = screen.id in ("match", "daily") and screen.asks in (Asks.NEXT_ROUND, Asks.REMATCH)
        shared = bool(screen.position and screen.position.here[1:])
        previous, self._entered_at = self._entered_at, now
        chosen = self._browsed_at > max(previous, self._moved_at) or not self._takes_commands
        if not chosen and speech.skip(more_coming=presenter.busy):
            return
        doubled = not chosen and between_rounds and now - max(self._moved_at, previous) < DOUBLED
        if speech.speaks and (doubled or (not chosen and between_rounds and speech.at_stop)):
            return
        speech.cut()
        if doubled or (not chosen and between_rounds and self._reader_had_more_to_say(previous, now)):
            presenter.press(Key.SPACE)
        elif not chosen and shared and now - previous < DOUBLED and previous <= self._moved_at:
            # The first press has handed the turn to someone else.
            presenter.type("")
        else:
            presenter.press(key)

    def _reader_had_more_to_say(self, previous: float, now: float) -> bool:
        """Whether this key may have silenced a screen reader before it came to the scores."""
        stops = [index for index, message in enumerate(self._told) if message.stop] or [0]
        words = self._words_told(stops[0] + 3)
        reader = self._speech.mode in ("reader", "bridge")
        return reader and previous < self._moved_at and now - self._moved_at < words * FASTEST_READER_WORD

    def _typed_too_soon(self, key: str, now: float) -> bool:
        # An arrow changes nothing, and its answer tells the player where they are.
        unaware = self._browsed_at < self._moved_at and now < self._moved_at + SURPRISE
        if key in _MOTIONS or key == STOP or not self._screen.unexpected:
            return False
        if unaware or isinstance(self._state, _TypedTooSoon):
            self._state = _TypedTooSoon(now + max(STILL_TYPING, self._pace.pause(unknown=0)))
        return isinstance(self._state, _TypedTooSoon)

    def _rest_of_a_word(self, key: str, now: float) -> bool:
        word = self._state
        if not isinstance(word, _RestOfWord) or key == STOP:
            return False
        late = now - word.since > AFTERTHOUGHT
        if len(key) == 1 and word.goes_on_with(key):
            self._state = replace(word, held=word.held + key)
            # After s, a p may be `spades` or `playable`. Such keys only read, so a late one can safely do both.
            if late and self._letters_act and not word.held and only_reads(key, self._screen):
                self._speech.cut()
                self._presenter.type(key)
            return True
        self._state = _Ready()
        # A letter or two may yet turn out to begin a command.
        begun = "" if self._letters_act or len(word.held) > 2 else word.held
        if key in (Keys.Enter, " ") and not only_reads(begun, self._screen):
            swallowed = bool(word.held) or (key == Keys.Enter and not late)
            self._entered_at = now if swallowed else self._entered_at
            return swallowed
        if key not in _MOTIONS:
            self._editor.insert(begun)
        return False
