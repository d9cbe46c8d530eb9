"""`settings.toml`, which both the game and the player edit."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ce_audio.options import toml_file
from ce_audio.options.settings import HOUSE_RULES, SETTINGS, Settings, setting_named
from ce_audio.options.values import BadInput, Value

from .lock import Lock

VERSION = 1
MOST_COMPLAINTS = 5
_FILE = "The settings file"
_NEW_FILE = f"# Settings for ce-audio. In the game, type help settings.\nversion = {VERSION}\n"


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    def load(self) -> tuple[dict[str, Value], list[str]]:
        """The good values, and a sentence for each fault. Loading never writes."""
        try:
            _, entries = self._read()
        except BadInput as error:
            return {}, [f"{error} The default settings are in use."]
        values: dict[str, Value] = {}
        faults = []
        for key, given in entries.items():
            try:
                name = setting_named(key)
                value = SETTINGS[name].kind.read(name, str(given))
                if values.setdefault(name, value) != value:
                    raise BadInput(f"{name} is given twice; the first is in use.")
            except BadInput as error:
                faults.append(f"In the settings file, {str(error)[0].lower()}{str(error)[1:]}")
        try:
            Settings().changed(values).rules_in_force()
        except BadInput as error:
            faults.append(f"The settings file turns reshuffle off, which is ignored. {error}")
            del values["reshuffle"]
        if len(faults) > MOST_COMPLAINTS:
            faults[MOST_COMPLAINTS:] = [f"{_FILE} has {len(faults) - MOST_COMPLAINTS} more faults."]
        return values, faults

    def save(self, changes: Mapping[str, Value]) -> None:
        """Change only these keys, keeping the rest of the file as it is now. Raises `BadInput`."""
        import tomlkit  # Slow to import, and most runs save nothing.

        # Through a link, so that a file kept with someone's other settings stays there.
        target = self.path.resolve()
        draft = target.with_name(f"{target.name}.{os.getpid()}.new")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with Lock(self.path.parent / "locks" / "settings", patience=1):
                document = tomlkit.parse(self._read()[0])
                if not any(key.casefold() == "version" for key in document):
                    document["version"] = VERSION
                for name, value in changes.items():
                    keys = [key for key in document if _names(key, name)]
                    unset = value is None and name in HOUSE_RULES
                    for key in keys if unset else keys or [name]:
                        document[key] = SETTINGS[name].kind.show(value) if value in (None, "") else value
                with draft.open("w", encoding="utf-8") as file:
                    file.write(tomlkit.dumps(document))
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(target)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            raise BadInput(f"{_FILE} cannot be written: {(error.strerror or str(error)).lower()}.") from None

    def _read(self) -> tuple[str, dict[str, object]]:
        text = toml_file.read_text(self.path, _FILE) if os.path.lexists(self.path) else _NEW_FILE
        entries = toml_file.parse(text, _FILE)
        for key in [key for key in entries if key.casefold() == "version"]:
            version = str(entries.pop(key)).strip()
            if not version.isdecimal():
                raise BadInput(
                    f"{_FILE} has a version that is not a whole number; this release writes {VERSION}."
                )
            if int(version[:9]) > VERSION:
                raise BadInput(f"{_FILE} is from a newer release of ce-audio, so it is left untouched.")
        return text, entries


def _names(key: str, name: str) -> bool:
    try:
        return setting_named(key) == name
    except BadInput:
        return False
