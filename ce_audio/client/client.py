"""All that a console knows of the game."""

from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass

from ce_audio.commands.complete import completions
from ce_audio.commands.lexicon import begins_a_code, lexicon
from ce_audio.commands.parse import Cards, Line, Request, parse
from ce_audio.engine import Card, Phase, Suit
from ce_audio.narration import nouns, refusals, replies
from ce_audio.narration.message import Message, notice, refusal
from ce_audio.narration.phrase import Phrase, in_english
from ce_audio.narration.problems import problem_text
from ce_audio.options.settings import Settings
from ce_audio.options.values import plain

from .game import Game
from .handlers.language import language
from .handlers.settings import about_language
from .screens.question import Question
from .screens.screen import Key, Typing
from .vocabulary import COMMANDS
from .welcome import welcome

__all__ = ["Client", "Key", "Situation", "Typing"]

MOST_TYPED_AHEAD = 20


@dataclass(frozen=True)
class Situation:
    """What a keyboard needs to know to tell a decision from an accident."""

    typing: Typing = Typing.COMMANDS
    offered: Collection[Suit] = ()
    """The suits whose letters are answers now."""
    takes_yes_or_no: bool = False
    surprised: bool = False
    """A suit is asked for that the player could not have seen coming, as for a drawn wild."""
    between_rounds: bool = False
    shared: bool = False
    """Several people use this keyboard."""


