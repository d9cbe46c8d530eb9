"""Says why matches cannot be saved or read."""

from ce_audio.storage.errors import Cause, DamagedMatch, DamagedTable, HistoryLost, StorageError, Unavailable
from ce_audio.storage.saver import News

from .phrase import _, n_, sentences

CAUSES = {
    Cause.FULL: _("Matches cannot be saved, because the disk is full."),
    Cause.FAILING: _("Matches cannot be saved, because the disk is full or failing."),
    Cause.LOCKED: _("Matches cannot be saved, because another program has locked their file."),
    Cause.READ_ONLY: _("Matches cannot be saved, because their folder or file is read-only."),
    Cause.CANNOT_OPEN: _("Matches cannot be saved, because their file cannot be opened for writing."),
    Cause.NEWER: _(
        "The saved matches are from a newer release of ce-audio, so they are left untouched,"
        " and nothing is saved until you upgrade."
    ),
    Cause.UNMOVABLE: _("Matches cannot be saved, because their file is damaged and cannot be moved."),
    Cause.OTHER: _("Matches cannot be saved or read: {detail}."),
}
SET_ASIDE = _("The saved matches were damaged, so the file was set aside as {file}.")
RECOVERED = n_("{count} match was recovered.", "{count} matches were recovered.")
LOST = n_("{count} match was lost.", "{count} matches were lost.")
NONE_LOST = _("No match was lost.")
NONE_RECOVERED = _("No match in it could be read.")
NOT_YET = _("Its matches could not be recovered now, and will be tried again at the next launch.")
EMPTY = _("The file of saved matches was found empty, so past matches and statistics are lost.")
DAMAGED = _("Match {number} is damaged and cannot be opened; it is kept as it is.")
DAMAGED_TABLE = _("Your saved table with friends cannot be opened.")
PLAY_GOES_ON = _("Play goes on.")
SAVING_AGAIN = _("Saving works again, and this match is saved.")


def fault_text(error: StorageError) -> str:
    match error:
        case Unavailable():
            return CAUSES[error.cause](detail=error.detail)
        case HistoryLost():
            return EMPTY() if error.empty else sentences(SET_ASIDE(file=error.aside), _outcome(error))
        case DamagedMatch():
            return DAMAGED(number=error.number)
        case DamagedTable():
            return DAMAGED_TABLE()
    raise error


def _outcome(loss: HistoryLost) -> str:
    if loss.kept is None:
        return NOT_YET()
    if not loss.kept:
        return LOST(count=loss.lost) if loss.lost else NONE_RECOVERED()
    return sentences(RECOVERED(count=loss.kept), LOST(count=loss.lost) if loss.lost else NONE_LOST())


def news_text(news: News) -> str:
    if not isinstance(news, StorageError):
        return SAVING_AGAIN()
    return sentences(fault_text(news), PLAY_GOES_ON() if isinstance(news, Unavailable) else "")
