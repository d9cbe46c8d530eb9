"""A command is declared once, on its handler. Parsing, keys, help, completion and speech all read that."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple, TypedDict, TypeVar, Unpack

from ce_audio.narration import typed
from ce_audio.narration.phrase import Text

Meant = TypeVar("Meant")
Handler = TypeVar("Handler", bound=Callable[..., None])


class Argument(NamedTuple, Generic[Meant]):
    """What may follow a command's word. Without one, the handler's own default holds."""

    read: Callable[[str], Meant]
    """Raises `ValueError` to have `takes` said, or `BadInput` for a more exact sentence."""
    takes: Callable[[], str]
    words: tuple[str, ...] = ()
    """The fixed words among those, for completion and speech."""
    verbatim: bool = False
    """It is free text, in which even a lone sign counts."""


class _Details(TypedDict, total=False):
    letter: str
    aliases: tuple[str, ...]
    spoken: tuple[str, ...]
    argument: Argument[Any]
    at_once: bool
    moves: bool
    changes: bool
    real: bool
    needs: str
    typed_only: bool
    confirm_heard: bool


class Command(NamedTuple):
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
    needs: str = ""
    """The part of the client's `Equipment` without which it is not offered."""
    typed_only: bool = False
    confirm_heard: bool = False
    """It asks before it does anything when spoken, so a doubtful hearing needs no question of its own."""

    @property
    def words_entry(self) -> Text:
        """In the catalogues, where a translation lists the command's words."""
        return Text(self.name, context="typed command")

    @property
    def letter_entry(self) -> Text | None:
        """A sign, such as the question mark, is the same in every language."""
        return (
            Text(self.letter, context=f"letter of the command {self.name}") if self.letter.isalpha() else None
        )

    @property
    def own_name(self) -> str:
        return typed.listed(self.words_entry)[0]

    @property
    def own_letter(self) -> str:
        return self.letter_entry() if self.letter_entry else self.letter

    @property
    def spellings(self) -> list[str]:
        """Its words in the language in use, and in English."""
        return list(dict.fromkeys([*typed.spellings(self.words_entry), self.name, *self.aliases]))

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

    def with_english_letter(self, text: str) -> Command | None:
        letter = typed.spelled(text)
        return next((command for command in self if command.letter == letter), None)

    def named(self, name: str) -> Command:
        return next(command for command in self if command.name == name)


def among(words: Sequence[str]) -> Callable[[str], str]:
    """Reads one of a few fixed words, and gives it in English."""

    def read(text: str) -> str:
        given, fillers = typed.spelled(text), {"by", *typed.spellings(typed.FILLERS)}
        bare = " ".join(word for word in given.split() if word not in fillers)
        for word in words:
            if {given, bare} & {*typed.argument(word)}:
                return word
        raise ValueError(text)

    return read
