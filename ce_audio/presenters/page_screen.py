"""A screen's data, with the captions and figures that only a page has room for."""

from dataclasses import replace
from functools import lru_cache

import segno

from ce_audio.client.client import Client
from ce_audio.client.equipment import Invitation
from ce_audio.client.state import Asks, Position, ScreenState
from ce_audio.engine import Phase, Scoring, View
from ce_audio.narration import nouns, phones, results, turn, web
from ce_audio.narration.phrase import capital, sentences
from ce_audio.narration.settings import DESCRIPTIONS
from ce_audio.narration.wording import Wording

from .data import Data, screen_data
from .page_figures import figures
from .page_news import News, wording_at


def page_screen(client: Client, screen: ScreenState, news: News) -> Data:
    equipment, data = client.equipment, screen_data(screen)
    data["notes"] = [{"message": note.text, "event": note.event} for note in news.notes]
    for item in data["items"]:
        if "field" in item and item["id"] in DESCRIPTIONS:
            item["about"] = capital(DESCRIPTIONS[item["id"]].about())
    if position := screen.position:
        wording = wording_at(position, client.settings)
        data["captions"] = _captions(screen, position, wording, news)
    if screen.id == "statistics":
        data["figures"] = figures(equipment.matches)
    invitation = equipment.phones and equipment.phones.invitation
    if invitation and (screen.id == "phones" or not screen.depth):
        data["invitation"] = {"text": phones.invitation(*invitation), "qr": _qr_code(invitation)}
    return data


def _captions(screen: ScreenState, position: Position, wording: Wording, news: News) -> Data:
    view, plain = position.view, replace(wording, verbosity="normal")
    suit = "" if view.any_card_follows else plain.suit(view.suit)
    piles = (
        web.TOP(card=plain.card(view.top, view.top_wild)),
        web.SUIT_IN_FORCE(suit=suit) if view.top_wild else "",
        turn.need(plain, view) if view.demand else "",
        web.STOCK(cards=nouns.cards_counted(view.stock)),
    )
    names = [plain.name(seat) for seat in range(len(position.names))]
    scores = results.score_line(wording, view)
    ending = [message for message in news.ending if message.text != scores]
    # The match's winner comes last, and the round's first.
    winner = next((each for each in ending if each.event == "match-over"), ending[0] if ending else None)
    if winner:
        headline = winner.text
    elif screen.id == "replay":
        headline = sentences(*(move.text for move in news.moves if move.event != "dealt"))
    else:
        headline = _short_prompt(screen, position, wording)
    between_rounds = screen.asks in (Asks.NEXT_ROUND, Asks.REMATCH) and view.phase not in (
        Phase.PLAY,
        Phase.NAME_SUIT,
    )
    return {
        "headline": headline,
        "round": web.ROUND(number=view.round),
        "piles": sentences(*piles),
        "suits": {nouns.suit_id(each): name() for each, name in nouns.SUITS.items()},
        "names": names,
        "players": [
            web.PLAYER(name=name, cards=nouns.cards_counted(cards), score=score)
            for name, cards, score in zip(names, view.counts, view.scores, strict=True)
        ],
        "standings": _standings(view) if between_rounds else [],
        "ending": [message.text for message in ending if message is not winner],
    }


def _standings(view: View) -> list[int]:
    """The seats, with the best score first."""
    most_wins = view.rules.scoring in (Scoring.WINNER, Scoring.SINGLE)
    return sorted(range(len(view.scores)), key=view.scores.__getitem__, reverse=most_wins)


def _short_prompt(screen: ScreenState, position: Position, wording: Wording) -> str:
    """Without the cards and the counts, which the eye has before it."""
    view, plain = position.view, replace(wording, verbosity="normal")
    if screen.asks is Asks.SUIT:
        return plain.say(turn.NAME_SUIT)
    if screen.asks is not Asks.MOVE or not screen.prompt.startswith(
        line := turn.turn_line(wording, view).text
    ):
        return screen.prompt
    stuck = wording.you is not None and not view.playable
    if view.penalty and stuck:
        need = turn.TAKE(cards=plain.amount(view.penalty))
    elif view.skips:
        need = turn.need(plain, view)
    else:
        need = turn.playable(plain, view) if stuck else turn.need(plain, view)
    return screen.prompt.removeprefix(line).strip() or plain.about(view.turn, turn.TURN, need=need)


@lru_cache(maxsize=4)
def _qr_code(invitation: Invitation) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(invitation.link).matrix]
