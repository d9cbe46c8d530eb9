"""Spoken commands. One that is doubtful, or that would end something, is asked about first."""

from ce_audio.commands.parse import Cards, Line, Request, parse
from ce_audio.engine import Card
from ce_audio.narration import nouns, refusals, replies, typed
from ce_audio.narration.catalogues import speaking
from ce_audio.narration.message import refusal

from .dialogs.question import Question
from .game import Game
from .state import Asks


def run_heard(game: Game, text: str | None, sure: bool) -> None:
    if text is None:
        raise game.refused(refusals.NOT_HEARD)
    with speaking("en"):
        line = parse(text, game.commands)
    screen = game.screen
    if isinstance(screen, Question) and (line.answer is not None or not game.tables) and not sure:
        game.talk.say(refusal(game.words(refusals.NOT_HEARD)))
        screen.retell()
    elif line.asks("quit"):
        _confirm(game, game.words(replies.CONFIRM_QUIT), line)
    elif line.asks("new") and screen.state().asks is Asks.REMATCH:
        _confirm(game, game.words(replies.CONFIRM_NEW), line)
    elif sure or (isinstance(line.meaning, Request) and line.meaning.command.confirm_heard):
        screen.run(line)
    else:
        _confirm(game, game.words(replies.CONFIRM_HEARD, command=_as_heard(line)), line)


def _confirm(game: Game, question: str, line: Line) -> None:
    if isinstance(game.screen, Question) and game.tables:
        game.dialogs.pop()
    game.open(Question(game, lambda: question, lambda: game.screen.run(line)))


def _as_heard(line: Line) -> str:
    """A spoken command, worded so that it can be checked by ear."""
    choice = line.meaning.choices[0] if isinstance(line.meaning, Cards) else None
    if choice is None or choice.rank is None or choice.suit is None:
        return line.text
    play = nouns.card_name(Card(choice.rank, choice.suit))
    if choice.named is not None:
        play = replies.HEARD_NAMING(card=play, suit=nouns.suit_name(choice.named))
    if choice.demand:
        rank = nouns.rank_name(choice.demand.rank) if choice.demand.rank else typed.argument("none")[0]
        play = replies.HEARD_DEMAND(card=play, rank=rank)
    return replies.HEARD_LAST(play=play) if choice.last else play
