"""Reads out the statistics, and announces records."""

from collections.abc import Iterator

from ce_audio.storage.statistics import Statistics, Tally

from .message import Cue, Message
from .wording import Phrase, Wording, capital, counted

NOTHING = Phrase(
    "No statistics yet. They count matches of one person against computers, without a seed or fixed deal.",
    "No statistics yet.",
)
PLAYED = Phrase(
    "You have won {won} of {matches}, and {rounds_won} of {rounds}.",
    "Won {won} of {matches}, {rounds_won} of {rounds}.",
)
ROUNDS_ONLY = Phrase(
    "You have won {rounds_won} of {rounds}, and finished no match yet.", "Won {rounds_won} of {rounds}."
)
STREAK = Phrase("Your win streak is {current}, and your best is {best}.", "Streak {current}, best {best}.")
BEST_PENALTY = Phrase("Your best score under penalty scoring is {score}.", "Best penalty score {score}.")
BEST_WINNER = Phrase("Your best score under winner scoring is {score}.", "Best winner score {score}.")
DETAIL = Phrase("For each set of rules, table size and level, {how}.", "")
FIRST_WIN = Phrase("New record: your first match won.", "Record: first win.")
NEW_STREAK = Phrase("New record: {streak} wins in a row.", "Record: streak {streak}.")
NEW_SCORE = Phrase("New record: your best score, {score}.", "Record: score {score}.")


def _sentences(wording: Wording, tally: Tally) -> Iterator[str]:
    matches, rounds = counted(tally.matches_played, "match", "matches"), counted(tally.rounds_played, "round")
    yield wording.say(
        PLAYED if tally.matches_played else ROUNDS_ONLY,
        won=tally.matches_won,
        matches=matches,
        rounds_won=tally.rounds_won,
        rounds=rounds,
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
        return list(
            filter(
                None, [*lines, wording.say(DETAIL, how="type stats detail" if in_game else "add --detail")]
            )
        )
    groups = {
        **{f"{name} rules": tally for name, tally in statistics.by_rules.items()},
        **{f"{seats} players": tally for seats, tally in statistics.by_seats.items()},
        **{f"{level} level": tally for level, tally in statistics.by_level.items()},
    }
    return lines + [
        f"{capital(name)}. {' '.join(_sentences(wording, tally))}" for name, tally in groups.items()
    ]


def records(wording: Wording, before: Tally, after: Tally) -> list[Message]:
    texts = []
    if after.best_streak > before.best_streak:
        texts.append(wording.say(NEW_STREAK if before.best_streak else FIRST_WIN, streak=after.best_streak))
    for old, new in (
        (before.best_penalty_score, after.best_penalty_score),
        (before.best_winner_score, after.best_winner_score),
    ):
        # A first score beats nothing.
        if old is not None and new != old:
            texts.append(wording.say(NEW_SCORE, score=new))
    return [Message(text, (Cue.RECORD,)) for text in texts]
