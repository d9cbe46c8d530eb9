import random

import pytest

from ce_audio.client.handlers.settings import SettingRequest
from ce_audio.client.vocabulary import COMMANDS
from ce_audio.commands.complete import completions
from ce_audio.commands.parse import Cards, NotUnderstood, Request, SuitChoice, TooLong, parse
from ce_audio.engine import DECK, JOKER, Rank, Suit
from ce_audio.narration.nouns import card_name
from ce_audio.options.cards import CardChoice

SEVEN = CardChoice(Rank.SEVEN, Suit.HEARTS)
WILD = CardChoice(Rank.EIGHT, Suit.SPADES, Suit.HEARTS)
SEVENS = "7h|h7|7 h|7H|  7   h |7♥|♥7|7♥\ufe0f|7♡|seven hearts|play the seven of hearts|Seven of Heart.|h 7|\ufeff7h\r"


def meaning(text):
    meant = parse(text, COMMANDS).meaning
    return meant.choices[0] if isinstance(meant, Cards) and len(meant.choices) == 1 else meant


def request(name, *arguments):
    return Request(COMMANDS.named(name), arguments)


@pytest.mark.parametrize("text", SEVENS.split("|"))
def test_spellings_of_a_card(text):
    assert meaning(text) == SEVEN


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
        ("h hearts", request("hand", Suit.HEARTS)),
        ("g 7", request("gone", Rank.SEVEN)),
        ("PASS", request("pass")),
        (
            "set model /My Models/Tiny",
            request("set", SettingRequest("model", "/My Models/Tiny", "/My Models/Tiny")),
        ),
        ("set card=J=wild", request("set", SettingRequest("card", "J=wild", "jack=wild"))),
        ("jk h", CardChoice(*JOKER, Suit.HEARTS)),
        ("7h 7 of spades", Cards((SEVEN, CardChoice(Rank.SEVEN, Suit.SPADES)))),
        ("7h, 8s h", Cards((SEVEN, WILD))),
        *(
            (text, NotUnderstood(None))
            for text in ("banana", "hello", "funny", "hut", "tony", "stop it", "lo")
        ),
        ("hnad", NotUnderstood("hand")),
        ("7 harts", NotUnderstood("7 hearts")),
        ("draw 2", NotUnderstood(None)),
        ("11h", NotUnderstood(None)),
        ("x" * 301, TooLong()),
    ],
)
def test_commands(text, command):
    assert meaning(text) == command


def test_every_card_is_read_as_it_is_told():
    for card in (*DECK, JOKER):
        assert meaning(card_name(card)) == meaning(str(card)) == CardChoice(card.rank, card.suit)


def test_every_way_of_giving_a_command_reaches_it_and_no_other():
    for command in COMMANDS:
        for text in filter(None, (command.name, command.letter, *command.aliases, *command.spoken)):
            assert meaning(text) == Request(command)
        for word in command.argument_words:
            assert meaning(f"{command.name} {word}").arguments


def test_a_line_carries_what_it_would_mean_as_an_answer():
    line = parse("d", COMMANDS)
    assert (line.meaning, line.suit, line.answer) == (request("draw"), Suit.DIAMONDS, None)
    line = parse("N", COMMANDS)
    assert (line.meaning, line.suit, line.answer) == (request("new"), None, False)
    assert parse("hand", COMMANDS).suit is None


def test_whatever_is_suggested_is_understood():
    rng = random.Random(1)
    for _ in range(2000):
        text = "".join(rng.choices("7hs qlast\0\x1b\udcff♥é,.?+", k=rng.randint(1, 9)))
        if isinstance(meant := meaning(text), NotUnderstood) and meant.nearest:
            assert not isinstance(meaning(meant.nearest), NotUnderstood)


def test_completion():
    assert completions("ha", COMMANDS, []) == ["hand"]
    assert completions("k", COMMANDS, ["kc"]) == ["kc", "keep"]
    assert completions("Hand  h", COMMANDS, []) == ["hand hearts"]
    assert completions("set vo", COMMANDS, []) == ["set voice", "set volume"]
    assert completions("set verbosity t", COMMANDS, []) == ["set verbosity terse"]
    assert completions("set rules g", COMMANDS, []) == ["set rules german"]
