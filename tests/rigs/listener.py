"""A player who knows nothing but the words heard, and a referee who holds those words to the engine's events.

Neither shares any code with the narration. Each sentence must be one that they know, and gives facts.
"""

import re

from ce_audio import engine

RANKS = {"ace": "A", "jack": "J", "queen": "Q", "king": "K"}
SUITS = {"clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}
RANK, SUIT = r"(?:10|[2-9]|ace|jack|queen|king)", "(?:clubs|diamonds|hearts|spades)"
CODE = r"(?:10|[2-9AJQK])[CDHS]"
SPELLINGS = {"terse": f"{RANK} {SUIT}", "braille": CODE}
SAYS_NOTHING_NEW = (
    r"[\w -]+ rules|Round \d+|The cards are dealt again|New deal|Play is blocked.*|Blocked|Everyone has passed.*"
    r"|The next player must match it|Type (?!D to accept)[DL].*|Type last.*"
    r"|Nothing you drew fits|One more play goes out|X quits"
    r"|A drawn card that fits is played|Or type next|You may draw instead|The winner scores the value.*"
    r"|The call goes before.*|The top card stays|That card skips the next player|No other card answers a penalty"
    r"|The first to reach 0 wins|Nothing is left to draw|When it runs out.*|Your turn|Nobody gains any points"
    r"|No points|Press Enter for .*|Enter deals|Enter for a rematch|They tie for the best score|Wild"
    r"|That means playing again.*|A draw ends your turn|Space does that too|The demand holds.*|Everyone must play it.*"
    r"|Your part is over|Press Enter to listen on.*|Enter listens on|Or type (?:result|none)"
    r"|(?:Of those, you|You) hold .*"
    r"|Type H to hear the hands that were left"
)


def named(text):
    return re.findall(rf"({RANK}) of ({SUIT})", text)


def rank_code(word):
    return RANKS.get(word.lower(), word)


def numbers(text):
    return {name: int(n) for name, n in re.findall(r"(\w+) (-?\d+)", text.replace("minus ", "-"))}


class Listener:
    def __init__(self, verbosity, wild="8"):
        self.wild = wild
        self.terse = verbosity == "terse"
        self.spelling = SPELLINGS.get(verbosity, f"{RANK} of {SUIT}")
        self.facts, self.claims = [], {}
        """What has happened, in order; and what has been said of the position since the last move."""
        self.hand, self.top, self.suit, self.mover, self.chosen = [], "", "", "", ""
        self.wilds = {}
        parts = {"N": r"(You|[A-Z][a-z]+)", "S": f"({SUIT})", "C": f"((?:wild )?{self.spelling})"}
        parts |= {"L": f"((?:(?:wild )?{self.spelling}(?:, | )?)+)", "#": r"(\d+) cards?"}
        parts |= {"R": f"({RANK}|[AJQK])", "W": f"(wild|{self.spelling}|{RANK}|{SUIT})"}
        parts |= {"T": r"(\d+) turns?", "A": f"(?:(?:an?|the) (?:{RANK} of {SUIT}|{RANK})(?:, | or )?)+"}
        sentences = [
            *REGIONAL,
            *EVERYWHERE,
            *{"terse": TERSE + SHORT, "braille": BRAILLE + SHORT}.get(verbosity, WHOLE),
        ]
        self.known = [
            (re.compile(re.sub("<(.)>", lambda part: parts[part[1]], pattern), re.IGNORECASE), act)
            for pattern, act in sentences
        ]

    def hear(self, line):
        for sentence in re.split(r"(?<=[.?]) ", line.replace("\xa0", " ")):
            words = sentence.removesuffix(".")
            if "asks suit" in self.claims and re.fullmatch(r"(You hold )?(\d+ [cdhs]\w+(, )?)+", words):
                self.suits_held(words)
            elif not re.fullmatch(SAYS_NOTHING_NEW, words):
                found, act = next(
                    ((found, act) for pattern, act in self.known if (found := pattern.fullmatch(words))),
                    (None, None),
                )
                assert found, f"unknown sentence: {sentence}"
                act(self, *found.groups())

    def answer(self, forget):
        """What to type. With `forget`, last card is not called, so that the forfeit is heard too."""
        claims, self.claims = self.claims, {}
        if "asks suit" in claims:
            return "spades"
        if "asks rank" in claims:
            return "9" if forget else "6" if self.hand[0][-1] in "HS" else "none"
        if not claims.get("playable") and not claims.get("wilds"):
            return "draw" if "playable" in claims else "next"
        self.chosen = (
            claims["playable"] or [card for card in self.hand if card[:-1] == self.wild_of("You")]
        )[0]
        if self.terse and self.chosen[:-1] != self.wild_of("You"):
            self.play("You", self.chosen)
        elif self.terse and len(self.hand) == 1:
            self.play_briefly("You", "wild")
        return self.chosen + " last" * ("call" in claims and not forget)

    def wild_of(self, name):
        return self.wilds.get(name, self.wild)

    def cards(self, text):
        found = re.findall(self.spelling, text, re.IGNORECASE if self.spelling != CODE else 0)
        return [rank_code(each.split()[0]) + SUITS.get(each.split()[-1], "") for each in found]

    def note(self, *fact):
        self.facts.append(fact)

    def claim(self, name, value=True):
        self.claims[name] = value

    def starter(self, card):
        self.top, self.suit = (code := self.cards(card)[0])[:-1], code[-1]
        self.note("starter", code)

    def new_hand(self, count):
        self.hand = []
        self.note("dealt", int(count))

    def hold(self, cards):
        self.hand += self.cards(cards)

    def hold_suit(self, suit, ranks):
        self.hand += [rank_code(rank) + SUITS[suit.lower()] for rank in ranks.split(", ")]

    def draw(self, name, drawn):
        """A count, or the listener's own cards."""
        cards = self.cards(drawn) if name == "You" else []
        self.hand += cards
        self.note("draws", name, tuple(cards) or int(drawn))

    def play(self, name, card, suit=None):
        code = card if re.fullmatch(CODE, card) else self.cards(card)[0]
        if name == "You":
            self.hand.remove(code)
        self.mover, self.top, self.suit = name, code[:-1], code[-1]
        self.note("plays", name, code, card.startswith("wild"))
        if suit:
            self.name(name, suit)

    def play_briefly(self, name, news, suit=None):
        """Only what has changed is told."""
        if news != "wild":
            half = SUITS.get(news) and self.top + SUITS[news]
            self.play(name, news if " " in news else half or rank_code(news) + self.suit)
            return
        if name == "You":
            self.hand.remove(self.chosen)
        self.mover, self.top = name, self.wild_of(name)
        self.suit = self.chosen[-1] if name == "You" else self.suit
        self.note("plays", name, "?", True)
        if suit:
            self.name(name, suit)

    def draw_and_play(self, name, card, before=""):
        self.draw(name, f"{before} {card}" if name == "You" else before or "1")
        self.play(name, card)

    def draw_and_play_briefly(self, before, news):
        held, self.chosen = len(self.hand), "?"
        self.hand += [*self.cards(before or ""), "?"]
        self.note("draws and plays", tuple(self.hand[held:-1]))
        if news != "wild":
            self.hand[-1] = self.cards(news)[0] if " " in news else ""
            self.hand[-1] = self.hand[-1] or (
                self.top + SUITS[news] if news in SUITS else rank_code(news) + self.suit
            )
        self.play_briefly("You", news)

    def name(self, name, suit):
        self.suit = SUITS[suit.lower()]
        self.note("names", name, self.suit)

    def match(self, suit, rank=None):
        self.claims |= {"suit": SUITS[suit], **({"rank": rank_code(rank)} if rank else {})}

    def terse_turn(self, heading, choices):
        if heading.startswith("Penalty"):
            self.claim("penalty", int(heading.split()[1]))
        elif heading.endswith("to miss"):
            self.claim("skips", int(heading.split()[0]))
        elif heading.startswith("Demand"):
            self.claim("demand", rank_code(heading.split()[-1]))
        else:
            self.match(heading.lower())
        words = [word for word in choices.split(", ") if word not in ("wild", "wilds", "draw", "accept")]
        self.claim(
            "playable", [self.cards(w)[0] if " " in w else rank_code(w) + self.claims["suit"] for w in words]
        )
        self.claim("wilds", choices.count("wild") + choices.count("wilds"))

    def suit_or_hand(self, suit, ranks):
        if self.facts and self.facts[-1][0] == "dealt" and len(self.hand) < self.facts[-1][1]:
            self.hold_suit(suit, ranks)
        else:
            self.terse_turn(suit, ranks)

    def count(self, counts):
        self.claims["counts"] = self.claims.get("counts", {}) | counts

    def must_draw(self, penalty=None):
        self.claims |= {"playable": [], **({"penalty": int(penalty)} if penalty else {})}

    def forget(self, name, drawn):
        self.note("forgot", name)
        self.draw(name, drawn)

    def count_down(self, name, number):
        self.wilds[name] = number.replace("1", "A")
        self.note("counts down", name, int(number))

    def shed(self, name, cards):
        for code in self.cards(cards) if name == "You" else ():
            self.hand.remove(code)
        self.note("sheds", name, self.cards(cards))

    def last_wild(self, name, card):
        self.suit, self.top = self.cards(card)[0][-1], self.wild
        self.note("plays", name, "?", True)

    def demanded(self, answers):
        (rank,) = {rank_code(rank) for rank in re.findall(RANK, answers)} - {"J"}
        self.claim("demand", rank)

    def must_miss(self, turns):
        self.claims |= {"playable": [], "skips": int(turns)}

    def suits_held(self, text):
        self.claim("suits", {suit.upper(): int(count) for count, suit in re.findall(r"(\d+) (\w)", text)})


L = Listener
REGIONAL = [
    ("Starter <C>", L.starter),
    ("Type D to accept it", L.must_draw),
    ("(?:Play|Your turn:) <A>or draw <#>", lambda it, count: it.claim("penalty", int(count))),
    ("Your turn: penalty <#>", lambda it, count: it.claim("penalty", int(count))),
    (
        "(?:The penalty is|Penalty) cancelled|Nobody has to (draw) it",
        lambda it, more: more or it.note("cancelled"),
    ),
    ("(?:Play|Your turn:) <A>or miss <T>", lambda it, turns: it.claim("skips", int(turns))),
    ("(?:You must miss|Your turn:) <T>(?:: type D| to miss)", L.must_miss),
    ("(?:\\w+ will miss )?<T> in all", lambda it, turns: it.note("in all", int(turns))),
    ("(\\d+ turns? to miss|Demand for an? \\w+): (.*)", L.terse_turn),
    ("<N> must cover(?: it| the starter)?|Cover it", lambda it, name: it.note("covers", name or "You")),
    ("(?:Demand a rank: .*|Rank, or none\\?)", lambda it: it.claim("asks rank")),
    ("<N> demands? an? <R>", lambda it, name, rank: it.note("demands", rank_code(rank))),
    ("\\w+ demands? nothing|No demand", lambda it: it.note("demands", None)),
    ("(?:By demand, play|Your turn:) (<A>)", L.demanded),
    ("The demand is over|Demand over", lambda it: it.note("demand over")),
    ("<N> sheds? <L>(?:with it)?", L.shed),
    ("(?:Everyone but \\w+ draws|The others draw) <#>", lambda it, count: it.note("all draw", int(count))),
    ("(You) draw <L>", L.draw),
    (
        "<N> (?:go(?:es)? out, in|finish(?:es)?,) place (\\d+)",
        lambda it, name, n: it.note("place", name, int(n)),
    ),
    ("Places: (.*)", lambda it, text: it.note("places", numbers(text))),
    ("<N> (?:is|are) (?:past \\d+, and out of the match|out)", lambda it, name: it.note("out", name)),
    ("<N> (?:reached exactly \\d+, and )?returns? to 0", lambda it, name: it.note("reset", name)),
    ("The last card doubles the points|Doubled", lambda it: it.note("finish", "double")),
    ("The last card takes off (\\d+) points", lambda it, points: it.note("finish", -int(points))),
]
EVERYWHERE = [
    ("<N> leads?", lambda it, name: it.note("leads", name)),
    ("Wild: <L>", L.hold),
    ("Scores: (.*)", lambda it, text: it.note("scores", numbers(text))),
    ("Points(?: gained)?: (.*)", lambda it, text: it.note("gains", numbers(text))),
    ("Cards: (.*)", lambda it, text: it.count(numbers(text))),
    ("(.*) (?:wins?|share) the match", lambda it, names: it.note("match", re.split(", | and ", names))),
    (
        "<N> (?:held|had) <L>(?:, worth \\d+ points?)?",
        lambda it, name, cards: it.note("held", name, sorted(it.cards(cards))),
    ),
    ("<N> pass(?:es)?", lambda it, name: it.note("passes", name)),
    ("<N> names? <S>", L.name),
    ("<N> draws <#>", L.draw),
    ("(?:Name a suit: S, H, D or C|Suit: S H D C\\?|Suit\\?)", lambda it: it.claim("asks suit")),
]
WHOLE = [
    ("The starter is <C>", L.starter),
    ("Your hand, <#>", L.new_hand),
    (f"<S>: ((?:{RANK}(?:, )?)+)", L.hold_suit),
    ("Match <S>(?: or <R>)?", L.match),
    ("Draw <#> as a penalty", L.must_draw),
    ("You can play <L>", lambda it, cards: it.claim("playable", it.cards(cards))),
    ("You must draw|Nothing fits: draw", L.must_draw),
    ("Last card must be called", lambda it: it.claim("call")),
    ("<N> plays? <C>(?:(?: and name|, names) <S>)?", L.play),
    ("The suit is now <S>", lambda it, suit: it.suit == SUITS[suit] or it.note("false suit")),
    ("(You) draw <C> and play it", L.draw_and_play),
    ("You draw <L>then <C> and play it", lambda it, before, card: it.draw_and_play("You", card, before)),
    ("<N> draws(?:, plays| one card, and plays it:) <C>", L.draw_and_play),
    ("<N> draws <#>, plays <C>", lambda it, name, count, card: it.draw_and_play(name, card, count)),
    ("<N> draws(?:,| one card, and) passes", lambda it, name: it.draw(name, "1")),
    ("<N> draws <#> and passes", L.draw),
    ("(You) (?:take the penalty and )?draw <L>(?:and pass)?", L.draw),
    ("<N> takes the penalty and draws <#>", L.draw),
    ("<N> chooses to draw <#>, and must still play", L.draw),
    ("<N> forgot to call last card and draws <#>", L.forget),
    ("(You) forgot to call last card and draw <L>", L.forget),
    ("<N> calls? last card", lambda it, name: it.note("calls", name)),
    ("<N> ha(?:s|ve) one card", lambda it, name: it.note("one card", name)),
    ("<N> miss(?:es)? a turn", lambda it, name: it.note("skipped", name)),
    ("The direction reverses, to (\\w+)", lambda it, way: it.note("reverse", way)),
    ("The discards are shuffled into a new stock.*", lambda it: it.note("reshuffle")),
    ("<N> go(?:es)? out and drops? to (\\d)", L.count_down),
    ("[\\w']+ wild is now <R>", lambda it, rank: it.note("wild", rank_code(rank))),
    ("<N> is dealt <#>", lambda it, name, count: None),
    ("<N> wins? the round", lambda it, name: it.note("round", name)),
]
TERSE = [
    ("<C>", L.starter),
    ("<S>: (.*)", L.suit_or_hand),
    ("(Penalty \\d+ cards?): (.*)", L.terse_turn),
    ("<S>", lambda it, suit: it.name(it.mover, suit)),
    ("Drew(?: <L>|, )played <W>", L.draw_and_play_briefly),
    ("Drew <L>", lambda it, cards: it.draw("You", cards)),
    ("<N> draws", lambda it, name: it.draw(name, "1")),
    ("<N> draws <#>, plays <W>", lambda it, name, n, news: (it.draw(name, n), it.play_briefly(name, news))),
    ("<N> (wild) <S>", L.play_briefly),
    ("<N> <W>", L.play_briefly),
    ("<N> <C>", L.last_wild),
    ("Reverse", lambda it: it.note("reverse")),
]
BRAILLE = [
    ("<L>", lambda it, cards: (it.starter if it.facts and it.facts[-1][0] == "leads" else it.hold)(cards)),
    ("Your turn: <S>(?: or <R>)?", L.match),
    ("Play <L>", lambda it, cards: it.claim("playable", it.cards(cards))),
    ("Draw", L.must_draw),
    ("Drew <C>, played", lambda it, card: it.draw_and_play("You", card)),
    ("Drew <L>then <C>, played", lambda it, before, card: it.draw_and_play("You", card, before)),
    ("Drew <L>pass", lambda it, cards: it.draw("You", cards)),
    ("<N> draws, passes", lambda it, name: it.draw(name, "1")),
    ("<N> draws <#>, passes", L.draw),
    ("<N> draws, <C>", L.draw_and_play),
    ("<N> draws <#>, <C>", lambda it, name, count, card: it.draw_and_play(name, card, count)),
    ("<N> <C>(?:, <S>)?", L.play),
    ("Reverse: (\\w+)", lambda it, way: it.note("reverse", way)),
]
SHORT = [
    ("<#>", L.new_hand),
    ("(.*) ([12]) left", lambda it, names, count: it.count(dict.fromkeys(names.split(", "), int(count)))),
    ("Call last", lambda it: it.claim("call")),
    ("(?:<N>: )?One card", lambda it, name: it.note("one card", name or "You")),
    ("(?:<N> )?Last card", lambda it, name: it.note("calls", name or "You")),
    ("<N> forgot last card, takes <#>", L.forget),
    ("(You) forgot last card, take <L>", L.forget),
    ("<N> takes <#>", L.draw),
    ("(You) take <L>", L.draw),
    ("<N> (?:are )?skipped", lambda it, name: it.note("skipped", name)),
    ("(?:Last )?Reshuffle", lambda it: it.note("reshuffle")),
    (
        "<N> (?:are )?down to (\\d), wild <R>",
        lambda it, name, n, rank: (it.count_down(name, n), it.note("wild", rank_code(rank))),
    ),
    ("<N> wins?", lambda it, name: it.note("round", name)),
]


def true_facts(update, names, terse):
    """What a listener is owed of one move."""
    events, view = update.events, update.view
    kinds = {type(event) for event in events}
    for event, following in zip(events, [*events[1:], None], strict=True):
        name = names[getattr(event, "seat", 0)]
        match event:
            case engine.RoundStarted() | engine.Redealt():
                if event.leader == view.turn:
                    yield "leads", names[event.leader]
                yield "starter", str(event.starter)
            case engine.Drew() if engine.OthersDraw in kinds and event.reason is engine.DrawReason.PENALTY:
                yield from [("draws", name, tuple(map(str, event.cards)))] if event.cards else []
            case engine.OthersDraw(_, total):
                yield "all draw", total
            case engine.Shed(seat, _, cards):
                yield "sheds", name, list(map(str, cards))
                if view.counts[seat] == 1 and not (terse and seat):
                    yield "one card", name
            case engine.MustCover():
                yield "covers", name
            case engine.Demanded(_, rank):
                yield "demands", rank and rank.code
            case engine.DemandEnded():
                yield ("demand over",)
            case engine.PenaltyCancelled():
                yield ("cancelled",)
            case engine.WentOut(_, place):
                yield "place", name, place
            case engine.KnockedOut() | engine.ScoreReset():
                yield "out" if isinstance(event, engine.KnockedOut) else "reset", name
            case engine.Dealt(0, count):
                yield "dealt", count
            case engine.Drew() if terse and isinstance(following, engine.Played) and name == "You":
                yield "draws and plays", tuple(map(str, event.cards[:-1]))
            case engine.Drew() if not (terse and isinstance(following, engine.Played) and event.count == 1):
                yield "draws", name, tuple(map(str, event.cards)) or event.count
            case engine.Passed() if engine.Drew not in kinds:
                yield "passes", name
            case engine.Played():
                yield "plays", name, "?" if terse and event.wild else str(event.card), event.wild
                if isinstance(following, engine.SuitNamed):
                    yield "names", name, following.suit.code
                said_otherwise = kinds & {
                    engine.Shed,
                    engine.LastCardCalled,
                    engine.LastCardForgotten,
                } or isinstance(
                    events[events.index(event) - 1] if event is not events[0] else None, engine.Drew
                )
                if event.left == 1 and not said_otherwise and not (terse and name != "You"):
                    yield "one card", name
            case engine.SuitNamed() if engine.Played not in kinds:
                yield "names", name, event.suit.code
            case engine.LastCardCalled():
                yield "calls", name
            case engine.LastCardForgotten():
                yield "forgot", name
            case engine.Skipped():
                yield "skipped", name
                turns = events.count(event) + view.waits.count(event.seat)
                if event is events[0] and turns > 1:
                    yield "in all", turns
            case engine.Reversed(clockwise) if len(view.order) > 2:
                yield ("reverse",) if terse else ("reverse", "clockwise" if clockwise else "anticlockwise")
            case engine.Reshuffled():
                yield ("reshuffle",)
            case engine.CountedDown(_, number) if number:
                yield from [("counts down", name, number), ("wild", engine.Rank(number).code)]
            case engine.RoundEnded():
                yield from _result(event, names, view)
            case engine.MatchEnded():
                yield "match", [names[seat] for seat in event.winners]


def _result(event, names, view):
    scores = ("scores", dict(zip(names, event.scores, strict=True)))
    if view.rules.scoring in ("countdown", "places"):
        return [(view.rules.scoring.replace("countdown", "scores"), scores[1])]
    worth = 0 if event.hands[event.winner] else view.rules.finish_on(view.top)
    finish = [("finish", worth)] if worth else []
    gains = {name: points for name, points in zip(names, event.points, strict=True) if points}
    hands = [(name, hand) for name, hand in zip(names, event.hands, strict=True) if hand]
    held = [("held", name, sorted(map(str, hand))) for name, hand in hands]
    return [("round", names[event.winner]), *finish, scores, *([("gains", gains)] if gains else []), *held]


def true_claims(view, names, verbosity, asks_suit):
    """What a listener is owed of the position, at their own decision."""
    if view.may_demand:
        return {"asks rank": True}
    if asks_suit:
        suits = [card.suit.code for card in view.hand if not view.is_wild(card)]
        return {"asks suit": True} | ({"suits": {suit: suits.count(suit) for suit in suits}} if suits else {})
    terse, brief = verbosity == "terse", verbosity in ("terse", "braille")
    wilds = [card for card in view.playable if view.is_wild(card)] if terse else []
    claims = {"playable": sorted(str(card) for card in view.playable if card not in wilds)}
    owed = {"penalty": view.penalty, "skips": view.skips, "demand": view.demand and view.demand.code}
    owed = {name: it for name, it in owed.items() if it}
    claims |= owed or {"suit": view.suit.code}
    counts = {
        name: n for name, n in zip(names[1:], view.counts[1:], strict=True) if n > 0 and (n <= 2 or not brief)
    }
    due = {
        "rank": not (terse or owed or view.top.rank == view.wild) and view.top.rank.code,
        "counts": counts,
        "call": view.call_needed and bool(view.playable),
    }
    return (
        claims
        | ({"wilds": min(len(wilds), 2)} if terse else {})
        | {name: it for name, it in due.items() if it}
    )
