"""Speech Dispatcher, through its own C library.

prismatoid can only `stop` it, which ends one message and lets the queue go on. It also lists every voice
as it connects, which takes seconds.
"""

import ctypes

from .alphabets import runs
from .voices import accents

_SINGLE_THREAD = 0
# Messages of this priority wait for one another, where those of `text` would cut one another off.
_MESSAGE = 2


class SpeechDispatcher:
    """Has the methods of a prismatoid back end. Raises `OSError` if the service is missing or has gone."""

    name = "Speech Dispatcher"
    language = "en"

    def __init__(self) -> None:
        self._library = ctypes.CDLL("libspeechd.so.2")
        self._library.spd_open.restype = ctypes.c_void_p
        self._connection = ctypes.c_void_p(self._library.spd_open(b"ce-audio", None, None, _SINGLE_THREAD))
        if not self._connection:
            raise ConnectionError("Speech Dispatcher did not answer")

    def output(self, text: str, interrupt: bool) -> None:
        if interrupt:
            self.stop()
        for run, language in runs(text, self.language):
            tag = f"{language}-{accents(language)[0]}" if language == self.language else language
            _check(self._library.spd_set_language(self._connection, tag.encode()))
            _check(self._library.spd_say(self._connection, _MESSAGE, run.encode(errors="replace")))

    def stop(self) -> None:
        _check(self._library.spd_cancel(self._connection))


def _check(status: int) -> None:
    if status < 0:
        raise ConnectionError("Speech Dispatcher has gone")
