"""Tells how a round or a match came out."""

from collections.abc import Iterator, Sequence

from ce_audio.engine import Rank, RoundEnded, Rules, Scoring, hand_value

from .message import Cue, Message
from .wording import Phrase, Wording, counted, listed

ROUND_WON = Phrase("{who} win[s] the round.", "{who} win[s].")
SCORES = Phrase("Scores: {scores}.", "{scores}.")
HELD = Phrase(
    "{who} held {cards}, worth {value}.", "{who} had {count}, {value}.", braille="{who} had {cards}: {value}."
)
PRIZE = Phrase("{who} score[s] {points}.", "", "+That is the value of all the other hands.")
MATCH_WON = Phrase("{who} win[s] the match.")
MATCH_SHARED = Phrase("{names} share the match.", full="+They tie for the lowest score.")


def score_line(wording: Wording, scores: Sequence[int]) -> str:
    return wording.say(SCORES, scores=wording.by_seat(enumerate(scores)))


def round_result(wording: Wording, event: RoundEnded, rules: Rules, people: int) -> Iterator[Message]:
    scores = Message(score_line(wording, event.scores), stop=True)
    if rules.scoring is Scoring.COUNTDOWN:
        yield scores
        return
    winner = event.winner
    cue = Cue.ROUND_WON if winner < people else Cue.ROUND_LOST
    yield Message(wording.say(ROUND_WON, winner), (cue,), stop=True)
    yield scores
    for seat, hand in enumerate(event.hands):
        if hand:
            cards = wording.cards(wording.arranged(hand, Rank.EIGHT), Rank.EIGHT)
            count = counted(len(hand), "card")
            yield Message(wording.say(HELD, seat, cards=cards, count=count, value=hand_value(hand)))
    if rules.scoring is not Scoring.PENALTY:
        yield Message(wording.say(PRIZE, winner, points=event.points[winner]))


def match_result(wording: Wording, winners: Sequence[int], people: int) -> Message:
    if len(winners) == 1:
        text = wording.say(MATCH_WON, winners[0])
    else:
        text = wording.say(MATCH_SHARED, names=listed(map(wording.name, winners)))
    return Message(text, (Cue.MATCH_WON if min(winners) < people else Cue.MATCH_LOST,), stop=True)
