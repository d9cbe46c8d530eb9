"""The flags and subcommands, with help and errors that read well aloud."""

import argparse
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from ce_audio import __version__
from ce_audio.engine import MAX_SEATS
from ce_audio.narration import command_line as about
from ce_audio.narration import settings as words
from ce_audio.narration.phrase import sentences
from ce_audio.options.club import read_club_link
from ce_audio.options.friends import MOST_ONLOOKERS
from ce_audio.options.house_rules import PLAIN_RULES, combined
from ce_audio.options.names import read_names
from ce_audio.options.problems import BadInput, Problem, nearest
from ce_audio.options.settings import JSON, RULE_SETTINGS, SETTINGS
from ce_audio.options.values import Kind, one_of

_OUTPUT = ("output", "verbosity", "width", "rate", "player")
_INPUT = ("pace", "autoplay", "input", "listen", "model")
_PLAYERS = ("level", "levels", "opponents", "humans", "name")


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str) -> None:
        super().__init__(
            prog, description=description, allow_abbrev=False, argument_default=argparse.SUPPRESS
        )

    def error(self, message: str) -> NoReturn:
        if found := re.fullmatch(r"argument (\S+): expected one argument", message):
            raise BadInput(Problem.FLAG_NEEDS_VALUE, flag=found[1])
        if found := re.fullmatch(r"the following arguments are required: (.*)", message):
            raise BadInput(Problem.ARGUMENT_MISSING, program=self.prog, argument=found[1])
        raise BadInput(
            Problem.FLAGS_NOT_UNDERSTOOD, given=message.partition(":")[0].removeprefix("argument ")
        )

    def format_help(self) -> str:
        """One plain sentence a line, since a usage block is a run of brackets when it is spoken."""
        lines = [self.description or ""]
        for action in self._actions:
            if action.dest != "help":
                flags = ", ".join(action.option_strings) or action.dest
                lines.append(f"{flags}: {action.help or _setting_help(action.dest)}")
        return "\n".join([*lines, *filter(None, [self.epilog])]) + "\n"

    def flags(self) -> dict[str, bool]:
        """Each flag, and whether a value follows it."""
        return {flag: action.nargs != 0 for action in self._actions for flag in action.option_strings}

    def switch(self, flag: str, help: Callable[[], str]) -> None:
        self.add_argument(flag, action="store_true", help=help())

    def number(self, flag: str, low: int, high: int, help: Callable[[], str]) -> None:
        self.add_argument(flag, type=partial(Kind(bounds=(low, high)).read, flag), help=help())

    def settings(self, names: Iterable[str]) -> None:
        """Their help is worded only if it is asked for, since that would slow every launch."""
        for name in names:
            action = argparse.BooleanOptionalAction if "on" in SETTINGS[name].words else _Setting
            self.add_argument(f"--{name}", dest=name, action=action)


def _flag_kind(name: str) -> Kind:
    kind = SETTINGS[name]
    words = {word: value for word, value in kind.words.items() if word != "preset"}
    return kind._replace(words=words | ({JSON: JSON} if name == "output" else {}))


def _setting_help(name: str) -> str:
    kind = _flag_kind(name)
    obvious = "on" in kind.words or (kind.text and name != "rules")
    sentence = about.SETTING if obvious else about.SETTING_WITH_CHOICES
    repeatable = name in RULE_SETTINGS and name not in ("rules", *PLAIN_RULES)
    return sentences(
        sentence(about=words.DESCRIPTIONS[name].about(), choices=words.choices(kind)),
        *words.help_for(name)[1:],
        about.REPEATABLE() if repeatable else "",
    )


class _Setting(argparse.Action):
    def __call__(
        self, parser: object, found: argparse.Namespace, given: Any, flag: str | None = None
    ) -> None:
        value = _flag_kind(self.dest).read(f"--{self.dest}", given)
        setattr(found, self.dest, combined(self.dest, getattr(found, self.dest, None), value))


def _seed(given: str) -> int:
    try:
        return int(given)
    except ValueError:
        raise BadInput(Problem.FLAG_NOT_WHOLE, flag="--seed", given=given) from None


def _game(parser: _Parser) -> None:
    subcommands = (f"ce-audio {name}: {does()}" for name, does in about.SUBCOMMANDS.items())
    parser.epilog = "\n".join([*subcommands, about.MORE_HELP()])
    parser.switch("--new", about.NEW)
    parser.add_argument("--server", action=_Setting, help=about.SERVER())
    parser.settings((*_OUTPUT, *_INPUT, "relay"))
    _table(parser)
    parser.add_argument(
        "--version", action="version", version=f"ce-audio {__version__}", help=about.VERSION()
    )


def _table(parser: _Parser) -> None:
    parser.settings(_PLAYERS)
    parser.add_argument("--names", dest="seat-names", type=read_names, help=about.NAMES())
    parser.settings(RULE_SETTINGS)
    parser.add_argument("--seed", type=_seed, help=about.SEED())
    parser.add_argument("--deal", type=Path, help=about.DEAL())


def _host(parser: _Parser) -> None:
    parser.add_argument("--table", help=about.TABLE())
    parser.number("--guests", 0, MAX_SEATS - 1, about.GUESTS)
    parser.number("--onlookers", 0, MOST_ONLOOKERS, about.ONLOOKERS)
    parser.switch("--no-hints", about.NO_HINTS)
    parser.settings(("relay", "server", *_OUTPUT, *_INPUT))
    _table(parser)


def _join(parser: _Parser) -> None:
    parser.add_argument("code", nargs="+", help=about.CODE())
    parser.settings(("name", "relay", "server", *_OUTPUT, *_INPUT))


