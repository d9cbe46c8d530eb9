"""What a single letter would mean now, which a keyboard must know before it acts on one."""

from ce_audio.client.state import Asks, ScreenState
from ce_audio.client.vocabulary import COMMANDS
from ce_audio.commands.lexicon import begins_a_code, lexicon
from ce_audio.commands.parse import Request, parse
from ce_audio.narration import nouns, replies
from ce_audio.options.values import plain


def word_begun_by(char: str, screen: ScreenState) -> str:
    """The answer that this letter stands for, if any: the whole word, if that begins with it."""
    line, word = parse(char, COMMANDS), ""
    # In a match, a letter that also begins a card has to wait for what follows it.
    answers = screen.asks is Asks.YES_OR_NO or (screen.asks is Asks.PLAY_OR_NOT and not begins_a_code(char))
    if line.suit is not None and line.suit in screen.offered:
        word = nouns.suit_name(line.suit)
    elif line.answer is not None and answers:
        word = (replies.YES if line.answer else replies.NO)()
    return plain(word) if not word or plain(word).startswith(plain(char)) else char


def changes_something(char: str, screen: ScreenState) -> bool:
    meaning = parse(char, COMMANDS).meaning if len(char) == 1 else None
    lasting = isinstance(meaning, Request) and (meaning.command.moves or meaning.command.changes)
    return lasting or bool(meaning and word_begun_by(char, screen))


def only_reads(char: str, screen: ScreenState) -> bool:
    return plain(char) in lexicon(COMMANDS).letters and not changes_something(char, screen)
