"""Runs the match: deals or resumes it, makes each move, saves it and only then tells it."""

from collections.abc import Callable
from functools import partial
from random import Random

from ce_audio.bots.levels import BOTS
from ce_audio.engine import Action, Match, NextRound, Phase, View
from ce_audio.narration import position, replies, results, statistics
from ce_audio.narration.message import Message, notice
from ce_audio.narration.wording import Wording
from ce_audio.options.table import Table, preset_name
from ce_audio.storage.database import Database, StorageError
from ce_audio.storage.matches import DamagedMatch
from ce_audio.storage.record import Intent, Record

from .conversation import Conversation, Refused, Result
from .keeper import Keeper
from .preferences import Preferences
from .recorded import RecordedMatch, Step

SLOW_LEVELS = ("hard",)


class Dealer:
    def __init__(
        self, talk: Conversation, preferences: Preferences, keeper: Keeper, seed: int | None
    ) -> None:
        self.talk = talk
        self.preferences = preferences
        self.keeper = keeper
        self.waits_between_rounds = True
        self.saved = False
        self.moves_made = 0
        self.playing: RecordedMatch
        # Apart, so that a seed deals the same cards however the opponents choose.
        self._cards = Random(seed)
        self._choices = Random(None if seed is None else f"opponents {seed}")

    @property
    def match(self) -> Match:
        return self.playing.match

    @property
    def table(self) -> Table:
        return self.playing.table

    @property
    def intent(self) -> Intent:
        return self.playing.record.intent

    @property
    def wording(self) -> Wording:
        return self._wording(self.table)

    @property
    def in_play(self) -> bool:
        return self.match.phase in (Phase.PLAY, Phase.NAME_SUIT)

    @property
    def persons_turn(self) -> bool:
        return self.in_play and self.match.turn < self.table.people

    @property
    def listener(self) -> int | None:
        """The seat whose cards may be spoken of now."""
        return self.match.turn if self.persons_turn else self.table.you

    @property
    def view(self) -> View:
        return self.match.view(self.listener or 0)

    @property
    def awaits_suit(self) -> bool:
        return self.persons_turn and (self.match.phase is Phase.NAME_SUIT or self.intent.wild is not None)

    def deal(self, table: Table, *, practice: bool) -> None:
        opening: list[Step] = []
        self.playing = RecordedMatch(Record(table, practice), self._cards.shuffle, opening.append)
        self.moves_made += 1
        if table.people > 1:
            # The seats may belong to other people now.
            self.talk.forget()
        self.save()
        self._tell(opening[0], self.talk.announce)

    def resume(self, record: Record) -> bool:
        def remember(messages: list[Message]) -> None:
            for message in messages:
                self.talk.log.add(message, news=True)

        try:
            self.playing = RecordedMatch(record, self._cards.shuffle, lambda step: self._tell(step, remember))
        except DamagedMatch as error:
            self.talk.forget()
            self.keeper.give_up(record.id or 0, error)
            return False
        self.saved = True
        wording, view = self.wording, self.view
        lines = [wording.say(replies.RESUMING, number=view.round, rules=preset_name(view.rules))]
        if not self.in_play:
            lines += [message.text for message in self.talk.log.result()]
        elif any(view.scores):
            lines.append(results.score_line(wording, view.scores))
        if self.in_play and wording.you is not None:
            lines.append(position.hand(wording, view))
        if wild := self.intent.wild:
            lines.append(wording.say(replies.WILD_CHOSEN, view.seat, card=wording.card(wild, wild.rank)))
        self.talk.say(*map(Message, lines))
        return True

    def move(self, action: Action) -> None:
        """Raises `IllegalAction`, having changed nothing."""
        step = self.playing.apply(action)
        self.moves_made += 1
        record = self.playing.record
        before = self.keeper.overall(record) if record.finished and record.counted else None
        self.save()
        self._tell(step, self.talk.announce)
        if before and (after := self.keeper.overall(record)):
            self.talk.announce(statistics.records(self.wording, before, after))

    def intend(self, intent: Intent) -> None:
        self.playing.record.intent = intent
        self.save()

    def save(self, *, insist: bool = False) -> None:
        self.saved = self.keeper.save(self.playing.record, insist=insist)
        self.talk.announce(map(notice, self.keeper.notices))
        self.keeper.notices.clear()

    def consult(self, use: Callable[[Database], Result]) -> Result:
        """Use the database for a command, which is refused if that fails."""
        try:
            return use(self.keeper.database)
        except StorageError as error:
            self.keeper.recover(self.playing.record, error)
            raise Refused(str(error)) from None

    def carry_on(self) -> None:
        self.run_ahead()
        if not self.talk.thought and (self.in_play or self.waits_between_rounds):
            self.talk.answer(None, self.prompt())

    def run_ahead(self) -> None:
        """Move on to the next thing that a person must decide, or until an opponent has to think."""
        while not self.persons_turn and not self.match.winners:
            if self.in_play:
                view, bot = self.match.view(self.match.turn), BOTS[self.table.level]
                if self.table.level in SLOW_LEVELS and len(view.legal_actions) > 1:
                    self.talk.think(partial(bot, view, self._choices), self._move_and_carry_on)
                    return
                self.move(bot(view, self._choices))
            elif self.waits_between_rounds:
                break
            else:
                self.move(NextRound())

    def prompt(self) -> Message:
        if self.awaits_suit:
            return position.suit_question(self.wording, self.view, self.intent.wild)
        if self.in_play:
            return position.turn_line(self.wording, self.view)
        return position.between_rounds(
            self.wording, self.view, listening=self.preferences.settings.listen != "off"
        )

    def _move_and_carry_on(self, action: Action) -> None:
        self.move(action)
        self.carry_on()

    def _tell(self, step: Step, to: Callable[[list[Message]], None]) -> None:
        if step.seat is None or step.seat < step.table.people:
            self.talk.log.mark(step.seat)
        to(step.told(self._wording(step.table)))

    def _wording(self, table: Table) -> Wording:
        settings = self.preferences.settings
        return Wording(settings.verbosity, table.names, table.you, settings.sort)
