"""What each key does."""

import time
from asyncio import AbstractEventLoop, TimerHandle
from collections.abc import Callable

from prompt_toolkit.keys import Keys

from ce_audio.commands.cards import SUITS
from ce_audio.commands.complete import completions
from ce_audio.commands.table import BY_KEY
from ce_audio.game.cursor import Motion
from ce_audio.narration import replies
from ce_audio.narration.message import Message
from ce_audio.narration.wording import listed, suit_name
from ce_audio.options.settings import SETTINGS

from .editor import Editor
from .host import Host
from .tail import Tail

DOUBLED = 0.6
"""A second Enter this soon after the first was not a new decision."""
SURPRISE = 0.5
"""Keys this soon after an unexpected suit question were typed before it was heard."""
STILL_TYPING = 0.25
FASTEST_READER_WORD = 0.15
MOST_COMPLETIONS = 6

_MOTIONS: dict[str, Motion] = {
    Keys.Left: Motion.PREVIOUS,
    Keys.Up: Motion.PREVIOUS,
    Keys.Right: Motion.NEXT,
    Keys.Down: Motion.NEXT,
    Keys.Home: Motion.FIRST,
    Keys.End: Motion.LAST,
    Keys.Tab: Motion.NEXT_PLAYABLE,
    Keys.BackTab: Motion.PREVIOUS_PLAYABLE,
}
_ANY_INPUT: dict[str, str] = {",": "older", ".": "newer", "`": "listen", Keys.ControlT: "listen"}
# No command key is a rank, so in keys input these can begin a card without the slash.
_BEGINS_A_CARD = "123456789ajkq"


