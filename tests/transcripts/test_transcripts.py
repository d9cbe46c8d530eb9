"""The wording of the other verbosities. `$` starts the game with flags, and `>` is a typed line."""

import shlex
from collections import Counter
from pathlib import Path

import pytest

from tests.rigs.terminal import piped

HERE = Path(__file__).parent


def runs(path):
    for run in f"\n{path.read_text(encoding='utf-8')}".split("\n$")[1:]:
        flags, *lines = run.splitlines()
        typed = [line[2:] for line in lines if line.startswith(">")]
        yield shlex.split(flags), typed, [line for line in lines if not line.startswith(">")]


@pytest.mark.parametrize("path", sorted(HERE.glob("*.txt")), ids=lambda path: path.stem)
def test_every_line_is_printed_in_order_and_no_more_often(path):
    for flags, typed, expected in runs(path):
        done = piped(*flags, typed="".join(f"{line}\n" for line in typed))
        assert done.returncode == 0, done.stderr
        known = Counter(expected)
        assert [line for line in done.stdout.splitlines() if line in known] == expected
