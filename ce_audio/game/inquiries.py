"""Commands that only ask. Each gives its answer, or raises `Refused`."""

from ce_audio.bots.memory import gaps
from ce_audio.commands.cards import SUITS, suit_or_rank, words_of
from ce_audio.commands.table import HELP_TOPICS
from ce_audio.engine import Suit
from ce_audio.narration import help as manual
from ce_audio.narration import position, refusals, replies, rules
from ce_audio.narration import statistics as statistics_text
from ce_audio.narration.message import MEANINGS, Message
from ce_audio.narration.wording import listed, suit_name
from ce_audio.storage.statistics import statistics

from .conversation import Refused
from .dealer import Dealer
from .log import LONGEST
from .turn import Turn

USUAL_LOG = 10


class Inquiries:
    def __init__(self, dealer: Dealer, turn: Turn) -> None:
        self._dealer = dealer
        self._turn = turn
        self._talk = dealer.talk

    def hand(self, argument: str) -> None:
        dealer = self._dealer
        if dealer.listener is None:
            self._turn.require_round()
        word = _word(argument)
        if word and word not in SUITS:
            raise self._takes("hand", "a suit, such as hand hearts")
        self._answer(position.hand(dealer.wording, dealer.view, SUITS.get(word)))

    def playable(self, _: str) -> None:
        self._turn.require_round()
        dealer = self._dealer
        self._answer(
            dealer.prompt() if dealer.awaits_suit else position.playable(dealer.wording, dealer.view)
        )

    def top(self, _: str) -> None:
        self._answer(position.top(self._dealer.wording, self._dealer.view))

    def counts(self, _: str) -> None:
        self._answer(position.counts(self._dealer.wording, self._dealer.view))

    def scores(self, _: str) -> None:
        self._answer(position.scores(self._dealer.wording, self._dealer.view))

    def gone(self, argument: str) -> None:
        view = self._dealer.view
        kind = view.wild if _word(argument) in ("wild", "wilds") else suit_or_rank(_word(argument))
        if argument and kind is None:
            raise self._takes("gone", "a suit or a rank, such as gone hearts")
        self._answer(*position.gone(self._dealer.wording, view, kind, gaps(view)))

    def rules(self, _: str) -> None:
        self._answer(*rules.in_force(self._dealer.wording, self._dealer.table.rules))

    def help(self, argument: str) -> None:
        dealer = self._dealer
        if not argument:
            self._answer(
                *manual.now(dealer.wording, dealer.view, dealer.intent.wild, dealer.preferences.settings)
            )
        elif _word(argument) == "rules":
            self.rules("")
        elif lines := manual.topic(_word(argument) or argument, dealer.table.rules):
            self._answer(*lines)
        else:
            raise self._takes("help", f"a command, or one of {listed(HELP_TOPICS, 'or')}")

    def stats(self, argument: str) -> None:
        if _word(argument) not in ("", "detail", "details"):
            raise self._takes("stats", "the word detail, or nothing")
        dealer = self._dealer
        figures = dealer.consult(statistics)
        self._answer(*statistics_text.report(dealer.wording, figures, detail=bool(argument)))

    def sounds(self, _: str) -> None:
        settings = self._dealer.preferences.settings
        if not (settings.cues and settings.cue_volume) or settings.output == "text":
            raise Refused(self._dealer.wording.say(refusals.CUES_ARE_OFF))
        self._talk.say(*(Message(meaning, (cue,), paced=True) for cue, meaning in MEANINGS.items()))

    def repeat(self, _: str) -> None:
        # After the turn line, Enter is expected to say it again.
        self._turn.cursor.card = None
        self._talk.say(*self._talk.log.news(self._dealer.listener), self._dealer.prompt())

    def log(self, argument: str) -> None:
        count = _word(argument) or str(USUAL_LOG)
        if not (count.isdecimal() and int(count)):
            raise self._takes("log", f"a number of messages, from 1 to {LONGEST}")
        self._talk.say(*self._talk.log.last(int(count), self._dealer.listener))

    def older(self, _: str) -> None:
        message = self._talk.log.review(1, self._dealer.listener)
        self._talk.say(message or Message(self._dealer.wording.say(replies.OLDEST)))

    def newer(self, _: str) -> None:
        message = self._talk.log.review(-1, self._dealer.listener)
        self._talk.say(message or Message(self._dealer.wording.say(replies.NEWEST)))

    def likely(self) -> list[str]:
        """The answers that the next key is most likely to ask for, so that they can be rendered ahead."""
        dealer = self._dealer
        if not dealer.persons_turn:
            return []
        wording, view = dealer.wording, dealer.view
        cards = wording.arranged(view.hand, view.wild)
        wild = next((card for card in view.playable if card.rank == view.wild), None)
        return [
            *(position.browsed(wording, view, card, choosing=not dealer.awaits_suit) for card in cards),
            *(ask(wording, view) for ask in (position.hand, position.playable, position.top)),
            *(ask(wording, view) for ask in (position.counts, position.scores)),
            *([position.suit_question(wording, view, wild).text] if wild else []),
            wording.say(replies.EDGE, text=""),
        ]

    def spellings(self) -> list[str]:
        """The cards and suits worth completing."""
        dealer = self._dealer
        if dealer.awaits_suit:
            return [suit_name(suit) for suit in Suit]
        # With several people, a completion would be read out unasked.
        return [str(card).lower() for card in dealer.view.playable if dealer.table.people == 1]

    def _answer(self, *answers: Message | str) -> None:
        self._talk.answer(self._dealer.listener, *answers)

    def _takes(self, command: str, choices: str) -> Refused:
        return Refused(self._dealer.wording.say(refusals.TAKES, command=command, choices=choices))


def _word(argument: str) -> str:
    return " ".join(words_of(argument))
