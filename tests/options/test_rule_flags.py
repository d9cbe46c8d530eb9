import shlex

import pytest

from ce_audio.cli.arguments import parse
from ce_audio.engine import REGIONAL_GAMES, Card, Rules
from ce_audio.narration.problems import problem_text
from ce_audio.options.problems import BadInput
from ce_audio.options.settings import SETTINGS, Settings
from ce_audio.options.setup import TableFlags


def rules_for(line):
    flags = {name: value for name, value in parse(shlex.split(line))[1].items() if name in SETTINGS}
    return TableFlags(flags).setup(Settings().changed(flags)).rules


@pytest.mark.parametrize("subcommand", ["", "simulate"])
@pytest.mark.parametrize(
    ("flags", "meant"),
    [
        ("--pack 32 --decks 2 --jokers 3 --hand 9", Rules(pack=32, decks=2, jokers=3, hand=9)),
        ("--stack off --follow RUN --forgot 0", Rules(stack="off", follow="run", forgot=0)),
        ("--play-after-penalty --keep-drawn", Rules(play_after_penalty=True, keep_drawn=True)),
        ("--no-wild-on-wild --no-special-finish", Rules(wild_on_wild=False, special_finish=False)),
        ("--reverse-skips", Rules(reverse_skips=True)),
        ("--card Jack=Wild --card 8=plain", Rules(cards={"jack": "wild", "8": "plain"})),
        ("--card 7=skip --card '7 = draw 3'", Rules(cards={"7": "draw 3"})),
        ("--value 'red king=0' --value joker=25", Rules(values={"red king": 0, "joker": 25})),
        ("--rules Dutch", REGIONAL_GAMES["dutch"]),
        ("--rules mau-mau", REGIONAL_GAMES["german"]),
        ("--rules pesten", REGIONAL_GAMES["dutch"]),
        ("--card 9=again --rules british", REGIONAL_GAMES["british"].with_cards({"9": "again"})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_flags_give_the_rules(subcommand, flags, meant):
    assert rules_for(f"{subcommand} {flags}") == meant


def test_the_narrowest_cards_win_in_any_order():
    rules = rules_for("--card 'queen of spades=draw 5' --card 'black queen=again' --powers")
    effects = [str(rules.effect(Card.from_code(code))) for code in ("qs", "qc", "qh", "8h")]
    assert effects == ["draw 5", "again", "skip", "wild"]


@pytest.mark.parametrize(("name", "game"), [("Mau Mau", "german"), ("maumau", "german"), ("Pesten", "dutch")])
def test_a_rule_file_may_be_based_on_a_game_by_its_own_name(tmp_path, name, game):
    (tmp_path / "ours").write_text(f"based-on = {name}")
    assert rules_for(f"--rules '{tmp_path / 'ours'}'") == REGIONAL_GAMES[game]


def test_flags_go_over_a_rule_file(tmp_path):
    (tmp_path / "ours").write_text("hand = 6\njokers = 1")
    assert rules_for(f"--rules '{tmp_path / 'ours'}' --hand 4") == Rules(hand=4, jokers=1)


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("--card jack", "as in jack=wild."),
        ("--card jakc=wild", "the nearest is jack."),
        ("--card jack=skipp", "the nearest is skip."),
        ("--value jack=-1", "the nearest is 0."),
        ("--pack 48", "--pack takes 52, 40, 36 or 32"),
        ("--rules brittish", "the nearest is british."),
        ("--hand 13", "need 53 cards, and the pack has 52."),
        ("--scoring countdown --hand 14", "at most 13"),
        (
            "--pack 32 --no-special-finish --card 7=skip,9=skip,10=skip,j=skip,q=skip,k=skip,a=skip",
            "cannot end",
        ),
    ],
)
def test_bad_or_impossible_rules_get_the_reason(flags, told):
    with pytest.raises(BadInput) as caught:
        rules_for(flags)
    assert told in problem_text(caught.value)
