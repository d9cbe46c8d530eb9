"""A command is declared once, on its handler. Parsing, keys, help, completion and speech all read that."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypedDict, TypeVar, Unpack

from ce_audio.narration.phrase import Text

Meant = TypeVar("Meant")
Handler = TypeVar("Handler", bound=Callable[..., None])


@dataclass(frozen=True)
class Argument(Generic[Meant]):
    """What may follow a command's word. Without one, the handler's own default holds."""

    read: Callable[[str], Meant]
    """Raises `ValueError` to have `takes` said, or `BadInput` for a more exact sentence."""
    takes: Callable[[], str]
    words: tuple[str, ...] = ()
    """The fixed words among those, for completion and speech."""


class _Details(TypedDict, total=False):
    letter: str
    aliases: tuple[str, ...]
    spoken: tuple[str, ...]
    argument: Argument[Any]
    at_once: bool
    moves: bool
    changes: bool
    real: bool
    typed_only: bool
    confirm_heard: bool


@dataclass(frozen=True, eq=False)
class Command:
    name: str
    about: Text
    run: Callable[..., None]
    letter: str = ""
    aliases: tuple[str, ...] = ()
    spoken: tuple[str, ...] = ()
    """Ways to say it besides its name."""
    argument: Argument[Any] | None = None
    at_once: bool = False
    """Its answer is as true in the middle of the opponents' moves as after them."""
    moves: bool = False
    """It acts at the table."""
    changes: bool = False
    """It changes a setting or the match in play, so a held key must not repeat it."""
    real: bool = False
    """It needs the real match and its files, so a lesson or a replay refuses it."""
    typed_only: bool = False
    confirm_heard: bool = False
    """It asks before it does anything when spoken, so a doubtful hearing needs no question of its own."""

    @property
    def argument_words(self) -> tuple[str, ...]:
        return self.argument.words if self.argument else ()


class Commands:
    def __init__(self) -> None:
        self._declared: list[Command] = []

    def __iter__(self) -> Iterator[Command]:
        return iter(self._declared)

    def declare(self, name: str, about: Text, **details: Unpack[_Details]) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self._declared.append(Command(name, about, handler, **details))
            return handler

        return add

    def named(self, name: str) -> Command:
        return next(command for command in self if command.name == name)

    def by_word(self) -> dict[str, Command]:
        return {word: command for command in self for word in (command.name, *command.aliases)}

    def by_letter(self) -> dict[str, Command]:
        return {command.letter: command for command in self if command.letter}


def among(words: Sequence[str]) -> Callable[[str], str]:
    """Reads one of a few fixed words."""
    return lambda text: words[words.index(text.casefold().strip(" .!?"))]
