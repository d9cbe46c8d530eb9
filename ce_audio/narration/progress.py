"""The ladder, the rating and the daily deal."""

from collections.abc import Sequence

from ce_audio.options.levels import LADDER

from .message import Cue, Message
from .nouns import points_counted
from .phrase import UNSAID, Phrase, _, n_, p_, sentences
from .wording import Wording, computer_name

HABITS = {
    "mouse": _("{name} plays a wild as soon as it has one."),
    "frog": _("{name} changes the suit whenever it can."),
    "duck": _("{name} follows suit whenever it can."),
    "squirrel": _("{name} hoards its wilds until nothing else fits."),
    "bear": _("{name} sheds its highest card first."),
    "fox": _("{name} hunts the suit that you lack."),
    "wolf": _("{name} always names the suit that it holds most of."),
    "owl": _("{name} plays its wild as soon as anyone is down to two cards."),
}
RUNG = Phrase(_("You have climbed {number} of {total} rungs."), _("Rung {number} of {total}."))
CHALLENGE = Phrase(_("Play {name} now? Yes or no."))
TOP_RUNG = Phrase(_("You have beaten the whole ladder."))
BEATEN = Phrase(_("You have beaten {name}. Type ladder to meet {next}."), _("Next rung: {next}."))
PLACE = Phrase(_("Place {number} of {total}."))
RATING = Phrase(_("Rating {rating}."))
RATING_UP = Phrase(_("Rating {rating}, up {change}."))
RATING_DOWN = Phrase(_("Rating {rating}, down {change}."))
NO_RATING = Phrase(
    _("You have no rating yet. Finish a match against computers, without a seed."), _("No rating yet.")
)
RATED_OVER = n_("That is over the last {count} match.", "That is over the last {count} matches.")
BEST_RATING = Phrase(_("Your best is {rating}, and the nearest opponent is {name}."), _("Best {rating}."))

DAILY_BEGINS = Phrase(
    _(
        "The daily deal for {date}: {rounds} against {name}. You are measured against what hard makes of your cards."
    ),
    _("Daily deal, {date}."),
    _("Only the first try counts, and there are no hints."),
)
DAILY_RESUMES = Phrase(_("Resuming round {number} of the daily deal."), _("Daily deal, round {number}."))
AHEAD = Phrase(_("This round, you did {points} better than hard."), _("{Points} better."))
BEHIND = Phrase(_("This round, you did {points} worse than hard."), _("{Points} worse."))
LEVEL_WITH_HARD = Phrase(_("This round, you did the same as hard."), _("Same as hard."))
DAY_AHEAD = _("ce-audio daily deal, {date}: {points} better than hard.")
DAY_BEHIND = _("ce-audio daily deal, {date}: {points} worse than hard.")
DAY_LEVEL = _("ce-audio daily deal, {date}: the same as hard.")
STREAK = n_("{count} day in a row.", "{count} days in a row.")
PLAYED_ALREADY = Phrase(_("You have played that day's deal."), UNSAID)
NO_HINTS = Phrase(_("The daily deal has no hints."))
NOT_IN_DAILY = Phrase(_("Type X to leave the daily deal first. It will wait for you."), _("X leaves first."))

ABOUT_LADDER = _("{Command} tells your rung, and offers the next opponent.")
ABOUT_RATING = _("{Command} tells your rating, and how it has moved.")
ABOUT_DAILY = _("{Command} plays the day's deals, which are the same for everyone.")
TAKES_DATE = _("That takes a date, such as 2027-01-31.")
LADDER_ITEM = p_("a menu item", "Ladder")
DAILY_ITEM = p_("a menu item", "Daily deal")
RATING_ITEM = p_("a menu item", "Your rating")
LEAVE_DAILY = p_("a choice in the daily deal", "Leave the daily deal")


def name_of(level: str) -> str:
    return computer_name(level.title())


def introduction(level: str, pan: float = 0) -> Message:
    return Message(HABITS[level](name=name_of(level)), (Cue(level),), pan, paced=True)


def rating_moved(wording: Wording, before: int, after: int) -> str:
    phrase = RATING_UP if after > before else RATING_DOWN if after < before else RATING
    return wording.say(phrase, rating=after, change=abs(after - before))


def rung_climbed(wording: Wording, climbed: int) -> Message:
    beaten, *above = map(name_of, LADDER[climbed - 1 : climbed + 1])
    return Message(
        wording.say(BEATEN, name=beaten, next=above[0]) if above else wording.say(TOP_RUNG), (Cue.RECORD,)
    )


def against_par(wording: Wording, lead: int) -> str:
    phrase = AHEAD if lead > 0 else BEHIND if lead < 0 else LEVEL_WITH_HARD
    return wording.say(phrase, points=points_counted(abs(lead)))


def day_result(day: object, leads: Sequence[int], streak: int) -> str:
    """One plain line, to pass on. It gives no card away."""
    lead = sum(leads)
    text = DAY_AHEAD if lead > 0 else DAY_BEHIND if lead < 0 else DAY_LEVEL
    return sentences(
        text(date=day, points=points_counted(abs(lead))), STREAK(count=streak) if streak > 1 else ""
    )
