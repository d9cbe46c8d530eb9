"""Reads out the statistics, and announces records."""

from collections.abc import Iterator

from ce_audio.storage.statistics import Statistics, Tally

from .message import Cue, Message
from .phrase import UNSAID, Phrase, _, n_, p_, sentences
from .rules import NAME, game_name
from .settings import value_name
from .wording import Wording

TITLE = p_("a menu item", "Statistics")
MATCHES = n_("{count} match", "{count} matches")
ROUNDS = n_("{count} round", "{count} rounds")
NOTHING = Phrase(
    _("No statistics yet. They count matches of one person against computers, without a seed or fixed deal."),
    _("No statistics yet."),
)
PLAYED = Phrase(
    _("You have won {won} of {matches}, and {rounds_won} of {rounds}."),
    _("Won {won} of {matches}, {rounds_won} of {rounds}."),
)
ROUNDS_ONLY = Phrase(
    _("You have won {rounds_won} of {rounds}, and finished no match yet."), _("Won {rounds_won} of {rounds}.")
)
STREAK = Phrase(
    _("Your win streak is {current}, and your best is {best}."), _("Streak {current}, best {best}.")
)
BEST_PENALTY = Phrase(
    _("Your best score under penalty scoring is {score}."), _("Best penalty score {score}.")
)
BEST_WINNER = Phrase(_("Your best score under winner scoring is {score}."), _("Best winner score {score}."))
DETAIL_BY_COMMAND = Phrase(_("For each set of rules, table size and level, type stats detail."), UNSAID)
DETAIL_BY_FLAG = Phrase(_("For each set of rules, table size and level, add --detail."), UNSAID)
SEATS = n_("{count} player.", "{count} players.")
LEVEL = _("{Level} level.")
FRIENDS_ONLY = p_("a heading in the statistics", "With friends only.")
FIRST_WIN = Phrase(_("New record: your first match won."), _("Record: first win."))
NEW_STREAK = Phrase(
    n_("New record: {count} win in a row.", "New record: {count} wins in a row."),
    _("Record: streak {count}."),
)
NEW_SCORE = Phrase(_("New record: your best score, {score}."), _("Record: score {score}."))


def _sentences(wording: Wording, tally: Tally) -> Iterator[str]:
    yield wording.say(
        PLAYED if tally.matches_played else ROUNDS_ONLY,
        won=tally.matches_won,
        matches=MATCHES(count=tally.matches_played),
        rounds_won=tally.rounds_won,
        rounds=ROUNDS(count=tally.rounds_played),
    )
    if tally.matches_played:
        yield wording.say(STREAK, current=tally.current_streak, best=tally.best_streak)
    for phrase, score in ((BEST_PENALTY, tally.best_penalty_score), (BEST_WINNER, tally.best_winner_score)):
        if score is not None:
            yield wording.say(phrase, score=score)


def report(wording: Wording, statistics: Statistics, *, detail: bool, in_game: bool = True) -> list[str]:
    if statistics.overall == Tally():
        return [wording.say(NOTHING)]
    lines = list(_sentences(wording, statistics.overall))
    if not detail:
        pointer = wording.say(DETAIL_BY_COMMAND if in_game else DETAIL_BY_FLAG)
        return [*lines, pointer] if pointer else lines
    groups = [
        *((NAME(rules=game_name(name)), tally) for name, tally in statistics.by_rules.items()),
        *((SEATS(count=seats), tally) for seats, tally in statistics.by_seats.items()),
        *((level_heading(level), tally) for level, tally in statistics.by_level.items()),
    ]
    return lines + [sentences(heading, *_sentences(wording, tally)) for heading, tally in groups]


def records(wording: Wording, before: Tally, after: Tally) -> list[Message]:
    texts = []
    if after.best_streak > before.best_streak:
        texts.append(wording.say(NEW_STREAK if before.best_streak else FIRST_WIN, count=after.best_streak))
    for old, new in (
        (before.best_penalty_score, after.best_penalty_score),
        (before.best_winner_score, after.best_winner_score),
    ):
        # A first score beats nothing.
        if old is not None and new != old:
            texts.append(wording.say(NEW_SCORE, score=new))
    return [Message(text, (Cue.RECORD,)) for text in texts]


def level_heading(level: str) -> str:
    return FRIENDS_ONLY() if level == "friends" else LEVEL(level=value_name("level", level))
