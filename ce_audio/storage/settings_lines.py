"""The lines of `settings.toml`. Each is read alone, so that a slip in one costs no other."""

import json
import re
import tomllib
from typing import NamedTuple

from ce_audio.options.toml_file import PLAIN_MARKS
from ce_audio.options.values import Value

_QUOTED = re.compile(r"""("(?:[^"\\]|\\.)*"|'[^']*')(\s*(?:#.*)?)""")
_ESCAPED_MARKS = {mark: f"\\u{mark:04x}" for mark in PLAIN_MARKS}


class Line(NamedTuple):
    text: str
    key: str = ""
    value: str | None = None
    """None if it cannot be read."""
    comment: str = ""

    @classmethod
    def read(cls, text: str) -> "Line":
        key, equals, rest = text.translate(PLAIN_MARKS).strip().partition("=")
        if not equals or "#" in key:
            return cls(text)
        key, rest = key.strip().strip("\"'"), rest.strip()
        if quoted := _QUOTED.fullmatch(rest):
            try:
                return cls(text, key, tomllib.loads(f"value = {quoted[1]}")["value"], quoted[2])
            except ValueError:
                return cls(text, key, None, quoted[2])
        bare = rest.partition("#")[0].rstrip()
        value = bare.replace("_", "") if bare.replace("_", "").isdecimal() else bare
        return cls(text, key, value if value and value[0] != '"' else None, rest[len(bare) :])

    @property
    def content(self) -> str:
        """All but the comment."""
        return self.text.partition("#")[0].strip()

    def given(self, value: Value) -> "Line":
        written = json.dumps(value, ensure_ascii=False).translate(_ESCAPED_MARKS)
        return Line.read(f"{self.text.partition('=')[0].rstrip()} = {written}{self.comment}")
