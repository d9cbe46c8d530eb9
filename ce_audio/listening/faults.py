"""What can go wrong with listening, as data that can leave the worker and be worded by the game."""

import logging
from enum import StrEnum, auto
from typing import Any

from ce_audio.installation import is_download
from ce_audio.narration import listening as words

_log = logging.getLogger(__name__)


class Fault(StrEnum):
    NOT_INSTALLED = auto()
    BROKEN_LIBRARY = auto()
    NO_MICROPHONE = auto()
    MICROPHONE_GONE = auto()
    SILENT_MICROPHONE = auto()
    MICROPHONE_STUCK = auto()
    STOPPED = auto()
    MODEL_NOT_DOWNLOADED = auto()
    MODEL_FILE_MISSING = auto()
    MODEL_FOLDER_DAMAGED = auto()
    MODEL_STUCK = auto()
    MODEL_DOWNLOAD_FAILED = auto()


_SENTENCES = {
    Fault.NOT_INSTALLED: words.NOT_INSTALLED,
    Fault.BROKEN_LIBRARY: words.BROKEN_LIBRARY,
    Fault.NO_MICROPHONE: words.NO_MICROPHONE,
    Fault.MICROPHONE_GONE: words.MICROPHONE_GONE,
    Fault.SILENT_MICROPHONE: words.SILENT_MICROPHONE,
    Fault.MICROPHONE_STUCK: words.MICROPHONE_STUCK,
    Fault.STOPPED: words.STOPPED,
    Fault.MODEL_NOT_DOWNLOADED: words.MODEL_NOT_DOWNLOADED,
    Fault.MODEL_FILE_MISSING: words.MODEL_FILE_MISSING,
    Fault.MODEL_FOLDER_DAMAGED: words.MODEL_FOLDER_DAMAGED,
    Fault.MODEL_STUCK: words.MODEL_STUCK,
    Fault.MODEL_DOWNLOAD_FAILED: words.MODEL_DOWNLOAD_FAILED,
}


class CannotListen(Exception):
    def __init__(self, fault: Fault, cause: object = "", **fields: str | int) -> None:
        """`cause` is for the log, and `fields` are for the sentence."""
        super().__init__(fault)
        self.fault = fault
        self.cause = repr(cause) if isinstance(cause, Exception) else str(cause)
        self.fields = fields

    def __str__(self) -> str:
        """What is wrong and its remedy, in the language of the process that asks."""
        if is_download() and self.fault in (Fault.NOT_INSTALLED, Fault.BROKEN_LIBRARY):
            return words.DOWNLOAD_CANNOT_LISTEN()
        return _SENTENCES[self.fault](**self.fields)

    def log(self) -> None:
        _log.warning("Cannot listen: %s %s %s", self.fault.name, self.fields, self.cause)

    def as_facts(self) -> dict[str, object]:
        return {"fault": self.fault, "cause": self.cause, "fields": self.fields}

    @classmethod
    def from_facts(cls, facts: dict[str, Any]) -> "CannotListen":
        return cls(Fault(facts["fault"]), facts["cause"], **facts["fields"])
