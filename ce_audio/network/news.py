"""What a table with friends has to tell, besides the moves. `narration.friends` puts it into words."""

from dataclasses import dataclass
from typing import Protocol

from ce_audio.options.happenings import Happening
from ce_audio.table.interface import Table


@dataclass(frozen=True)
class News:
    what: Happening
    name: str = ""
    text: str = ""
    """A code, or what was said."""


class Listener(Protocol):
    def tell(self, news: News) -> None: ...

    def sit(self, table: Table, told: int | None) -> None:
        """`told` is how many of its moves were heard in an earlier run, or None if it is newly dealt."""

    def ended(self, why: Happening) -> None:
        """There is no table any more, though the person here did not leave it."""