class Keyboard:
    """A key is one printable character, or one of prompt_toolkit's `Keys`."""

    def __init__(self, host: Host, editor: Editor, loop: AbstractEventLoop) -> None:
        self._host = host
        self._sitting = host.sitting
        self._teller = host.teller
        self._editor = editor
        self._loop = loop
        self._slashed = False
        self._suit_timer: TimerHandle | None = None
        self._tail: Tail | None = None
        self._dropped: TimerHandle | None = None
        self._dropping_until = 0.0
        self._skipped_at = 0.0

    def press(self, key: str) -> None:
        if self._suit_timer:
            self._suit_timer.cancel()
        if self._typed_before_the_question() or self._part_of_the_last_word(key):
            return
        empty = not self._editor.text
        if empty and key in (Keys.Enter, " "):
            self._slashed = False
            self._skip_or(self._sitting.enter if key == Keys.Enter else self._sitting.space)
            return
        self._teller.cut()
        if key == Keys.Escape:
            self._escape()
        elif not empty:
            self._type(key)
        elif key in _MOTIONS:
            self._slashed = False
            self._host.deliver(self._sitting.browse(_MOTIONS[key]))
        elif key in _ANY_INPUT:
            self._run(_ANY_INPUT[key])
        elif len(key) == 1 and key.isprintable():
            self._first_character(key)

    def flooded(self) -> None:
        """Refuse a paste that is far too long to be commands."""
        self._teller.cut()
        self._editor.clear()
        self._slashed, self._tail = False, None
        self._host.deliver(self._sitting.too_long())

    @property
    def _keys_act(self) -> bool:
        return self._sitting.preferences.settings.input == "keys" and not self._slashed

    def _first_character(self, char: str) -> None:
        letter = char.lower()
        suit = SUITS[letter] if SUITS.get(letter) in self._sitting.offered else None
        pause = self._sitting.preferences.settings.pause
        if char == "/":
            if self._keys_act:
                self._slashed = True
                self._hint(self._sitting.preferences.words(replies.COMMAND))
        elif not self._keys_act or letter in _BEGINS_A_CARD:
            self._editor.insert(char)
            if suit is not None and pause is not None and not self._slashed:
                self._suit_timer = self._loop.call_later(pause, self._name_suit, suit_name(suit))
        else:
            if suit is not None:
                self._tail = Tail(suit_name(suit))
            elif self._sitting.talk.question and letter in "yn":
                self._tail = Tail("yes" if letter == "y" else "no")
            self._run(char)

    def _name_suit(self, word: str) -> None:
        self._tail = Tail(word)
        self._run(self._editor.take())

    def _type(self, key: str) -> None:
        if key == Keys.Enter:
            self._slashed = False
            self._run(self._editor.take())
        elif key == Keys.Tab:
            self._complete()
        elif len(key) == 1 and key.isprintable():
            self._editor.insert(key)
        elif said := self._editor.edit(key):
            self._teller.whisper(said)

    def _escape(self) -> None:
        if self._editor.text or self._slashed:
            self._editor.clear()
            self._slashed = False
        else:
            self._host.deliver(self._sitting.escape())

    def _complete(self) -> None:
        values = {name: list(setting.kind.words) for name, setting in SETTINGS.items()}
        candidates = completions(
            self._editor.text, self._sitting.inquiries.spellings() if self._sitting.seated else (), values
        )
        if self._editor.complete(candidates) or len(candidates) == 1:
            self._teller.whisper(self._editor.text)
        elif candidates:
            endings = [candidate.split()[-1] for candidate in candidates[:MOST_COMPLETIONS]]
            self._hint(listed([*endings, *["more"] * (len(candidates) > MOST_COMPLETIONS)], "or") + ".")
        else:
            self._hint(self._sitting.preferences.words(replies.NO_COMPLETION))

    def _hint(self, text: str) -> None:
        self._host.deliver([Message(text)])

    def _run(self, text: str) -> None:
        self._host.deliver(self._sitting.handle(text))

    def _skip_or(self, act: Callable[[], list[Message]]) -> None:
        """Space and a bare Enter skip while moves are being told, and never go past a round's scores."""
        now = time.monotonic()
        previous, self._skipped_at = self._skipped_at, now
        if self._teller.skip(more_coming=bool(self._sitting.talk.thought)):
            return
        if self._sitting.between_rounds:
            ended, told = self._host.moved
            doubled = now - max(ended, previous) < DOUBLED
            if self._teller.speaks and (doubled or self._teller.at_stop):
                return
            if self._teller.mode in ("reader", "bridge") and previous < ended:
                # The key has silenced the reader, perhaps before it came to the scores.
                stops = [index for index, message in enumerate(told) if message.stop] or [0]
                words = sum(len(message.text.split()) for message in told[: stops[0] + 2])
                doubled = doubled or now - ended < words * FASTEST_READER_WORD
            if doubled:
                act = self._sitting.space
        elif (
            now - previous < DOUBLED
            and previous <= self._host.moved[0]
            and self._sitting.dealer.table.people > 1
        ):
            # The first press has handed the turn to someone else.
            act = self._sitting.ask_again
        self._teller.cut()
        self._host.deliver(act())

    def _typed_before_the_question(self) -> bool:
        now = time.monotonic()
        if not self._sitting.surprised or now > max(self._host.moved[0] + SURPRISE, self._dropping_until):
            return False
        self._dropping_until = now + STILL_TYPING
        if self._dropped:
            self._dropped.cancel()
        if self._teller.mode == "reader":
            # The key has silenced the reader, so what it was saying is given again.
            self._dropped = self._loop.call_later(STILL_TYPING, self._run, "repeat")
        return True

    def _part_of_the_last_word(self, key: str) -> bool:
        tail = self._tail
        if tail is None:
            return False
        if len(key) == 1 and tail.takes(key):
            # After s, a p may be `spades` or `playable`. Such keys only read, so a late one can safely do both.
            if self._keys_act and tail.held.lower() in BY_KEY and tail.late:
                self._teller.cut()
                self._run(key)
            return True
        self._tail = None
        begun = "" if self._keys_act else tail.unfinished
        if key in (Keys.Enter, " ") and begun.lower() not in BY_KEY:
            self._skipped_at = time.monotonic()
            return bool(tail.held) or (key == Keys.Enter and not tail.late)
        if key not in _MOTIONS:
            self._editor.insert(begun)
        return False
