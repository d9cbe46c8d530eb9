"""`settings.toml`, which both the game and the player edit."""

import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from ce_audio.options import toml_file
from ce_audio.options.house_rules import HOUSE_RULES
from ce_audio.options.problems import BadInput, File, Problem, system_cause
from ce_audio.options.settings import SETTINGS, TABLE_SETTINGS, Settings, setting_named
from ce_audio.options.setup import TableFlags
from ce_audio.options.values import Value

VERSION = 1
MOST_COMPLAINTS = 5
_NEW_FILE = f"# Settings for ce-audio. In the game, type help settings.\nversion = {VERSION}\n"


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    def load(self) -> tuple[dict[str, Value], list[BadInput]]:
        """The good values, and each fault. Loading never writes."""
        try:
            _, entries = self._read()
        except BadInput as error:
            return {}, [BadInput(Problem.SETTINGS_UNUSED, fault=error)]
        values: dict[str, Value] = {}
        faults = []
        for key, given in entries.items():
            try:
                name = setting_named(key)
                value = SETTINGS[name].read(name, str(given))
                if values.setdefault(name, value) != value:
                    raise BadInput(Problem.SETTINGS_TWICE, name=name)
            except BadInput as error:
                faults.append(BadInput(Problem.SETTINGS_ENTRY, fault=error))
        if fault := _impossible_table(values):
            ignored = _fewest_to_ignore(values)
            faults.append(BadInput(Problem.SETTINGS_IGNORED, fault=fault, names=", ".join(ignored)))
            values = _without(values, ignored)
        if len(faults) > MOST_COMPLAINTS:
            faults[MOST_COMPLAINTS:] = [
                BadInput(Problem.SETTINGS_MORE_FAULTS, count=len(faults) - MOST_COMPLAINTS)
            ]
        return values, faults

    def save(self, changes: Mapping[str, Value]) -> None:
        """Change only these keys, keeping the rest of the file as it is now. Raises `BadInput`."""
        import tomlkit  # Slow to import, and most runs save nothing.

        # Through a link, so that a file kept with someone's other settings stays there.
        target = self.path.resolve()
        draft = target.with_name(f"{target.name}.{os.getpid()}.new")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.path.parent / "locks" / "settings", timeout=1):
                document = tomlkit.parse(self._read()[0])
                if not any(key.casefold() == "version" for key in document):
                    document["version"] = VERSION
                for name, value in changes.items():
                    keys = [key for key in document if _names(key, name)]
                    unset = value == "" or (value is None and name in HOUSE_RULES)
                    for key in keys if unset else keys or [name]:
                        document[key] = SETTINGS[name].show(value) if value in (None, "") else value
                with draft.open("w", encoding="utf-8") as file:
                    file.write(tomlkit.dumps(document))
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(target)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            raise BadInput(Problem.FILE_UNWRITABLE, file=File.SETTINGS, cause=system_cause(error)) from None

    def _read(self) -> tuple[str, dict[str, object]]:
        text = toml_file.read_text(self.path, File.SETTINGS) if os.path.lexists(self.path) else _NEW_FILE
        entries = toml_file.parse(text, File.SETTINGS)
        for key in [key for key in entries if key.casefold() == "version"]:
            version = str(entries.pop(key)).strip()
            if not version.isdecimal():
                raise BadInput(Problem.SETTINGS_BAD_VERSION, version=VERSION)
            if int(version[:9]) > VERSION:
                raise BadInput(Problem.SETTINGS_NEWER)
        return text, entries


def _impossible_table(values: Mapping[str, Value]) -> BadInput | None:
    try:
        TableFlags().setup(Settings().changed(values))
    except BadInput as error:
        return error
    return None


def _fewest_to_ignore(values: Mapping[str, Value]) -> list[str]:
    """Someone who starts the game by a double click has no flags with which to mend the table."""
    names = sorted((name for name in values if name in TABLE_SETTINGS), key=lambda name: name == "rules")
    return next(([name] for name in names if not _impossible_table(_without(values, [name]))), names)


def _without(values: Mapping[str, Value], names: Collection[str]) -> dict[str, Value]:
    return {name: value for name, value in values.items() if name not in names}


def _names(key: str, name: str) -> bool:
    try:
        return setting_named(key) == name
    except BadInput:
        return False
