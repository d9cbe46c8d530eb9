"""Huge numbers and deep nesting get one short sentence, wherever they are given."""

import pytest

from ce_audio.cli.arguments import _parser, parse
from ce_audio.engine import Rules
from ce_audio.narration.problems import problem_text
from ce_audio.options.deal_file import read_deal
from ce_audio.options.problems import BadInput
from ce_audio.options.rule_file import read_rules
from ce_audio.options.settings import SETTINGS
from ce_audio.storage.settings_file import SettingsFile
from tests.rigs.table import Seat

HUGE = {
    "digits": "9" * 60_000,
    "negative": "-" + "9" * 60_000,
    "grouped": "9_" * 30_000 + "9",
    "fraction": "9999." + "9" * 60_000,
    "exponent": "1e" + "9" * 60_000,
    "hexadecimal": "0x" + "f" * 60_000,
    "listed": "[0x" + "f" * 60_000 + "]",
    "quoted": '"' + "9" * 60_000 + '"',
    "effect": '"draw ' + "9" * 60_000 + '"',
    "other script": "\u0669" * 20_000,
    "lists": "[" * 30_000 + "]" * 30_000,
    "tables": "{a=" * 15_000 + "1" + "}" * 15_000,
    "dotted": "{" + "a." * 30_000 + "a=1}",
    "dotted later": "{b=1," + "a." * 30_000 + "a=1}",
    "lists behind quotes": '["\\"", ' * 8000,
    "dotted behind quotes": '{b="\\"",' + "a." * 30_000 + 'a="c"}',
    "open quotes": '\\"' * 30_000,
    "spaces": "1" + " " * 60_000 + "!",
}
every_huge = pytest.mark.parametrize("huge", HUGE.values(), ids=HUGE)


def refused(read):
    with pytest.raises(BadInput) as refusal:
        read()
    sentence = problem_text(refusal.value)
    assert len(sentence) < 250
    return sentence


@every_huge
@pytest.mark.parametrize(
    "form",
    [
        "hand = %s",
        "based-on = %s",
        "%s = 1",
        "[%s]",
        "[cards]\n7 = %s",
        "[values]\n7 = %s",
        "[values]\n%s = 1",
    ],
)
def test_in_a_rule_file(tmp_path, form, huge):
    (tmp_path / "rules").write_text(form % huge, encoding="utf-8")
    assert "rule file" in refused(lambda: read_rules(tmp_path / "rules"))


def test_a_long_number_is_named_as_the_cause(tmp_path):
    (tmp_path / "rules").write_text(f"jokers = 1\nhand = {HUGE['digits']}")
    assert refused(lambda: read_rules(tmp_path / "rules")) == (
        "The rule file has a fault: line 2 has a number of more than 100 digits."
    )


@every_huge
@pytest.mark.parametrize("form", ['hands = %s\nstarter = "7c"', 'hands = ["2c", "3c"]\nstarter = %s'])
def test_in_a_deal_file(tmp_path, form, huge):
    (tmp_path / "deal").write_text(form % huge, encoding="utf-8")
    assert "deal file" in refused(lambda: read_deal(tmp_path / "deal", Rules()))


@every_huge
@pytest.mark.parametrize("form", ["gap = %s", "pause = %s", "card = %s", "version = %s", "%s = 1"])
def test_in_the_settings_file(tmp_path, form, huge):
    (tmp_path / "settings").write_text(form % huge + "\nrate = 300\n", encoding="utf-8")
    values, (fault,) = SettingsFile(tmp_path / "settings").load()
    assert values == {"rate": 300}
    assert len(problem_text(fault)) < 250


@pytest.mark.parametrize("subcommand", ["", "host", "relay", "simulate"])
def test_in_any_flag(subcommand):
    read_later = ("--deal", "--address", "--players", "--table")
    for flag, takes_value in _parser(subcommand).flags().items():
        if takes_value and flag not in read_later:
            refused(lambda flag=flag: parse([*subcommand.split(), f"{flag}={HUGE['digits']}"]))


@pytest.mark.parametrize("digits", [30, 250, 60_000])
@pytest.mark.parametrize("screen", ["top", "menu"])
def test_in_a_typed_command(digits, screen):
    you = Seat()
    before, numbers = you.view, [f"set {name} " for name, kind in SETTINGS.items() if kind.bounds]
    for start in [
        "",
        "repeat ",
        "replay ",
        "resume ",
        "hand ",
        "host ",
        "set card 7=draw ",
        "set value 7=",
        *numbers,
    ]:
        you.game.dialogs.clear()
        you(screen)
        said = you(start + "9" * digits)
        assert said
        assert max(map(len, said)) < 250
    assert you.view == before
