"""Reads a TOML file that a person wrote."""

import re
import tomllib
from pathlib import Path
from typing import Any

from .problems import BadInput, File, Problem, system_cause

LARGEST = 64 * 1024
DEEPEST = 20
MOST_DIGITS = 100
PLAIN_MARKS = str.maketrans("\xa0\u201c\u201d\u201e\u2212\u2013", ' """--')
# Text that is never closed still matches, or each of its quotes would begin another search.
_TEXT_OR_COMMENT = re.compile(
    r""" "{3} (?:[^\\]|\\.|\\\Z)*? (?:"{3,5}|\Z) | '{3} .*? (?:'{3,5}|\Z)
       | " (?:[^"\\\n]|\\.)* "? | ' [^'\n]* '? | \# [^\n]* """,
    re.DOTALL | re.VERBOSE,
)
_LONG_NUMBER = re.compile(rf"[\da-f_]{{{MOST_DIGITS + 1}}}", re.IGNORECASE)
_BARE_KEY = re.compile(r"^([ \t]*)([\w-]+(?: +[\w-]+)*)(?=[ \t]*=)", re.MULTILINE)
_UNQUOTED = re.compile(
    r"^([ \t]*(?:[\w-]+|\"[^\"\n]*\")[ \t]*=[ \t]*)(\w(?:[\w ,+-]*\w)?)(?=[ \t]*(?:#|$))", re.MULTILINE
)


def read_text(path: Path, which: File, errors: str = "strict") -> str:
    try:
        with path.open(encoding="utf-8-sig", errors=errors) as file:
            text = file.read(LARGEST + 1)
    except UnicodeError:
        raise BadInput(Problem.FILE_NOT_UTF8, file=which) from None
    except OSError as error:
        raise BadInput(Problem.FILE_UNREADABLE, file=which, cause=system_cause(error)) from None
    if "\0" in text:
        raise BadInput(Problem.FILE_NOT_UTF8, file=which)
    if len(text) > LARGEST:
        raise BadInput(Problem.FILE_TOO_LARGE, file=which, limit=LARGEST // 1024)
    return text


def read(path: Path, which: File) -> dict[str, Any]:
    # People's files have no-break spaces, curly quotes, True, and words without quotes. TOML allows none.
    text = _BARE_KEY.sub(r'\1"\2"', read_text(path, which).translate(PLAIN_MARKS))
    return _parse(_UNQUOTED.sub(lambda found: found[1] + _as_toml(found[2]), text), which)


def _as_toml(value: str) -> str:
    if value.lower() in ("true", "false"):
        return value.lower()
    return value if re.fullmatch("0|[1-9][0-9]*", value) else f'"{value}"'


def _parse(text: str, which: File) -> dict[str, Any]:
    depth = 0
    structure = _TEXT_OR_COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    for line_number, line in enumerate(structure.split("\n"), 1):
        # Python refuses to convert a very long one, to or from text.
        if _LONG_NUMBER.search(line):
            raise BadInput(Problem.FILE_LONG_NUMBER, file=which, line=line_number, limit=MOST_DIGITS)
        for char in line:
            depth += (char in "[{") - (char in "]}")
            if depth > DEEPEST:
                break
        if depth > DEEPEST or line.count(".") > DEEPEST:
            raise BadInput(Problem.FILE_TOO_DEEP, file=which, limit=DEEPEST)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        if re.match("Cannot (overwrite|declare)", str(error)):
            number = place[1] if place else len(text.splitlines())
            raise BadInput(Problem.FILE_REPEATS_NAME, file=which, line=number) from None
        if place:
            raise BadInput(Problem.FILE_NOT_TOML, file=which, line=place[1]) from None
        raise BadInput(Problem.FILE_CUT_OFF, file=which) from None
