"""Checks what is typed in the language in use: that nothing collides, and that the sentences tell the truth."""

import re
from collections import defaultdict

from ce_audio.client.vocabulary import COMMANDS
from ce_audio.commands.lexicon import begins_a_code, lexicon, rank_spellings, suit_spellings
from ce_audio.commands.parse import Cards, Request, parse
from ce_audio.engine import DECK, JOKER, Card, Suit
from ce_audio.narration import nouns, settings, typed
from ce_audio.narration.help import TOPICS
from ce_audio.narration.typed import spelled
from ce_audio.options.cards import WRITTEN_OUT, CardChoice
from ce_audio.options.settings import SETTINGS

from .entries import entries

_NOT_A_COMMAND_LETTER = re.compile(r"Control \w|Windows and R|T or 10|J K|\bA\b|\{.*?\}")
_LONE_LETTER = re.compile(r"(?<![^\W\d])[^\W\d](?![^\W\d]|\d)")
_TOLD_TO_TYPE = re.compile(r"\b(?:[Tt]ype|[Tt]he word|[Tt]he command) ([a-z]+)(?: ([a-z-]+))?")


def collisions():
    for text, meanings in _meanings().items():
        if len(meanings) > 1:
            yield f"{text!r} means {' and '.join(sorted(meanings))}"
    yield from _letter_collisions()
    for text, meant in _examples():
        if (meaning := parse(text, COMMANDS).meaning) != meant:
            yield f"{text!r} is read as {_told(meaning)}, not as {_told(meant)}"
    for name in SETTINGS:
        if (found := settings.setting_heard_as(settings.label(name))) != name:
            yield f"the setting {name} is heard as {settings.label(name)!r}, which means {found}"
        for word, value in SETTINGS[name].words.items():
            if settings.read_value(name, settings.heard_word(word)) != value:
                yield f"{name} {word} is heard as {settings.heard_word(word)!r}, which is another of its values"
    for group in (TOPICS, ("suit", "rank"), ("speech", "cues")):
        words = [word for english in group for word in {*typed.argument(english)}]
        yield from (f"{word!r} means two of {', '.join(group)}" for word in {*words} if words.count(word) > 1)


def _meanings():
    """A suit's letter is left out: it is a suit only within a card, or when a suit is asked for."""
    meanings = defaultdict(set)
    for command in COMMANDS:
        letter = command.own_letter if command.name != "yes" else ""
        for word in filter(None, (*command.spellings, *map(spelled, command.spoken), spelled(letter))):
            meanings[word].add(f"the command {command.name}")
    for word, rank in (*WRITTEN_OUT.ranks.items(), *rank_spellings()):
        meanings[word].add(rank.name.lower() if rank else "wild")
    for word, suit in (*WRITTEN_OUT.suits.items(), *suit_spellings()):
        if len(word) > 1:
            meanings[word].add(suit.name.lower())
    for word in lexicon(COMMANDS).cards.fillers:
        if word in meanings and not any(meaning.startswith("the command") for meaning in meanings[word]):
            meanings[word].add("an ignored word")
    return meanings


def _letter_collisions():
    letters = {command.name: spelled(command.own_letter) for command in COMMANDS if command.letter_entry}
    suits = [spelled(code()) for code in nouns.SUIT_CODES.values()]
    no = spelled(typed.NO_LETTER())
    if len({*suits}) < len(suits):
        yield "two suits have one letter"
    for name, letter in letters.items():
        if name != "yes" and begins_a_code(letter):
            yield f"{letter!r}, the letter of {name}, begins a card"
        if name != "yes" and letter == letters["yes"]:
            yield f"{letter!r} is the letter of both yes and {name}"
        if name != "new" and letter == no:
            yield f"{letter!r} is the letter of both no and {name}"
        if name in ("last", "quit") and letter in suits:
            yield f"{letter!r} is the letter of both a suit and {name}"


def _examples():
    """What the game says or teaches, and what it must mean when typed."""
    last, play = COMMANDS.named("last"), COMMANDS.named("play")
    for card in (*DECK, JOKER):
        code, meant = nouns.card_code(card), Cards((CardChoice(*card),))
        names = [nouns.card_name(card), nouns.card_name(card, nouns.SHORT_CARD)]
        english = "joker" if card.is_joker else f"{card.rank.name} of {card.suit.name}"
        yield from ((text, meant) for text in (code, *names, f"{play.own_name} {code}", english))
        yield f"{code} {last.own_name}", Cards((CardChoice(*card, last=True),))
        for suit in Suit:
            yield f"{code} {nouns.SUIT_CODES[suit]()}", Cards((CardChoice(*card, suit),))
    pair = [Card.from_code(code) for code in ("KH", "KS")]
    yield " ".join(map(nouns.card_code, pair)), Cards(tuple(CardChoice(*card) for card in pair))
    for suit in Suit:
        hand = COMMANDS.named("hand")
        yield f"{hand.own_name} {nouns.suit_name(suit)}", Request(hand, (suit,))


def _told(meaning):
    if isinstance(meaning, Cards):
        parts = (part for choice in meaning.choices for part in (choice.rank, choice.suit, choice.named))
        return " ".join(part.name.lower() for part in parts if part is not None) or "wild"
    return f"the command {meaning.command.name}" if hasattr(meaning, "command") else type(meaning).__name__


def letters_named(english):
    """Each key's letter in an English sentence, and the letters that can stand for it in the language in use."""
    named = {*_LONE_LETTER.findall(_NOT_A_COMMAND_LETTER.sub("", english))}
    own = defaultdict(set)
    for command in COMMANDS if named else ():
        own[command.letter.upper()].add(command.own_letter.upper())
    for code in (*nouns.SUIT_CODES.values(), *nouns.RANK_CODES.values(), typed.NO_LETTER):
        own[code.english.upper()].add(code().upper())
    return {letter: own[letter] for letter in sorted(named & {*own})}


def false_instructions(translations):
    """Each is an entry that tells the player what to type, and what its translation lacks."""
    commands = {command.name: command for command in COMMANDS}
    for entry in entries():
        if entry.is_typed or entry.is_letter or entry.key not in translations:
            continue
        translation = translations[entry.key][-1]
        for letter, own in letters_named(entry.english).items():
            if not own & {*_LONE_LETTER.findall(translation)}:
                yield entry, f"for {letter} it must name the letter {' or '.join(sorted(own))}"
        for word, following in _TOLD_TO_TYPE.findall(entry.english):
            if word in commands and not _has(translation, [*commands[word].spellings, *typed.argument(word)]):
                yield entry, f"for {word} it must name the command {commands[word].own_name}"
            named = word == "set" and following in SETTINGS
            if named and not _has(translation, [spelled(settings.label(following))]):
                yield entry, f"it must call the setting {settings.label(following)}"


def _has(translation, words):
    return any(re.search(rf"\b{re.escape(word)}\b", spelled(translation)) for word in words)
