"""Finds the table with friends, without loading the network if there is none."""

from typing import TYPE_CHECKING, cast

from ce_audio.client.game import Game
from ce_audio.narration.friends import NO_FRIENDS

if TYPE_CHECKING:
    from .friends import Friends


def friends_of(game: Game) -> "Friends | None":
    return cast("Friends | None", game.friends)


def require_friends(game: Game) -> "Friends":
    if not (friends := friends_of(game)):
        raise game.refused(NO_FRIENDS)
    return friends
