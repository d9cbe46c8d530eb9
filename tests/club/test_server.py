"""The real server, with real consoles, and the commands of whoever runs it."""

import asyncio
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from http.client import HTTPSConnection
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient as Site
from aiohttp.test_utils import TestServer as Listening

from ce_audio.club.console_socket import ConsoleSocket
from ce_audio.club.limits import MOST_FROM_AN_ADDRESS, MOST_UNSENT_BYTES
from ce_audio.storage.club import ClubFile
from ce_audio.web.session import Care
from tests.rigs.club import Device, console, serving
from tests.rigs.sound_card import wait_until
from tests.rigs.terminal import piped, terminal

pytestmark = pytest.mark.system
MANUAL = Path(__file__).parents[2] / "docs" / "running-a-club.md"


def club(path, *words):
    return piped("club", *words, "--file", path)


def test_consoles_come_back_to_the_same_turn_after_a_kill(path, tmp_path):
    with (
        serving(path) as (server, address),
        console(tmp_path / "ana", address, "--name", "Ana") as ana,
    ):
        ana.type("host")
        with console(tmp_path / "bob", ana.expect(r"link is (\S+)")[1], "--name", "Bob") as bob:
            turn = ana.expect("^Your turn.*")[0]
            bob.type("say a private word")
            ana.expect("Bob says")
            server.kill()
            bob.expect("The club cannot be reached")
            with serving(path, port=urlsplit(address).port):
                bob.expect("You are back at the table")
                assert ana.expect("^Your turn.*")[0] == turn
                assert "Bob is banned" in club(path, "ban", "bob").stdout
                bob.expect("removed you")
                bob.expect("does not let you in")
                assert club(path, "backup", tmp_path / "copy").returncode == 0
    listing = club(tmp_path / "copy", "list").stdout
    assert re.fullmatch(r"2 players:\nAna, last here on .*\nBob is banned.\n1 table:\nAna: Ana.\n", listing)
    log = path.with_suffix(".log").read_text()
    assert "Ana has joined" in log
    assert not re.search(r"private word|Traceback|failed|\b\d{9}\b", log)


def test_a_closed_club_needs_its_invitation(path):
    with serving(path, "--closed") as (_, address):
        ana, late, invitation = Device(address), Device(address), club(path, "invitation").stdout[-21:-2]
        assert (ana.knock()["admitted"], ana.knock("123456789")["admitted"], ana.ask("Look")) == (
            False,
            False,
            403,
        )
        assert "not the club's invitation" in ana.knock("1" * 15)["why"]
        assert ana.knock(invitation)["admitted"] and late.knock(invitation)["admitted"]  # noqa: PT018
        assert ana.ask("Register", name="Ana")["name"] == "Ana"
        club(path, "new-invitation")
        assert (ana.ask("Look")["name"], late.ask("Register", name="Late")) == ("Ana", 403)
        assert [ana.send("POST", "/club", body)[0] for body in ("{", " " * 9000)] == [400, 413]
        assert Device(address, Origin="").send("GET", "/health")[0] == 200
        assert "Another server" in piped("serve", "--file", path, "--port", 0).stderr


def test_a_file_that_is_no_club_is_left_alone(home):
    piped(typed="quit\n")
    before = (home / "matches.sqlite3").read_bytes()
    assert "is not the file of a club" in piped("serve", "--file", home / "matches.sqlite3").stderr
    assert (home / "matches.sqlite3").read_bytes() == before


def test_an_address_has_only_so_many_connections_and_cannot_name_another(path):
    async def crowd(address):
        async def connect(**headers):
            (device := Device(address)).knock()
            return await http.ws_connect(f"{address}/play", headers=device.headers | headers)

        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
            held = [await connect() for _ in range(MOST_FROM_AN_ADDRESS)]
            with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
                await connect(**{"X-Forwarded-For": "192.0.2.9"})
            assert not any(each.closed for each in held)

    with serving(path) as (_, address):
        asyncio.run(crowd(address))


