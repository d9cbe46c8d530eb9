"""Lists past matches, and guides a replay."""

from collections.abc import Sequence
from datetime import date

from ce_audio.options.setup import Setup
from ce_audio.storage.matches import Listing
from ce_audio.storage.record import Status

from .nouns import all_of, date_name
from .phrase import Phrase, _, n_, p_
from .rules import rules_name
from .statistics import MATCHES, SEATS
from .wording import Wording, computer_name

NO_MATCHES = Phrase(_("No match has been played yet."), _("No matches."))
TOTAL = Phrase(
    _("{Matches}, newest first. To hear one, put its number after the word replay."), _("{Matches}.")
)
MORE_BY_FLAG = Phrase(_("Add --all to list the {more} before those."), _("{more} more."))
MORE_IN_MENU = Phrase(_("The menu lists the {more} before those."), _("{more} more."))
HEADING = Phrase(_("Match {number}: {rules} rules, {players}."), _("Match {number}: {rules}, {seats}"))
YOU = p_("among the players of a past match", "you")
OPPONENTS = {
    "easy": n_("{count} easy opponent", "{count} easy opponents"),
    "normal": n_("{count} normal opponent", "{count} normal opponents"),
    "hard": n_("{count} hard opponent", "{count} hard opponents"),
}
ENTRY = Phrase(_("{heading} {outcome}, {day}."), _("{heading} {outcome}."))
UNFINISHED = p_("a past match", "Unfinished")
FINISHED = p_("a past match", "Finished")
WON = p_("a past match", "Won")
LOST = p_("a past match", "Lost")
DAMAGED = _("Match {number} is damaged.")
STOPS = Phrase(_("The match stops here, unfinished."), _("Unfinished."))

HOW_TO_STEP = Phrase(
    _(
        "Down and Up go by move, and Page Down and Page Up by round. Enter opens the questions, and Escape leaves."
    ),
    _("Arrows move, Escape leaves."),
)
HOW_TO_TYPE = Phrase(
    _("Type next or previous for a move, next round or previous round for a round, and back to leave."),
    _("Next, previous, next round, previous round, back."),
)
QUESTIONS = Phrase(
    _("At each point, H reads the hand, T the top card, C the counts and S the scores. I gives a hint."),
    _("H hand, T top, C counts, S scores, I hint."),
)
AT_THE_START = Phrase(_("This is the start of the match."), p_("of a replay", "Start."))
AT_THE_END = Phrase(_("This is the end of the replay."), p_("of a replay", "End."))
ONLY_A_REPLAY = Phrase(_("That cannot be done in a replay. Type back to leave it."), _("Not in a replay."))
NOT_IN_A_REPLAY = Phrase(_("That is for a replay. Type replay to choose one."), _("Only in a replay."))

NONE_LEFT = Phrase(_("No match is waiting to be taken up again."), _("No match to resume."))
IS_FINISHED = Phrase(_("That match is finished. Type replay to hear it."), _("Finished."))
IS_IN_PLAY = Phrase(_("That is the match in play."), _("Already in play."))
IS_WITH_FRIENDS = Phrase(
    _("That match was played with friends, so it cannot be taken up alone."), _("Played with friends.")
)
IS_ELSEWHERE = Phrase(_("That match is open in another game."), _("Open elsewhere."))


def heading(wording: Wording, number: int, setup: Setup) -> str:
    players = list(setup.names[: setup.people]) if setup.people > 1 else [YOU()]
    players += [
        computer_name(name)
        for name, level in zip(setup.names[setup.people :], setup.levels, strict=True)
        if level not in OPPONENTS
    ]
    players += [
        OPPONENTS[level](count=setup.levels.count(level))
        for level in dict.fromkeys(setup.levels)
        if level in OPPONENTS
    ]
    fields = {"rules": rules_name(setup), "players": all_of(players), "seats": SEATS(count=setup.seats)}
    return wording.say(HEADING, number=number, **fields)


def listing(
    wording: Wording, matches: Sequence[Listing], total: int, more: Phrase = MORE_BY_FLAG
) -> list[str]:
    if not matches:
        return [wording.say(NO_MATCHES)]
    lines = [wording.say(TOTAL, matches=MATCHES(count=total)), *(entry(wording, match) for match in matches)]
    return [*lines, wording.say(more, more=total - len(matches))] if total > len(matches) else lines


def entry(wording: Wording, match: Listing) -> str:
    if match.setup is None:
        return DAMAGED(number=match.id)
    if match.status != Status.FINISHED:
        outcome = UNFINISHED
    else:
        outcome = FINISHED if len(match.setup.here) != 1 else WON if match.won else LOST
    day = date_name(date.fromtimestamp(match.started))
    return wording.say(ENTRY, heading=heading(wording, match.id, match.setup), outcome=outcome(), day=day)
