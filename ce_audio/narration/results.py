"""Tells how a round or a match came out."""

from collections.abc import Iterator, Sequence

from ce_audio.engine import RoundEnded, Scoring, View

from .message import Cue, Message
from .nouns import all_of, points_counted
from .phrase import UNSAID, Personal, Phrase, _, joined
from .wording import Wording

ROUND_WON = Personal(
    Phrase(_("You win the round."), _("You win.")), Phrase(_("{name} wins the round."), _("{name} wins."))
)
GAINED = Phrase(_("Points gained: {points}."), _("Points: {points}."))
NONE_GAINED = Phrase(_("Nobody gains any points."), _("No points."))
SCORES = _("Scores: {scores}.")
PLACES = _("Places: {places}.")
OUT = _("Out: {names}.")
DOUBLED = Phrase(_("The last card doubles the points."), _("Doubled."))
FINISH_ADDS = Phrase(_("The last card adds {points}."))
FINISH_TAKES = Phrase(_("The last card takes off {points}."))
HELD = Personal(
    Phrase(
        _("You held {cards}."),
        _("You had {cards}."),
        full=_("You held {cards}, worth {points}."),
    ),
    Phrase(
        _("{name} held {cards}."),
        _("{name} had {cards}."),
        full=_("{name} held {cards}, worth {points}."),
    ),
)
ASK_FOR_HANDS = Phrase(UNSAID, full=_("Type H to hear the hands that were left."))
PRIZE = Phrase(UNSAID, full=_("The winner scores the value of all the other hands."))
MATCH_WON = Personal(Phrase(_("You win the match.")), Phrase(_("{name} wins the match.")))
MATCH_SHARED = Phrase(_("{names} share the match."), more=_("They tie for the best score."))


def score_line(wording: Wording, view: View) -> str:
    if view.rules.scoring is not Scoring.PLACES:
        return SCORES(scores=wording.by_seat(enumerate(view.scores)))
    placed = sorted((pair for pair in enumerate(view.scores) if pair[1]), key=lambda pair: pair[1])
    return PLACES(places=wording.by_seat(placed)) if placed else ""


def out_line(wording: Wording, view: View) -> str:
    knocked_out = view.rules.scoring is Scoring.KNOCKOUT and view.out
    return OUT(names=joined(map(wording.name, view.out))) if knocked_out else ""


def _finish(wording: Wording, event: RoundEnded, view: View) -> str:
    finish = 0 if event.hands[event.winner] else view.rules.finish_on(view.top)
    if isinstance(finish, str):
        return wording.say(DOUBLED)
    phrase = FINISH_ADDS if finish > 0 else FINISH_TAKES
    return wording.say(phrase, points=points_counted(abs(finish))) if finish else ""


def round_result(wording: Wording, event: RoundEnded, view: View) -> Iterator[Message]:
    scores = Message(score_line(wording, view), stop=True)
    if not view.rules.scoring.has_points:
        yield scores
        return
    winner = event.winner
    cue = Cue.ROUND_WON if winner in wording.here or not wording.here else Cue.ROUND_LOST
    yield Message(wording.about(winner, ROUND_WON), (cue,), stop=True)
    yield Message(_finish(wording, event, view), stop=True)
    yield scores
    gains = wording.by_seat((seat, points) for seat, points in enumerate(event.points) if points)
    yield Message(
        wording.say(GAINED if gains else NONE_GAINED, points=gains),
        stop=True,
        # Where any point ends the match, as in the daily deal, these are the scores over again.
        known=wording.verbosity == "swift" or view.rules.target == 1,
    )
    yield from (Message(line, known=True) for line in hands_left(wording, event, view))
    if not view.rules.scoring.counts_against:
        yield Message(wording.say(PRIZE))
    yield Message(wording.say(ASK_FOR_HANDS), fleeting=True)


def hands_left(wording: Wording, event: RoundEnded, view: View) -> Iterator[str]:
    for seat, hand in enumerate(event.hands):
        if hand:
            cards, points = wording.cards(wording.arranged(hand, view), view), sum(map(view.value, hand))
            yield wording.about(seat, HELD, cards=cards, points=points_counted(points))


def match_result(wording: Wording, winners: Sequence[int]) -> Message:
    if len(winners) == 1:
        text = wording.about(winners[0], MATCH_WON)
    else:
        text = wording.say(MATCH_SHARED, names=all_of(map(wording.name, winners)))
    lost = wording.here and set(winners).isdisjoint(wording.here)
    return Message(text, (Cue.MATCH_LOST if lost else Cue.MATCH_WON,), stop=True)
