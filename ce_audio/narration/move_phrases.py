"""The sentences for what happens at the table.

`{cards}` is the cards themselves for their owner, and an amount such as `2 cards` for anyone else. `{news}` is
the least that tells a card from the one beneath it: a rank, a suit, or the word wild.
"""

from ce_audio.engine import DrawReason

from .phrase import UNSAID, Personal, Phrase, _, p_

WILD = p_("a card that is wild, in the fewest words", "wild")
_BRIEF = p_("a play, in the fewest words", "{name} {news}.")
_BRIEF_WILD = p_("a wild and the suit named, in the fewest words", "{name} wild {suit}.")
_CODED = p_("a play, in braille", "{name} {card}.")
_CODED_WILD = p_("a wild and the suit named, in braille", "{name} {card}, {suit}.")
_BRIEF_ADD = p_("a card added to a play, in the fewest words", "And {news}.")
_BRIEF_ADD_WILD = p_("a wild added to a play, and the suit named", "And wild {suit}.")
_CODED_ADD = p_("a card added to a play, in braille", "And {card}.")
_CODED_ADD_WILD = p_("a wild added to a play, and the suit named, in braille", "And {card}, {suit}.")
_ONE_MORE = _("One more play goes out.")
_PLAYED_AT_ONCE = _("A drawn card that fits is played.")
_CALL_WHEN = _("The call goes before the play, or with it.")
_FIRST_TO_ZERO = _("The first to reach 0 wins.")

