"""The flags and subcommands, with help and errors that read well aloud."""

import argparse
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NoReturn

from ce_audio import __version__
from ce_audio.engine import MAX_SEATS
from ce_audio.options.settings import HOUSE_RULES, SETTINGS
from ce_audio.options.table import read_names
from ce_audio.options.values import BadInput, Kind, nearest, quoted

_OUTPUT = ("output", "verbosity", "width", "rate", "player")
_INPUT = ("input", "listen", "model")
_RULES = ("rules", *HOUSE_RULES)
_SUBCOMMANDS = {
    "tutorial": "Teaches the game in about five minutes.",
    "stats": "Tells your statistics.",
    "replay": "Lists past matches, or retells one.",
    "doctor": "Checks sound, speech and the microphone, and says how to mend them.",
    "simulate": "Plays computer players against each other.",
    "hear": "Prints the command spoken in each audio file.",
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str) -> None:
        super().__init__(
            prog, description=description, allow_abbrev=False, argument_default=argparse.SUPPRESS
        )

    def error(self, message: str) -> NoReturn:
        if found := re.fullmatch(r"argument (\S+): expected one argument", message):
            raise BadInput(f"{found[1]} needs a value after it.")
        if found := re.fullmatch(r"the following arguments are required: (.*)", message):
            raise BadInput(f"{self.prog} needs {found[1]}.")
        raise BadInput(f"The command line is not understood: {quoted(message, 120)}.")

    def format_help(self) -> str:
        """One plain sentence a line, since a usage block is a run of brackets when it is spoken."""
        lines = [self.description or ""]
        for action in self._actions:
            if action.help != argparse.SUPPRESS and action.dest != "help":
                lines.append(f"{' or '.join(action.option_strings) or action.dest}: {action.help}")
        return "\n".join([*lines, *filter(None, [self.epilog])]) + "\n"

    def flags(self) -> list[str]:
        return [flag for action in self._actions for flag in action.option_strings]


def _reader(flag: str, kind: Kind) -> Callable[[str], object]:
    return lambda given: kind.read(flag, given)


def _number(parser: _Parser, flag: str, low: int, high: int, about: str) -> None:
    parser.add_argument(flag, type=_reader(flag, Kind(bounds=(low, high))), help=about)


def _seed(given: str) -> int:
    try:
        return int(given)
    except ValueError:
        raise BadInput(f"--seed takes a whole number, not {quoted(given)}.") from None


def _settings(parser: _Parser, names: Iterable[str]) -> None:
    for name in names:
        flag, about, kind = f"--{name}", SETTINGS[name].about, SETTINGS[name].kind
        about = about[0].upper() + about[1:]
        if "on" in kind.words:
            parser.add_argument(flag, dest=name, action=argparse.BooleanOptionalAction, help=f"{about}.")
            continue
        words = {word: value for word, value in kind.words.items() if word != "preset"}
        kind = Kind(words, kind.synonyms, kind.bounds, kind.text)
        takes = "" if kind.text else f" Takes {kind.choices()}."
        parser.add_argument(flag, dest=name, type=_reader(flag, kind), help=f"{about}.{takes}")


def _game() -> _Parser:
    parser = _Parser(
        "ce-audio", "Crazy Eights by ear. Run ce-audio alone to resume your match, or to deal a new one."
    )
    parser.epilog = "\n".join(
        [
            *(f"ce-audio {name}: {about}" for name, about in _SUBCOMMANDS.items()),
            "Each of those takes --help too. In the game, type help.",
        ]
    )
    parser.add_argument("--new", action="store_true", help="Starts a new match.")
    _settings(parser, (*_OUTPUT, *_INPUT, "level"))
    _number(parser, "--opponents", 0, MAX_SEATS - 1, "The number of computer players, 3 unless set.")
    _number(parser, "--humans", 1, MAX_SEATS, "The number of people sharing the keyboard.")
    parser.add_argument("--names", type=read_names, help="Names in seat order, with commas between.")
    _settings(parser, _RULES)
    parser.add_argument("--seed", type=_seed, help="A number that makes the match repeatable.")
    parser.add_argument("--deal", type=Path, help="A file that fixes the first deal.")
    parser.add_argument(
        "--version", action="version", version=f"ce-audio {__version__}", help="Tells the version."
    )
    return parser


def _subcommand(name: str) -> _Parser:
    parser = _Parser(f"ce-audio {name}", _SUBCOMMANDS[name])
    if name in ("tutorial", "stats", "replay", "doctor"):
        _settings(parser, _OUTPUT)
    if name == "tutorial":
        _settings(parser, _INPUT)
    if name in ("doctor", "hear"):
        _settings(parser, ["model"])
    if name in ("stats", "simulate"):
        parser.add_argument("--json", action="store_true", help="Prints the figures as JSON.")
    if name == "stats":
        parser.add_argument(
            "--detail", action="store_true", help="Adds figures by rules, table size and level."
        )
    if name == "replay":
        parser.add_argument("match", nargs="?", help="The number of the match to retell, or the word last.")
        parser.add_argument("--all", action="store_true", help="Lists every match, not just the latest ten.")
    if name == "hear":
        parser.add_argument("files", nargs="+", type=Path, help="WAV files, each of one spoken command.")
    if name == "simulate":
        parser.add_argument(
            "--players", help="From random, plain, easy, normal and hard, with commas between."
        )
        _number(parser, "--matches", 1, 10_000_000, "How many matches, 1000 unless given.")
        parser.add_argument("--seed", type=_seed, help="A number that picks the deals, 1 unless given.")
        _number(parser, "--jobs", 1, 256, "How many cores to use, all unless given.")
        _settings(parser, _RULES)
    return parser


def parse(words: Sequence[str]) -> tuple[str, dict[str, object]]:
    """The subcommand, or an empty string for the game, and only the flags that were given."""
    words = ["--help", *words[1:]] if list(words[:1]) == ["help"] else list(words)
    name = ""
    # Flags may come before the subcommand, but a flag's value is never one.
    for index, word in enumerate(words):
        before = words[index - 1] if index else ""
        if word in _SUBCOMMANDS and (
            not before.startswith("-") or "=" in before or before in ("--json", "--help")
        ):
            name = words.pop(index)
            break
    parser = _subcommand(name) if name else _game()
    given, unknown = parser.parse_known_args(words)
    if unknown:
        word = unknown[0].partition("=")[0]
        if name and not word.startswith("-"):
            raise BadInput(f"{parser.prog} does not take {quoted(word)}; try --help.")
        kind, known = ("flag", parser.flags()) if word.startswith("-") else ("subcommand", list(_SUBCOMMANDS))
        raise BadInput(f"{parser.prog} has no {kind} {quoted(word)}; the nearest is {nearest(word, known)}.")
    return name, vars(given)
