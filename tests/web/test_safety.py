"""Who can reach a game, and how much they can ask of it."""

import asyncio
import functools
import socket
import subprocess
import sys
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import aiohttp
import psutil
import pytest

from ce_audio.folders import database_path, settings_path, web_folder
from ce_audio.web import limits
from ce_audio.web.addresses import LOOPBACK, listen
from ce_audio.web.door import Caller, NotAdmitted
from ce_audio.web.home import OWNER, HomeDoor
from tests.rigs.site import serves_the_page, site, web_command
from tests.rigs.terminal import GAME

HERE, PHONE = Caller("127.0.0.1"), Caller("192.168.1.7", agent="Mozilla/5.0 (Linux; Android 14)")


def in_loop(test):
    return functools.wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


@asynccontextmanager
async def browser(origin, secret=""):
    jar = aiohttp.CookieJar(unsafe=True)
    async with aiohttp.ClientSession(origin, headers={"Origin": origin}, cookie_jar=jar) as session:
        await knock(session, secret)
        yield session


async def knock(session, secret=""):
    async with session.post("/door", json={"secret": secret}) as response:
        return await response.json()


async def refusal(session, **headers):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        await session.ws_connect("/play", headers=headers)
    return refused.value.status


async def answer(play, line):
    await play.send_json({"type": line})
    return (await play.receive_json())["messages"][0]


@in_loop
async def test_nothing_of_a_game_is_served_without_the_secret_or_the_cookie():
    with site() as served:
        async with browser(served.origin, "guess") as stranger:
            assert not (await knock(stranger))["admitted"]
            assert await refusal(stranger) == await refusal(stranger, Cookie=f"{served.door.cookie}=x") == 403
            for path in ("/devices.json", "/sounds/..%2f__init__.py", "/data.d.ts"):
                assert (await stranger.get(path)).status == 404
    assert not database_path().exists()


@in_loop
async def test_the_secret_is_exchanged_for_a_cookie_that_no_script_or_other_site_can_use():
    with site() as served:
        async with browser(served.origin, served.door.secret) as owner:
            (cookie,) = owner.cookie_jar
            assert (cookie["httponly"], cookie["samesite"]) == (True, "Strict")
            assert served.door.secret not in cookie.value
            assert cookie.value not in (web_folder() / "devices.json").read_text()
            async with owner.ws_connect("/play") as play:
                assert (await play.receive_json())["screen"]["screen"] == "match"


@in_loop
async def test_another_host_or_origin_is_refused_even_with_the_cookie():
    with site() as served:
        async with browser(served.origin, served.door.secret) as owner:
            for origin in ("http://evil.example", "null", "http://127.0.0.1:1", ""):
                assert await refusal(owner, Origin=origin) == 403
                assert (await owner.post("/door", json={}, headers={"Origin": origin})).status == 403
            for host in ("evil.example", "127.0.0.1.evil.example"):
                assert await refusal(owner, Host=host, Origin=f"http://{host}") == 421
                assert (await owner.get("/", headers={"Host": host})).status == 421


@in_loop
async def test_every_answer_has_a_strict_policy():
    with site() as served:
        async with browser(served.origin) as anyone:
            for path in ("/", "/main.js", "/sounds/play.wav", "/nothing"):
                policy = (await anyone.get(path)).headers["Content-Security-Policy"]
                assert {"default-src 'none'", "frame-ancestors 'none'"} <= set(policy.split("; "))
                assert "unsafe" not in policy


@in_loop
async def test_a_phone_can_name_no_file_and_changes_nothing_of_the_computers(tmp_path):
    (rules := tmp_path / "rules.toml").write_text('based-on = "dutch"')
    with site(share=True) as served:
        async with (
            browser(served.origin, served.door.invitation.code) as phone,
            phone.ws_connect("/play") as play,
        ):
            assert "invitation" not in (await play.receive_json())["screen"]
            for line in (f"set rules {rules}", "save rules x", "doctor", "host", "web", "set output text"):
                assert (await answer(play, line))["event"] == "refusal", line
            assert (await answer(play, "set verbosity terse"))["message"] == "Verbosity terse."
    assert not settings_path().exists()
    assert not database_path().exists()
    assert "terse" in next(web_folder().glob("*/settings.toml")).read_text()


