"""A relay at a `wss` address."""

import os
import sys
from contextlib import closing

import pytest

from tests.rigs.relay import Homes, running_relay
from tests.rigs.tls import behind_tls, write_certificate

# The game, with the file that is named first in place of certifi's.
TRUSTING = """import certifi, runpy, sys
trusted = sys.argv.pop(1)
certifi.where = lambda: trusted
runpy.run_module("ce_audio", run_name="__main__")"""


@pytest.mark.parametrize(
    ("host", "trusted", "answer"),
    [
        ("localhost", True, "code is"),
        ("localhost", False, "relay cannot be reached"),
        ("another.invalid", True, "relay cannot be reached"),
    ],
)
def test_it_is_reached_only_with_a_trusted_certificate_in_its_name(tmp_path, host, trusted, answer):
    certificate = write_certificate(tmp_path / "relay.pem", host)
    roots = certificate if trusted else write_certificate(tmp_path / "other.pem", host)
    env = {name: value for name, value in os.environ.items() if not name.startswith("SSL_CERT_")}
    if sys.platform == "linux":
        # There the system's certificates are used.
        env["SSL_CERT_FILE"] = str(roots)
    with (
        running_relay(tmp_path / "relay") as relay,
        behind_tls(relay.port, certificate) as port,
        closing(Homes(tmp_path, relay)) as homes,
    ):
        flags = ("host", "--name", "Ana", "--relay", f"wss://localhost:{port}/v1")
        game = homes.start("Ana", *flags, env=env, command=[sys.executable, "-c", TRUSTING, roots])
        assert game.expect("code is|relay cannot be reached")[0] == answer
