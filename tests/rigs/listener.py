"""A player who knows nothing but the lines heard, and checks each against all that came before.

It shares no code with the game.
"""

import re
from collections import Counter

RANKS = ["ace", *map(str, range(2, 11)), "jack", "queen", "king"]
CARD = r"(wild )?(\w+) of (clubs|diamonds|hearts|spades)"


def named(text):
    return [(rank, suit) for _, rank, suit in re.findall(CARD, text)]


def value(card):
    return 50 if card[0] == "8" else min(RANKS.index(card[0]) + 1, 10)


def numbers(text):
    return {name: int(number) for name, number in re.findall(r"(\w+) (\d+)", text)}


class Listener:
    def __init__(self, rules, names):
        self.rules, self.names = rules, names
        self.powers = rules == "switch"
        self.scores = dict.fromkeys(names, 8 if rules == "countdown" else 0)
        self.turns = 0
        self.winners = None
        self.told_scores = None

    def wild(self, name):
        return RANKS[self.scores[name] - 1] if self.rules == "countdown" else "8"

    def fits(self, card, name):
        if self.penalty:
            return card[0] == "2"
        return card[1] == self.suit or card[0] in (self.top[0], self.wild(name))

    def hear(self, line):
        """Gives the command to type, if the line asks for one. Any line that it does not know fails."""
        for pattern, method in self.LINES:
            if found := re.fullmatch(pattern, line):
                return method(self, *found.groups())
        raise AssertionError(f"unknown line: {line}")

    def deal(self, leader, starter):
        self.settle()
        (self.top,) = named(starter)
        self.suit, self.penalty, self.turn, self.step = self.top[1], 0, leader, 1
        size = 7 if len(self.names) == 2 else 5
        self.counts = dict(self.scores) if self.rules == "countdown" else dict.fromkeys(self.names, size)

    def read_hand(self, count, text):
        ordinary, _, wilds = text.partition("Wild: ")
        groups = re.findall(r"(\w+): ([^.]+)\.", ordinary)
        self.hand = [(rank, suit.lower()) for suit, ranks in groups for rank in ranks.split(", ")] + named(
            wilds
        )
        assert len(self.hand) == int(count)
        assert [card for card in self.hand if card[0] == self.wild("You")] == named(wilds)
        self.counts["You"] = len(self.hand)

    def advance(self):
        self.turn = self.names[(self.names.index(self.turn) + self.step) % len(self.names)]

    def gain(self, name, text):
        self.counts[name] += len(named(text)) if name == "You" else int(text) if text.isdigit() else 0
        if name == "You":
            self.hand += named(text)

    def play(self, name, text, suit=None):
        (card,) = named(text)
        assert name == self.turn
        assert self.fits(card, name)
        assert text.startswith("wild") == (card[0] == self.wild(name))
        if name == "You":
            self.hand.remove(card)
        self.counts[name] -= 1
        self.top, self.suit = card, suit or card[1]
        if self.powers and card[0] == "ace":
            self.step = -self.step
        self.advance()
        if self.powers and card[0] == "queen":
            self.advance()
        self.penalty += 2 * (self.powers and card[0] == "2")

    def draw_and_play(self, name, drawn, card=None):
        self.gain(name, drawn)
        self.play(name, card or drawn.rpartition("then ")[2])

    def draw_and_pass(self, name, drawn=""):
        assert name == self.turn
        self.gain(name, drawn)
        assert name != "You" or not any(self.fits(card, name) for card in self.hand)
        self.advance()

    def take_penalty(self, name, drawn):
        self.gain(name, drawn)
        self.penalty = 0
        assert name == self.turn
        self.advance()

    def name_suit(self, suit):
        self.suit = suit

    def one_card(self, name):
        assert self.counts[name] == 1

    def owes(self, name, total):
        assert (name, int(total)) == (self.turn, self.penalty)

    def count_down(self, name, number, rank):
        assert (self.counts[name], self.scores[name] - 1) == (0, int(number))
        self.scores[name] -= 1
        assert rank == self.wild(name)

    def your_turn(self, need, offer, two, counts):
        self.turns += 1
        assert self.turn == "You"
        match = self.suit if self.top[0] == self.wild("You") else f"{self.suit} or {self.top[0]}"
        assert need == (f"Play a 2 or draw {self.penalty}" if self.penalty else f"Match {match}")
        playable = named(offer)
        assert sorted(playable) == sorted({card for card in self.hand if self.fits(card, "You")})
        assert numbers(counts) | {"You": len(self.hand)} == self.counts
        assert bool(two) == (
            self.rules in ("traditional", "switch") and len(self.hand) == 2 and bool(playable)
        )
        # Every third call is forgotten, so that the forfeit is heard too.
        call = " last" if two and self.turns % 3 else ""
        return " of ".join(playable[0]) + call if playable else "draw"

    def suit_question(self, held):
        suits = Counter(suit for rank, suit in self.hand if rank != self.wild("You"))
        assert {
            suit + "s": int(count) for count, suit in re.findall(r"(\d+) (\w+?)s?\b", held or "")
        } == suits
        return max(suits, key=suits.get, default="spades")[0]

    def round_won(self, name):
        self.round_winner = name

    def hear_scores(self, text):
        self.told_scores = numbers(text)
        if self.rules == "countdown":
            self.scores[min(self.counts, key=self.counts.get)] -= 1

    def hear_gains(self, text):
        gains = {name: self.told_scores[name] - score for name, score in self.scores.items()}
        assert numbers(text) == {name: gain for name, gain in gains.items() if gain}

    def hear_rules(self, name):
        assert name.lower() == self.rules

    def held(self, name, text, worth):
        cards = named(text)
        assert (len(cards), sum(map(value, cards))) == (self.counts[name], int(worth))
        assert name != "You" or sorted(cards) == sorted(self.hand)
        if name != self.round_winner:
            self.scores[name if self.rules == "classic" else self.round_winner] += int(worth)

    def settle(self):
        assert self.told_scores in (None, self.scores)

    def match_won(self, names):
        self.settle()
        self.winners = re.split(", | and ", names)
        best = (min if self.rules in ("classic", "countdown") else max)(self.scores.values())
        assert self.winners == [name for name in self.names if self.scores[name] == best]
        assert best == 0 if self.rules == "countdown" else max(self.scores.values()) >= 100

    LINES = (
        (r"(?:Round \d+|The cards are dealt again)\. (\w+) leads?\. The starter is (.*)\.", deal),
        (r"Your hand, (\d+) cards?\. (.*)", read_hand),
        (
            r"Your turn\. ([^.]+)\. (You can play [^.]+|Nothing fits: draw)\."
            r"( Last card must be called\.)? Cards: (.*)",
            your_turn,
        ),
        (r"Name a suit: S, H, D or C\.(?: You hold (.*)\.)?", suit_question),
        (r"(\w+) plays? ([\w ]+?)(?: and names? (\w+))?\.", play),
        (r"\w+ names? (\w+)\.", name_suit),
        (r"(You) draw (.*) and play it\.", draw_and_play),
        (r"(\w+) draws (\d+) and plays (.*)\.", draw_and_play),
        (r"(\w+) draws? (.*) and pass(?:es)?\.", draw_and_pass),
        (r"(\w+) pass(?:es)?\. Nothing is left to draw\.", draw_and_pass),
        (r"(\w+) takes? the penalty and draws? (.*)\.", take_penalty),
        (r"(\w+) (?:forgot to call last card and draws?|draws) (.*)\.", gain),
        (r"(\w+) is dealt (\d+) cards?\.", gain),
        (r"(\w+) (?:has one|have one|calls? last) card\.", one_card),
        (r"(\w+) must play a 2 or draw (\d+)\.", owes),
        (r"(\w+) go(?:es)? out and drops? to (\d)\. [\w']+ wild is now (\w+)\.", count_down),
        (r"(\w+) wins? the round\.", round_won),
        (r"Scores: (.*)", hear_scores),
        (r"Points gained: (.*)", hear_gains),
        (r"(\w+) rules\.", hear_rules),
        (r"(\w+) held (.*), worth (\d+)\.", held),
        (r"(.*) (?:wins?|share) the match\.", match_won),
        (
            r"The discards are .*|The direction .*|Play is blocked.*|\w+ miss(?:es)? a turn\.|\w+ scores? \d+\.",
            lambda _: None,
        ),
    )
