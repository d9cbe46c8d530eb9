"""Reads a TOML file that a person wrote."""

import re
import tomllib
from pathlib import Path
from typing import Any

from .problems import BadInput, File, Problem, system_cause

LARGEST = 64 * 1024
DEEPEST = 20
_PLAIN = str.maketrans("\xa0\u201c\u201d\u201e", ' """')
_TEXT_OR_COMMENT = re.compile(r""""[^"\n]*"|'[^'\n]*'|#.*""")
_SPACED_KEY = re.compile(r"^([ \t]*)([\w-]+(?: +[\w-]+)+)(?=[ \t]*=)", re.MULTILINE)
_UNQUOTED = re.compile(
    r"^([ \t]*(?:[\w-]+|\"[^\"\n]*\")[ \t]*=[ \t]*)(\w(?:[\w ,-]*\w)?)(?=[ \t]*(?:#|$))", re.MULTILINE
)


def read_text(path: Path, which: File) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(LARGEST + 1)
    except UnicodeError:
        raise BadInput(Problem.FILE_NOT_UTF8, file=which) from None
    except OSError as error:
        raise BadInput(Problem.FILE_UNREADABLE, file=which, cause=system_cause(error)) from None
    if len(text) > LARGEST:
        raise BadInput(Problem.FILE_TOO_LARGE, file=which, limit=LARGEST // 1024)
    # People's files have no-break spaces, curly quotes, True, and words without quotes. TOML allows none.
    text = _SPACED_KEY.sub(r'\1"\2"', text.translate(_PLAIN))
    return _UNQUOTED.sub(lambda found: found[1] + _as_toml(found[2]), text)


def _as_toml(value: str) -> str:
    if value.lower() in ("true", "false"):
        return value.lower()
    return value if re.fullmatch("0|[1-9][0-9]*", value) else f'"{value}"'


def parse(text: str, which: File) -> dict[str, Any]:
    depth = 0
    for line in _TEXT_OR_COMMENT.sub("", text).splitlines():
        for char in line:
            depth += (char in "[{") - (char in "]}")
            if depth > DEEPEST:
                break
        if depth > DEEPEST or line.partition("=")[0].count(".") > DEEPEST:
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
