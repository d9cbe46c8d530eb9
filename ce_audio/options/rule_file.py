"""Rule files, which people edit and send to each other."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from ce_audio.engine import RULE_RANGES, Rules

from . import durable, toml_file
from .card_rules import as_pairs, pairs, read_group, read_meaning
from .house_rules import (
    GAMES,
    HOUSE_RULES,
    PLAIN_RULES,
    REGIONAL_NAMES,
    laid_over,
    nearest_game,
)
from .names import LONGEST_NAME
from .problems import BadInput, File, Problem, nearest, system_cause
from .values import SWITCH, Value, keyword, one_of, plain

_BASE = "based-on"
_SECTIONS = {"cards": "card", "values": "value", "finish": "finish"}
_KEYS = (_BASE, *PLAIN_RULES, *_SECTIONS)
_FLAG_NAMES = {"rules": _BASE, "card": "cards", "value": "values"}
_BASES = one_of(*GAMES, **REGIONAL_NAMES)
# Windows keeps these names for devices, whatever follows the dot.
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


RULES_FOLDER = ContextVar[Path | None]("rules folder", default=None)
"""That of whoever is being served. Someone who has none can name no file at all."""


@contextmanager
def using_rules_in(folder: Path | None) -> Iterator[None]:
    token = RULES_FOLDER.set(folder)
    try:
        yield
    finally:
        RULES_FOLDER.reset(token)


def saved_rules() -> dict[str, Path]:
    """By name. A file that someone has put in the folder counts too."""
    with suppress(OSError):
        files = sorted(folder.iterdir()) if (folder := RULES_FOLDER.get()) else []
        return {
            keyword(path.stem): path
            for path in files
            if path.suffix.lower() == ".toml" and path.stem.isprintable()
        }
    return {}


def locate_rules(given: str) -> str:
    """The saved name that was meant, or else the whole path of the file."""
    given = given.strip().strip('"')
    saved = saved_rules()
    if (name := keyword(given)) not in saved:
        path = os.path.expanduser(given)  # noqa: PTH111
        if not (RULES_FOLDER.get() and given.isprintable() and os.path.exists(path)):  # noqa: PTH110
            raise _unknown(given)
        name = str(Path(path).resolve())
    rules_named(name)
    return name


def _unknown(given: str) -> BadInput:
    closest = nearest(keyword(given), [*GAMES, *saved_rules()])
    return BadInput(Problem.UNKNOWN_RULES, given=given, known=", ".join(GAMES), nearest=closest)


def rules_named(name: str) -> Rules:
    if name not in GAMES and not RULES_FOLDER.get():
        raise _unknown(name)
    return GAMES.get(name) or read_rules(saved_rules().get(name, Path(name)))


def title_of(name: str) -> str:
    """What the rules of a file are called. The game's own have no title."""
    return "" if name in GAMES else saved_rules().get(name, Path(name)).stem[:LONGEST_NAME]


def read_rules(path: Path) -> Rules:
    entries = toml_file.read(path, File.RULES)
    if not entries:
        raise BadInput(Problem.FILE_EMPTY, file=File.RULES)
    house: dict[str, Value] = {}
    for name, value in _entries(entries):
        if house.setdefault(name, value) != value:
            raise BadInput(Problem.FILE_KEY_TWICE, file=File.RULES, key=name)
    return laid_over(GAMES[str(house.pop(_BASE, "classic"))], house)


def _entries(entries: Mapping[str, object]) -> Iterator[tuple[str, Value]]:
    for given, value in entries.items():
        key = keyword(given).removeprefix("--")
        key = _FLAG_NAMES.get(key, key)
        if key in _SECTIONS:
            yield _SECTIONS[key], _section(key, value)
            continue
        denied = key.removeprefix("no-")
        if key not in _KEYS and not (denied in PLAIN_RULES and "on" in HOUSE_RULES[denied].words):
            raise _unknown_key(given, value)
        try:
            if key in _KEYS:
                yield key, (_BASES if key == _BASE else HOUSE_RULES[key]).read(key, str(value))
            else:
                yield denied, not SWITCH.read(key, str(value))
        except BadInput as error:
            raise BadInput(Problem.RULES_ENTRY, fault=error) from None


def _unknown_key(given: str, value: object) -> BadInput:
    with suppress(BadInput):
        if not _counts_jokers(given, value):
            return BadInput(Problem.RULES_OUTSIDE_SECTION, cards=read_group(given))
    closest = nearest(keyword(given), _KEYS)
    return BadInput(Problem.FILE_UNKNOWN_KEY, file=File.RULES, given=given, nearest=closest)


def _counts_jokers(key: str, value: object) -> bool:
    """The word is both a house rule and a group of cards, so its value tells which was meant."""
    return keyword(key) in ("joker", "jokers") and value in RULE_RANGES["jokers"]


def _section(key: str, entries: object) -> str:
    if not isinstance(entries, dict):
        raise BadInput(Problem.RULES_NOT_A_SECTION, key=key)
    meanings: dict[str, str] = {}
    for given, value in entries.items():
        if keyword(given) in _KEYS and (keyword(given) != "jokers" or _counts_jokers(given, value)):
            raise BadInput(Problem.RULES_MISPLACED, key=keyword(given), section=key)
        try:
            group = read_group(given)
            meaning = read_meaning(
                _SECTIONS[key], group, ", ".join(map(str, value)) if isinstance(value, list) else str(value)
            )
            if meanings.setdefault(group, meaning) != meaning:
                raise BadInput(Problem.CARDS_TWICE, cards=group)
        except BadInput as error:
            raise BadInput(Problem.RULES_ENTRY, fault=error) from None
    return as_pairs(meanings)


def path_for(given: str) -> Path:
    """Where rules saved under this name go."""
    name = " ".join(given.split())
    if plain(keyword(name)) in (*_BASES.words, *_BASES.synonyms, "custom"):
        raise BadInput(Problem.RULES_NAME_TAKEN, given=name)
    if not (folder := RULES_FOLDER.get()):
        raise _unknown(name)
    if not re.fullmatch(rf"\w[\w '-]{{0,{LONGEST_NAME - 1}}}", name) or _DEVICES.fullmatch(name.casefold()):
        raise BadInput(Problem.RULES_NAME_UNFIT, given=name, limit=LONGEST_NAME)
    return saved_rules().get(keyword(name), folder / f"{name}.toml")


def write_rules(path: Path, rules: Rules) -> None:
    base, house = nearest_game(rules)
    lines = [
        f'{_BASE} = "{base}"',
        *(f"{name} = {json.dumps(house[name])}" for name in PLAIN_RULES if name in house),
    ]
    for section, name in _SECTIONS.items():
        if name in house:
            lines += ["", f"[{section}]"]
            for group, meaning in pairs(str(house[name])):
                lines.append(
                    f'"{group}" = {meaning if meaning.lstrip("-").isdecimal() else json.dumps(meaning)}'
                )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        durable.write(path, "\n".join([*lines, ""]).encode())
    except OSError as error:
        raise BadInput(Problem.FILE_UNWRITABLE, file=File.RULES, cause=system_cause(error)) from None
