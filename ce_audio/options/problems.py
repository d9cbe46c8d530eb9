"""What can be wrong with a flag, a setting or a file. `narration.problems` puts each into words."""

from collections.abc import Iterable
from enum import Enum, auto

from ce_audio.engine import InvalidRules, RulesProblem


class Problem(Enum):
    UNKNOWN_SETTING = auto()
    BAD_VALUE = auto()
    OPEN_NEEDS_VOICE = auto()
    NO_HOME_NETWORK = auto()
    ONLY_THIS_TABLE = auto()
    LISTEN_NEEDS_TERMINAL = auto()

    SEATS = auto()
    SEATS_AND_DEAL = auto()
    NAME_NOT_TEXT = auto()
    NAME_EMPTY = auto()
    NAME_TOO_LONG = auto()
    NAME_REPEATED = auto()
    NAME_IS_YOU = auto()
    NAMES_PAST_LIMIT = auto()
    NAMES_PAST_SEATS = auto()

    UNKNOWN_RULES = auto()
    UNKNOWN_CARDS = auto()
    UNKNOWN_EFFECT = auto()
    PAIR_NEEDED = auto()
    CARDS_TWICE = auto()
    RULES_NAME_TAKEN = auto()
    RULES_NAME_UNFIT = auto()
    RULES_ENTRY = auto()
    RULES_NOT_A_SECTION = auto()
    RULES_MISPLACED = auto()
    RULES_OUTSIDE_SECTION = auto()

    FILE_EMPTY = auto()
    FILE_NOT_UTF8 = auto()
    FILE_UNREADABLE = auto()
    FILE_UNWRITABLE = auto()
    FILE_TOO_LARGE = auto()
    FILE_TOO_DEEP = auto()
    FILE_LONG_NUMBER = auto()
    FILE_REPEATS_NAME = auto()
    FILE_NOT_TOML = auto()
    FILE_CUT_OFF = auto()
    FILE_UNKNOWN_KEY = auto()
    FILE_KEY_TWICE = auto()

    DEAL_KEY_MISSING = auto()
    DEAL_HANDS_NOT_LISTED = auto()
    DEAL_NOT_ONE_STARTER = auto()
    DEAL_SEATS = auto()
    DEAL_EMPTY_HAND = auto()
    DEAL_WILD_STARTER = auto()
    DEAL_REPEATED_CARD = auto()
    DEAL_NOT_IN_PACK = auto()
    DEAL_UNQUOTED = auto()
    DEAL_UNKNOWN_CARD = auto()
    DEAL_UNKNOWN_CARD_IN_HAND = auto()

    SETTINGS_ENTRY = auto()
    SETTINGS_LINE = auto()
    SETTINGS_UNUSED = auto()
    SETTINGS_TWICE = auto()
    SETTINGS_IGNORED = auto()
    SETTINGS_MORE_FAULTS = auto()
    SETTINGS_BAD_VERSION = auto()
    SETTINGS_NEWER = auto()

    FLAG_NEEDS_VALUE = auto()
    FLAG_NOT_WHOLE = auto()
    NOT_A_DATE = auto()
    FLAGS_NOT_UNDERSTOOD = auto()
    UNKNOWN_FLAG = auto()
    UNKNOWN_SUBCOMMAND = auto()
    ARGUMENT_MISSING = auto()
    ARGUMENT_UNWANTED = auto()
    SIMULATED_PLAYERS = auto()
    NO_SUCH_MATCH = auto()

    NOT_A_CODE = auto()
    NOT_A_TABLE_NAME = auto()
    NOT_A_RELAY = auto()
    RELAY_UNREADABLE = auto()
    TOO_MANY_ONLOOKERS = auto()
    RELAY_CANNOT_LISTEN = auto()
    RELAY_FILE = auto()
    NOT_A_CLUB = auto()
    NOT_A_CLUB_LINK = auto()
    CLUB_FILE = auto()
    CLUB_IN_USE = auto()
    CLUB_CANNOT_LISTEN = auto()
    NO_SUCH_PLAYER = auto()
    BACKUP_EXISTS = auto()


class File(Enum):
    DEAL = auto()
    SETTINGS = auto()
    RULES = auto()


class BadInput(Exception):
    """The `facts` fill in the problem's sentence. The one called `given` is the player's own text."""

    def __init__(self, problem: Problem | RulesProblem, **facts: object) -> None:
        super().__init__(problem, facts)
        self.problem = problem
        self.facts = facts


def impossible(error: InvalidRules) -> BadInput:
    """For rules that are each in range, but cannot be dealt or cannot end together."""
    return BadInput(error.problem, needed=error.given, limit=error.limit)


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that was probably meant, if any is near enough to be worth hearing."""
    import difflib  # Only a mistake needs it.

    return next(iter(difflib.get_close_matches(word[:40], list(choices), 1, 0.65)), None)


def system_cause(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
