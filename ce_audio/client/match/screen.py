"""A match on the screen: takes the player's commands and keys."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ce_audio.client.conversation import Refused
from ce_audio.client.dialogs.question import Question
from ce_audio.client.game import Game
from ce_audio.client.state import Asks, Item, Key, LazyItems, Position, ScreenState, command_item
from ce_audio.client.table_screen import Order
from ce_audio.commands.declaration import Command
from ce_audio.commands.parse import Cards, Line, NotUnderstood, Request, SuitChoice
from ce_audio.engine import Demand, IllegalAction, NextRound, Phase, Suit
from ce_audio.narration import hand, menus, position, refusals, replies, rules, turn
from ce_audio.narration import help as manual
from ce_audio.narration.friends import NOT_DEALT
from ce_audio.narration.message import refusal
from ce_audio.narration.phrase import sentences

from .choices import asked_of, choices
from .telling import MatchTeller
from .turn import Turn
from .viewpoint import Viewpoint


class MatchScreen(MatchTeller):
    id = "match"

    def __init__(self, game: Game, viewpoint: Viewpoint) -> None:
        super().__init__(game, viewpoint)
        self.turn = Turn(self)

    @property
    def asks(self) -> Asks:
        return Asks.NEXT_ROUND if self.paused else asked_of(self.viewpoint)

    @property
    def offered(self) -> Collection[Suit]:
        return tuple(Suit) if self.asks is Asks.SUIT else tuple(self.turn.unclear)

    @property
    def next_is_usual(self) -> bool:
        """Whether the letter of `new` means `next` here."""
        return self.viewpoint.phase is Phase.ROUND_OVER or self.paused

    def state(self) -> ScreenState:
        viewpoint, wording, asks = self.viewpoint, self.wording, self.asks
        name = rules.rules_name(viewpoint.setup)

        def items() -> Sequence[Item]:
            with self.game.acting(refusing=False):
                return choices(viewpoint, wording, asks, self.last_choices(), replayed=self.id != "match")

        return ScreenState(
            self.id,
            asks,
            name,
            self.prompt().text,
            LazyItems(items),
            Position(viewpoint.view, wording.names, viewpoint.here, name, self.game.moves_told),
            self.offered,
            automatic=self.automatic is not None,
            unexpected=asks is Asks.SUIT and viewpoint.phase is Phase.NAME_SUIT,
        )

    def last_choices(self) -> list[Item]:
        return [command_item(menus.MAIN(), "menu")]

    def help(self) -> None:
        if self.viewpoint.sits_out and self.asks is Asks.NEXT_ROUND:
            self.talk.answer(turn.LISTEN_ON.normal(), public=True)
            return
        lines = manual.now(self.wording, self.viewpoint.view, self.viewpoint.intent.wild, self.game.settings)
        self.talk.answer(*lines, public=True)

    def all_told(self) -> None:
        self.turn.go_on()

    def run(self, line: Line) -> None:
        meaning, named = line.meaning, self.game.commands.named
        if line.suit is not None and line.suit in self.offered:
            meaning = SuitChoice(line.suit)
        elif line.answer is False and self.asks is Asks.RANK:
            meaning = Request(named("demand"), (Demand(None),))
        elif line.text.casefold() == "skip" and self.viewpoint.sits_out:
            meaning = Request(named("result"))
        elif line.answer is not None and self.asks is Asks.PLAY_OR_NOT:
            meaning = Request(named("play" if line.answer else "pass"))
        elif line.asks("new") and len(line.text) == 1 and self.next_is_usual:
            meaning = Request(named("next"))
        if not isinstance(meaning, SuitChoice | NotUnderstood):
            self.turn.unclear = {}
        english = line.text if line.text.isascii() else line.meant
        if isinstance(meaning, Cards) and line.meant.casefold() == "q":
            self._queen_or_quit(meaning)
        elif isinstance(meaning, Cards) and (command := self.game.commands.with_english_letter(english)):
            self._card_or_command(meaning, command)
        else:
            super().run(line._replace(meaning=meaning))

    def obey(self, order: Order) -> None:
        match order:
            case Cards(cards):
                self.turn.play(cards)
            case SuitChoice():
                self.turn.name_suit(order)
            case Request():
                self.game.obey(order)

    def press(self, key: Key) -> None:
        viewpoint, unclear, self.turn.unclear = self.viewpoint, self.turn.unclear, {}
        if key is Key.ENTER and (self.paused or not viewpoint.in_play):
            self.game.do("next" if self.next_is_usual else "new")
        elif key is Key.SPACE and not viewpoint.in_play:
            self.talk.say(*self.talk.log.result(), self.prompt())
        elif key is Key.SPACE and self.asks is Asks.MOVE:
            self.game.do("go")
        elif key in (Key.ENTER, Key.SPACE):
            self.retell()
        elif key in (Key.ESCAPE, Key.BACKSPACE) and viewpoint.intent.wild:
            self.turn.take_back()
        elif key is Key.BACKSPACE:
            raise self.game.refused(refusals.NO_SUCH_KEY)
        elif key is Key.ESCAPE and unclear:
            self.talk.say(self.game.words(replies.CANCELLED), self.prompt())

    def go_on(self, whole_round: bool) -> None:
        paused = self.paused
        if self.viewpoint.sits_out:
            self.listen_on()
        if paused:
            return
        if self.viewpoint.in_play:
            raise self.game.refused(refusals.ROUND_GOES_ON)
        if self.viewpoint.phase is Phase.MATCH_OVER:
            self.require_round()
        # At a table with friends, someone else may have dealt first.
        with suppress(IllegalAction):
            self.viewpoint.submit(NextRound())

    def likely(self) -> list[str]:
        view, wording = self.viewpoint.view, self.wording
        if not self.viewpoint.own_turn:
            return []
        wild = next(filter(view.is_wild, view.playable), None)
        questions = (hand.whole, turn.playable, position.top, position.counts, position.scores)
        return [
            *(ask(wording, view) for ask in questions),
            turn.suit_question(wording, view, wild).text if wild else "",
        ]

    def _queen_or_quit(self, queen: Order) -> None:
        try:
            self.obey(queen)
        except Refused as error:
            raise Refused(sentences(str(error), self.game.words(refusals.TO_QUIT))) from None

    def _card_or_command(self, cards: Cards, command: Command) -> None:
        """The letter of a rank in this language is that of a command in English, as the manual gives it."""
        game, rank = self.game, cards.choices[0].rank
        own = game.words(refusals.OWN_LETTER, command=command.own_name, letter=command.own_letter.upper())
        # Whoever types the cure for silence may be hearing nothing.
        aloud = command.name == "voice"
        choosing = self.asks in (Asks.MOVE, Asks.PLAY_OR_NOT)
        if choosing and rank and any(card.rank is rank for card in self.viewpoint.view.playable):
            asked = sentences(game.words(refusals.CARD_OR_COMMAND, card=self.wording.rank(rank)), own)
            game.open(Question(game, lambda: asked, partial(self.obey, cards), aloud=aloud))
        else:
            self.talk.say(replace(refusal(sentences(game.words(refusals.NO_RANK_FITS), own)), aloud=aloud))


def match_in(game: Game) -> MatchScreen:
    """The match, lesson or replay in front. Raises `Refused` if there is none."""
    if game.tables and isinstance(match := game.tables[-1], MatchScreen):
        return match
    raise game.refused(NOT_DEALT)
