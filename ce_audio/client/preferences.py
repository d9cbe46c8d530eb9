"""The settings in force: the saved ones, and this run's flags."""

from collections.abc import Callable, Mapping

from ce_audio.narration.catalogues import use_language
from ce_audio.narration.message import notice
from ce_audio.narration.phrase import sentences
from ce_audio.narration.problems import problem_text
from ce_audio.narration.settings import THIS_RUN_ONLY
from ce_audio.options.languages import AUTO
from ce_audio.options.problems import BadInput
from ce_audio.options.settings import TABLE_SETTINGS, Settings
from ce_audio.options.values import Value

from .conversation import Conversation
from .equipment import Launch


class Preferences:
    def __init__(
        self, launch: Launch, save: Callable[[Mapping[str, Value]], None], talk: Conversation
    ) -> None:
        self.saved = launch.saved
        self._auto_language = launch.auto_language
        self.settings = self._spoken(launch.saved.changed(launch.flags))
        self.speech_muted = False
        self.changed_since_deal: set[str] = set()
        self._save = save
        self._talk = talk
        self._complained = False

    @property
    def saved_table(self) -> dict[str, Value]:
        return {name: self.saved.get(name) for name in TABLE_SETTINGS}

    def change(self, changes: Mapping[str, Value]) -> None:
        self.settings = self._spoken(self.settings.changed(changes))
        if "output" in changes and self.saved.language == AUTO and self._auto_language != "en":
            # A saved output ends the first run, whose language must outlast it.
            changes = {"language": AUTO, **changes}
        self.saved = self.saved.changed(changes)
        use_language(self.settings.language, self.settings.verbosity)
        self.changed_since_deal.update(changes)
        try:
            self._save(changes)
        except BadInput as error:
            if not self._complained:
                self._talk.announce(notice(sentences(problem_text(error), THIS_RUN_ONLY())))
            self._complained = True

    def _spoken(self, settings: Settings) -> Settings:
        return settings.changed({"language": self._auto_language}) if settings.language == AUTO else settings
