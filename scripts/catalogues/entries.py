"""Finds what is to be translated: the marked texts in `narration`, and each command's words and letter."""

import ast
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ce_audio import narration
from ce_audio.client.vocabulary import COMMANDS

_PARTS = {"Phrase": ("normal", "terse", "more", "full", "braille"), "Personal": ("you", "other")}


@dataclass
class Entry:
    english: str
    plural: str = ""
    context: str = ""
    comments: list[str] = field(default_factory=list)

    @property
    def key(self):
        return self.context, self.english, self.plural

    @property
    def is_typed(self):
        return self.context.startswith(("typed,", "typed after", "typed command")) or self.context == "typed"

    @property
    def is_letter(self):
        return self.context.startswith("letter")


@cache
def entries():
    """What is typed comes first, since the sentences quote it."""
    paths = sorted(
        Path(narration.__file__).parent.glob("*.py"),
        key=lambda path: (path.stem != "typed", path.stem != "nouns", path.stem),
    )
    found = {}
    for entry in (*_of_commands(), *(entry for path in paths for entry in _of_file(path))):
        if entry.english:
            first = found.setdefault(entry.key, entry)
            first.comments += [comment for comment in entry.comments if comment not in first.comments]
    return list(found.values())


def _of_commands():
    for command in COMMANDS:
        does = command.about.english.replace("{Command}", "It")
        words = "List the words for this command with commas between, the usual one first."
        yield Entry(command.name, context=command.words_entry.context, comments=[does, words])
        if letter := command.letter_entry:
            yield Entry(
                letter.english, context=letter.context, comments=["One letter, for the command above."]
            )


def _of_file(path):
    for statement in ast.parse(path.read_text(encoding="utf-8")).body:
        targets = getattr(statement, "targets", None) or [getattr(statement, "target", None)]
        name = ast.unparse(targets[0]) if targets[0] else getattr(statement, "name", "")
        yield from _within(statement, f"{path.name} {name}")


def _within(node, place):
    called = node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""
    if called in ("_", "n_", "p_"):
        texts = [ast.literal_eval(argument) for argument in node.args]
        context = texts.pop(0) if called == "p_" else ""
        yield Entry(*texts, context=context, comments=[place])
    elif called in _PARTS:
        parts = [*zip(_PARTS[called], node.args, strict=False), *((k.arg, k.value) for k in node.keywords)]
        for part, value in parts:
            yield from _within(value, f"{place} {part}")
    elif isinstance(node, ast.Dict):
        for key, value in zip(node.keys, node.values, strict=True):
            yield from _within(value, f"{place}[{ast.unparse(key).rpartition('.')[2]}]" if key else place)
    else:
        for child in ast.iter_child_nodes(node):
            yield from _within(child, place)
