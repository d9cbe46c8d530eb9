"""What a page says in place of the sentences that name the console's keys, since a phone has none."""

from . import hand, history, lessons, menus, replies, rules, settings, statistics, turn
from . import help as manual
from .phrase import UNSAID, Phrase, Text, _, p_

_NEXT_LESSON = _("Choose Next lesson to go on.")
_PAGE_KEYS = (
    _("Tab and the Left and Right arrows move through your hand, and Enter plays a card."),
    _("Space makes your only move, if you have just one. Escape goes back, and stops speech."),
    _("The letter of a command acts at once. Slash goes to the field for typed commands."),
)


def _terse(*phrases: Phrase) -> dict[Text, Text]:
    """Their short forms name no key."""
    return {phrase.normal: phrase.terse for phrase in phrases if phrase.terse}


def _always(phrase: Phrase, text: Text) -> dict[Text, Text]:
    forms = dict.fromkeys(filter(None, (phrase.normal, phrase.terse, phrase.full, phrase.braille)), text)
    return {form: text for form in forms if form != UNSAID} | _no_more(phrase)


def _no_more(*phrases: Phrase) -> dict[Text, Text]:
    return {phrase.more: UNSAID for phrase in phrases if phrase.more}


def _lesson(number: int, task: Text, praise: Text | None = None, *teaching: Text | None) -> dict[Text, Text]:
    """None keeps the console's sentence."""
    lesson = lessons.LESSONS[number - 1]
    lines = [line.normal if isinstance(line, Phrase) else line for line in lesson.teaching]
    pairs = [(lesson.task, task), (lesson.answer, task), (lesson.praise, praise)]
    return {old: new for old, new in (*pairs, *zip(lines, teaching, strict=False)) if old and new}


_TUTORIAL = {
    lessons.WELCOME[0]: _("This is the Crazy Eights tutorial. Take as long as you like."),
    lessons.WELCOME[1]: UNSAID,
    lessons.GO_ON: _NEXT_LESSON,
    lessons.FINISHED: _("That is the whole tutorial. In a match, choose Hint whenever you like."),
    **_lesson(1, _("Choose Your hand, to have it read out.")),
    **_lesson(2, _("Play the king of clubs.")),
    **_lesson(3, _("Play the card that fits.")),
    **_lesson(
        4,
        _("Try a card that does not fit, and then the one that does."),
        p_("praise in a lesson", "Good."),
        _("A card that does not fit is never played. Choose it, and the game says why."),
    ),
    **_lesson(5, _("Choose Draw.")),
    **_lesson(6, _("Play the 8, and then choose a suit."), None, None, UNSAID, UNSAID),
    **_lesson(
        7,
        _("Choose Repeat the last moves."),
        _("That was the repeat."),
        _("You never have to wait for the other players' moves to be shown or spoken. A tap skips them."),
        _("Nothing is lost: the game can repeat everything since your last move."),
    ),
    **_lesson(8, _NEXT_LESSON),
    lessons.LESSONS[-1].praise: _("Those were the scores."),
}
_KEYS = manual.TOPICS["keys"].lines

REWORDING: dict[Text, Text] = {
    **_TUTORIAL,
    **dict.fromkeys(_KEYS, UNSAID),
    **dict(zip(_KEYS, _PAGE_KEYS, strict=False)),
    manual.TOPICS["suits"].lines[1]: UNSAID,
    **_always(manual.SUIT_PAUSE, UNSAID),
    **_always(manual.SUIT_ENTER, UNSAID),
    **_always(turn.NEXT_ROUND, _("Round {number} is next.")),
    **_always(turn.MATCH_OVER, _("Choose Rematch, or open the menu.")),
    **_always(turn.ASK_PRIVATELY, UNSAID),
    **_always(history.HOW_TO_STEP, UNSAID),
    **_always(history.HOW_TO_TYPE, UNSAID),
    **_always(statistics.DETAIL_BY_COMMAND, UNSAID),
    **_always(settings.SPEECH_OFF, _("Speech off. Type unmute to bring it back.")),
    **_terse(replies.RESUMING, turn.ADD_OR_END.you, turn.ADD_OR_END.other),
    **_terse(history.ONLY_A_REPLAY),
    **_no_more(replies.RESUMING, turn.STUCK, turn.CALL_DUE, turn.PLAY_OR_KEEP.you, turn.ADD_OR_END.you),
    **_no_more(hand.FITS),
    rules.ASK_FOR_RULES: _("The menu has the full rules."),
    rules.HOW_TO_CALL: UNSAID,
    turn.NAME_SUIT.normal: _("Name a suit."),
    replies.LANGUAGE_KEY: UNSAID,
    replies.LANGUAGE_WORD: UNSAID,
    menus.PEOPLE: p_("a menu item", "People sharing this screen"),
    menus.PLAY_SETTINGS: p_("a menu item", "Wording and advice"),
    menus.HEAR_RULES: p_("a menu item", "Read these rules"),
}