def test_a_console_that_never_reads_is_dropped():
    async def flood(request):
        console, sent = ConsoleSocket(request, Care(), ""), 0
        await console.prepare()
        serving = asyncio.create_task(console.serve())
        try:
            while request.transport and sent < 50 * MOST_UNSENT_BYTES:
                console.send(bytes(65536))
                sent += 65536
                await asyncio.sleep(0)
        finally:
            totals.put_nowait(sent)
        return await serving

    async def run():
        app = web.Application()
        app.add_routes([web.get("/", flood)])
        async with Site(Listening(app)) as site, site.ws_connect("/"):
            # Most of it is in the system's buffers.
            assert await totals.get() < 20 * MOST_UNSENT_BYTES

    totals = asyncio.Queue()
    asyncio.run(run())


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as trial:
        return trial.getsockname()[1]


@contextmanager
def caddy(folder, port, club_port):
    """With the manual's own Caddyfile, on loopback, and with an authority that nothing else trusts."""
    site = re.search(r"    club.example.org \{.*?\n    \}", MANUAL.read_text("utf-8"), re.DOTALL)[0]
    site = site.replace("club.example.org {", f"localhost:{port} {{\nbind 127.0.0.1\ntls internal")
    options = "{\nadmin off\nskip_install_trust\nauto_https disable_redirects\n}\n"
    folder.mkdir()
    (folder / "Caddyfile").write_text(options + site.replace("8088", str(club_port)) + "\n")
    env = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with subprocess.Popen([shutil.which("caddy"), "run"], cwd=folder, env=env) as proxy:
        try:
            wait_until(lambda: any(folder.rglob("localhost.json")), "Caddy made no certificate", 30)
            yield next(folder.rglob("root.crt"))
        finally:
            proxy.kill()


def test_behind_caddy_consoles_use_tls_and_limits_see_the_player(path, tmp_path):
    def device(source, **headers):
        def connect():
            return HTTPSConnection("localhost", port, source_address=(source, 0), context=trust)

        return Device(url, connect, **headers)

    def answers():
        try:
            return device("127.0.0.1").send("GET", "/health")[0] == 200
        except OSError:
            return False

    port, club_port = free_port(), free_port()
    url = f"https://localhost:{port}"
    with serving(path, "--url", url, port=club_port), caddy(tmp_path / "caddy", port, club_port) as root:
        trust = ssl.create_default_context(cafile=root)
        wait_until(answers, "Caddy does not answer", 30)
        eve = device("127.0.0.66", X_Forwarded_For="127.0.0.1")
        eve.knock()
        eve.ask("Register", name="Eve")
        refusals = [eve.ask("Sit", code="000000000")["refusal"] for _ in range(11)]
        assert refusals == ["no_such_code"] * 10 + ["too_many_tries"]
        with console(tmp_path / "wary", url) as wary:
            wary.expect("certificate cannot be trusted")
        with console(
            tmp_path / "ana", f"wss://localhost:{port}", "--name", "Ana", SSL_CERT_FILE=str(root)
        ) as ana:
            ana.type("host")
            link = ana.expect(r"link is (https\S+)")[1]
            with console(tmp_path / "bob", link, "--name", "Bob", SSL_CERT_FILE=str(root)) as bob:
                bob.expect("Your hand")
    assert "Too many wrong codes have come from 127.0.0.66" in path.with_suffix(".log").read_text()
    file = ClubFile(path, 0)
    assert [each.name for each in file.players()] == ["Ana", "Bob", "Eve"]
    file.close()


def test_the_arrows_move_through_the_lobby_in_a_terminal(path):
    with serving(path) as (_, address), terminal("--server", address, "--output", "text") as game:
        game.expect("Your name at this club")
        game.send("Ana\r")
        game.expect("Find a seat")
        game.send("\x1b[B")
        game.expect("Play alone")
        game.send("\r")
        game.expect("Your turn")
        game.send("lobby\r")
        game.expect("Find a seat")
