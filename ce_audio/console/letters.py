"""What a single letter would mean now, which a keyboard must know before it acts on one."""

from ce_audio.client.state import Asks, ScreenState
from ce_audio.client.vocabulary import COMMANDS
from ce_audio.commands.lexicon import begins_a_code, lexicon
from ce_audio.commands.parse import Request, parse
from ce_audio.narration import replies, typed
from ce_audio.options.values import plain


def words_begun_by(char: str, screen: ScreenState) -> list[str]:
    """If this letter stands for an answer, that answer's words that begin with it, or else only itself."""
    line = parse(char, COMMANDS)
    # In a match, a letter that also begins a card has to wait for what follows it.
    answers = screen.asks is Asks.YES_OR_NO or (screen.asks is Asks.PLAY_OR_NOT and not begins_a_code(char))
    if line.suit is not None and line.suit in screen.offered:
        words = typed.spellings(typed.SUITS[line.suit])
    elif line.answer is not None and answers:
        words = [plain((replies.YES if line.answer else replies.NO)())]
    else:
        return []
    return [word for word in words if word.startswith(plain(line.meant))] or [char]


def other_suits_begun_by(char: str, screen: ScreenState) -> list[str]:
    """The words of suits that this letter does not name. French C is hearts, and also begins `carreau`."""
    line = parse(char, COMMANDS)
    words = (
        word for suit in screen.offered if suit != line.suit for word in typed.spellings(typed.SUITS[suit])
    )
    return [word for word in words if word.startswith(plain(line.meant))]


def changes_something(char: str, screen: ScreenState) -> bool:
    meaning = parse(char, COMMANDS).meaning if len(char) == 1 else None
    lasting = isinstance(meaning, Request) and (meaning.command.moves or meaning.command.changes)
    return lasting or bool(meaning and words_begun_by(char, screen))


def only_reads(char: str, screen: ScreenState) -> bool:
    letter = plain(parse(char, COMMANDS).meant)
    return letter in lexicon(COMMANDS).letters and not changes_something(char, screen)
