"""A match on the screen: tells its moves as they come, and takes the player's commands and keys."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ce_audio.client.browsing import Row, browse, describe
from ce_audio.client.conversation import Refused
from ce_audio.client.cursor import Cursor
from ce_audio.client.game import Game
from ce_audio.client.handlers import COMMANDS
from ce_audio.client.place import Place
from ce_audio.client.turn import Turn
from ce_audio.commands.declaration import Command
from ce_audio.commands.parse import (
    BadArgument,
    Blank,
    Cards,
    Line,
    NotUnderstood,
    Request,
    SuitChoice,
    TooLong,
)
from ce_audio.engine import Action, Card, Draw, IllegalAction, NextRound, Phase, Rank, Suit, View
from ce_audio.narration import hand, menus, moves, position, refusals, replies, statistics, turn
from ce_audio.narration import help as manual
from ce_audio.narration.message import Message, refusal
from ce_audio.narration.phrase import Text, sentences
from ce_audio.narration.wording import Wording, computer_name
from ce_audio.options.cards import CardChoice
from ce_audio.table.interface import Update

from .question import Question
from .screen import Item, Key, Screen


class MatchScreen(Screen):
    is_lesson = False
    ends_piped_play = True

    def __init__(self, game: Game, place: Place) -> None:
        super().__init__(game)
        self.place = place
        self.turn = Turn(self)
        self.cursor: Cursor[Row] = Cursor()
        self._prompt_due = False
        self._asked_about_q = not game.terminal

    @property
    def wording(self) -> Wording:
        return wording_at(self.game.wording, self.place)

    @property
    def offered(self) -> Collection[Suit]:
        return tuple(Suit) if self.place.awaits_suit else tuple(self.turn.unclear)

    @property
    def takes_yes_or_no(self) -> bool:
        view = self.place.latest.view
        return self.place.own_turn and not self.place.awaits_suit and bool(view.may_keep or view.open_play)

    @property
    def waiting(self) -> bool:
        """Whether a computer is thinking, so that what is typed now is meant for the position after its move."""
        return self.place.computers_turn

    @property
    def gives_advice(self) -> bool:
        return True

    def prompt(self) -> Message:
        place, wording = self.place, self.wording
        if place.awaits_suit:
            return turn.suit_question(wording, place.view, place.intent.wild)
        if place.own_turn:
            return turn.turn_line(wording, place.view)
        if place.in_play:
            return Message(wording.about(place.view.turn, turn.WHOSE_TURN))
        return turn.between_rounds(wording, place.view, listening=self.game.settings.listen != "off")

    def retell(self) -> None:
        self.cursor.clear()
        if not (self.waiting or self._prompt_due):
            self.talk.say(self.prompt())

    def retell_result(self) -> None:
        self.talk.say(*self.talk.log.result(), self.prompt())

    def help(self) -> None:
        self.talk.answer(
            *manual.now(self.wording, self.place.view, self.place.intent.wild, self.game.settings)
        )

    def skip_to(self, move: int) -> None:
        """Put the moves before this one in the log, without telling them."""
        for update in self.place.untold():
            if update.number < move:
                self.talk.log.add(self._take_in(update), news=True)
        self._prompt_due = True

    def catch_up(self) -> None:
        """Tell the moves made since, and then ask for the next decision."""
        while not self.talk.thinking and (updates := self.place.untold()):
            self.tell(updates[0])
            if len(updates) == 1 and not self.turn.go_on():
                self._deal_for_a_script()
        if self._prompt_due and not (self.talk.thinking or self.waiting or self._deal_for_a_script()):
            self._prompt_due = False
            self.ask_next()
        elif self.place.untold() and not self.talk.thinking:
            self.catch_up()

    def tell(self, update: Update) -> None:
        self.talk.report(self._take_in(update))

    def ask_next(self) -> None:
        over = self.place.phase is Phase.MATCH_OVER
        if over and (tallies := self.game.lobby.tallies_around_match()):
            self.talk.announce(*statistics.records(self.wording, *tallies))
        if over and self.ends_piped_play and not self.game.terminal:
            # Piped play ends with the match.
            self.game.over = True
        else:
            self.talk.answer(self.prompt(), public=True)

    def after_own_move(self, before: View, action: Action, remark: Callable[[], None] | None) -> None:
        """Tell the player's own move, and any remark on it, ahead of the moves that follow."""
        for update in self.place.untold()[:1]:
            self.tell(update)
        if remark:
            remark()
        # With several people, the coach would give the player's cards away.
        if (
            self.game.settings.coach
            and self.gives_advice
            and self.place.you is not None
            and self.place.in_play
        ):
            from ce_audio.client import coach  # Most players never ask, and launch should not wait for it.

            coach.judge(self, before, action)

    def run(self, line: Line) -> None:
        meaning, turn_now = line.meaning, self.turn
        if line.suit is not None and line.suit in self.offered:
            meaning = SuitChoice(line.suit)
        elif line.answer is not None and self.takes_yes_or_no:
            meaning = Request(COMMANDS.named("play" if line.answer else "pass"))
        elif line.asks("new") and len(line.text) == 1 and self.next_is_usual:
            meaning = Request(COMMANDS.named("next"))
        unclear, turn_now.unclear = turn_now.unclear, {}
        match meaning:
            case Cards((CardChoice(Rank.QUEEN),)) if line.text.casefold() == "q":
                self._queen_or_quit(meaning)
            case Cards() if command := COMMANDS.with_english_letter(line.text):
                self._card_or_command(meaning, command)
            case Cards() | SuitChoice() | Request():
                self.obey(meaning, unclear)
            case BadArgument(command, ValueError()) if command.argument:
                raise Refused(command.argument.takes())
            case BadArgument(_, error):
                raise error
            case NotUnderstood(nearest, other_script):
                turn_now.unclear = unclear
                if other_script:
                    raise self.game.refused(refusals.OTHER_LAYOUT)
                if self.game.terminal and self.game.settings.input == "keys" and len(line.text) == 1:
                    raise self.game.refused(refusals.NO_SUCH_LETTER)
                raise self.game.refused(
                    refusals.DID_YOU_MEAN if nearest else refusals.NOT_UNDERSTOOD, nearest=nearest
                )
            case TooLong():
                raise self.game.refused(refusals.TOO_LONG)
            case Blank():
                self.retell()

    def obey(
        self, meaning: Cards | SuitChoice | Request, unclear: dict[Suit, CardChoice] | None = None
    ) -> None:
        """Every command comes through here, whether it was typed, spoken or chosen with the arrows."""
        match meaning:
            case Cards(choices):
                self.turn.play(choices)
            case SuitChoice():
                self.turn.name_suit(meaning, unclear or {})
            case Request(command, arguments):
                command.run(self.game, *arguments)

    def press(self, key: Key) -> None:
        place, focus = self.place, self.cursor.focus
        if key is Key.ENTER:
            self._enter(focus)
        elif key is Key.SPACE and not place.in_play:
            self.retell_result()
        elif key is Key.SPACE and place.own_turn and not (place.awaits_suit or self.takes_yes_or_no):
            self.obey(Request(COMMANDS.named("draw"), (True,)))
        elif key is Key.SPACE:
            self.retell()
        elif key is Key.BACKSPACE and not place.intent.wild:
            raise self.game.refused(refusals.NO_SUCH_KEY)
        elif key in (Key.ESCAPE, Key.BACKSPACE):
            unclear, self.turn.unclear = self.turn.unclear, {}
            self.cursor.clear()
            if place.intent.wild:
                self.turn.take_back()
            elif unclear:
                self.talk.say(self.game.words(replies.CANCELLED), self.prompt())
        else:
            self.turn.unclear = {}
            self.talk.say(
                browse(self.cursor, key, self._rows(), self.wording, place.view, choosing=self._choosing)
            )

    @property
    def next_is_usual(self) -> bool:
        """Whether the letter of `new` means `next` here."""
        return self.place.phase is Phase.ROUND_OVER

    def go_on(self, whole_round: bool) -> None:
        if self.place.in_play:
            raise self.game.refused(refusals.ROUND_GOES_ON)
        if self.place.phase is Phase.MATCH_OVER:
            self.require_round()
        self._deal()

    def leave(self) -> None:
        self.game.quit()

    def require_round(self) -> None:
        if not self.place.in_play:
            over = refusals.MATCH_IS_OVER if self.place.phase is Phase.MATCH_OVER else refusals.ROUND_IS_OVER
            raise Refused(sentences(self.game.words(over), self.prompt().text))

    def require_hand(self) -> None:
        if self.place.listener is None:
            self.require_round()
            raise self.game.refused(refusals.NO_SEAT)

    def require_own_turn(self) -> None:
        self.require_round()
        if not self.place.own_turn:
            raise Refused(sentences(self.game.words(refusals.NOT_YOUR_TURN), self.prompt().text))

    def item(self, label: Text, name: str, *arguments: object) -> Item:
        """A choice that runs the command of this name."""
        return Item(label(), lambda: self.obey(Request(COMMANDS.named(name), arguments)))

    def last_choices(self) -> list[Item]:
        """Those after the cards, so that Up reaches the last of them at once."""
        return [self.item(menus.MAIN, "menu")]

    def likely(self) -> list[str]:
        place, wording = self.place, self.wording
        if not place.own_turn:
            return []
        view = place.view
        wild = next(filter(view.is_wild, view.playable), None)
        return [
            *(describe(row, wording, view, choosing=self._choosing) for row in self._rows()),
            *(ask(wording, view) for ask in (hand.whole, turn.playable, position.top)),
            *(ask(wording, view) for ask in (position.counts, position.scores)),
            turn.suit_question(wording, view, wild).text if wild else "",
            wording.say(hand.NO_MORE),
        ]

    @property
    def _choosing(self) -> bool:
        return self.place.own_turn and not self.place.awaits_suit

    def _take_in(self, update: Update) -> Callable[[], list[Message]]:
        place, before = self.place, self.place.latest.view
        # The cards of one play, or a draw and what is made of it, are retold together.
        begins_turn = update.mover in place.here and not (before.may_keep or before.open_play)
        if update.mover is None or begins_turn:
            self.talk.log.mark(update.mover)
        place.move_to(update)
        self.game.moves_told += 1
        self.cursor.clear()
        self._prompt_due = True
        return lambda: moves.tell(wording_at(self.game.wording, place), update.events, before, update.view)

    def _deal(self) -> None:
        # At a table with friends, someone else may have dealt first.
        with suppress(IllegalAction):
            self.place.submit(NextRound())

    def _deal_for_a_script(self) -> bool:
        due = self.place.phase is Phase.ROUND_OVER and self.deals_unasked
        if due and not self.place.untold():
            self._deal()
        return due

    @property
    def deals_unasked(self) -> bool:
        return not self.game.terminal and bool(self.place.here)

    def _enter(self, focus: Row | None) -> None:
        if isinstance(focus, Item) and focus.choose:
            self.cursor.clear()
            focus.choose()
        elif isinstance(focus, Card) and self._choosing:
            self.obey(Cards((CardChoice(*focus),)))
        elif not self.place.in_play:
            self.obey(Request(COMMANDS.named("next" if self.place.phase is Phase.ROUND_OVER else "new")))
        else:
            self.turn.unclear = {}
            self.retell()

    def _queen_or_quit(self, queen: Cards) -> None:
        queens = [card for card in self.place.view.playable if card.rank is Rank.QUEEN]
        if queens and self._choosing and not self._asked_about_q:
            self._asked_about_q = True
            # With several people, naming the card would give it away.
            named = (
                self.wording.card(queens[0]) if self.place.you is not None else self.wording.rank(Rank.QUEEN)
            )
            self.talk.say(self.game.words(refusals.CARD_OR_QUIT, card=named))
            return
        try:
            self.obey(queen)
        except Refused as error:
            raise Refused(sentences(str(error), self.game.words(refusals.TO_QUIT))) from None

    def _card_or_command(self, cards: Cards, command: Command) -> None:
        """The letter of a rank in this language is that of a command in English, as the manual gives it."""
        rank, view = cards.choices[0].rank, self.place.view
        own = self.game.words(
            refusals.OWN_LETTER, command=command.own_name, letter=command.own_letter.upper()
        )
        # Whoever types the cure for silence may be hearing nothing.
        aloud = command.name == "voice" and self.game.terminal
        if self._choosing and rank and any(card.rank is rank for card in view.playable):
            asked = sentences(self.game.words(refusals.CARD_OR_COMMAND, card=self.wording.rank(rank)), own)
            self.game.open(Question(self.game, lambda: asked, partial(self.obey, cards), aloud=aloud))
        else:
            self.talk.say(
                replace(refusal(sentences(self.game.words(refusals.NO_RANK_FITS), own)), aloud=aloud)
            )

    def _rows(self) -> list[Row]:
        place, view = self.place, self.place.view
        cards = self.wording.arranged(view.hand, view)
        if not place.in_play:
            deal = (
                self.item(menus.NEXT_ROUND, "next") if self.next_is_usual else self.item(menus.REMATCH, "new")
            )
            return [deal, self.item(menus.REVIEW, "review"), *cards, *self.last_choices()]
        first = [self.item(menus.CALL_LAST, "last")] if view.call_needed and not place.intent.last else []
        if place.awaits_suit:
            held = turn.suits_held(view)
            suits = sorted(Suit, key=lambda suit: -held[suit])
            names = [menus.SUIT_HELD(suit=self.wording.suit(suit), count=held[suit]) for suit in suits]
            naming = [partial(self.obey, SuitChoice(suit)) for suit in suits]
            return [*first, *map(Item, names, naming), *cards]
        if place.own_turn and not view.playable:
            return [self.item(menus.DRAW, "draw"), *cards, *self.last_choices()]
        if self.takes_yes_or_no:
            ending = self.item(menus.KEEP, "keep") if view.may_keep else self.item(menus.DONE, "done")
            others = [card for card in cards if card not in view.playable]
            return [*first, *view.playable, ending, *others, *self.last_choices()]
        draw = [self.item(menus.DRAW, "draw")] if Draw() in view.legal_actions else []
        return [*first, *cards, *draw, *self.last_choices()]


def wording_at(wording: Wording, place: Place) -> Wording:
    setup = place.setup
    names = (*setup.names[: setup.people], *map(computer_name, setup.names[setup.people :]))
    return replace(wording, names=names, here=place.here)
