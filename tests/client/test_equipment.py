"""A client that was handed nothing of this computer can reach nothing of it."""

import pytest

from ce_audio.options.problems import BadInput
from ce_audio.options.rule_file import rules_named, using_rules_in
from tests.rigs.table import Seat


@pytest.fixture
def rule_file(tmp_path):
    path = tmp_path / "secret.toml"
    path.write_text('based-on = "dutch"')
    return path


@pytest.mark.parametrize(
    "line",
    ["doctor", "voice", "host", "join 482173920", "invite", "save rules x", "set model /tmp", "set relay x"],
)
def test_a_command_that_needs_the_computer_is_refused(line):
    assert Seat(stranger=True)(line) == ["That cannot be done here."]


def test_no_file_can_be_named_or_found_to_exist(rule_file):
    stranger = Seat(stranger=True)
    for line in (f"set rules {rule_file}", "listen", "set listen tap", "menu host"):
        stranger(line)
        assert stranger.messages[0].event == "refusal", line
    present = stranger(f"set rules {rule_file}")
    assert Seat()(f"set rules {rule_file}")[0].startswith("Rules")
    rule_file.unlink()
    assert stranger(f"set rules {rule_file}") == present


def test_a_stored_path_is_not_read_either(rule_file):
    with using_rules_in(None), pytest.raises(BadInput):
        rules_named(str(rule_file))


def test_the_menus_and_the_help_offer_only_what_can_be_done():
    stranger = Seat(stranger=True, terminal=False)
    told = " ".join(stranger("help commands") + stranger("menu") + stranger("settings") + stranger("2"))
    assert "Verbosity" in told
    assert not {"Doctor", "Friends.", "Model,", "Relay,", "Host"} & set(told.replace(":", "").split())


def test_clients_in_one_process_keep_their_own_languages():
    english, german = Seat(), Seat(language="de")
    english.client.type("hint"), german.client.type("hint")
    english.client.type("scores"), german.client.type("scores")
    assert english.told() == Seat()("scores") + Seat()("hint")
    assert german.told() == Seat(language="de")("scores") + Seat(language="de")("hint")
