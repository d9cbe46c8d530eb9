"""The settings of one run: the saved ones, with the flags laid over them."""

import os
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from ce_audio.console.writer import Writer
from ce_audio.folders import database_path, settings_path
from ce_audio.narration.message import Message, notice
from ce_audio.narration.problems import problem_text
from ce_audio.narration.saving import fault_text
from ce_audio.narration.wording import Wording
from ce_audio.options.friends import RELAY_VARIABLE, UNREADABLE_RELAY, read_relay
from ce_audio.options.languages import AUTO, system_language
from ce_audio.options.problems import BadInput, Problem
from ce_audio.options.settings import JSON, SETTINGS, Settings, with_dropped
from ce_audio.options.setup import TableFlags
from ce_audio.options.values import Value
from ce_audio.storage.database import Database
from ce_audio.storage.settings_file import SettingsFile


class Context:
    def __init__(self, flags: Mapping[str, Any]) -> None:
        self.writer = Writer(sys.stdout)
        self.database = Database(database_path())
        self.settings_file = SettingsFile(settings_path())
        self._stored, self.faults = self.settings_file.load()
        self.use_flags(flags)

    def use_flags(self, flags: Mapping[str, Any]) -> None:
        """In place of any given before."""
        self.flags, saved = flags, self._stored
        self.json = flags.get("output") == JSON
        self.terminal = sys.stdin.isatty() and sys.stdout.isatty() and not self.json
        self.auto_language = system_language() if self.terminal else "en"
        self.setting_flags: dict[str, Value] = {name: flags[name] for name in SETTINGS if name in flags}
        if self.json:
            self.setting_flags["output"] = "text"
        if "relay" in flags:
            self.setting_flags.setdefault("server", "")
        unasked = "output" not in {**saved, **flags} and not self.faults
        self.first_run = self.terminal and unasked
        piped: dict[str, Value] = (
            {} if self.terminal else {"output": "text", "listen": "off", "input": "line"}
        )
        new_here = self.terminal and "output" not in saved and not self.faults
        self.saved = Settings(language=AUTO if new_here else "en").changed(saved)
        self.for_this_run = piped | with_dropped(self.setting_flags)
        self.settings = self.saved.changed(self.for_this_run)
        if self.settings.language == AUTO:
            self.settings = self.settings.changed({"language": self.auto_language})

    @property
    def wording(self) -> Wording:
        return Wording.of(self.settings)

    def table_flags(self) -> TableFlags:
        """Raises `BadInput`."""
        flags, deal = self.flags, None
        if "deal" in flags:
            from ce_audio.options.deal_file import read_deal

            deal = read_deal(flags["deal"], self.settings.rules_in_force())
        return TableFlags(self.setting_flags, flags.get("seat-names", ()), deal)

    def relay(self, settings: Settings) -> str:
        """Empty for the public one. Raises `BadInput`."""
        variable = os.environ.get(RELAY_VARIABLE, "").strip()
        if variable and "relay" not in self.flags:
            return read_relay(variable)
        if settings.relay == UNREADABLE_RELAY:
            raise BadInput(Problem.RELAY_UNREADABLE)
        return settings.relay

    def recite(self, messages: Sequence[Message | str]) -> None:
        from ce_audio.console.report import recite

        faults = [notice(problem_text(fault)) for fault in self.faults]
        faults += [notice(fault_text(loss)) for loss in self.database.take_losses()]
        report = [Message(message) if isinstance(message, str) else message for message in messages]
        if self.json:
            from ce_audio.presenters.data import json_line, message_data

            self.writer.lines([json_line(message_data(message)) for message in (*faults, *report)])
            return
        recite([*faults, *report], self.settings, self.writer, terminal=self.terminal)
