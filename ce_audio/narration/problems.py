"""Puts into one sentence what is wrong with a flag, a setting or a file."""

from collections.abc import Callable
from typing import Any

from ce_audio.engine import RulesProblem
from ce_audio.options.problems import BadInput, File, Problem

from .nouns import all_of, card_name, quoted
from .phrase import _, n_, p_
from .settings import choices

FILES = {
    File.DEAL: p_("a file", "the deal file"),
    File.SETTINGS: p_("a file", "the settings file"),
    File.RULES: p_("a file", "the rule file"),
}
NEAREST = _("{fault}; the nearest is {nearest}.")
PROBLEMS = {
    Problem.UNKNOWN_SETTING: _("There is no setting {given}."),
    Problem.BAD_VALUE: _("{name} takes {choices}, not {given}."),
    Problem.OPEN_NEEDS_VOICE: _(
        "Hands-free listening needs voice output, since only then does the game know when it is speaking."
    ),
    Problem.NO_HOME_NETWORK: _("This computer is on no home network, so no phone can reach it."),
    Problem.ONLY_THIS_TABLE: _(
        "A phone can sit only where it is invited, at the table of the computer that it uses."
    ),
    Problem.LISTEN_NEEDS_TERMINAL: _(
        "Listening needs a terminal, and cannot be used with piped input or output."
    ),
    Problem.SEATS: _("A table has {least} to {most} players, and this would make {seats}."),
    Problem.SEATS_AND_DEAL: _("The deal has {hands} hands, but the flags ask for {seats} players."),
    Problem.NAME_NOT_TEXT: _("The name {given} holds a control character or is not valid text."),
    Problem.NAME_EMPTY: _("One of the names is empty."),
    Problem.NAME_TOO_LONG: _("The name {given} is longer than {limit} characters."),
    Problem.NAME_REPEATED: _("The name {given} is repeated, so those players could not be told apart."),
    Problem.NAME_IS_YOU: _('The name "You" would be confused with the player who is listening.'),
    Problem.NAMES_PAST_LIMIT: _("There are more names than the {limit} seats of the largest table."),
    Problem.NAMES_PAST_SEATS: _("There are {names} names for {seats} seats."),
    Problem.UNKNOWN_RULES: _(
        "{given} is not a rule file, a name that rules were saved under, or one of {known}."
    ),
    Problem.UNKNOWN_CARDS: _("{given} is not a rank, a colour and rank, one card or joker."),
    Problem.UNKNOWN_EFFECT: _(
        "{cards} can be wild, skip, reverse, again, draw 1 to 99,"
        " cancel, shield, cover, demand, shed, all draw 1 to 99 or plain, not {given}."
    ),
    Problem.PAIR_NEEDED: _("{given} needs an equals sign and a meaning after the cards, as in {example}."),
    Problem.CARDS_TWICE: _("{cards} is given two different meanings."),
    Problem.RULES_NAME_TAKEN: _("The name {given} belongs to one of the game's own sets of rules."),
    Problem.RULES_NAME_UNFIT: _(
        "The name {given} cannot name a file; use up to {limit} letters, digits or spaces."
    ),
    Problem.RULES_ENTRY: _("In the rule file: {fault}"),
    Problem.RULES_NOT_A_SECTION: _(
        "The rule file must give {key} as a section, under its name in square brackets."
    ),
    Problem.RULES_MISPLACED: _(
        "The rule file has {key} inside the section {section}; move it above the sections."
    ),
    Problem.RULES_OUTSIDE_SECTION: _(
        "The rule file has {cards} outside the sections; move it below cards or values, in square brackets."
    ),
    Problem.FILE_NOT_UTF8: _("{File} is not UTF-8 text; save it as UTF-8."),
    Problem.FILE_UNREADABLE: _("{File} cannot be read: {cause}."),
    Problem.FILE_UNWRITABLE: _("{File} cannot be written: {cause}."),
    Problem.FILE_EMPTY: _("{File} is empty."),
    Problem.FILE_TOO_LARGE: _("{File} is larger than the limit of {limit} kilobytes."),
    Problem.FILE_TOO_DEEP: _("{File} is nested more than {limit} deep."),
    Problem.FILE_LONG_NUMBER: _("{File} has a fault: line {line} has a number of more than {limit} digits."),
    Problem.FILE_REPEATS_NAME: _("{File} has a fault: line {line} repeats a name."),
    Problem.FILE_NOT_TOML: _("{File} has a fault: line {line} is not valid TOML."),
    Problem.FILE_CUT_OFF: _("{File} is cut off, or is not valid TOML at its end."),
    Problem.FILE_UNKNOWN_KEY: _("{File} has an unknown key, {given}."),
    Problem.FILE_KEY_TWICE: _("{File} gives {key} twice."),
    Problem.DEAL_KEY_MISSING: _("The deal file has no {key}, so it may be cut off."),
    Problem.DEAL_HANDS_NOT_LISTED: _(
        "The deal file must give hands as a list in square brackets, one quoted hand for each seat."
    ),
    Problem.DEAL_NOT_ONE_STARTER: _("The deal file must give exactly one card as the starter."),
    Problem.DEAL_SEATS: _("The deal file must have {least} to {most} hands, not {hands}."),
    Problem.DEAL_EMPTY_HAND: _("The deal file has an empty hand."),
    Problem.DEAL_WILD_STARTER: _(
        "The deal file has {card} as the starter, which cannot be a wild or a joker."
    ),
    Problem.DEAL_REPEATED_CARD: _("The deal file has {card} more often than the pack does."),
    Problem.DEAL_NOT_IN_PACK: _("The deal file has {card}, which is not in the pack of these rules."),
    Problem.DEAL_UNQUOTED: _("The deal file must give the cards of {key} as text in quotes."),
    Problem.DEAL_UNKNOWN_CARD: _("The deal file has an unknown card, {given}, in {key}."),
    Problem.DEAL_UNKNOWN_CARD_IN_HAND: _("The deal file has an unknown card, {given}, in hand {hand}."),
    Problem.SETTINGS_ENTRY: _("In the settings file: {fault}"),
    Problem.SETTINGS_LINE: _("Line {line} of the settings file cannot be read, and is ignored: {given}."),
    Problem.SETTINGS_UNUSED: _("{fault} The default settings are in use."),
    Problem.SETTINGS_TWICE: _("{name} is given twice; the first is in use."),
    Problem.SETTINGS_IGNORED: _("In the settings file: {fault} These are ignored: {names}."),
    Problem.SETTINGS_MORE_FAULTS: n_(
        "The settings file has {count} more fault.", "The settings file has {count} more faults."
    ),
    Problem.SETTINGS_BAD_VERSION: _(
        "The settings file has a version that is not a whole number; this release writes {version}."
    ),
    Problem.SETTINGS_NEWER: _(
        "The settings file is from a newer release of ce-audio, so it is left untouched."
    ),
    Problem.FLAG_NEEDS_VALUE: _("{flag} needs a value after it."),
    Problem.NOT_A_DATE: _("{given} is not a date. Write one as in 2027-01-31."),
    Problem.FLAG_NOT_WHOLE: _("{flag} takes a whole number, not {given}."),
    Problem.FLAGS_NOT_UNDERSTOOD: _("The command line is not understood: {given}."),
    Problem.UNKNOWN_FLAG: _("{program} has no flag {given}."),
    Problem.UNKNOWN_SUBCOMMAND: _("{program} has no subcommand {given}."),
    Problem.ARGUMENT_MISSING: _("{program} needs {argument}."),
    Problem.ARGUMENT_UNWANTED: _("{program} does not take {given}; try --help."),
    Problem.SIMULATED_PLAYERS: _("--players takes {least} to {most} players, not {players}."),
    Problem.NO_SUCH_MATCH: _("There is no match {given}; replay alone lists them."),
    Problem.NOT_A_CODE: _("A code has nine digits, and {given} does not."),
    Problem.NOT_A_TABLE_NAME: _("The name of a table needs a letter."),
    Problem.NOT_A_RELAY: _("{given} is not the address of a relay, such as ws://example.org:4000/v1."),
    Problem.RELAY_UNREADABLE: _(
        "No relay is used, because yours cannot be read from the settings file; mend the file, or use set relay."
    ),
    Problem.TOO_MANY_ONLOOKERS: _("A table has room for {limit} onlookers."),
    Problem.RELAY_CANNOT_LISTEN: _("The relay cannot use port {port}: {cause}."),
    Problem.RELAY_FILE: _("The relay cannot use its file, {path}."),
    Problem.NOT_A_CLUB: _("{path} is not the file of a club."),
    Problem.NOT_A_CLUB_LINK: _("{given} is not the address of a club, such as https://club.example.org."),
    Problem.CLUB_FILE: _("The club cannot use {path}: {cause}."),
    Problem.CLUB_IN_USE: _("Another server is using {path}."),
    Problem.CLUB_CANNOT_LISTEN: _("The club cannot use port {port}: {cause}."),
    Problem.NO_SUCH_PLAYER: _("The club has no player called {given}."),
    Problem.BACKUP_EXISTS: _("{path} exists already, and is left as it is."),
}
IMPOSSIBLE = {
    RulesProblem.COUNTDOWN_NEEDS_RESHUFFLE: _(
        "Countdown scoring needs reshuffling, since its new hands come from the stock."
    ),
    RulesProblem.COUNTDOWN_TOO_LONG: _(
        "Countdown needs a hand of at most {limit}, since each number is a rank."
    ),
    RulesProblem.TOO_FEW_CARDS: _(
        "These rules cannot be dealt: the hands and the starter need {needed} cards, and the pack has {limit}."
    ),
    RulesProblem.NO_STARTER: _("These rules cannot be dealt: every card is wild, and a starter must not be."),
    RulesProblem.NO_FINISH: _("These rules cannot end: every card is special, and none may be the last."),
    RulesProblem.ALL_COVER: _("These rules cannot end: every card must be covered, so none can be the last."),
    RulesProblem.TWO_NEXT_TURNS: _("{cards} cannot be both {effects}, since each decides the next turn."),
    RulesProblem.TWO_ANSWERS: _(
        "{cards} cannot be both {effects}, since each decides what becomes of a penalty."
    ),
    RulesProblem.TWO_NAMINGS: _(
        "{cards} cannot be both {effects}, since a card names a suit or a rank, not both."
    ),
    RulesProblem.CONTRADICTION: _("{cards} cannot be both {effects}, since one contradicts the other."),
    RulesProblem.NO_POINTS: _(
        "These rules cannot end: no card costs anything, so nobody could reach the target."
    ),
}


def problem_text(error: BadInput) -> str:
    facts = error.facts
    worded: dict[str, Callable[[Any], str]] = {
        "given": quoted,
        "file": lambda file: FILES[file](),
        "card": card_name,
        "choices": choices,
        "effects": lambda effects: all_of(map(str, effects)),
        "fault": problem_text,
    }
    fields = {
        name: worded[name](fact) if name in worded and fact is not None else fact
        for name, fact in facts.items()
    }
    sentence = (
        IMPOSSIBLE[error.problem] if isinstance(error.problem, RulesProblem) else PROBLEMS[error.problem]
    )
    text = sentence(**fields)
    return NEAREST(fault=text.removesuffix("."), nearest=facts["nearest"]) if facts.get("nearest") else text
