"""The settings of one run: the saved ones, with the flags laid over them."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any

from ce_audio.client.game import wording_for
from ce_audio.console.writer import Writer
from ce_audio.folders import database_path, settings_path
from ce_audio.narration.message import Message, notice
from ce_audio.narration.problems import problem_text
from ce_audio.narration.saving import fault_text
from ce_audio.narration.wording import Wording
from ce_audio.options.languages import AUTO, system_language
from ce_audio.options.settings import SETTINGS, Settings, with_dropped
from ce_audio.options.values import Value
from ce_audio.storage.database import Database
from ce_audio.storage.settings_file import SettingsFile


class Context:
    def __init__(self, flags: Mapping[str, Any]) -> None:
        self.terminal = sys.stdin.isatty() and sys.stdout.isatty()
        self.writer = Writer(sys.stdout)
        self.database = Database(database_path())
        self.settings_file = SettingsFile(settings_path())
        self._stored, self.faults = self.settings_file.load()
        self.auto_language = system_language() if self.terminal else "en"
        self.use_flags(flags)

    def use_flags(self, flags: Mapping[str, Any]) -> None:
        """In place of any given before."""
        self.flags, saved = flags, self._stored
        self.setting_flags: dict[str, Value] = {name: flags[name] for name in SETTINGS if name in flags}
        unasked = "output" not in {**saved, **flags} and not self.faults
        self.first_run = self.terminal and unasked
        piped: dict[str, Value] = {} if self.terminal else {"output": "text", "listen": "off"}
        new_here = self.terminal and "output" not in saved and not self.faults
        self.saved = Settings(language=AUTO if new_here else "en").changed(saved)
        self.for_this_run = piped | with_dropped(self.setting_flags)
        self.settings = self.saved.changed(self.for_this_run)
        if self.settings.language == AUTO:
            self.settings = self.settings.changed({"language": self.auto_language})

    @property
    def wording(self) -> Wording:
        return wording_for(self.settings, terminal=self.terminal)

    def recite(self, messages: Sequence[Message | str]) -> None:
        from ce_audio.console.recital import recite

        faults = [notice(problem_text(fault)) for fault in self.faults]
        faults += [notice(fault_text(loss)) for loss in self.database.take_losses()]
        report = [Message(message) if isinstance(message, str) else message for message in messages]
        recite([*faults, *report], self.settings, self.writer, terminal=self.terminal)