ROUND = Personal(
    Phrase(_("Round {number}. You lead. The starter is {card}."), _("Round {number}. You lead. {Card}.")),
    Phrase(
        _("Round {number}. {name} leads. The starter is {card}."), _("Round {number}. {name} leads. {Card}.")
    ),
)
REDEAL = Personal(
    Phrase(
        _("The cards are dealt again. You lead. The starter is {card}."), _("New deal. You lead. {Card}.")
    ),
    Phrase(
        _("The cards are dealt again. {name} leads. The starter is {card}."),
        _("New deal. {name} leads. {Card}."),
    ),
)
PLAY = Personal(
    Phrase(_("You play {card}."), _BRIEF, braille=_CODED),
    Phrase(_("{name} plays {card}."), _BRIEF, braille=_CODED),
)
NEW_SUIT = _("The suit is now {suit}.")
PLAY_WILD = Personal(
    Phrase(_("You play {card} and name {suit}."), _BRIEF_WILD, braille=_CODED_WILD),
    Phrase(
        _("{name} plays {card}, names {suit}."),
        _BRIEF_WILD,
        braille=_CODED_WILD,
    ),
)
ADD = Personal(
    Phrase(_("You add {card}."), _BRIEF_ADD, braille=_CODED_ADD),
    Phrase(_("{name} adds {card}."), _BRIEF_ADD, braille=_CODED_ADD),
)
ADD_WILD = Personal(
    Phrase(_("You add {card} and name {suit}."), _BRIEF_ADD_WILD, braille=_CODED_ADD_WILD),
    Phrase(_("{name} adds {card} and names {suit}."), _BRIEF_ADD_WILD, braille=_CODED_ADD_WILD),
)
STOP = Personal(Phrase(_("You end your play."), _("Done.")), Phrase(_("{name} ends the play."), _("Done.")))
NAME = Personal(
    Phrase(_("You name {suit}."), _("{Suit}."), braille=_("You name {suit}.")),
    Phrase(_("{name} names {suit}."), _("{Suit}."), braille=_("{name} names {suit}.")),
)
DRAW_PLAY = Personal(
    Phrase(
        _("You draw {card} and play it."),
        _("Drew, played {news}."),
        _PLAYED_AT_ONCE,
        braille=_("Drew {card}, played."),
    ),
    Phrase(
        _("{name} draws, plays {card}."),
        full=_("{name} draws one card, and plays it: {card}."),
        braille=_("{name} draws, {card}."),
    ),
)
DRAW_SEVERAL_PLAY = Personal(
    Phrase(
        _("You draw {cards}, then {card} and play it."),
        _("Drew {cards}, played {news}."),
        _PLAYED_AT_ONCE,
        braille=_("Drew {cards}, then {card}, played."),
    ),
    Phrase(
        _("{name} draws {cards}, plays {card}."),
        _("{name} draws {cards}, plays {news}."),
        braille=_("{name} draws {cards}, {card}."),
    ),
)
_OWN_DRAW_PASS = Phrase(
    _("You draw {cards} and pass."),
    _("Drew {cards}."),
    _("Nothing you drew fits."),
    braille=_("Drew {cards}, pass."),
)
DRAW_PASS = Personal(
    _OWN_DRAW_PASS,
    Phrase(
        _("{name} draws, passes."),
        _("{name} draws."),
        full=_("{name} draws one card, and passes."),
        braille=_("{name} draws, passes."),
    ),
)
DRAW_SEVERAL_PASS = Personal(
    _OWN_DRAW_PASS,
    Phrase(
        _("{name} draws {cards} and passes."),
        _("{name} draws {cards}."),
        braille=_("{name} draws {cards}, passes."),
    ),
)
PASS = Personal(
    Phrase(_("You pass. Nothing is left to draw."), _("You pass.")),
    Phrase(_("{name} passes. Nothing is left to draw."), _("{name} passes.")),
)
DRAW = Personal(Phrase(_("You draw {cards}.")), Phrase(_("{name} draws {cards}.")))
DRAW_UNTIL_FIT = Phrase(_("You draw {cards}, then one that fits."), _("Drew {cards}."))
KEEP = Personal(Phrase(_("You keep it."), _("Kept.")), Phrase(_("{name} keeps it."), _("Kept.")))
DRAWS = {
    DrawReason.FREE: Personal(
        Phrase(_("You draw {cards}."), full=_("You choose to draw {cards}, and must still play.")),
        Phrase(
            _("{name} draws {cards}."),
            full=_("{name} chooses to draw {cards}, and must still play."),
        ),
    ),
    DrawReason.PENALTY: Personal(
        Phrase(_("You take the penalty and draw {cards}."), _("You take {cards}.")),
        Phrase(
            _("{name} takes the penalty and draws {cards}."),
            _("{name} takes {cards}."),
        ),
    ),
    DrawReason.FORGOT: Personal(
        Phrase(
            _("You forgot to call last card and draw {cards}."),
            _("You forgot last card, take {cards}."),
            _CALL_WHEN,
        ),
        Phrase(
            _("{name} forgot to call last card and draws {cards}."),
            _("{name} forgot last card, takes {cards}."),
            _CALL_WHEN,
        ),
    ),
}
FORGOT = Personal(
    Phrase(_("You forgot to call last card."), more=_CALL_WHEN),
    Phrase(_("{name} forgot to call last card."), more=_CALL_WHEN),
)
DRAWS_NOTHING = {
    DrawReason.PENALTY: Personal(
        Phrase(
            _("You take the penalty and draw nothing, since no card is left."), _("Nothing left to take.")
        ),
        Phrase(
            _("{name} takes the penalty and draws nothing, since no card is left."),
            _("Nothing left to take."),
        ),
    ),
    DrawReason.FORGOT: Personal(
        Phrase(_("You forgot to call last card and draw nothing, since no card is left."), FORGOT.you.normal),
        Phrase(
            _("{name} forgot to call last card and draws nothing, since no card is left."),
            FORGOT.other.normal,
        ),
    ),
}
ONE_CARD = Personal(
    Phrase(_("You have one card."), _("One card."), _ONE_MORE),
    Phrase(_("{name} has one card."), _("{name}: one card."), _ONE_MORE),
)
CALL = Personal(
    Phrase(_("You call last card."), _("Last card."), _ONE_MORE),
    Phrase(_("{name} calls last card."), _("{name} last card."), _ONE_MORE),
)
RESHUFFLE = Phrase(
    _("The discards are shuffled into a new stock."), _("Reshuffle."), _("The top card stays.")
)
FINAL_RESHUFFLE = Phrase(
    _("The discards are shuffled into a new stock, for the last time."),
    _("Last reshuffle."),
    _("When it runs out, a player who cannot play passes."),
)
SKIP = Personal(
    Phrase(_("You miss a turn."), _("You are skipped."), _("That card skips the next player.")),
    Phrase(_("{name} misses a turn."), _("{name} skipped."), _("That card skips the next player.")),
)
AGAIN = Personal(
    Phrase(_("You go again."), _("Again."), _("That card gives another turn.")),
    Phrase(_("{name} goes again."), _("Again."), _("That card gives another turn.")),
)
CLOCKWISE = Phrase(
    _("The direction reverses, to clockwise."), _("Reverse."), braille=_("Reverse: clockwise.")
)
ANTICLOCKWISE = Phrase(
    _("The direction reverses, to anticlockwise."), _("Reverse."), braille=_("Reverse: anticlockwise.")
)
PENALTY = Phrase(
    _("{name} must play {answers}, or draw {cards}."),
    _("Penalty {cards}."),
    _("No other card answers a penalty."),
)
PENALTY_UNANSWERABLE = Phrase(_("{name} must draw {cards}."), _("Penalty {cards}."))
PENALTY_TAKEN = Phrase(_("{name} takes the penalty."))
"""Where its size was told when it was raised."""
CANCELLED = Phrase(_("The penalty is cancelled."), _("Penalty cancelled."), _("Nobody has to draw it."))
COUNT_DOWN = Personal(
    Phrase(
        _("You go out and drop to {number}. Your wild is now {rank}."),
        _("You are down to {number}, wild {rank}."),
        _FIRST_TO_ZERO,
    ),
    Phrase(
        _("{name} goes out and drops to {number}. {name}'s wild is now {rank}."),
        _("{name} down to {number}, wild {rank}."),
        _FIRST_TO_ZERO,
    ),
)
DEALT = Phrase(_("{name} is dealt {cards}."), UNSAID)
BLOCKED = Phrase(
    _("Play is blocked: nobody can play or draw."),
    _("Blocked."),
    _("Everyone has passed with nothing left to draw."),
)
STARTER = Phrase(_("Round {number}. The starter is {card}."), _("Round {number}. Starter {card}."))
"""Where its effect takes the lead away."""
SKIP_RAISED = Phrase(_("{name} must play {answers}, or miss {turns}."), _("{Turns} to miss."))
SKIP_UNANSWERABLE = Phrase(_("{name} must miss {turns} more."), SKIP_RAISED.terse)
SKIPS_TAKEN = Personal(
    Phrase(_("You will miss {turns} in all."), _("{Turns} in all.")),
    Phrase(_("{name} will miss {turns} in all."), _("{Turns} in all.")),
)
_UNTIL_COVERED = _("That means playing again, and drawing until a card fits.")
COVER = Personal(
    Phrase(_("You must cover it."), _("Cover it."), _UNTIL_COVERED),
    Phrase(_("{name} must cover it."), _("{name} must cover."), _UNTIL_COVERED),
)
COVER_STARTER = Personal(
    Phrase(_("You must cover the starter."), more=_UNTIL_COVERED),
    Phrase(_("{name} must cover the starter."), more=_UNTIL_COVERED),
)
_DEMAND_LASTS = _("The demand holds until that player's next turn has ended.")
DEMAND = Personal(
    Phrase(_("You demand {rank}."), more=_DEMAND_LASTS),
    Phrase(_("{name} demands {rank}."), more=_DEMAND_LASTS),
)
NO_DEMAND = Personal(
    Phrase(_("You demand nothing."), _("No demand.")), Phrase(_("{name} demands nothing."), _("No demand."))
)
DEMAND_ENDED = Phrase(_("The demand is over."), _("Demand over."))
SHED = Personal(
    Phrase(_("You shed {cards} with it."), _("You shed {cards}.")),
    Phrase(_("{name} sheds {cards} with it."), _("{name} sheds {cards}.")),
)
OTHERS_DRAW = Personal(
    Phrase(_("Everyone but you draws {cards}."), _("The others draw {cards}.")),
    Phrase(_("Everyone but {name} draws {cards}."), _("The others draw {cards}.")),
)
WENT_OUT = Personal(
    Phrase(_("You go out, in place {number}."), _("You finish, place {number}.")),
    Phrase(_("{name} goes out, in place {number}."), _("{name} finishes, place {number}.")),
)
KNOCKED_OUT = Personal(
    Phrase(_("You are past {target}, and out of the match."), _("You are out.")),
    Phrase(_("{name} is past {target}, and out of the match."), _("{name} is out.")),
)
SCORE_RESET = Personal(
    Phrase(_("You reached exactly {target}, and return to 0."), _("You return to 0.")),
    Phrase(_("{name} reached exactly {target}, and returns to 0."), _("{name} returns to 0.")),
)
DRAW_AND_END = Personal(_OWN_DRAW_PASS._replace(more=_("A draw ends your turn.")), DRAW_PASS.other)