@pytest.mark.parametrize(
    "sent",
    [["x" * (limits.LARGEST_MESSAGE + 1)], ["{"], ['{"choose": 7}'], ["[" * 5000], ["{}"] * 20_000],
    ids=["too large", "not JSON", "wrong type", "too deep", "too fast"],
)
@in_loop
async def test_a_bad_message_closes_that_connection_and_loses_nothing(sent):
    async def send_all():
        for text in sent:
            await play.send_str(text)

    with site() as served:
        async with browser(served.origin, served.door.secret) as owner:
            async with owner.ws_connect("/play") as play:
                before = (await play.receive_json())["moment"]
                await asyncio.gather(send_all(), return_exceptions=True)
                assert len([update async for update in play]) < len(sent)
            async with owner.ws_connect("/play") as play:
                assert (await play.receive_json())["moment"] == before
            assert (await owner.post("/door", data="x" * 100_000)).status == 413
            assert (await owner.post("/door", data=b"\xff")).status == 400


def shared_door(home):
    door = HomeDoor(home / "devices.json")
    door.address = "192.168.1.2:8008"
    return door


def test_guesses_are_limited_and_never_shut_the_owner_out(home):
    door = shared_door(home)
    for number in range(limits.GUESSES_AT_ONCE):
        with pytest.raises(NotAdmitted, match="not the code"):
            door.admit(Caller(f"192.168.1.{number + 10}"), "x")
    with pytest.raises(NotAdmitted, match="Too many"):
        door.admit(PHONE, door.invitation.code)
    assert door.identify(HERE._replace(key=door.admit(HERE, door.secret))) == OWNER


def test_an_allowance_comes_back_with_time():
    now = [0.0]
    bucket = limits.Bucket(2, 0.5, lambda: now[0])
    assert [bucket.take() for _ in range(3)] == [True, True, False]
    now[0] = 1000
    assert [bucket.take() for _ in range(3)] == [True, True, False]


def test_the_owners_link_and_cookie_work_only_at_the_computer(home):
    door = shared_door(home)
    assert door.identify(PHONE._replace(key=door.admit(HERE, door.secret))) is None
    with pytest.raises(NotAdmitted):
        door.admit(PHONE, door.secret)


def test_a_device_is_remembered_while_sharing_until_it_is_forgotten(home):
    first = shared_door(home)
    phone = PHONE._replace(key=first.admit(PHONE, " ".join(first.invitation.code)))
    assert HomeDoor(home / "devices.json").identify(phone) is None
    door = shared_door(home)
    assert (door.identify(phone), door.known()) == (first.identify(phone), {1: "Android"})
    door.forget(1)
    assert door.identify(phone) is shared_door(home).identify(phone) is None


@pytest.mark.parametrize("damage", ["not JSON", "no folder"])
def test_a_list_of_devices_that_cannot_be_read_or_written_keeps_nobody_out(tmp_path, damage):
    (file := tmp_path / "devices.json").write_bytes(b"\xff{")
    door = HomeDoor(file if damage == "not JSON" else file / "devices.json")
    assert door.identify(HERE._replace(key=door.admit(HERE, door.secret))) == OWNER


def test_the_command_listens_on_loopback_alone_and_steps_past_a_taken_port():
    with socket.create_server((LOOPBACK, 0)) as taken:
        port = taken.getsockname()[1]
        with web_command("--port", port) as (server, link):
            family = [process := psutil.Process(server.pid), *process.children(recursive=True)]
            found = [each for one in family for each in one.net_connections() if each.status == "LISTEN"]
            assert [tuple(each.laddr) for each in found] == [(LOOPBACK, urlsplit(link).port)]
            assert urlsplit(link).port != port
            assert serves_the_page(link)


def test_every_address_gets_the_same_port():
    sockets = listen([LOOPBACK, "127.0.0.2"] if sys.platform != "darwin" else [LOOPBACK], 0)
    assert len({each.getsockname()[1] for each in sockets}) == 1
    for each in sockets:
        each.close()


def test_the_console_loads_none_of_this():
    launch = [GAME[0], "-X", "importtime", *GAME[1:]]
    loaded = subprocess.run(launch, input="menu\n", capture_output=True, encoding="utf-8").stderr
    assert "ce_audio.client.client" in loaded
    names = ("aiohttp", "segno", "ce_audio.web", "narration.web", "narration.touch", "presenters.page")
    assert [name for name in names if name in loaded] == []
