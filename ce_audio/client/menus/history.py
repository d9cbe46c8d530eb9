"""Past matches, to replay or to take up again."""

from functools import partial

from ce_audio.client.dialogs.menu import Menu
from ce_audio.client.game import Game
from ce_audio.client.match.replay import step_through
from ce_audio.client.state import Item
from ce_audio.narration import history, menus
from ce_audio.storage.matches import Listing
from ce_audio.storage.record import Status

MOST_LISTED = 200


def past_matches(game: Game) -> Menu:
    listings, _ = game.saved_matches.listings(MOST_LISTED)
    if not listings:
        raise game.refused(history.NO_MATCHES)
    items = [
        Item(str(match.id), history.entry(game.wording, match), partial(_choose, game, match))
        for match in listings
    ]
    return Menu(game, "past-matches", menus.PAST_MATCHES, lambda: items)


def _choose(game: Game, match: Listing) -> None:
    replay = partial(step_through, game, match.id)
    if match.status == Status.LEFT and match.setup:
        items = [Item("resume", menus.RESUME(), f"resume {match.id}"), Item("replay", menus.REPLAY(), replay)]
        title = history.heading(game.wording, match.id, match.setup).removesuffix(".")
        game.open(Menu(game, "past-match", lambda: title, lambda: items))
    else:
        replay()
