"""Stands in for prismatoid and a screen reader. The file `running` names the reader, and `calls` is its diary."""

import os
from pathlib import Path

FOLDER = Path(os.environ["READER_FOLDER"])
BackendId = {name: name for name in ("NVDA", "JAWS", "ORCA")}


class PrismError(Exception):
    pass


def note(call):
    with (FOLDER / "calls").open("a", encoding="utf-8") as calls:
        calls.write(call + "\n")


def require(name):
    if (FOLDER / "running").read_text() != name:
        raise PrismError


class Backend:
    def __init__(self, name):
        self.name = name

    def output(self, text, interrupt):
        require(self.name)
        if interrupt:
            note("stop")
        note(text)

    def stop(self):
        note("stop")


class Context:
    def create(self, name):
        require(name)
        return Backend(name)

    def __del__(self):
        note("context freed")
