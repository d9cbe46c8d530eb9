"""Tells the review of a round or of a match."""

from ce_audio.bots import reasons
from ce_audio.bots.advice import Misstep
from ce_audio.bots.moves import values_count
from ce_audio.engine import View

from . import hand, replies, turn
from .advice import misstep_text
from .nouns import points_counted
from .phrase import UNSAID, Phrase, _, p_, sentences
from .wording import Wording

OF_MATCH = p_("a title", "Review of the match")
WORKING = _("Reviewing.")
IN_ROUND = p_("review", "Round {number}.")
COST = Phrase(_("Your decisions cost about {points}."))
COST_NOTHING = Phrase(_("Your decisions cost nothing that can be measured."))
COST_CHANCES = Phrase(
    _("Your decisions cost about {number} percent of a win. The rest was luck, and the others' play.")
)
GOOD_LUCK = Phrase(_("Luck and the others' play gave you about {points}."))
BAD_LUCK = Phrase(_("Luck and the others' play cost you about {points}."))
RECURS = _("A habit, in {number} of your last {total} matches: {habit}")
HABITS = {
    reasons.WastedWild: _("you spend a wild while another card fits."),
    reasons.HeldWild: _("you keep a wild while someone has one card."),
    reasons.EmptySuit: _("you name a suit that you do not hold."),
    reasons.KeptCostly: _("you keep a costly card that you could shed."),
    reasons.IgnoredGap: _("you pass over a suit that the next player lacks."),
}
TRY_AGAIN = Phrase(_("To try a position again, choose it, or type retry and its number."), UNSAID)
TRYING = Phrase(_("Round {number} again, for practice. X goes back."), _("Again. X goes back."))
TRIED = Phrase(_("That was practice. Back to the match."), _("Back."))
LEAVE = p_("a choice in a position tried again", "Back to the match")


def position(wording: Wording, misstep: Misstep, *, with_round: bool) -> str:
    view = misstep.view
    return sentences(
        IN_ROUND(number=view.round) if with_round else "",
        replies.REVIEWED(card=wording.card(view.top, view.top_wild)),
        turn.need(wording, view) if view.top_wild or view.penalty or view.answers else "",
        hand.whole(wording, view),
        turn.counts_line(wording, turn.others(view)),
        misstep_text(wording.advising(view), misstep),
    )


def luck(wording: Wording, view: View, cost: float) -> str:
    """Luck is the lead over the others' average that the hint's moves would have left."""
    if not values_count(view):
        return wording.say(COST_CHANCES if round(cost) else COST_NOTHING, number=min(round(cost), 99))
    own = view.scores[view.seat]
    lead = own - (sum(view.scores) - own) / (len(view.scores) - 1)
    left = round(cost + (-lead if view.rules.scoring.counts_against else lead))
    return sentences(
        wording.say(COST if round(cost) else COST_NOTHING, points=points_counted(round(cost))),
        wording.say(GOOD_LUCK if left > 0 else BAD_LUCK, points=points_counted(abs(left))) if left else "",
    )


def habit(kind: type[reasons.Mistake], matches: int, total: int) -> str:
    return RECURS(number=matches, total=total, habit=HABITS[kind]())
