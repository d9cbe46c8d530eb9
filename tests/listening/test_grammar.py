import random

import pytest

from ce_audio.client.vocabulary import COMMANDS
from ce_audio.commands.parse import Cards, Request, SuitChoice, parse
from ce_audio.engine import DECK
from ce_audio.listening.grammar import PATTERNS, card_played, command_for, letters, most_letters


@pytest.mark.parametrize(
    ("phrase", "command"),
    [
        ("Seven of hearts.", "7 of hearts"),
        ("play the jack of clubs", "jack of clubs"),
        ("10 diamonds", "10 of diamonds"),
        ("For of spades", "4 of spades"),
        ("wild eight of spades", "8 of spades"),
        ("eight of spades, hearts", "8 of spades hearts"),
        ("play the wild ace of clubs and name clubs", "ace of clubs clubs"),
        ("seven of hearts, last card", "7 of hearts last"),
        ("last card, seven of hearts", "7 of hearts last"),
        ("last card, eight of spades, hearts", "8 of spades hearts last"),
        ("play a joker", "joker"),
        ("last card, joker, make it hearts", "joker hearts last"),
        ("why not the seven of hearts", "why 7 of hearts"),
        ("last card", "last"),
        ("hearts", "hearts"),
        ("make it clubs", "clubs"),
        ("What's my hand?", "hand"),
        ("hand hearts", "hand hearts"),
        ("And diamonds.", "hand diamonds"),
        ("On diamonds.", "gone diamonds"),
        ("Joker space.", "joker spades"),
        ("draw a card", "draw"),
        ("the ladder", "ladder"),
        ("What's my rating?", "rating"),
        ("daily deal", "daily"),
        ("retry", "retry"),
        ("Retry two.", "retry 2"),
        ("review match", "review match"),
        ("review the match", "review match"),
    ],
)
def test_a_phrase_stands_for_a_typed_command(phrase, command):
    assert command_for(phrase) == command


@pytest.mark.parametrize(
    "phrase", ["", "seven", "seven of", "eleven of hearts", "draw the curtains", "set", "and", "space"]
)
def test_other_words_are_no_command(phrase):
    assert command_for(phrase) is None


def test_every_card_can_be_said():
    assert len({command_for(f"{card.rank.name} of {card.suit.name}") for card in DECK} - {None}) == 52


def test_the_table_can_be_said():
    for entry in COMMANDS:
        for phrase in (entry.name, *entry.spoken):
            assert command_for(phrase) == (None if entry.typed_only else entry.name)


def phrases():
    """Every choice of every slot, at least once."""
    chance = random.Random(1)
    for pattern in PATTERNS:
        slots = [chance.sample(list(slot.items()), len(slot)) for slot in pattern]
        for index in range(max(map(len, slots))):
            said, meant = zip(*(slot[index % len(slot)] for slot in slots), strict=True)
            yield " ".join(said), " ".join(filter(None, meant))


def test_no_phrase_has_a_second_meaning():
    for said, meant in phrases():
        assert command_for(said) == meant


def test_a_command_is_allowed_the_time_of_its_longest_phrase():
    assert most_letters("points") == len("points")
    assert most_letters("rules") == len("whataretherules")
    for said, meant in list(phrases())[::10]:
        assert len(letters(said.removesuffix("please"))) <= most_letters(meant), said


def test_the_typed_parser_takes_every_spoken_command():
    for _, meant in phrases():
        command = parse(meant, COMMANDS).meaning
        assert isinstance(command, Cards if card_played(meant) else SuitChoice | Request), meant
        if isinstance(command, Cards):
            assert command.choices[0].last == meant.endswith("last")
