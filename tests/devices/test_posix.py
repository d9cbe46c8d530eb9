"""The device on a real pseudo-terminal."""

import os
import queue
import select
import sys
import threading
from types import SimpleNamespace

import pytest
from prompt_toolkit.keys import Keys

from ce_audio.console.devices import STOP, open_keyboard

termios = pytest.importorskip("termios")


@pytest.fixture
def line(monkeypatch):
    master, slave = os.openpty()
    with os.fdopen(master, "wb", buffering=0) as keyboard, os.fdopen(slave, encoding="utf-8") as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        reads = queue.SimpleQueue()
        yield SimpleNamespace(
            keyboard=keyboard,
            mode=lambda: termios.tcgetattr(slave),
            open=lambda: open_keyboard(
                lambda keys, *_: keys and reads.put(keys), lambda: reads.put("closed")
            ),
            read=lambda: reads.get(timeout=20),
            reads=reads,
            shown=lambda: os.read(master, 100) if select.select([master], [], [], 20)[0] else b"",
        )


def test_keys_arrive_without_enter_and_bad_bytes_are_dropped(line):
    with line.open():
        line.keyboard.write(b"\xff\xc3\xa9\x1b[[A\x03\r")
        assert line.read() == ["é", Keys.F1, Keys.ControlC, Keys.Enter]
        line.keyboard.write(b"\x1b")
        assert [line.read(), line.read()] == [[STOP], [Keys.Escape]]
    assert line.reads.empty()


def test_the_mode_is_given_back_meanwhile_and_at_the_end(line):
    normal = line.mode()
    with line.open() as device:
        raw = line.mode()
        assert raw != normal
        with device.released():
            assert line.mode() == normal
        assert line.mode() == raw
        termios.tcsetattr(sys.stdin, termios.TCSANOW, normal)
        device.restore_mode()
        assert line.mode() == raw
    device.restore_mode()
    assert line.mode() == normal


def test_pastes_are_bracketed_only_while_the_mode_is_raw(line):
    with line.open() as device:
        assert line.shown() == b"\x1b[?2004h"
        with device.released():
            assert line.shown() == b"\x1b[?2004l"
        assert line.shown() == b"\x1b[?2004h"
    assert line.shown() == b"\x1b[?2004l"


def test_a_dumb_terminal_is_asked_for_nothing(line, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    with line.open():
        os.write(sys.stdin.fileno(), b"first")
        assert line.shown() == b"first"


def test_a_hang_up_is_reported(line):
    with line.open():
        line.keyboard.close()
        assert line.read() == "closed"


def test_leaving_does_not_wait_for_a_stuck_delivery(line):
    normal = line.mode()
    stuck, freed = threading.Event(), threading.Event()
    with open_keyboard(lambda keys, *_: keys and (stuck.set(), freed.wait()), lambda: None):
        line.keyboard.write(b"a")
        assert stuck.wait(20)
    assert line.mode() == normal
    freed.set()
