"""Commands at a club."""

from functools import partial

from ce_audio.client.dialogs.question import TextEntry
from ce_audio.client.friends.finding import friends_of, require_friends
from ce_audio.client.game import Game
from ce_audio.commands.declaration import Argument
from ce_audio.narration import club as words
from ce_audio.narration.friends import NO_GUESTS, TAKES_GUEST
from ce_audio.options.names import read_name

from . import command
from .friends import choose_guest

_NAME = Argument(read_name, TAKES_GUEST)


@command("lobby", words.ABOUT_LOBBY, needs="club", real=True, typed_only=True)
def lobby(game: Game) -> None:
    from ce_audio.client.friends.lobby import open_lobby, stay

    stay(game)
    if friends := friends_of(game):
        with game.acting():
            friends.stand_up()
    open_lobby(game)


@command("block", words.ABOUT_BLOCK, argument=_NAME, needs="club", real=True, typed_only=True)
def block(game: Game, name: str = "") -> None:
    from ce_audio.client.friends import lobby

    roster = friends.member.roster if (friends := friends_of(game)) else None
    if name:
        lobby.block(game, name)
    elif roster and (others := [each.name for each in roster.people if each.name != roster.you]):
        choose_guest(game, words.BLOCK, others, "", partial(lobby.block, game))
    else:
        game.open(TextEntry(game, "block", words.ENTER_PLAYER(), lambda text: block(game, read_name(text))))


@command("mute guest", words.ABOUT_MUTE, argument=_NAME, needs="club", real=True, typed_only=True)
def mute_guest(game: Game, name: str = "") -> None:
    friends = require_friends(game)
    if not (guests := [each.name for each in friends.table(as_host=True)[0].people if not each.host]):
        raise game.refused(NO_GUESTS)
    choose_guest(game, words.MUTE, guests, name, partial(friends.order, "mute guest"))
