"""Says why matches cannot be saved or read."""

from ce_audio.storage.errors import Cause, DamagedMatch, HistoryLost, StorageError, Unavailable
from ce_audio.storage.saver import News

from .phrase import _, sentences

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
EMPTY = _("The file of saved matches was found empty, so past matches and statistics are lost.")
DAMAGED = _("Match {number} is damaged and cannot be opened; it is kept as it is.")
PLAY_GOES_ON = _("Play goes on.")
SAVING_AGAIN = _("Saving works again, and this match is saved.")


def fault_text(error: StorageError) -> str:
    match error:
        case Unavailable():
            return CAUSES[error.cause](detail=error.detail)
        case HistoryLost():
            return EMPTY() if error.empty else SET_ASIDE(file=error.aside)
        case DamagedMatch():
            return DAMAGED(number=error.number)
    raise error


def news_text(news: News) -> str:
    if not isinstance(news, StorageError):
        return SAVING_AGAIN()
    return sentences(fault_text(news), PLAY_GOES_ON() if isinstance(news, Unavailable) else "")
