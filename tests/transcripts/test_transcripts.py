"""Piped play as the first release printed it. `$` starts the game with flags, and `>` is a typed line.

Lines at `normal` are promised to scripts, so those files are never edited. The wording in `terse.txt`,
`full.txt` and `braille.txt` may be changed on purpose.
"""

import os
import shlex
import shutil
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.rigs.terminal import piped

HERE = Path(__file__).parent
STORED = HERE.parent / "storage" / "released" / "1" / "matches.sqlite3"


def runs(path):
    for run in f"\n{path.read_text(encoding='utf-8')}".split("\n$")[1:]:
        flags, *lines = run.splitlines()
        typed = [line[2:] for line in lines if line.startswith(">")]
        yield shlex.split(flags), typed, [line for line in lines if not line.startswith(">")]


@pytest.mark.parametrize("path", sorted(HERE.glob("*.txt")), ids=lambda path: path.stem)
def test_every_line_is_still_printed_in_order_and_no_more_often(path, home):
    if path.stem.startswith("stored"):
        home.mkdir()
        shutil.copy(STORED, home)
    for flags, typed, released in runs(path):
        done = piped(*flags, typed="".join(f"{line}\n" for line in typed), env=os.environ | {"TZ": "UTC"})
        assert done.returncode == 0, done.stderr
        if sys.platform == "win32":
            # There, plus and minus pass over the rates that would sound the same.
            released = [line for line in released if not line.startswith("Rate 3")]
        known = Counter(released)
        assert [line for line in done.stdout.splitlines() if line in known] == released
