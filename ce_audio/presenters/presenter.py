"""What every presenter does: passes input to a client, and hands on what it tells."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from ce_audio.client.client import Client
from ce_audio.narration.catalogues import speaking
from ce_audio.narration.message import Message
from ce_audio.options.settings import Settings


class Presenter:
    failed = False
    """It ended because it could not do what it was started for."""

    def __init__(self, client: Client) -> None:
        self.client = client

    @property
    def settings(self) -> Settings:
        return self.client.settings

    @property
    def busy(self) -> bool:
        return self.client.busy

    def type(self, text: str) -> None:
        self.client.type(text)

    def take(self) -> list[Message]:
        return self.client.take()

    def likely_answers(self) -> list[str]:
        """What the next key may ask for, so that it can be rendered ahead."""
        return []


_Self = TypeVar("_Self", bound=Presenter)
_Given = ParamSpec("_Given")
_Result = TypeVar("_Result")


def in_own_language(
    method: Callable[Concatenate[_Self, _Given], _Result],
) -> Callable[Concatenate[_Self, _Given], _Result]:
    @wraps(method)
    def worded(self: _Self, /, *args: _Given.args, **kwargs: _Given.kwargs) -> _Result:
        with speaking(self.settings.language, self.settings.verbosity):
            return method(self, *args, **kwargs)

    return worded
