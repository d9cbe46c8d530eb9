"""Commands that open a menu, or act on what is on the screen."""

from ce_audio.client.game import Game
from ce_audio.client.state import Key
from ce_audio.commands.declaration import Argument
from ce_audio.narration import commands as about
from ce_audio.narration import refusals

from . import command


@command(
    "menu",
    about.MENU,
    letter="o",
    aliases=("options",),
    argument=Argument(str.casefold, about.TAKES_MENU),
)
def menu(game: Game, name: str = "main") -> None:
    from ce_audio.client.menus.main import open_menu

    open_menu(game, name)


@command("choose", about.CHOOSE, argument=Argument(str.strip, about.TAKES_ID, verbatim=True), typed_only=True)
def choose(game: Game, given: str = "", value: str = "") -> None:
    """The id may be followed by a value."""
    screen, (first, _, rest) = game.screen.state(), given.partition(" ")
    if item := screen.item(given):
        game.choose(item, value)
    elif item := screen.item(first.casefold()):
        game.choose(item, rest.strip())
    elif given == "back":
        game.screen.press(Key.ESCAPE)
    else:
        raise game.refused(refusals.NO_SUCH_CHOICE)
