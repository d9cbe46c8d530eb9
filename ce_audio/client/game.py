"""The game as one person has it: what the commands and the screens share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property
from typing import Protocol

from ce_audio.commands.declaration import Commands
from ce_audio.commands.parse import Request, parse
from ce_audio.narration import refusals, replies, saving
from ce_audio.narration.catalogues import speaking
from ce_audio.narration.message import notice
from ce_audio.narration.phrase import Phrase, reworded
from ce_audio.narration.wording import Wording
from ce_audio.options.rule_file import using_rules_in
from ce_audio.options.settings import Settings
from ce_audio.options.setup import Setup
from ce_audio.scheduler import Result

from .conversation import Conversation, Refused
from .equipment import Equipment, Launch
from .hurry import Hurry
from .preferences import Preferences
from .screen import Screen
from .state import Item


class SharedTable(Protocol):
    computers: int | None
    """How many the host has asked for in the next match."""

    @property
    def plan(self) -> Setup | None: ...

    @property
    def is_host(self) -> bool: ...

    def wake(self) -> None: ...

    def deal(self, wanted: Setup) -> None: ...

    def close(self) -> None: ...


class Game:
    def __init__(self, launch: Launch, equipment: Equipment, commands: Callable[[], Commands]) -> None:
        self.launch = launch
        self.equipment = equipment
        self._commands = commands
        self.saved_matches = equipment.matches
        self.talk = Conversation(lambda: self.tables[-1] if self.tables else None)
        self.preferences = Preferences(launch, equipment.save_settings, self.talk)
        self.hurry = Hurry(self.preferences)
        self.tables: list[Screen] = []
        """The real match, and above it any waiting room, lesson or replay."""
        self.dialogs: list[Screen] = []
        """The menus and questions that are open above those."""
        self.friends: SharedTable | None = None
        self.long_answer: tuple[Callable[[], None], Callable[[], None]] | None = None
        self.moves_told = self.thinking = self._screens = 0
        self.over = False
        self.calling = False
        """The player has been reminded of their turn, and has pressed no key since."""

    @property
    def commands(self) -> Commands:
        return self._commands()

    @cached_property
    def barred(self) -> set[str]:
        """The commands that need something which this client was not handed."""
        return {each.name for each in self.commands if each.needs and not getattr(self.equipment, each.needs)}

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def screen(self) -> Screen:
        """The one that has the keyboard."""
        return (self.dialogs or self.tables)[-1]

    @property
    def wording(self) -> Wording:
        """For what names no player."""
        return Wording.of(self.settings)

    @contextmanager
    def acting(self, *, refusing: bool = True) -> Iterator[None]:
        """Whatever this person's game does is done in here: in their language, and with their rule files."""
        refusals = self.talk.refusing() if refusing else nullcontext()
        folder, rewording = self.equipment.rules_folder, self.equipment.rewording
        wording = speaking(self.settings.language, self.settings.verbosity)
        with wording, reworded(rewording), using_rules_in(folder), refusals:
            yield

    def words(self, phrase: Phrase, /, **fields: object) -> str:
        return self.wording.say(phrase, **fields)

    def refused(self, phrase: Phrase, /, **fields: object) -> Refused:
        return Refused(self.words(phrase, **fields))

    def may_do(self, item: Item) -> bool:
        return item.does not in self.barred

    def obey(self, request: Request) -> None:
        if request.command.name in self.barred:
            raise self.refused(refusals.NOT_HERE)
        request.command.run(self, *request.arguments)

    def do(self, command: str) -> None:
        """Run an English command as if it were typed at the table, whatever is open above that."""
        with speaking("en"):
            line = parse(command, self.commands)
        if self.tables:
            self.tables[-1].run(line)
        elif isinstance(line.meaning, Request):
            self.obey(line.meaning)

    def choose(self, item: Item, value: str = "") -> None:
        if item.closes:
            self.dialogs.clear()
        if item.field and (value or not item.does):
            self.screen.edit(item, value)
        elif not isinstance(item.does, str):
            item.does()
        elif item.does:
            self.do(item.does)

    def think(self, work: Callable[[], Result], then: Callable[[Result], None]) -> None:
        def in_own_language() -> Result:
            with speaking(settings.language, settings.verbosity):
                return work()

        def conclude(result: Result) -> None:
            self.thinking -= 1
            with self.acting():
                then(result)

        settings = self.settings
        self.thinking += 1
        self.equipment.scheduler.background(in_own_language, conclude)

    def offer(self, *, browse: Callable[[], None], tell_whole: Callable[[], None]) -> None:
        """A long answer. The presenter says which way it is wanted."""
        self.long_answer = (browse, tell_whole)

    def serial(self) -> int:
        self._screens += 1
        return self._screens

    def open(self, dialog: Screen) -> None:
        dialog.serial = self.serial()
        self.dialogs.append(dialog)
        dialog.retell()

    def back(self) -> None:
        """Close the top menu or question, and tell what is beneath it."""
        self.dialogs.pop()
        self.screen.retell()

    def tell_saving_news(self) -> None:
        if (news := self.saved_matches.news()) and not self.over:
            self.talk.announce(*(notice(saving.news_text(item)) for item in news))

    def quit(self, *, farewell: bool = True) -> None:
        self.over = True
        if not self.saved_matches.finish():
            self.talk.say(self.words(replies.NOT_SAVED))
        elif farewell:
            self.talk.say(self.words(replies.SAVED if self.saved_matches.resumes_later else replies.GOODBYE))
