"""`host` and `join` at a real club, in the relay's place."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.rigs.club import serving
from tests.rigs.relay import CODE, Homes, running_relay
from tests.rigs.surroundings import CLOSED_RELAY
from tests.rigs.terminal import piped, terminal

pytestmark = pytest.mark.system
SLOWNESS = "has not answered|host is away|cannot be reached"
"""What a busy computer may add to either."""


@pytest.fixture
def address(path):
    with serving(path) as (_, address):
        yield address


@pytest.fixture
def homes(tmp_path):
    with closing(Homes(tmp_path / "homes", SimpleNamespace(url=CLOSED_RELAY))) as games:
        yield games


def test_the_lines_are_those_of_the_relay_this_week_and_next(homes, address, tmp_path, deal_file):
    def two_weeks(way, where, deal):
        def start(person, *flags):
            return homes.start(f"{person}{way}", *flags, way, where)

        table = ("--table", "Sunday", "--guests", 2, "--name", "Sam", "--scoring", "single")
        sam = start("Sam", "host", *table, "--seed", 1, *deal)
        codes = [sam.code(), sam.code()]
        sam.expect("^This table is called")
        ana = start("Ana", "join", *codes[0].split(), "--name", "Ana")
        ana.expect("^Waiting for 1 more")
        ben = start("Ben", "join", *codes[1].split(), "--name", "Ben")
        sam.expect("^Your turn")
        for guest in (ana, ben):
            guest.expect("^Sam's turn")
        sam.type("7h")
        for game in (sam, ana, ben):
            game.expect("^Type new for a rematch")
        lines = [list(game.lines) for game in (sam, ana, ben)]
        for guest in (ana, ben):
            assert guest.finish() == 0
            sam.expect("is away")
        assert sam.finish() == 0

        sam = start("Sam", "host", "--table", "Sunday", "--guests", 2, "--rules", "switch", "--seed", 1)
        sam.expect("^Waiting for Ana and Ben")
        ana = start("Ana", "join", "Sunday")
        ana.expect("^Waiting for Ben")
        sam.type("start")
        for game in (sam, ana):
            game.expect("^Your hand")
            lines.append(game.lines[: game.lines.index(game.expect("turn").string)])
        assert "Switch rules." in sam.lines
        return [
            re.sub(CODE, "code.", line) for each in lines for line in each if not re.search(SLOWNESS, line)
        ]

    deal = deal_file("7h", "9h 3s", "4d 5d")
    with running_relay(tmp_path / "relay") as relay, ThreadPoolExecutor() as both:
        at_club, by_relay = both.map(two_weeks, ("--server", "--relay"), (address, relay.url), (deal, deal))
    assert at_club == by_relay


def test_the_setting_serves_typed_commands_and_a_bare_launch_comes_back(homes, address):
    sam, ana = homes.start("Sam", "--name", "Sam"), homes.start("Ana", "--name", "Ana", "--output", "json")
    sam.type(f"set server {address}", "host Sunday")
    code = sam.code()
    ana.type(f"set server {address}", f"join {code}")
    assert json.loads(ana.expect("You have joined").string)["event"] == "seated"
    hand = sam.expect("^Your hand").string
    sam.type("alone")
    sam.expect("^Resuming round 1")
    sam.type("host Sunday")
    sam.expect("^Going to the table Sunday")
    assert sam.expect("^Your hand").string == hand
    second_window = homes.start("Sam")
    assert second_window.expect("^Going to the table|^Your hand")[0] == "Your hand"
    second_window.kill()
    sam.kill()
    sam = homes.start("Sam")
    assert sam.expect("^Your hand").string == hand
    sam.type("lobby")
    sam.expect("Your turn at Sunday")

    late = homes.start("Ben", "join", code, "--server", address, "--name", "Ben")
    late.expect("^The club knows no such code")
    assert late.finish() == 2


def test_a_table_whose_club_has_gone_waits_for_it_and_can_be_left(homes, path):
    with serving(path) as (_, address):
        sam = homes.start("Sam", "host", "--server", address, "--name", "Sam")
        ana = homes.start("Ana", "join", sam.code(), "--server", address, "--name", "Ana")
        ana.expect("^Your hand")
        ana.kill()
    ana = homes.start("Ana")
    ana.expect("^Waiting for the club")
    ana.type("leave", "yes", "tables")
    ana.expect("^You are not at a table")


def test_a_script_is_given_a_name_if_its_own_is_taken(homes, address):
    sam = homes.start("Sam", "host", "--server", address, "--name", "Sam")
    other = homes.start("Other", "join", sam.code(), "--server", address, "--name", "Sam")
    other.type("say hello")
    other.expect("^At this table you are called Sam Alpha")
    sam.expect("^Sam Alpha says: hello")


def test_a_terminal_asks_for_a_name_and_hosts(homes, address):
    with terminal("host", "--server", address, "--output", "text") as sam:
        sam.expect("Your name, as your friends will hear it")
        sam.send("Sam\r")
        code = re.search(CODE, sam.expect("This table is called Sam"))[1]
        homes.start("Ana", "join", code, "--server", address, "--name", "Ana")
        sam.expect("Ana has joined.")
        sam.expect("Your turn")


def test_a_club_that_cannot_be_reached_fails_a_script():
    done = piped("host", "--server", "http://127.0.0.1:9")
    assert (done.returncode, done.stderr) == (2, "")
    assert done.stdout.startswith("The club cannot be reached")


def test_people_cannot_share_a_keyboard_at_a_club():
    done = piped("host", "--server", "http://127.0.0.1:9", "--humans", 2)
    assert (done.returncode, "a device of their own" in done.stderr) == (2, True)


def test_a_host_who_comes_back_in_a_match_hears_that_the_wait_is_over(homes, address, deal_file):
    flags = ("--table", "Friday", "--server", address)
    sam = homes.start("Sam", "host", *flags, "--name", "Sam", *deal_file("7h 3d", "9h 3s"))
    ana = homes.start("Ana", "join", *sam.code().split(), "--name", "Ana", "--server", address)
    sam.expect("^Your turn")
    ana.expect("^Sam's turn")
    assert sam.finish() == 0
    sam = homes.start("Sam", "host", *flags)
    sam.expect("^You are back at the table")
    sam.expect("^Your turn")
