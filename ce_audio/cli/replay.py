"""`ce-audio replay`: past matches, listed or retold."""

from ce_audio.game.recorded import RecordedMatch
from ce_audio.narration import history
from ce_audio.narration.message import Message
from ce_audio.narration.wording import Wording
from ce_audio.options.values import BadInput, quoted
from ce_audio.storage.matches import Matches

from .context import Context

USUAL_LISTING = 10
_EVERY = -1


def listing(context: Context) -> list[str]:
    listings, total = Matches(context.database).latest(_EVERY if "all" in context.flags else USUAL_LISTING)
    return history.listing(context.wording, listings, total)


def retelling(context: Context, chosen: str) -> list[Message]:
    matches = Matches(context.database)
    if chosen.casefold() in ("last", "latest"):
        number = next((match.id for match in matches.latest(1)[0]), 0)
    else:
        number = int(chosen) if chosen.isdecimal() and len(chosen) < 18 else 0
    if not (record := matches.load(number)):
        raise BadInput(f"There is no match {quoted(chosen)}; ce-audio replay lists them.")
    settings, table = context.settings, record.table
    wording = Wording(settings.verbosity, table.names, table.you, settings.sort)
    messages = [Message(history.heading(wording, number, table))]
    RecordedMatch(record, list.reverse, lambda step: messages.extend(step.told(wording)))
    return messages if record.finished else [*messages, Message(wording.say(history.UNFINISHED), stop=True)]