def _relay(parser: _Parser) -> None:
    parser.number("--port", 0, 65534, about.PORT)
    parser.add_argument("--address", help=about.ADDRESS())


def _web(parser: _Parser) -> None:
    parser.number("--port", 0, 65535, about.WEB_PORT)
    parser.switch("--no-open", about.NO_OPEN)
    parser.switch("--share", about.SHARE_PAGE)
    parser.switch("--new", about.NEW)
    parser.settings(("verbosity", "relay", "server"))
    _table(parser)


def _serve(parser: _Parser) -> None:
    parser.add_argument("--file", type=Path, help=about.CLUB_FILE())
    parser.number("--port", 0, 65535, about.CLUB_PORT)
    parser.add_argument("--address", help=about.CLUB_ADDRESS())
    parser.add_argument("--url", type=read_club_link, help=about.CLUB_URL())
    parser.switch("--closed", about.CLUB_CLOSED)


def _club(parser: _Parser) -> None:
    actions = one_of("list", "ban", "unban", "backup", "invitation", "new-invitation")
    parser.add_argument("action", type=partial(actions.read, "ce-audio club"), help=about.CLUB_ACTION())
    parser.add_argument("name-or-file", nargs="*", help=about.CLUB_SUBJECT())
    parser.add_argument("--file", type=Path, help=about.CLUB_FILE())


def _tutorial(parser: _Parser) -> None:
    parser.settings((*_OUTPUT, *_INPUT))


def _date(given: str) -> date:
    try:
        return date.fromisoformat(given)
    except ValueError:
        raise BadInput(Problem.NOT_A_DATE, given=given) from None


def _daily(parser: _Parser) -> None:
    parser.add_argument("--date", type=_date, help=about.DATE())
    parser.settings((*_OUTPUT, *_INPUT))


def _stats(parser: _Parser) -> None:
    parser.settings(_OUTPUT)
    parser.switch("--json", about.JSON)
    parser.switch("--detail", about.DETAIL)


def _replay(parser: _Parser) -> None:
    parser.settings(_OUTPUT)
    parser.add_argument("match", nargs="?", help=about.MATCH())
    parser.switch("--all", about.ALL)
    parser.switch("--step", about.STEP)


def _doctor(parser: _Parser) -> None:
    parser.settings((*_OUTPUT, "model"))


def _simulate(parser: _Parser) -> None:
    parser.switch("--json", about.JSON)
    parser.add_argument("--players", help=about.PLAYERS())
    parser.number("--matches", 1, 10_000_000, about.MATCHES)
    parser.add_argument("--seed", type=_seed, help=about.DEALS_SEED())
    parser.number("--jobs", 1, 256, about.JOBS)
    parser.settings(RULE_SETTINGS)


def _hear(parser: _Parser) -> None:
    parser.settings(["model"])
    parser.add_argument("files", nargs="+", type=Path, help=about.FILES())


_SUBCOMMANDS = {
    "": (_game, "play.play"),
    "host": (_host, "friends.host"),
    "join": (_join, "friends.join"),
    "relay": (_relay, "friends.relay"),
    "web": (_web, "web.serve"),
    "serve": (_serve, "club.serve"),
    "club": (_club, "club.manage"),
    "tutorial": (_tutorial, "play.tutorial"),
    "daily": (_daily, "play.daily"),
    "stats": (_stats, "history.stats"),
    "replay": (_replay, "history.replay"),
    "doctor": (_doctor, "doctor.examine"),
    "simulate": (_simulate, "simulate.simulate"),
    "hear": (_hear, "hear.run"),
}
"""Each one's flags, and the function that runs it, which is imported only then so that launch stays quick."""


def runner(name: str) -> Callable[[Any], int]:
    module, function = _SUBCOMMANDS[name][1].split(".")
    run: Callable[[Any], int] = getattr(import_module(f"{__package__}.{module}"), function)
    return run


def _parser(name: str) -> _Parser:
    parser = _Parser(f"ce-audio {name}".strip(), about.SUBCOMMANDS.get(name, about.GAME)())
    parser.settings(["language"])
    _SUBCOMMANDS[name][0](parser)
    return parser


def _take_subcommand(words: list[str]) -> str:
    """Flags may come before the subcommand, but a flag's value is never one."""
    for index, word in enumerate(words):
        if word in about.SUBCOMMANDS:
            flags = _parser("").flags() | _parser(word).flags() if index else {}
            if not flags.get(words[index - 1]):
                return words.pop(index)
    return ""


def language_flag(given: Sequence[str]) -> dict[str, Any]:
    """That flag alone, if it was given."""
    parser = _Parser("ce-audio", "")
    parser.settings(["language"])
    return vars(parser.parse_known_args([word for word in given if word not in ("-h", "--help")])[0])


def parse(given: Sequence[str]) -> tuple[str, dict[str, Any]]:
    """The subcommand, or an empty string for the game, and only the flags that were given."""
    rest = ["--help", *given[1:]] if list(given[:1]) == ["help"] else list(given)
    name = _take_subcommand(rest)
    parser = _parser(name)
    found, unknown = parser.parse_known_args(rest)
    if not unknown:
        return name, vars(found)
    word = unknown[0].partition("=")[0]
    if word.startswith("-"):
        raise BadInput(
            Problem.UNKNOWN_FLAG, program=parser.prog, given=word, nearest=nearest(word, parser.flags())
        )
    if name:
        raise BadInput(Problem.ARGUMENT_UNWANTED, program=parser.prog, given=word)
    raise BadInput(
        Problem.UNKNOWN_SUBCOMMAND, program=parser.prog, given=word, nearest=nearest(word, about.SUBCOMMANDS)
    )
