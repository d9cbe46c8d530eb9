"""Help that fits the moment, the rules and the way of typing."""

from collections.abc import Iterator
from typing import NamedTuple

from ce_audio.engine import Card, Draw, Effect, EffectKind, Follow, Phase, Rules, Scoring, View
from ce_audio.options.settings import Settings

from . import friends
from .nouns import any_of
from .phrase import UNSAID, Phrase, Text, _, joined, p_, sentences
from .wording import Wording

PLAY = Phrase(
    _(
        "To play, type a rank and a suit letter, such as 7 H, then Enter."
        " Or find a card with the arrows and press Enter."
    ),
    _("Type a card, such as 7 H, or use the arrows and Enter."),
)
DRAW = Phrase(_("D draws when nothing fits."), _("D draws."))
FREE_DRAW = Phrase(_("D draws, even when a card fits."), _("D draws, at any time."))
PENALTY = Phrase(_("Only {answers} answers the penalty. D takes it."), _("Play {answers}, or D."))
UNANSWERABLE = Phrase(_("No card answers the penalty. D takes it."), _("D takes it."))
SKIP = Phrase(_("Only a skip card answers the skip. D accepts it."), _("D accepts the skip."))
RANK = Phrase(
    _("Type a rank, such as 9, or the word none. Or choose with Up and Down. It can also follow the card."),
    _("A rank, or none, or Up and Down."),
)
KEEP = Phrase(
    _("Y plays the card that you drew. N, or the word keep, keeps it and ends your turn."),
    _("Y plays, N keeps."),
)
ADD = Phrase(
    _("Play another card to add it. E, or the word done, ends your play."), _("Add a card, or E to end.")
)
SEVERAL = Phrase(_("Several cards can be typed at once, as in 7H 7S."), UNSAID)
LAST = Phrase(
    _("With two cards left, type last before your play, or after the card."), _("L calls last card.")
)
LAST_OF_SEVERAL = Phrase(
    _("If your play will leave you one card, type last before it, or after a card."), LAST.terse
)
ASK = Phrase(
    _(
        "H reads your hand, P what you can play, T the top card, S the scores. R repeats, I gives a hint, X quits."
    ),
    _("H hand, P playable, T top, S scores, R repeat, I hint, X quit."),
)
LINE_INPUT = Phrase(_("Press Enter after each. Escape stops speech."), UNSAID)
KEYS_INPUT = Phrase(_("Letters act at once. Slash opens a typed command."), _("Slash types a command."))
SUIT = Phrase(
    _("Press S for spades, H for hearts, D for diamonds or C for clubs. Or choose with Up and Down."),
    _("S, H, D or C, or Up and Down."),
)
SUIT_PAUSE = Phrase(_("A lone letter acts once you stop typing."), UNSAID)
SUIT_ENTER = Phrase(
    _("Then press Enter. To have the letter act by itself, type set pause 0.4."), _("Then Enter.")
)
SUIT_LOOK = Phrase(_("Left and Right read your hand."))
SUIT_BACK = Phrase(_("Escape, or the word back, keeps the wild."), _("Escape keeps the wild."))
NEXT = Phrase(
    _(
        "Enter or N deals the next round. The word review goes through your decisions. S reads the scores, X quits."
    ),
    _("Enter deals."),
)
OVER = Phrase(
    _("Enter or N starts a rematch. S reads the scores, stats your statistics, and X quits."),
    _("N new, X quit."),
)
MORE = Phrase(
    _("O opens the menu. For more, type rules, or help and one of: {topics}."), _("O menu. Topics: {topics}.")
)


class Topic(NamedTuple):
    word: Text
    title: Text
    lines: tuple[Text, ...] = ()


