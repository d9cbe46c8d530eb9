"""Lists past matches."""

import time
from collections.abc import Sequence

from ce_audio.options.table import Table, preset_name
from ce_audio.storage.matches import Listing

from .wording import Phrase, Wording, counted, listed

NO_MATCHES = Phrase("No match has been played yet.", "No matches.")
TOTAL = Phrase("{matches}, newest first. To hear one, put its number after the word replay.", "{matches}.")
MORE = Phrase("Add --all to list the {more} before those.", "{more} more.")
HEADING = Phrase("Match {number}: {rules} rules, {players}.", "Match {number}: {rules}, {seats} players.")
ENTRY = Phrase("{heading} {outcome!c}, {day}.", "{heading} {outcome!c}.")
DAMAGED = Phrase("Match {number} is damaged.")
UNFINISHED = Phrase("The match stops here, unfinished.", "Unfinished.")


def heading(wording: Wording, number: int, table: Table) -> str:
    players = list(table.names[: table.people]) if table.people > 1 else ["you"]
    if computers := table.seats - table.people:
        players.append(counted(computers, f"{table.level} opponent"))
    return wording.say(
        HEADING, number=number, rules=preset_name(table.rules), players=listed(players), seats=table.seats
    )


def listing(wording: Wording, matches: Sequence[Listing], total: int) -> list[str]:
    if not matches:
        return [wording.say(NO_MATCHES)]
    more = [wording.say(MORE, more=total - len(matches))] if total > len(matches) else []
    return [
        wording.say(TOTAL, matches=counted(total, "match", "matches")),
        *(_entry(wording, m) for m in matches),
        *more,
    ]


def _entry(wording: Wording, match: Listing) -> str:
    if match.table is None:
        return wording.say(DAMAGED, number=match.id)
    if match.status != "finished":
        outcome = "unfinished"
    else:
        outcome = "finished" if match.table.people > 1 else "won" if match.won else "lost"
    day = time.strftime("%d %B %Y", time.localtime(match.started)).lstrip("0")
    return wording.say(ENTRY, heading=heading(wording, match.id, match.table), outcome=outcome, day=day)
