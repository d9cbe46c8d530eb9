"""The game as one person has it: what the commands and the screens share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from ce_audio.narration import replies, saving
from ce_audio.narration.message import notice
from ce_audio.narration.phrase import Phrase
from ce_audio.narration.wording import Wording
from ce_audio.options.problems import BadInput
from ce_audio.options.settings import Settings
from ce_audio.options.setup import TableFlags
from ce_audio.options.values import Value
from ce_audio.scheduler import Scheduler
from ce_audio.storage.settings_file import SettingsFile
from ce_audio.table.lobby import Lobby

from .conversation import Conversation, Refused
from .preferences import Preferences

if TYPE_CHECKING:
    from .friends.company import Company
    from .screens.match import MatchScreen
    from .screens.screen import Screen


class Equipment(Protocol):
    """What the client asks of the sound card, the microphone and the system."""

    def voices(self) -> Sequence[str]:
        """Slow, and so called on another thread."""

    def findings(self, settings: Settings) -> Sequence[str]:
        """The doctor's report. Slow, and so called on another thread."""

    def screen_reader(self) -> str | None: ...

    def try_again(self) -> None:
        """Forget which outputs have failed."""

    def listen(self) -> None: ...


@dataclass(frozen=True)
class Launch:
    """How the game was started."""

    saved: Settings = field(default_factory=Settings)
    flags: Mapping[str, Value] = field(default_factory=dict)
    """Settings for this run only."""
    table: TableFlags = field(default_factory=TableFlags)
    new: bool = False
    terminal: bool = False
    first_run: bool = False
    faults: Sequence[BadInput] = ()
    auto_language: str = "en"
    """What the language `auto` stands for in this run."""


class Game:
    def __init__(
        self, launch: Launch, lobby: Lobby, file: SettingsFile, equipment: Equipment, scheduler: Scheduler
    ) -> None:
        self.launch = launch
        self.lobby = lobby
        self.equipment = equipment
        self.scheduler = scheduler
        self.talk = Conversation(scheduler, lambda: self.matches[-1].place.listener if self.matches else None)
        self.preferences = Preferences(launch.saved, launch.flags, file, self.talk, launch.auto_language)
        self.matches: list[MatchScreen] = []
        """The real match, and above it any lesson or replay."""
        self.overlays: list[Screen] = []
        """The menus and questions that are open above the match."""
        self.friends: Company | None = None
        self.moves_told = 0
        self.over = False
        self.failed = False
        """It ended because it could not do what it was started for."""

    @property
    def settings(self) -> Settings:
        return self.preferences.settings

    @property
    def terminal(self) -> bool:
        return self.launch.terminal

    @property
    def match(self) -> "MatchScreen":
        return self.matches[-1]

    @property
    def screen(self) -> "Screen":
        """The one that has the keyboard."""
        return self.overlays[-1] if self.overlays else self.match

    @property
    def wording(self) -> Wording:
        """For what names no player."""
        return wording_for(self.settings, terminal=self.terminal)

    def words(self, phrase: Phrase, /, **fields: object) -> str:
        return self.wording.say(phrase, **fields)

    def refused(self, phrase: Phrase, /, **fields: object) -> Refused:
        return Refused(self.words(phrase, **fields))

    def open(self, overlay: "Screen") -> None:
        self.preferences.trial = {}
        self.overlays.append(overlay)
        overlay.opened()

    def close(self) -> None:
        """Close the top menu or question, and say nothing."""
        self.preferences.trial = {}
        self.overlays.pop()

    def close_all(self) -> None:
        while self.overlays:
            self.close()

    def back(self) -> None:
        """Close the top menu or question, and tell what is beneath it."""
        self.close()
        self.screen.retell()

    def tell_saving_news(self) -> None:
        if (news := self.lobby.news()) and not self.over:
            self.talk.announce(*(notice(saving.news_text(item)) for item in news))

    def quit(self) -> None:
        self.over = True
        self.preferences.trial = {}
        if not self.lobby.finish():
            farewell = replies.NOT_SAVED
        else:
            farewell = replies.SAVED if self.lobby.resumes_later else replies.GOODBYE
        self.talk.say(self.words(farewell))


def wording_for(settings: Settings, *, terminal: bool) -> Wording:
    scripted = not terminal and settings.verbosity == "normal" and settings.language == "en"
    return Wording(settings.verbosity, order=settings.sort, counts=settings.counts, scripted=scripted)
