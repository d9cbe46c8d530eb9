"""Plays through the game in one language, typing that language's own commands."""

from ce_audio.client.vocabulary import COMMANDS
from ce_audio.narration import nouns, typed
from ce_audio.narration.help import TOPICS
from ce_audio.narration.lessons import LESSONS
from tests.rigs.table import Seat, deal

TABLES = [
    {"rules": "classic", "opponents": 2, "target": 30},
    {"rules": "switch", "opponents": 2, "scoring": "single", "jokers": 2},
    {"rules": "german", "opponents": 1, "scoring": "single", "keep_drawn": True, "follow": "rank"},
    {"rules": "countdown", "opponents": 1, "hand": 2},
    {"rules": "british", "humans": 2, "opponents": 0, "scoring": "single", "names": ("Sam", "Ana")},
]
QUESTIONS = ["hand", "playable", "top", "counts", "scores", "points", "gone", "hint", "why", "repeat"]


class Tour:
    """`lines` holds all that was said. What was typed follows `> `, and a heading follows `## `."""

    def __init__(self, language, verbosity="normal"):
        self.flags = {"language": language, "verbosity": verbosity, "level": "easy"}
        self.lines = []

    @property
    def said(self):
        return [line for line in self.lines if not line.startswith(("> ", "## "))]

    def everything(self):
        for flags in TABLES:
            self.match(flags)
        for part in (self.history, self.refusals, self.help, self.menus, self.tutorial):
            part()
        return self

    def sit(self, heading, *fixed, **flags):
        self.you = Seat(*fixed, new=True, **self.flags, **flags)
        self.lines += [f"## {heading}", *self.you.opening]

    def type(self, text):
        self.lines += [f"> {text}", *self.you(text)]
        self.read_list()

    def ask(self, name, *words):
        self.type(" ".join([COMMANDS.named(name).own_name, *(typed.argument(word)[0] for word in words)]))

    def press(self, key):
        said = self.you.press(key)
        self.lines += [f"> ({key})", *said]
        return said

    def read_list(self):
        """Go down a list that has opened, and leave it."""
        if self.you.client.screen.asks == "item":
            for _ in self.you.client.screen.items[1:]:
                self.lines += self.you.press("down")
            self.you.press("escape")

    def move(self):
        you, view = self.you, self.you.view
        suit = nouns.suit_name(next(iter(nouns.SUITS)))
        if not you.viewpoint.in_play:
            self.ask("next")
        elif you.viewpoint.awaits_suit:
            self.type(suit)
        elif not view.playable:
            self.ask("draw")
        else:
            card = min(view.playable, key=view.is_wild)
            call = f" {COMMANDS.named('last').own_name}" if view.call_needed else ""
            self.type(nouns.card_code(card).lower() + call)

    def match(self, flags):
        self.sit(f"A match: {flags}", counted=True, **flags)
        self.ask("rules")
        moves = 0
        while not self.you.finished:
            if moves == 3:
                for name in QUESTIONS:
                    self.ask(name)
            self.move()
            moves += 1
        if flags is TABLES[0]:
            self.ask("review")
        self.you.leave()

    def history(self):
        self.sit("Statistics and past matches")
        for words in (
            ["stats"],
            ["stats", "detail"],
            ["replay"],
            ["replay", "1"],
            ["next"],
            ["help"],
            ["quit"],
        ):
            self.ask(*words)
        self.you.leave()

    def refusals(self):
        self.sit("Refusals, a wild and settings", deal("kc 4h 3c 8s qd", "9d 9s 5s"))
        code = {str(card): nouns.card_code(card) for card in self.you.view.hand}
        for text in (code["4H"], "5", "000", nouns.suit_name(self.you.view.suit), code["8S"], "3"):
            self.type(text)
        asked = (
            "back, back, draw, last, yes, keep, done, next, previous, review, hand 0, log 0, sort rank, mute"
        )
        for words in f"{asked}, unmute, faster, set rate, set rate 5, set 0, set level hard, new, no".split(
            ", "
        ):
            self.ask(*words.split())
        self.ask("why", code["3C"])
        for key in ("right", "right", "tab", "up", "space"):
            self.press(key)
        self.you.leave()

    def help(self):
        self.sit("Help")
        self.ask("help")
        for topic in TOPICS:
            self.ask("help", topic)
        self.ask("sounds")
        self.you.leave()

    def menus(self):
        self.sit("The first question, and the menus", first_run=True)
        self.ask("no")
        self.lines += self.you(COMMANDS.named("menu").own_name)
        self._walk(depth=2)
        self.you.leave()

    def _walk(self, depth):
        """Reads the open menu, and those beneath it. Nothing is chosen that does more than open one."""
        client = self.you.client
        menu = client.screen
        for place, item in enumerate(menu.items):
            self.lines += self.you.press("down") if place else []
            if depth and (str(item.does).startswith("menu ") or item.id == "players"):
                self.press("enter")
                if client.screen.depth > menu.depth:
                    self._walk(depth - 1)
                    self.you.press("escape")

    def tutorial(self):
        self.sit("The tutorial")
        self.ask("tutorial")
        for lesson in LESSONS:
            if lesson.goal in ("hand", "repeat"):
                self.ask(lesson.goal)
            if lesson.goal in ("next", "repeat"):
                self.ask("next")
            place = self.you.viewpoint
            while lesson.goal in ("move", "round") and self.you.viewpoint is place:
                self.move()
        self.ask("quit")
        self.you.leave()
