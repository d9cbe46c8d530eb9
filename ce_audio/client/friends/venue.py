"""Whether this person's tables are reached through the relay or at a club. It loads nothing of the network."""

from collections.abc import Callable

from ce_audio.client.equipment import Equipment, Network
from ce_audio.client.game import Game


class OwnNetwork(Network):
    """That of someone's own computer, which can go to any club. A phone's and a club browser's cannot."""

    equipment_at: Callable[[str], Equipment]
    """For the club with this link, or with none for the relay."""


def equipment_at(game: Game, server: str) -> Equipment:
    network = game.equipment.network
    return network.equipment_at(server) if isinstance(network, OwnNetwork) else game.equipment


def equip(game: Game, equipment: Equipment) -> None:
    game.equipment = equipment
    vars(game).pop("barred", None)


def came_by_lobby(game: Game) -> bool:
    return bool(game.equipment.club and game.equipment.club.by_lobby)


def go_home(game: Game) -> None:
    """From a club that only took the relay's place."""
    if game.equipment.club and not came_by_lobby(game):
        equip(game, equipment_at(game, ""))
