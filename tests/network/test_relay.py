"""What only the real relay can show."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.rigs.friends import Circle
from tests.rigs.relay import StockServer, free_ports

pytestmark = pytest.mark.system
LISTING = """import json, sys
from autobahn.twisted.websocket import WebSocketClientFactory, WebSocketClientProtocol, connectWS
from twisted.internet import reactor
from ce_audio.network.library import APPLICATION
class Asker(WebSocketClientProtocol):
    def onOpen(self):
        for message in ({"type": "bind", "appid": APPLICATION, "side": "a"}, {"type": "list"}):
            self.sendMessage(json.dumps(message).encode())
    def onMessage(self, data, _):
        if (message := json.loads(data))["type"] == "nameplates":
            print(message["nameplates"])
            reactor.stop()
factory = WebSocketClientFactory(sys.argv[1])
factory.protocol = Asker
connectWS(factory)
reactor.run()"""


@pytest.fixture
def circle(tmp_path, relay):
    with closing(Circle(tmp_path, relay.url)) as people:
        yield people


def test_a_wrong_code_is_spent_and_the_next_leads_to_a_whole_match(circle):
    sam, ana = circle.start("Sam", scoring="single"), circle.start("Ana")
    sam("host")
    code = sam.code()
    ana(f"join {code[:-1]}{(int(code[-1]) + 1) % 10}")
    ana.expect("^That code is wrong")
    sam.expect(f"^A try at the code {code} failed")
    ana(f"join {sam.code()}")
    ana.expect("^Round 1")
    circle.play(sam, ana)
    assert sam.view.scores == ana.view.scores


@pytest.mark.parametrize("command", ["host", "join 482 173 920"])
def test_an_unreachable_relay_is_named(circle, command):
    circle.url = os.environ["CE_AUDIO_RELAY"]
    sam = circle.start("Sam")
    sam(command)
    sam.expect("^The relay cannot be reached")
    sam.expect("^Your turn")


def test_through_the_stock_servers_a_sitting_uses_the_mailbox_only_to_meet(tmp_path):
    port = free_ports()
    with (
        closing(StockServer("mailbox", port, tmp_path, "--motd=Back at noon.\x1b[2J")) as mailbox,
        closing(StockServer("transit", port + 1, tmp_path)),
        closing(sqlite3.connect(tmp_path / "mailbox.sqlite", isolation_level=None)) as database,
        closing(Circle(tmp_path, mailbox.url)) as circle,
    ):
        database.executescript(
            """CREATE TABLE counted (phase);
            CREATE TRIGGER counting AFTER INSERT ON messages BEGIN INSERT INTO counted VALUES (new.phase); END"""
        )
        sam, ana = circle.table("Sam", "Ana", scoring="single")
        ana.leave()
        ana = circle.start("Ana")
        ana.expect("^You are back")
        circle.play(sam, ana)
        assert sam.lines.count("A message from the relay: Back at noon.[2J") == 1
        assert (
            sorted(phase for (phase,) in database.execute("SELECT * FROM counted"))
            == ["pake"] * 2 + ["version"] * 2
        )


def test_a_refusal_is_passed_on_in_the_relays_own_words(tmp_path):
    with (
        closing(
            StockServer("mailbox", free_ports(), tmp_path, "--signal-error=Too much traffic.")
        ) as mailbox,
        closing(Circle(tmp_path, mailbox.url)) as circle,
    ):
        for command in ("host", "join 482 173 920"):
            sam = circle.start(command[:4])
            sam(command)
            sam.expect(r"^A message from the relay: Too much traffic\.$")
            sam.expect("^The relay refuses")


def test_the_relay_lists_no_codes(circle, relay):
    sam = circle.start("Sam")
    sam("host")
    sam.code()
    listed = subprocess.run(
        [sys.executable, "-c", LISTING, relay.url], capture_output=True, text=True, check=True
    )
    assert listed.stdout == "[]\n"
