"""The output with its real bridge worker, and a stand-in where NVDA or JAWS would be."""

import io
import os
import threading
from concurrent.futures import Future
from pathlib import Path
from unittest.mock import Mock

import pytest

from ce_audio.audio.playback import Line, Playback
from ce_audio.audio.samples import cue
from ce_audio.audio.speakers import Device
from ce_audio.audio.style import Style, utterances
from ce_audio.cli.doctor import findings
from ce_audio.console import output as output_module
from ce_audio.console.arrangement import Arrangement
from ce_audio.console.loop import Loop
from ce_audio.console.output import Output
from ce_audio.console.writer import Writer
from ce_audio.narration.message import Cue, Message
from ce_audio.options.settings import Settings
from tests.rigs.sound_card import silent_machine

BRIDGE = Settings(output="bridge", cues=False)


class Desk:
    def __init__(self, folder):
        self.screen, self.loop, self.faults = io.StringIO(), Loop(), []
        self.output = Output(Writer(self.screen), self.loop, terminal=True)
        self.output.on_fault = lambda fault: self.faults.append((fault.text, threading.current_thread()))
        self._folder = folder
        (folder / "calls").touch()

    def run_reader(self, name):
        (self._folder / "running").write_text(name)

    def tell(self, text):
        self.output.tell([Message(text)])
        self.loop.run_while(lambda: self.output.busy)

    @property
    def calls(self):
        return (self._folder / "calls").read_text(encoding="utf-8").splitlines()


def stand_in(name, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent / "stand_ins" / name), prepend=os.pathsep)


@pytest.fixture
def desk(tmp_path, monkeypatch):
    stand_in("reader", monkeypatch)
    monkeypatch.setenv("READER_FOLDER", str(tmp_path))
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    for name in ("SPEECHD_ADDRESS", "SPEECHD_CMD"):
        monkeypatch.setenv(name, silent_machine(tmp_path)[name])
    monkeypatch.setattr(output_module, "BRIDGE_SECONDS", 600)
    desk = Desk(tmp_path)
    yield desk
    desk.output.close()


@pytest.mark.parametrize(
    ("reader", "typing", "between"),
    [
        ("NVDA", True, []),
        ("JAWS", True, []),
        ("NVDA", False, ["stop"]),
    ],
)
def test_a_typed_letter_leaves_a_readers_echo_alone(desk, reader, typing, between):
    desk.run_reader(reader)
    desk.output.configure(BRIDGE)
    desk.tell("Твой ход.")
    desk.output.cut(typing=typing)
    desk.tell("Next.")
    assert desk.calls == ["Твой ход.", *between, "Next."]
    assert desk.screen.getvalue() == ""


def test_a_bridge_that_failed_is_told_on_the_main_thread_and_tried_again_when_asked(desk):
    desk.run_reader("")
    desk.output.configure(BRIDGE, muted=True)
    desk.tell("First.")
    ((fault, thread),) = desk.faults
    assert fault.startswith("No screen reader or speech service answered")
    assert (thread, desk.output.mode) == (threading.current_thread(), "voice")
    assert desk.screen.getvalue() == "First.\n"
    desk.run_reader("JAWS")
    desk.output.configure(BRIDGE, muted=True)
    assert desk.output.mode == "voice"
    desk.output.try_again()
    desk.tell("Second.")
    assert (desk.output.mode, desk.calls) == ("bridge", ["Second."])


def test_a_reader_that_quits_loses_no_message_and_its_context_is_never_freed(desk):
    desk.run_reader("JAWS")
    desk.output.configure(BRIDGE, muted=True)
    desk.tell("First.")
    desk.run_reader("")
    desk.tell("Second.")
    assert (desk.calls, desk.screen.getvalue()) == (["First."], "Second.\n")


def test_choosing_the_bridge_tells_of_its_missing_library(desk, monkeypatch):
    stand_in("no_library", monkeypatch)
    desk.output.configure(BRIDGE, muted=True)
    desk.tell("First.")
    assert [text.split(":")[0] for text, _ in desk.faults] == [
        "The library for bridge output is not installed"
    ]


@pytest.mark.system
def test_the_doctor_mentions_the_missing_library_only_for_bridge_output(card, desk, monkeypatch, home):
    for name, value in card.items():
        monkeypatch.setenv(name, value)
    stand_in("no_library", monkeypatch)
    monkeypatch.setattr("ce_audio.cli.doctor.check", lambda _: [])
    report = findings(Settings())
    assert report[0] == "Sound and speech are ready to play."
    assert not any("bridge" in line.lower() for line in report[:-3])
    assert report[-1].endswith(f"logged in {home / 'ce-audio.log'}.")
    assert findings(BRIDGE)[1].startswith("The library for bridge output is not installed")


@pytest.mark.parametrize("output", ["reader", "text"])
def test_with_a_braille_display_the_cursor_stays_on_the_newest_line(desk, output):
    desk.output.configure(Settings(output=output, cues=False, braille_display=True))
    desk.output.tell([Message("West passes."), Message("Your turn.")])
    assert desk.screen.getvalue() == "West passes.\nYour turn."


@pytest.mark.parametrize("verbosity", ["braille", "normal"])
def test_the_newest_line_leaves_a_cell_for_the_cursor(desk, verbosity):
    desk.output.configure(Settings(output="text", verbosity=verbosity, braille_display=True))
    desk.output.tell([Message("Your turn: hearts or K. Play 9H wild 8S.")])
    assert desk.screen.getvalue() == "Your turn: hearts or K.\nPlay 9H wild 8S."


@pytest.mark.system
def test_the_gap_comes_between_messages_only(card, ear, desk, monkeypatch):
    for name, value in card.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("SDL_AUDIODRIVER")
    desk.output.configure(Settings(gap=1500))
    desk.output.tell([Message("One. Two.")])
    desk.tell("Three.")
    ear.time_to_silence()
    assert len([silence for silence in ear.silences(0) if silence > 1]) == 1


def test_for_a_reader_the_cues_of_a_lap_come_in_order_and_the_line_with_the_last():
    shown = []
    lap = [Message("", (Cue.DRAW,), -0.8), Message("", (Cue.PLAY,), 0.8), Message("Clubs: 3.", (Cue.TURN,))]
    lines = Arrangement(Settings(), "reader", False, print, shown.extend).lines(lap, cues=True)
    assert [line.cues for line in lines] == [[("draw", 80, -0.8)], [("play", 80, 0.8)], [("turn", 48, 0)]]
    for line in lines:
        assert not shown
        line.begin()
    assert shown[-1].text == "Clubs: 3."


def test_a_cue_is_mixed_under_the_words_which_do_not_wait_for_it():
    speakers, renderer, spoken = Mock(device=Device.WORKING), Mock(), Future()
    spoken.set_result(b"\1\2")
    renderer.render.return_value = spoken
    line = Line(cues=[("match_won", 100, 0)], speech=utterances("Won.", Style("", 200, 100)))
    Playback(Mock(), speakers, renderer, print, print).add([line])
    assert [call.args[0] for call in speakers.method_calls] == [cue("match_won", 60, 0), b"\1\2\1\2"]