class Client:
    """Input goes in by the methods here, and `take` gives what is then to be told."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._talk = game.talk
        self._typed_ahead: deque[Callable[[], None]] = deque()

    @property
    def settings(self) -> Settings:
        return self._game.settings

    @property
    def speech_muted(self) -> bool:
        return self._game.preferences.speech_muted

    @property
    def over(self) -> bool:
        return self._game.over

    @property
    def busy(self) -> bool:
        """More is coming without any input: an opponent's move, or a slow answer."""
        game = self._game
        with_friends = game.friends and game.friends.busy
        return (
            bool(self._talk.thinking or (game.matches and game.match.waiting) or with_friends)
            and not game.over
        )

    @property
    def moves_told(self) -> int:
        return self._game.moves_told

    @property
    def situation(self) -> Situation:
        game = self._game
        screen = game.screen
        if game.overlays or self.busy:
            return Situation(screen.typing, takes_yes_or_no=bool(game.overlays) and screen.takes_yes_or_no)
        place = game.match.place
        return Situation(
            screen.typing,
            screen.offered,
            screen.takes_yes_or_no,
            surprised=place.phase is Phase.NAME_SUIT and bool(screen.offered),
            between_rounds=not place.in_play and len(game.matches) == 1,
            shared=len(place.here) > 1,
        )

    def words(self, phrase: Phrase, /, **fields: object) -> str:
        return self._game.words(phrase, **fields)

    def start(self, begin: Callable[[Game], None]) -> None:
        """`begin` opens the first match, lesson or replay."""
        game = self._game
        self._talk.announce(*(notice(problem_text(fault)) for fault in game.launch.faults))
        if game.launch.first_run:
            welcome(game, lambda: begin(game))
        else:
            begin(game)

    def type(self, text: str) -> None:
        line = parse(text, COMMANDS)
        if self._waits_for_friends(line, lambda: self._run(line)):
            return
        at_once = isinstance(line.meaning, Request) and line.meaning.command.at_once and not self._typed_ahead
        self._do(lambda: self._run(line), at_once=line.asks("quit") or (at_once and self._has_hand))

    def hear(self, text: str | None, sure: bool) -> None:
        """A spoken command, as the words that would be typed; None if it was not understood."""
        with in_english():
            line = None if text is None else parse(text, COMMANDS)
        self._do(lambda: self._run_heard(line, sure))

    def press(self, key: Key) -> None:
        game = self._game
        if key is Key.HELP:
            self._do(lambda: game.screen.help())
        elif key is Key.LANGUAGE:
            self._do(lambda: language(game))
        else:
            acts = key in (Key.ENTER, Key.SPACE) and not game.overlays
            self._do(
                lambda: game.screen.press(key), at_once=not acts and (self._has_hand or key is Key.ESCAPE)
            )

    def letter(self, char: str) -> None:
        """Where letters are for jumping."""
        self._do(lambda: self._game.screen.letter(char), at_once=True)

    def retell(self) -> None:
        self._do(lambda: self._game.screen.retell())

    def retell_result(self) -> None:
        self._do(self._game.match.retell_result)

    def say(self, message: Message) -> None:
        self._talk.say(message)

    def refuse(self, phrase: Phrase, /, **fields: object) -> None:
        self._talk.say(refusal(self.words(phrase, **fields)))

    def warn(self, message: Message) -> None:
        """A fault from outside the game, which `repeat` should be able to find."""
        self._talk.announce(message)

    def quit(self) -> None:
        self._game.quit()

    def end_of_input(self) -> None:
        """A script gets no farewell, unless something is lost."""
        if not self._waits_for_friends(None, self._end):
            self._end()

    def _end(self) -> None:
        self._game.over = True
        if not self._game.lobby.finish():
            self._talk.say(self.words(replies.NOT_SAVED))

    def take(self) -> list[Message]:
        self._catch_up()
        while self._typed_ahead and not self.busy and not self.over:
            before = self.situation.surprised
            with self._talk.refusing():
                self._typed_ahead.popleft()()
            self._catch_up()
            if self.situation.surprised and not before:
                self._typed_ahead.clear()
        return self._talk.take()

    def word_begun_by(self, char: str) -> str:
        """The answer that this letter stands for now, if any: the whole word, if that begins with it."""
        line, situation, word = parse(char, COMMANDS), self.situation, ""
        if line.suit is not None and line.suit in situation.offered:
            word = nouns.suit_name(line.suit)
        # In a match, a letter that also begins a card has to wait for what follows it.
        elif (
            line.answer is not None
            and situation.takes_yes_or_no
            and (self._game.overlays or not begins_a_code(char))
        ):
            word = (replies.YES if line.answer else replies.NO)()
        return plain(word) if not word or plain(word).startswith(plain(char)) else char

    def begins_a_card(self, char: str) -> bool:
        """No command's letter does, so in keys input a card needs no slash."""
        return begins_a_code(char)

    def changes_something(self, char: str) -> bool:
        meaning = parse(char, COMMANDS).meaning if len(char) == 1 else None
        lasting = isinstance(meaning, Request) and (meaning.command.moves or meaning.command.changes)
        return lasting or bool(len(char) == 1 and self.word_begun_by(char))

    def only_reads(self, char: str) -> bool:
        return plain(char) in lexicon(COMMANDS).letters and not self.changes_something(char)

    def likely_answers(self) -> list[str]:
        return [] if self.over else self._game.screen.likely()

    def completions(self, text: str) -> list[str]:
        game = self._game
        cards: list[str] = []
        if game.screen.offered:
            cards = [nouns.suit_name(suit) for suit in game.screen.offered]
        # With several people, a completion would be read out unasked.
        elif game.matches and game.match.place.you is not None:
            cards = [nouns.card_code(card).lower() for card in game.match.place.view.playable]
        return completions(text, COMMANDS, cards)

    @property
    def _has_hand(self) -> bool:
        game = self._game
        return bool(game.overlays or game.friends) or game.match.place.listener is not None

    def _waits_for_friends(self, line: Line | None, act: Callable[[], None]) -> bool:
        held = self._game.friends is not None and self._game.friends.script.holds(line)
        if held:
            self._typed_ahead.append(act)
        return held

    def _do(self, act: Callable[[], None], *, at_once: bool = False) -> None:
        if self.over:
            return
        if at_once or not self.busy:
            with self._talk.refusing():
                act()
        elif len(self._typed_ahead) < MOST_TYPED_AHEAD:
            self._typed_ahead.append(act)

    def _run(self, line: Line) -> None:
        game, meaning = self._game, line.meaning
        # No menu or question may stand between a player and a language that they understand.
        over_a_screen = game.overlays and game.screen.typing is not Typing.TEXT
        if over_a_screen and isinstance(meaning, Request) and about_language(meaning):
            meaning.command.run(game, *meaning.arguments)
        else:
            game.screen.run(line)

    def _catch_up(self) -> None:
        game = self._game
        game.tell_saving_news()
        match = None
        # The end of a lesson can bring another match to the front.
        while game.matches and match is not game.match and not game.over:
            match = game.match
            match.catch_up()
        game.tell_saving_news()

    def _run_heard(self, line: Line | None, sure: bool) -> None:
        game = self._game
        screen = game.screen
        if line is None:
            raise game.refused(refusals.NOT_HEARD)
        if isinstance(screen, Question) and (line.answer is not None or not game.matches) and not sure:
            self.refuse(refusals.NOT_HEARD)
            screen.retell()
        elif line.asks("quit"):
            self._confirm(game.words(replies.CONFIRM_QUIT), line)
        elif line.asks("new") and not game.overlays and game.match.place.phase is Phase.MATCH_OVER:
            self._confirm(game.words(replies.CONFIRM_NEW), line)
        elif sure or (isinstance(line.meaning, Request) and line.meaning.command.confirm_heard):
            screen.run(line)
        else:
            self._confirm(game.words(replies.CONFIRM_HEARD, command=_as_heard(line)), line)

    def _confirm(self, question: str, line: Line) -> None:
        game = self._game
        if isinstance(game.screen, Question) and game.matches:
            game.close()
        game.open(Question(game, lambda: question, lambda: game.screen.run(line)))


def _as_heard(line: Line) -> str:
    """A spoken command, worded so that it can be checked by ear."""
    choice = line.meaning.choices[0] if isinstance(line.meaning, Cards) else None
    if choice is None or choice.rank is None or choice.suit is None:
        return line.text
    play = nouns.card_name(Card(choice.rank, choice.suit))
    if choice.named is not None:
        play = replies.HEARD_NAMING(card=play, suit=nouns.suit_name(choice.named))
    return replies.HEARD_LAST(play=play) if choice.last else play
