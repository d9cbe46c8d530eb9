"""Questions and short answers that are not about the cards."""

from ce_audio.commands.cards import CardChoice
from ce_audio.commands.parse import parse
from ce_audio.engine import Card

from .wording import Phrase, card_name, suit_name

READER_QUESTION = Phrase("Welcome to Crazy Eights. Is a screen reader reading this? Type Y or N, then Enter.")
READER_CHOSEN = Phrase("Your screen reader will speak. To use the game's voice instead, type V and Enter.")
VOICE_CHOSEN = Phrase("The game will speak. To change that, type set output reader.")
TUTORIAL_OFFER = Phrase(
    "Type help at any time. For a lesson, start the game with the word tutorial after it."
)
RESUMING = Phrase(
    "Resuming round {number}, {rules} rules. Type R for the last moves.",
    "Resuming round {number}.",
    "+Type new for a new match.",
)
DISPLACED = Phrase("This is a new match. The unfinished one is kept for replay.", "New match.")
OPEN_ELSEWHERE = Phrase("Your unfinished match is open in another game, so this is a new one.")
SAVING_AGAIN = Phrase("Saving works again, and this match is saved.", "Saving works again.")
CONFIRM_NEW = Phrase("Leave this match and start a new one? Yes or no.", "New match? Yes or no.")
CONFIRM_RESET = Phrase("Clear all your statistics? Yes or no.", "Clear statistics? Yes or no.")
CONFIRM_QUIT = Phrase("Quit the game? Yes or no.", "Quit? Yes or no.")
CONFIRM_HEARD = Phrase("{command!c}?", full="+Say yes or no.")
CANCELLED = Phrase("Cancelled.", full="+Nothing has changed.")
STATISTICS_CLEARED = Phrase("Statistics cleared.", full="+Past matches are still there for replay.")
SAVED = Phrase("Saved. Goodbye.", "Saved.")
GOODBYE = Phrase("Goodbye.")
CALL_READY = Phrase("Last card will be called with your play.", "Call ready.", "+Now play a card.")
NO_CALL_RULE = Phrase("These rules need no call of last card.", "No call needed.")
NO_CALL_NOW = Phrase(
    "No call is due now. Call last card before or with the play that takes you from two cards to one.",
    "No call due.",
)
WILD_CHOSEN = Phrase("{who} [are|is] playing {card}.", "{card!c}.")
TAKEN_BACK = Phrase("{who} keep[s] {card}.", "Kept.")
EMPTY_HAND = Phrase("You have no cards.", "No cards.")
EDGE = Phrase("No more. {text}", "End. {text}")
OLDEST = Phrase("No older message.", "Oldest.")
NEWEST = Phrase("No newer message.", "Newest.")

SETTING = Phrase("{name!c} {value}.")
SETTING_ABOUT = Phrase(
    "{name!c} is {value}: {about}. It takes {choices}.", "{name!c} {value}. Takes {choices}."
)
NEXT_MATCH = Phrase("That holds from the next match. Type new to start one.", "From the next match.")
HOUSE_RULES_DROPPED = Phrase("Your house rules now follow the preset.", "House rules cleared.")
OWN_VOICE_ONLY = Phrase("That is for the game's own voice, which is not in use.", "Game's voice only.")
WAY_BACK = Phrase("For the game's voice, type V and Enter.", "V brings the voice back.")
THIS_RUN_ONLY = Phrase("{fault} Changes hold for this run only.")
SPEECH_OFF = Phrase("Speech off. Type V and Enter to bring it back.", "Speech off. V brings it back.")
SPEECH_ON = Phrase("Speech on.")
VOICE_BACK = Phrase("The game's voice is on, at rate {rate}.", "Voice on.")
RATE_LIMIT = Phrase("Rate {rate}, which is the limit.", "Rate {rate}, limit.")
VOICES = Phrase("The voice is {voice}. Type set voice and a number.", "Voice {voice}.")
NO_VOICES = Phrase("No voice could be listed. Run ce-audio doctor to find out why.")
NO_SUCH_VOICE = Phrase("No single voice matches {given}. Type set voice to hear them.")
OPEN_NEEDS_VOICE = Phrase(
    "Hands-free listening needs voice output, since only then does the game know when it is speaking."
)
LISTENING = Phrase("Listening. Speak whenever the game is silent.", "Listening.")
TAP_TO_SPEAK = Phrase("Listening is ready. Press Control T, and speak after the cue.", "Control T to speak.")
STILL_LOADING = Phrase("Listening is not ready yet. You will be told when it is.", "Not ready yet.")
LISTENING_IS_OFF = Phrase("Listening is off. To turn it on, type set listen tap.", "Listening is off.")
COMMAND = Phrase("Command?")
NO_COMPLETION = Phrase("No completion.")


def as_heard(text: str) -> str:
    """A spoken command, worded so that it can be checked by ear."""
    command = parse(text)
    if not isinstance(command, CardChoice) or command.rank is None or command.suit is None:
        return text
    named = "" if command.named is None else f", naming {suit_name(command.named)}"
    return card_name(Card(command.rank, command.suit)) + named + ", last card" * command.last
