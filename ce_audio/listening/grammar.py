"""The spoken grammar: what can be said, and the typed command that it stands for.

Written out, the ways to play a card run to hundreds of thousands of phrases. So the grammar is a
few patterns, each a row of slots, and a phrase takes one choice from every slot of a pattern.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from ce_audio.client.vocabulary import COMMANDS
from ce_audio.engine import Rank, Suit

Slot = Mapping[str, str]
"""Words that may be said, and what they add to the command. Either may be empty."""

RANK_NAMES = {rank.code if rank.code.isdigit() else rank.name.lower(): rank.name.lower() for rank in Rank}
"""Each rank as it is typed, and as it is said."""

# A recogniser chooses among spellings that sound the same.
_SPELLINGS = {
    "ace": ("base",),
    "one": ("won",),
    "two": ("to", "too"),
    "four": ("for",),
    "eight": ("ate",),
    "hearts": ("harts",),
    "no": ("know",),
    "draw": ("drawer",),
    "new": ("knew",),
    "counts": ("count",),
}

# Before a suit the model often loses a word's first sound. What is left would pass for a rank, and play a card.
_CLIPPED_BEFORE_SUIT = {"hand": ("and", "an"), "gone": ("on", "don", "dawn", "con")}

_ARGUMENTS = {"1": ("one",), "2": ("two",), "3": ("three",), "match": ("the match", "the whole match")}
"""Other ways to say a command's argument."""


def _slot(meanings: Mapping[str, str]) -> Slot:
    return {way: meant for said, meant in meanings.items() for way in (said, *_SPELLINGS.get(said, ()))}


def _optional(*fillers: str) -> Slot:
    return dict.fromkeys(("", *fillers), "")


def _patterns() -> Iterator[tuple[Slot, ...]]:
    ranks = {said: typed for typed, said in RANK_NAMES.items()}
    suits = _slot({suit.name.lower(): suit.name.lower() for suit in Suit})
    suited = (
        _slot(ranks | {typed: typed for typed in ranks.values()}),
        dict.fromkeys(("of", "off", "on", "a", ""), "of"),
        {**suits, **{suit.name.lower()[:-1]: suit.name.lower() for suit in Suit}},
    )
    joker = ({"joker": "joker", "a joker": "joker"},)
    opening = (_optional("play", "I play"), _optional("the"), _optional("wild"))
    # Alone these are everyday words, so they stand for a suit only where one is being named.
    named = {**suits, "space": "spades", "hard": "hearts", "parts": "hearts"}
    naming = (_optional("and", "name", "and name", "make it", "change to"), named)
    demand = (
        dict.fromkeys(("demand", "and demand"), "demand"),
        {**suited[0], "none": "none", "nothing": "none"},
    )
    yield demand
    for card in (suited, joker):
        for play in (opening + card, opening + card + naming, opening + card + demand):
            yield play
            yield (*play, {"last": "last", "last card": "last"})
            yield ({"last": "", "last card": ""}, *play, {"": "last"})
        # Without this, the nearest phrase to "why seven of hearts" would play it as "wild seven of hearts".
        yield ({"why": "why", "why not": "why"}, _optional("the"), *card)
    yield (suits,)
    yield (dict.fromkeys(("name", "make it", "change to"), ""), named)

    please = _optional("please")
    for command in COMMANDS:
        if not command.typed_only:
            yield (_slot(dict.fromkeys((command.name, *command.spoken), command.name)), please)
            if command.argument_words:
                names = dict.fromkeys(
                    (command.name, *_CLIPPED_BEFORE_SUIT.get(command.name, ())), command.name
                )
                yield (
                    names,
                    _slot(
                        {
                            way: word
                            for word in command.argument_words
                            for way in (word, *_ARGUMENTS.get(word, ()))
                        }
                    ),
                )


PATTERNS = tuple(_patterns())


def card_played(command: str) -> str | None:
    """The card that a command of this grammar plays, without the suit or the call that follows it."""
    match command.split():
        case ["joker", *_]:
            return "joker"
        case [rank, "of", suit, *_]:
            return f"{rank} of {suit}"
    return None


def may_go_on(command: str) -> bool:
    """Whether a comma may follow: a call waits for its card, and a card for its suit or its call."""
    return command == "last" or (card_played(command) is not None and not command.endswith("last"))


@cache
def most_letters(command: str) -> int:
    """The length of the longest phrase for a command, not counting a "please"."""
    words = command.split()
    longest = 0
    for pattern in PATTERNS:
        # For each number of the command's words, the most letters that can have meant them.
        reached = {0: 0}
        for slot in pattern:
            further: dict[int, int] = {}
            for (done, length), (said, meant) in product(reached.items(), slot.items()):
                end = done + len(meant.split())
                if words[done:end] == meant.split():
                    further[end] = max(further.get(end, 0), length + len(letters(said.replace("please", ""))))
            reached = further
        longest = max(longest, reached.get(len(words), 0))
    return longest


def letters(text: str) -> str:
    """What counts in a phrase: not its case, its spaces or its punctuation."""
    return "".join(filter(str.isalnum, text.lower()))


class _Place(NamedTuple):
    pattern: int
    next_slot: int
    unsaid: str
    meant: tuple[str, ...]


class Progress(NamedTuple):
    """The start of a phrase, as every place in the grammar that it may have reached."""

    places: frozenset[_Place]

    @property
    def command(self) -> str | None:
        """The typed command, if the phrase can end here."""
        return next((" ".join(place.meant) for place in self.places if not place.unsaid), None)

    def next_letters(self) -> list[str]:
        return sorted({place.unsaid[0] for place in self.places if place.unsaid})

    def after(self, letter: str) -> "Progress":
        moved = (
            place._replace(unsaid=place.unsaid[1:]) for place in self.places if place.unsaid[:1] == letter
        )
        return Progress(frozenset(further for place in moved for further in _enter(place)))


def _enter(place: _Place) -> Iterator[_Place]:
    """Move on from a finished slot into each choice of the next."""
    slots = PATTERNS[place.pattern]
    if place.unsaid or place.next_slot == len(slots):
        yield place
        return
    for said, meant in slots[place.next_slot].items():
        yield from _enter(
            _Place(place.pattern, place.next_slot + 1, letters(said), (*place.meant, *meant.split()))
        )


@cache
def beginning() -> Progress:
    starts = (_Place(pattern, 0, "", ()) for pattern in range(len(PATTERNS)))
    return Progress(frozenset(place for start in starts for place in _enter(start)))


def command_for(phrase: str) -> str | None:
    """The typed command for a whole phrase, or None if the grammar lacks it."""
    progress = beginning()
    for letter in letters(phrase):
        progress = progress.after(letter)
    return progress.command
