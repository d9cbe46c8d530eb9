"""Commands that teach. Each imports the coach itself, since launch should not wait for it."""

from ce_audio.client.conversation import Refused
from ce_audio.client.game import Game
from ce_audio.client.match.screen import match_in
from ce_audio.commands.declaration import Argument, among
from ce_audio.commands.lexicon import card_words
from ce_audio.engine import Card, NotHeld
from ce_audio.narration import commands as about
from ce_audio.narration import refusals, replies
from ce_audio.options.cards import CardChoice, words_of

from . import command


def _card(text: str) -> CardChoice:
    if not (choice := card_words().choice([word for word in words_of(text) if word != "not"])):
        raise ValueError(text)
    return choice


@command("hint", about.HINT, letter="i", spoken=("give me a hint",))
def hint(game: Game) -> None:
    from ce_audio.client.match import coach

    match = match_in(game)
    match.require_own_turn()
    coach.hint(game, match.viewpoint)


@command("why", about.WHY, letter="w", argument=Argument(_card, about.TAKES_CARD))
def why(game: Game, choice: CardChoice | None = None) -> None:
    from ce_audio.client.match import coach

    match = match_in(game)
    match.require_own_turn()
    if choice is None:
        coach.explain(game, match.viewpoint)
        return
    view, wording = match.viewpoint.view, match.wording
    held = {card for card in view.hand if (card.rank == choice.rank if choice.rank else view.is_wild(card))}
    cards = sorted(card for card in held if choice.suit in (None, card.suit))
    if not cards and choice.rank and choice.suit is not None:
        raise Refused(refusals.illegal(wording, view, NotHeld(Card(choice.rank, choice.suit))))
    if not cards:
        raise Refused(refusals.no_such_rank(wording, view, choice.rank, held=False))
    cards = [card for card in cards if card in view.playable] or cards[:1]
    if len(cards) > 1:
        raise Refused(refusals.which_card(wording, cards))
    coach.compare(game, match.viewpoint, cards[0])


@command(
    "review",
    about.REVIEW,
    argument=Argument(lambda text: bool(among(("match",))(text)), about.TAKES_REVIEW, ("match",)),
)
def review(game: Game, whole_match: bool = False) -> None:
    from ce_audio.client.match.review import of_match, of_round

    viewpoint = match_in(game).viewpoint
    # A replay's rounds are all over, so there it is the one that has been moved to.
    ended = viewpoint.view.round - (1 if viewpoint.in_play and not viewpoint.untold() else 0)
    if whole_match:
        of_match(game, viewpoint)
    elif ended and viewpoint.here:
        of_round(game, viewpoint, ended)
    else:
        raise game.refused(replies.NO_ROUND_TO_REVIEW)


@command("retry", about.RETRY, argument=Argument(int, about.TAKES_POSITION), typed_only=True)
def retry(game: Game, number: int = 1) -> None:
    from ce_audio.client.match.review import Retry

    viewpoint = match_in(game).viewpoint
    if not 1 <= number <= len(viewpoint.reviewed):
        raise game.refused(replies.NO_POSITION)
    Retry(game, *viewpoint.reviewed[number - 1]).begin()
