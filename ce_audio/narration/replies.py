"""Questions and short answers that are not about the cards."""

from .phrase import Personal, Phrase, _, p_

READER_QUESTION = Phrase(
    _("Welcome to Crazy Eights. Is a screen reader reading this? Type Y or N, or use the arrows, then Enter.")
)
READER_FOUND = Phrase(
    _(
        "Welcome to Crazy Eights. {reader} is running. Shall it do the speaking?"
        " Type Y or N, or use the arrows, then Enter."
    )
)
LANGUAGE_OFFER = _("For another language, press F2.")
LANGUAGE_KEY = _("To change the language back, press F2.")
LANGUAGE_WORD = _("To change the language back, type the English word language.")
READER_CHOSEN = Phrase(_("Your screen reader will speak. To use the game's voice instead, type V and Enter."))
VOICE_CHOSEN = Phrase(_("The game will speak. To change that, type set output reader."))
BRAILLE_QUESTION = Phrase(_("Do you use a braille display? Yes or no."))
BRAILLE_CHOSEN = Phrase(
    _("The newest line will stay under the display's cursor. For short lines, type set verbosity braille.")
)
FIRST_HELP = Phrase(
    _(
        "F1 gives help at any time. The Up arrow reaches the menu, which has a tutorial, and so does O and Enter."
    )
)
RESUMING = Phrase(
    _("Resuming round {number}, {rules} rules. Type R for the last moves."),
    _("Resuming round {number}."),
    _("Type new for a new match."),
)
DISPLACED = Phrase(
    _("This is a new match. Type resume to go back to the unfinished one."),
    _("New match."),
)
OPEN_ELSEWHERE = Phrase(_("Your unfinished match is open in another game, so this is a new one."))
CONFIRM_NEW = Phrase(
    _("Leave this match and start a new one? Yes or no."),
    _("New match? Yes or no."),
    _("The command resume comes back to it."),
)
CONFIRM_RESET = Phrase(_("Clear all your statistics? Yes or no."), _("Clear statistics? Yes or no."))
CONFIRM_QUIT = Phrase(_("Quit the game? Yes or no."), _("Quit? Yes or no."))
CONFIRM_HEARD = Phrase(_("{Command}?"), more=_("Say yes or no."))
HEARD_NAMING = p_("a wild as it was heard", "{card}, naming {suit}")
HEARD_DEMAND = _("{card}, demanding {rank}")
HEARD_LAST = p_("a play as it was heard", "{play}, last card")
YES = p_("an answer", "Yes")
NO = p_("an answer", "No")
QUESTION_HELP = Phrase(_("Type Y or N, or choose with Up and Down, and then press Enter."), _("Y or N."))
CANCELLED = Phrase(_("Cancelled."), more=_("Nothing has changed."))
STATISTICS_CLEARED = Phrase(_("Statistics cleared."), more=_("Past matches are still there for replay."))
SAVED = Phrase(_("Saved. Goodbye."), _("Saved."))
TO_BROWSER = Phrase(_("Opening your browser."))
GOODBYE = Phrase(_("Goodbye."))
NOT_SAVED = Phrase(_("The latest moves could not be saved. Goodbye."), _("Not saved."))
CALL_READY = Phrase(_("Last card will be called with your play."), _("Call ready."), _("Now play a card."))
NO_CALL_RULE = Phrase(_("These rules need no call of last card."), _("No call needed."))
NO_CALL_NOW = Phrase(
    _("No call is due now. Call last card before or with the play that leaves you one card."),
    _("No call due."),
)
WILD_CHOSEN = Personal(
    Phrase(_("You are playing {card}."), _("{Card}.")), Phrase(_("{name} is playing {card}."), _("{Card}."))
)
TAKEN_BACK = Personal(
    Phrase(_("You keep {card}."), _("Kept.")), Phrase(_("{name} keeps {card}."), _("Kept."))
)
OLDEST = Phrase(_("No older message."), _("Oldest."))
NEWEST = Phrase(_("No newer message."), _("Newest."))
CHECKING = Phrase(_("Checking sound, speech and the microphone."), _("Checking."))

NO_ROUND_TO_REVIEW = Phrase(
    _("No round has ended yet, so there is nothing to review."), _("No round has ended.")
)
NOTHING_TO_IMPROVE = Phrase(_("No decision cost you much."), _("Nothing costly."))
NO_POSITION = Phrase(
    _("There is no such position. They come from the review of a match played alone."), _("No such position.")
)
REVIEW = p_("the title of a list", "Review of round {number}")
REVIEWED = _("The top card was {card}.")

COMMAND = Phrase(_("Command?"))
NO_COMPLETION = Phrase(_("No completion."))
MORE = p_("the last of a list of completions", "more")
DELETED = p_("typed text that was removed", "{text} deleted")
CLEARED = p_("typed text was removed", "Cleared.")
CHARACTERS = {
    " ": p_("a typed character", "space"),
    "": p_("where the typed line stops", "end"),
    ".": p_("a typed character", "full stop"),
    ",": p_("a typed character", "comma"),
    "-": p_("a typed character", "minus"),
    "+": p_("a typed character", "plus"),
    "=": p_("a typed character", "equals"),
    "/": p_("a typed character", "slash"),
    "?": p_("a typed character", "question mark"),
}

LISTENING = Phrase(_("Listening. Speak whenever the game is silent."), _("Listening."))
TAP_TO_SPEAK = Phrase(
    _("Listening is ready. Press Control T, and speak after the cue."), _("Control T to speak.")
)
STILL_LOADING = Phrase(_("Listening is not ready yet. You will be told when it is."), _("Not ready yet."))
LISTENING_IS_OFF = Phrase(_("Listening is off. To turn it on, type set listen tap."), _("Listening is off."))
SPEAK = _("Speak.")
SPEAK_ENGLISH = _("Spoken commands are understood only in English.")


def character_name(text: str) -> str:
    return CHARACTERS[text]() if text in CHARACTERS else text
