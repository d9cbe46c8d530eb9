"""Each download plays with a friend who runs the source. A download that hosts runs the relay too."""

from contextlib import closing

import pytest

from scripts import wine
from tests.rigs.relay import Homes, running_relay
from tests.rigs.tls import behind_tls, write_certificate


@pytest.mark.parametrize("role", ["host", "guest"])
def test_it_plays_a_match_with_a_friend_and_comes_back_after_a_kill(download, role, tmp_path):
    built = {"command": download.command, "environment": download.environment}
    with (
        running_relay(tmp_path / "relay", **(built if role == "host" else {})) as relay,
        closing(Homes(tmp_path, relay)) as homes,
    ):

        def start(person, *flags):
            if (person == "Zoë") != (role == "host"):
                return homes.start(person, *flags)
            env = download.environment(homes.environment(person))
            return homes.start(person, *flags, env=env, command=download.command)

        games = {"Zoë": start("Zoë", "host", "--name", "Zoë", "--scoring", "single")}
        games["Женя"] = start("Женя", "join", games["Zoë"].code(), "--name", "Женя")
        games["Женя"].expect("^Zoë's turn")
        games["Женя"].type("say Привет!")
        games["Zoë"].expect("^Женя says: Привет!")

        person = "Zoë" if role == "host" else "Женя"
        games[person].kill()
        games[person] = start(person)
        games["Женя"].expect("^You are back")
        for game in games.values():
            game.play()
        for game in games.values():
            game.expect("wins? the match")
        assert [game.finish() for game in games.values()] == [0, 0]


def test_it_reaches_a_relay_by_wss(download, tmp_path):
    certificate = write_certificate(tmp_path / "relay.pem", "localhost")
    with (
        running_relay(tmp_path / "relay") as relay,
        behind_tls(relay.port, certificate) as port,
        closing(Homes(tmp_path, relay)) as homes,
    ):
        env = download.environment(homes.environment("Ana"))
        env["SSL_CERT_FILE"] = wine.windows_path(certificate) if download.under_wine else str(certificate)
        flags = ("host", "--name", "Ana", "--relay", f"wss://localhost:{port}/v1")
        assert homes.start("Ana", *flags, env=env, command=download.command).code()


def test_the_networks_libraries_load_without_a_word_of_their_own(download):
    done = download.piped("join", "482173920")
    assert (done.returncode, done.stderr) == (2, "")
    assert [line[:27] for line in done.stdout.splitlines()] == ["Joining.", "The relay cannot be reached"]
