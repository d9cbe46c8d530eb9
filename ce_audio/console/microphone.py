"""Opens the microphone when the game is silent, and passes on what was heard."""

from functools import partial
from typing import TYPE_CHECKING

from ce_audio.narration import replies
from ce_audio.narration.message import Cue, Message, notice
from ce_audio.narration.phrase import sentences
from ce_audio.narration.problems import PROBLEMS
from ce_audio.options.problems import Problem
from ce_audio.presenters.keys import KeyPresenter
from ce_audio.scheduler import Scheduler

from .output import Output

if TYPE_CHECKING:
    from ce_audio.listening.listener import Heard, Listener


class Microphone:
    def __init__(self, presenter: KeyPresenter, output: Output, scheduler: Scheduler) -> None:
        self._presenter = presenter
        self._output = output
        self._post = scheduler.post
        self._listener: Listener | None = None
        self._chosen = ("off", "")
        self._mode = "off"
        self._ready = self._tapped = self._faulty = False
        output.on_sound, output.on_quiet = self._on_sound, self._on_quiet

    def follow(self) -> None:
        """Catch up with the settings."""
        settings = self._presenter.settings
        chosen = (settings.listen, settings.model)
        if chosen != self._chosen:
            if self._faulty or settings.listen == "off" or settings.model != self._chosen[1]:
                self.close()
            self._chosen = chosen
            if settings.listen != "off" and not self._listener:
                self._start()
        mode = "tap" if settings.listen == "open" and self._output.mode != "voice" else settings.listen
        if mode != self._mode:
            self._mode = mode
            if self._listener:
                self._listener.release()
            if self._ready:
                self._announce()

    def tap(self) -> None:
        """Listen for one command, after a cue."""
        settings = self._presenter.settings
        if self._faulty:
            self.close()
            self._start()
        if not self._ready:
            self._presenter.say(Message(self._presenter.words(replies.STILL_LOADING)))
            return
        cued = settings.cues and settings.cue_volume and self._output.mode != "text"
        self._tapped = self._mode == "tap"
        self._output.tell([Message("" if cued else replies.SPEAK(), (Cue.LISTEN,))])

    def close(self) -> None:
        if self._listener:
            self._listener.close()
        self._listener = None
        self._ready = self._tapped = self._faulty = False

    def _start(self) -> None:
        from ce_audio.listening.listener import Listener  # Most players never speak, so launch leaves it out.

        self._listener = Listener(
            self._presenter.settings.model_folder,
            heard=lambda heard: self._post(partial(self._heard, heard)),
            notice=lambda told: self._post(lambda: self._presenter.say(Message(told()))),
            ready=lambda: self._post(self._became_ready),
            failed=lambda told: self._post(lambda: self._failed(told())),
        )
        self._listener.start()

    def _became_ready(self) -> None:
        if self._listener:
            self._ready = True
            self._announce()

    def _announce(self) -> None:
        why = PROBLEMS[Problem.OPEN_NEEDS_VOICE]() if self._mode != self._chosen[0] else ""
        how = self._presenter.words(replies.LISTENING if self._mode == "open" else replies.TAP_TO_SPEAK)
        english = replies.SPEAK_ENGLISH() if self._presenter.settings.language != "en" else ""
        self._output.tell([Message(sentences(why, how, english))])

    def _failed(self, text: str) -> None:
        self._ready, self._faulty = False, True
        self._presenter.client.warn(notice(text))

    def _heard(self, heard: "Heard") -> None:
        if self._ready:
            self._presenter.hear(heard.command, heard.sure)

    def _on_sound(self) -> None:
        if self._listener:
            self._listener.pause()

    def _on_quiet(self) -> None:
        if self._listener and self._ready:
            tapped, self._tapped = self._tapped, False
            if tapped:
                self._listener.listen_once()
            elif self._mode == "open":
                self._listener.resume()
