"""Commands that only ask about the match."""

from collections.abc import Callable

from ce_audio.bots.memory import gaps
from ce_audio.client.dialogs.menu import present
from ce_audio.client.game import Game
from ce_audio.client.match.screen import match_in
from ce_audio.commands.declaration import Argument
from ce_audio.commands.lexicon import card_words
from ce_audio.engine import Rank, RoundEnded, Suit, View
from ce_audio.narration import commands as about
from ce_audio.narration import hand, menus, position, replies, results, rules, turn
from ce_audio.narration.typed import spelled
from ce_audio.narration.wording import Wording

from . import command

USUAL_LOG = 10
_SUIT_WORDS = tuple(suit.name.lower() for suit in Suit)


class _Wilds:
    pass


def _suit(text: str) -> Suit:
    if (suit := card_words().suits.get(spelled(text))) is None:
        raise ValueError(text)
    return suit


def _kind(text: str) -> Suit | Rank | _Wilds:
    word, known = spelled(text), card_words()
    if word in known.suits:
        return known.suits[word]
    if word not in known.ranks:
        raise ValueError(text)
    return known.ranks[word] or _Wilds()


def _count(text: str) -> int:
    if (count := int(spelled(text))) < 1:
        raise ValueError(text)
    return count


def _tell(game: Game, question: Callable[[Wording, View], str]) -> None:
    match = match_in(game)
    game.talk.answer(question(match.wording, match.viewpoint.view), public=True)


@command(
    "hand",
    about.HAND,
    letter="h",
    aliases=("hands",),
    spoken=("my hand", "what's my hand", "read my hand"),
    argument=Argument(_suit, about.TAKES_SUIT, _SUIT_WORDS),
    at_once=True,
)
def read_hand(game: Game, suit: Suit | None = None) -> None:
    match = match_in(game)
    view = match.viewpoint.view
    if suit is None and (
        ended := [each for each in match.viewpoint.latest.events if isinstance(each, RoundEnded)]
    ):
        game.talk.answer(*results.hands_left(match.wording, ended[0], view), public=True)
        return
    match.require_hand()
    game.talk.answer(
        hand.whole(match.wording, view) if suit is None else hand.of_suit(match.wording, view, suit)
    )


@command("playable", about.PLAYABLE, letter="p", spoken=("what can I play",))
def playable(game: Game) -> None:
    match = match_in(game)
    match.require_round()
    match.require_hand()
    game.talk.answer(
        match.prompt()
        if match.viewpoint.awaits_suit or match.viewpoint.view.may_demand
        else turn.playable(match.wording, match.viewpoint.view)
    )


@command("top", about.TOP, letter="t", spoken=("top card", "what's on top"), at_once=True)
def top(game: Game) -> None:
    _tell(game, position.top)


@command("counts", about.COUNTS, letter="c", aliases=("count",), spoken=("card counts",), at_once=True)
def counts(game: Game) -> None:
    _tell(game, position.counts)


@command(
    "scores", about.SCORES, letter="s", aliases=("score",), spoken=("score", "what's the score"), at_once=True
)
def scores(game: Game) -> None:
    _tell(game, position.scores)


@command("points", about.POINTS, at_once=True)
def points(game: Game) -> None:
    match_in(game).require_hand()
    game.talk.answer(hand.cost(match_in(game).wording, match_in(game).viewpoint.view))


@command(
    "gone",
    about.GONE,
    letter="g",
    spoken=("what's gone",),
    argument=Argument(_kind, about.TAKES_KIND, _SUIT_WORDS),
    at_once=True,
)
def gone(game: Game, kind: Suit | Rank | _Wilds | None = None) -> None:
    wording, view = match_in(game).wording, match_in(game).viewpoint.view
    if kind is None or isinstance(kind, Suit):
        present(game, menus.GONE(), position.gone(wording, view, kind, gaps(view)))
    elif isinstance(kind, _Wilds):
        game.talk.answer(position.wilds_gone(wording, view))
    else:
        game.talk.answer(position.rank_gone(wording, view, kind))


@command("rules", about.RULES, spoken=("what are the rules",), at_once=True)
def rules_in_force(game: Game) -> None:
    present(game, menus.RULES_IN_FORCE(), rules.in_force(game.wording, match_in(game).viewpoint.setup))


@command("repeat", about.REPEAT, letter="r", spoken=("say that again",))
def repeat(game: Game) -> None:
    game.talk.say(*game.talk.log.news(game.tables[-1].listener))
    match_in(game).retell()


@command("log", about.LOG, argument=Argument(_count, about.TAKES_COUNT), at_once=True)
def log(game: Game, count: int = USUAL_LOG) -> None:
    game.talk.say(*game.talk.log.last(count, game.tables[-1].listener))


@command("older", about.OLDER, letter=",", at_once=True, typed_only=True)
def older(game: Game) -> None:
    game.talk.say(game.talk.log.review(1, game.tables[-1].listener) or game.words(replies.OLDEST))


@command("newer", about.NEWER, letter=".", at_once=True, typed_only=True)
def newer(game: Game) -> None:
    game.talk.say(game.talk.log.review(-1, game.tables[-1].listener) or game.words(replies.NEWEST))
