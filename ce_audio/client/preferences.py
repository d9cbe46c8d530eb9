"""The settings in force: the saved ones, this run's flags, and any that is only being tried."""

from collections.abc import Mapping

from ce_audio.narration.catalogues import use_language
from ce_audio.narration.message import notice
from ce_audio.narration.phrase import sentences
from ce_audio.narration.problems import problem_text
from ce_audio.narration.settings import THIS_RUN_ONLY
from ce_audio.options.languages import AUTO
from ce_audio.options.problems import BadInput
from ce_audio.options.settings import TABLE_SETTINGS, Settings
from ce_audio.options.values import Value
from ce_audio.storage.settings_file import SettingsFile

from .conversation import Conversation


class Preferences:
    def __init__(
        self,
        saved: Settings,
        flags: Mapping[str, Value],
        file: SettingsFile,
        talk: Conversation,
        auto_language: str = "en",
    ) -> None:
        self.saved = saved
        self._auto_language = auto_language
        self.chosen = self._spoken(saved.changed(flags))
        self.trial = {}
        self.speech_muted = False
        self.changed_since_deal: set[str] = set()
        self._file = file
        self._talk = talk
        self._complained = False

    @property
    def trial(self) -> Mapping[str, Value]:
        """Heard while a menu's focus is on it, and never saved."""
        return self._trial

    @trial.setter
    def trial(self, changes: Mapping[str, Value]) -> None:
        self._trial = changes
        use_language(self.settings.language)

    @property
    def settings(self) -> Settings:
        return self.chosen.changed(self.trial) if self.trial else self.chosen

    @property
    def saved_table(self) -> dict[str, Value]:
        return {name: self.saved.get(name) for name in TABLE_SETTINGS}

    def change(self, changes: Mapping[str, Value]) -> None:
        if "output" in changes and self.saved.language == AUTO and self._auto_language != "en":
            # A saved output ends the first run, whose language must outlast it.
            changes = {"language": AUTO, **changes}
            chosen = self.chosen.changed({**changes, "language": self.chosen.language})
        else:
            chosen = self.chosen.changed(changes)
        self.saved, self.chosen = self.saved.changed(changes), self._spoken(chosen)
        use_language(self.settings.language)
        self.changed_since_deal.update(changes)
        try:
            self._file.save(changes)
        except BadInput as error:
            if not self._complained:
                self._talk.announce(notice(sentences(problem_text(error), THIS_RUN_ONLY())))
            self._complained = True

    def _spoken(self, settings: Settings) -> Settings:
        return settings.changed({"language": self._auto_language}) if settings.language == AUTO else settings
