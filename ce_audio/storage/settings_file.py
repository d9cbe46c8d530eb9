"""`settings.toml`, which both the game and the player edit."""

import os
import re
from collections.abc import Collection, Mapping
from contextlib import closing
from pathlib import Path

from ce_audio.options import durable, toml_file
from ce_audio.options.friends import UNREADABLE_RELAY
from ce_audio.options.house_rules import HOUSE_RULES
from ce_audio.options.problems import BadInput, File, Problem, nearest, system_cause
from ce_audio.options.settings import (
    NOTES,
    OTHER_NAMES,
    RETIRED,
    SETTINGS,
    TABLE_SETTINGS,
    Settings,
    setting_named,
)
from ce_audio.options.setup import TableFlags
from ce_audio.options.values import Value, keyword

from .lock import take_lock
from .settings_lines import Line

VERSION = 1
MOST_COMPLAINTS = 5
_NEW_FILE = f"# Settings for ce-audio. In the game, type help settings.\nversion = {VERSION}\n"
_NOT_TEXT = re.compile("[\udc80-\udcff]")


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self.path = path

    def load(self) -> tuple[dict[str, Value], list[BadInput]]:
        """The good values, and each fault. Loading never writes."""
        try:
            lines = self._read()
        except BadInput as error:
            return {"relay": UNREADABLE_RELAY}, [BadInput(Problem.SETTINGS_UNUSED, fault=error)]
        values: dict[str, Value] = {}
        faults, ignored_lines = [], []
        for number, line in enumerate(lines, 1):
            try:
                _take(line, number, values)
            except BadInput as error:
                faults.append(error)
                ignored_lines.append(line)
        if _relay_in_doubt(values, ignored_lines):
            values["relay"] = UNREADABLE_RELAY
        if _is_newer(lines):
            faults = [BadInput(Problem.SETTINGS_NEWER)]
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
        # Through a link, so that a file kept with someone's other settings stays there.
        target = self.path.resolve()
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            with closing(take_lock(self.path.parent / "locks" / "settings", 1)):
                lines = self._read()
                if _is_newer(lines):
                    raise BadInput(Problem.SETTINGS_NEWER)
                if not any(keyword(line.key) == "version" for line in lines):
                    lines.append(Line("version").given(VERSION))
                for name, value in changes.items():
                    lines = _changed(lines, name, value)
                text = "".join(f"{line.text}{os.linesep}" for line in lines)
                durable.write(target, text.encode(errors="surrogateescape"))
        except OSError as error:
            raise BadInput(Problem.FILE_UNWRITABLE, file=File.SETTINGS, cause=system_cause(error)) from None

    def _read(self) -> list[Line]:
        """Bytes that are not text spoil only their line, and are written back as they were."""
        exists = os.path.lexists(self.path)
        text = toml_file.read_text(self.path, File.SETTINGS, "surrogateescape") if exists else _NEW_FILE
        return [Line.read(line) for line in text.removesuffix("\n").split("\n")]


def _take(line: Line, number: int, values: dict[str, Value]) -> None:
    """Add the line's setting, if it has one. Raises `BadInput`."""
    if not line.content or keyword(line.key) in RETIRED:
        return
    if line.value is None or _NOT_TEXT.search(line.key + line.value):
        raise BadInput(Problem.SETTINGS_LINE, line=number, given=line.content)
    if keyword(line.key) == "version":
        if not line.value.strip().isdecimal():
            raise BadInput(Problem.SETTINGS_BAD_VERSION, version=VERSION)
        return
    try:
        name = line.key if line.key in NOTES else setting_named(line.key)
        value = (SETTINGS | NOTES)[name].read(name, line.value)
        if values.setdefault(name, value) != value:
            raise BadInput(Problem.SETTINGS_TWICE, name=name)
    except BadInput as error:
        raise BadInput(Problem.SETTINGS_ENTRY, fault=error) from None


def _is_newer(lines: list[Line]) -> bool:
    versions = ((line.value or "").strip() for line in lines if keyword(line.key) == "version")
    return any(version.isdecimal() and float(version) > VERSION for version in versions)


def _relay_in_doubt(values: Mapping[str, Value], ignored: list[Line]) -> bool:
    """Whether the public relay would take the place of a relay or a club that an ignored line may name."""
    if "relay" in values:
        return not values["relay"] and any(_names(line.key, "relay") for line in ignored)
    return any(
        re.search("relay|server|wss?:|https?:", line.content.casefold())
        or nearest(keyword(line.key), SETTINGS) in ("relay", "server")
        for line in ignored
    )


def _changed(lines: list[Line], name: str, value: Value) -> list[Line]:
    written = SETTINGS[name].show(value) if value in (None, "") else value
    if any(_names(line.key, name) for line in lines):
        return [line.given(written) if _names(line.key, name) else line for line in lines]
    # A default needs no line, but the choice of the public relay must outweigh any doubt.
    unset = (value == "" and name != "relay") or (value is None and name in HOUSE_RULES)
    return lines if unset else [*lines, Line(name).given(written)]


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
    return OTHER_NAMES.get(keyword(key), keyword(key)) == name
