import random

import pytest

from ce_audio.commands.cards import CardChoice
from ce_audio.commands.complete import completions
from ce_audio.commands.parse import NotUnderstood, Request, SuitChoice, TooLong, parse
from ce_audio.commands.table import TABLE
from ce_audio.engine import DECK, Rank, Suit
from ce_audio.narration.wording import card_name

SEVEN = CardChoice(Rank.SEVEN, Suit.HEARTS)
WILD = CardChoice(Rank.EIGHT, Suit.SPADES, Suit.HEARTS)
SEVENS = "7h|h7|7 h|7H|  7   h |7♥|♥7|7♥\ufe0f|7♡|seven hearts|play the seven of hearts|Seven of Heart.|h 7|\ufeff7h\r"


@pytest.mark.parametrize("text", SEVENS.split("|"))
def test_spellings_of_a_card(text):
    assert parse(text) == SEVEN


@pytest.mark.parametrize(
    ("text", "command"),
    [
        *((text, CardChoice(Rank.TEN, Suit.HEARTS)) for text in ("10h", "th", "h10", "t h", "ten of hearts")),
        *((text, WILD) for text in ("8s h", "8s hearts", "8sh", "wild 8 of spades, hearts", "s8 h")),
        ("8 hearts", CardChoice(Rank.EIGHT, Suit.HEARTS)),
        ("8s h last", CardChoice(Rank.EIGHT, Suit.SPADES, Suit.HEARTS, last=True)),
        ("last card 7h", CardChoice(Rank.SEVEN, Suit.HEARTS, last=True)),
        ("k", CardChoice(Rank.KING)),
        ("queens", CardChoice(Rank.QUEEN)),
        ("wild", CardChoice(None)),
        ("hearts", SuitChoice(Suit.HEARTS)),
        ("h last", SuitChoice(Suit.HEARTS, last=True)),
        ("h hearts", Request("hand", "hearts")),
        ("g 7", Request("gone", "7")),
        ("PASS", Request("draw")),
        ("set model /My Models/Tiny", Request("set", "model /My Models/Tiny")),
        ("hnad", NotUnderstood("hand")),
        ("7 harts", NotUnderstood("7 hearts")),
        ("draw 2", NotUnderstood("draw")),
        ("11h", NotUnderstood(None)),
        ("x" * 301, TooLong()),
    ],
)
def test_commands(text, command):
    assert parse(text) == command


def test_every_card_is_read_as_it_is_told():
    for card in DECK:
        assert parse(card_name(card)) == parse(str(card)) == CardChoice(card.rank, card.suit)


def test_every_key_name_and_alias_in_the_table_parses():
    for entry in TABLE:
        for text in filter(None, (entry.name, entry.key, *entry.aliases, *entry.spoken)):
            assert parse(text).name == entry.name


def test_a_suit_letter_is_a_suit_only_while_it_is_offered():
    assert parse("d", tuple(Suit)) == SuitChoice(Suit.DIAMONDS)
    assert parse("d", [Suit.HEARTS]) == Request("draw")
    assert parse("hand", tuple(Suit)) == Request("hand")


def test_rubbish_never_becomes_a_move_by_suggestion():
    rng = random.Random(1)
    for _ in range(2000):
        text = "".join(rng.choices("7hs qlast\0\x1b\udcff♥é,.?+", k=rng.randint(1, 9)))
        command = parse(text)
        if isinstance(command, NotUnderstood) and command.nearest:
            assert not isinstance(parse(command.nearest), NotUnderstood)


def test_completion():
    settings = {"verbosity": ["terse", "full"], "volume": []}
    assert completions("ha", [], settings) == ["hand"]
    assert completions("k", ["kc"], settings) == ["kc"]
    assert completions("Hand  h", [], settings) == ["hand hearts"]
    assert completions("set v", [], settings) == ["set verbosity", "set volume"]
    assert completions("set verbosity t", [], settings) == ["set verbosity terse"]