TOPICS = {
    "cards": Topic(
        p_("a help topic, as it is typed", "cards"),
        p_("a help topic", "Typing cards"),
        (
            _("Type a card as 7 H, H 7, or 7 of hearts. The spaces are optional. T or 10 is a ten."),
            _("A rank alone, such as K, plays your one playable card of that rank."),
            _(
                "Where 8s are wild, 8 S H plays the 8 of spades and names hearts. The word wild plays your wild."
            ),
            _(
                "A joker is typed joker, or J K. Where the rules allow several cards, type them at once: 7H 7S."
            ),
        ),
    ),
    "commands": Topic(p_("a help topic, as it is typed", "commands"), p_("a help topic", "Commands")),
    "keys": Topic(
        p_("a help topic, as it is typed", "keys"),
        p_("a help topic", "Keys"),
        (
            _(
                "On an empty line, Left, Right, Home and End move through your hand, and Tab finds the playable cards."
            ),
            _(
                "Up and Down also reach the other choices, such as Draw and Menu, and choose a suit after a wild."
            ),
            _("Page Up and Page Down jump through your hand by suit."),
            _(
                "Enter plays the card you moved to, or repeats the turn line. Space makes your only legal move."
            ),
            _("F5 plays the first card that the turn line named, F6 the second, and so on to F12."),
            _("While the game's voice tells the moves, Space or Enter skips to your turn."),
            _("Comma and full stop read older and newer messages. F1 gives help for where you are."),
            _("F2 lists the languages, wherever you are."),
            _("Escape stops speech and clears the line. On Windows, Control stops speech too."),
            _("With text typed, Tab completes it. Type set input keys to make letters act without Enter."),
        ),
    ),
    "settings": Topic(
        p_("a help topic, as it is typed", "settings"),
        p_("a menu item", "Settings"),
        (_("Type set for every setting, set rate to hear about one, or set rate 300 to change it."),),
    ),
    "suits": Topic(
        p_("a help topic, as it is typed", "suits"),
        p_("a help topic", "Naming a suit"),
        (
            _("After a wild, S, H, D or C names the suit, with no Enter. You can also type the suit's name."),
            _(
                "Type set pause enter to make the letter wait for Enter, or set pause and a number of seconds."
            ),
        ),
    ),
    "pace": Topic(
        p_("a help topic, as it is typed", "pace"),
        p_("a help topic", "A quicker game"),
        (
            _("Type set pace quick, or set pace fastest, for fewer words and fewer keys."),
            _("Autoplay makes your move when you have no choice. Any key but Space stops it for that turn."),
        ),
    ),
    "tips": Topic(p_("a help topic, as it is typed", "tips"), p_("a help topic", "Tips")),
    "friends": Topic(friends.HELP_TOPIC, friends.HELP_TITLE, friends.HELP),
    "speaking": Topic(
        p_("a help topic, as it is typed", "speaking"),
        p_("a help topic", "Playing by voice"),
        (
            _("Type set listen tap, then press Control T or the backquote key, and speak after the cue."),
            _("Type set listen open to play hands free, whenever the game is silent."),
            _("Say a card, such as seven of hearts, or a command, such as draw, or what's my hand."),
        ),
    ),
}
KEEP_WILDS = _("Keep a wild until nothing else fits.")
COSTLY_FIRST = _("Play your costly cards first.")
LONGEST_SUIT = _("Name the suit you hold most of.")
COSTLY_WILD = _("A wild left in your hand is costly, so you may let it go when an opponent has one card.")
GAPS = _(
    "Type gone to hear which suits an opponent lacks. Steer to those, but do not keep a costly card for it."
)
KEEP_ANSWERS = _("Keep {answers} to answer a penalty.")


def topic_words() -> str:
    return joined(topic.word().partition(",")[0] for topic in TOPICS.values())


def now(wording: Wording, view: View, wild: Card | None, settings: Settings) -> list[str]:
    """What can be done at this point. `wild` is a wild that awaits its suit."""
    keys = settings.input == "keys"
    if wild or view.phase is Phase.NAME_SUIT:
        pause = None if keys else SUIT_ENTER if settings.pause is None else SUIT_PAUSE
        lines = [[SUIT, pause], [SUIT_LOOK, SUIT_BACK if wild else None, LAST if view.call_needed else None]]
    elif view.may_demand:
        lines = [[RANK], [SUIT_LOOK]]
    elif view.phase is Phase.PLAY:
        several = view.rules.follow is not Follow.OFF
        call = (LAST_OF_SEVERAL if several else LAST) if view.rules.last_card else None
        playing = [PLAY, SEVERAL if several else None]
        not_playing = [_not_playing(wording, view), call]
        lines = [
            *([not_playing] if view.may_keep or view.open_play else [playing, not_playing]),
            [ASK, KEYS_INPUT if keys else LINE_INPUT],
            [MORE],
        ]
    else:
        lines = [[NEXT if view.phase is Phase.ROUND_OVER else OVER], [MORE]]
    fields = {"topics": topic_words(), "answers": any_of(view.answers)}
    return [sentences(*(wording.say(phrase, **fields) for phrase in line if phrase)) for line in lines]


def _not_playing(wording: Wording, view: View) -> Phrase:
    if view.may_keep or view.open_play:
        return KEEP if view.may_keep else ADD
    if view.skips:
        return SKIP
    if view.penalty:
        return PENALTY if view.answers else UNANSWERABLE
    # With several people, whether a draw is open would tell the others what fits.
    free = (
        view.rules.free_draw and not view.must_cover and (wording.you is None or Draw() in view.legal_actions)
    )
    return FREE_DRAW if free else DRAW


def tips(rules: Rules) -> Iterator[str]:
    wilds = rules.scoring is Scoring.COUNTDOWN or Effect(EffectKind.WILD) in rules.special_cards()
    if wilds:
        yield KEEP_WILDS()
        yield LONGEST_SUIT()
    if rules.scoring.has_target:
        yield COSTLY_FIRST()
        if wilds:
            yield COSTLY_WILD()
    if not rules.hides_draws:
        yield GAPS()
    penalties = (groups for effect, groups in rules.special_cards().items() if effect.kind is EffectKind.DRAW)
    if answers := {
        card for groups in penalties for group in groups for card in rules.answers(group.cards[0])
    }:
        yield KEEP_ANSWERS(answers=any_of(answers))
