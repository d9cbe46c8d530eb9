"""Opens the microphone when the game is silent, and passes on what was heard."""

from collections.abc import Callable
from pathlib import Path

from ce_audio.game.sitting import Sitting
from ce_audio.listening.listener import Heard, Listener
from ce_audio.narration import replies
from ce_audio.narration.message import Cue, Message

from .output import Output

Post = Callable[[Callable[[], list[Message]]], None]
"""Runs something on the keyboard's thread, and delivers its messages."""


class Spoken:
    def __init__(self, sitting: Sitting, teller: Output, post: Post) -> None:
        self._sitting = sitting
        self._teller = teller
        self._post = post
        self._listener: Listener | None = None
        self._chosen = ("off", "")
        self._mode = "off"
        self._ready = self._tapped = self._faulty = False
        teller.on_sound, teller.on_quiet = self._on_sound, self._on_quiet

    def follow(self) -> None:
        """Catch up with the settings, and with a request to listen."""
        preferences = self._sitting.preferences
        settings = preferences.settings
        chosen = (settings.listen, settings.model)
        if chosen != self._chosen:
            if self._faulty or settings.listen == "off" or settings.model != self._chosen[1]:
                self.close()
            self._chosen = chosen
            if settings.listen != "off" and not self._listener:
                self._start(settings.model)
        mode = "tap" if settings.listen == "open" and self._teller.mode != "voice" else settings.listen
        if mode != self._mode:
            self._mode = mode
            if self._listener:
                self._listener.release()
            if self._ready:
                self._announce()
        if preferences.wants_to_listen:
            preferences.wants_to_listen = False
            self._tap()

    def close(self) -> None:
        if self._listener:
            self._listener.close()
        self._listener = None
        self._ready = self._tapped = self._faulty = False

    def _start(self, folder: str) -> None:
        self._listener = Listener(
            Path(folder).expanduser() if folder else None,
            heard=lambda heard: self._post(lambda: self._heard(heard)),
            notice=lambda text: self._post(lambda: [Message(text)]),
            ready=lambda: self._post(self._became_ready),
            failed=lambda text: self._post(lambda: self._failed(text)),
        )
        self._listener.start()

    def _became_ready(self) -> list[Message]:
        if self._listener:
            self._ready = True
            self._announce()
        return []

    def _announce(self) -> None:
        words = self._sitting.preferences.words
        lines = [words(replies.LISTENING if self._mode == "open" else replies.TAP_TO_SPEAK)]
        if self._mode != self._chosen[0]:
            lines.insert(0, words(replies.OPEN_NEEDS_VOICE))
        self._teller.tell([Message(" ".join(lines))])

    def _failed(self, text: str) -> list[Message]:
        self._ready, self._faulty = False, True
        return self._sitting.warn(text)

    def _heard(self, heard: Heard) -> list[Message]:
        return self._sitting.hear(heard.command, heard.sure) if self._ready else []

    def _tap(self) -> None:
        preferences = self._sitting.preferences
        settings = preferences.settings
        if self._faulty:
            self.close()
            self._start(settings.model)
        if not self._ready:
            self._teller.tell([Message(preferences.words(replies.STILL_LOADING))])
            return
        cued = settings.cues and settings.cue_volume and self._teller.mode != "text"
        self._tapped = self._mode == "tap"
        self._teller.tell([Message("" if cued else "Speak.", (Cue.LISTEN,))])

    def _on_sound(self) -> None:
        if listener := self._listener:
            listener.pause()

    def _on_quiet(self) -> None:
        # On the keyboard's thread, since only there can no new sound slip in between looking and listening.
        if self._ready:
            self._post(self._listen)

    def _listen(self) -> list[Message]:
        if self._listener and self._ready and not self._teller.busy:
            tapped, self._tapped = self._tapped, False
            if tapped:
                self._listener.listen_once()
            elif self._mode == "open":
                self._listener.resume()
        return []
