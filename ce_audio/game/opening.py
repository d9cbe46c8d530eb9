"""Decides which match is played: the unfinished one, or a new one."""

from dataclasses import dataclass, field, replace

from ce_audio.narration import replies
from ce_audio.narration.message import Message
from ce_audio.options.table import TableFlags
from ce_audio.options.values import BadInput

from .conversation import Refused
from .dealer import Dealer


@dataclass(frozen=True)
class Launch:
    """How the game was started."""

    flags: TableFlags = field(default_factory=TableFlags)
    new: bool = False
    practice: bool = False
    """A seed or a fixed deal: neither counted nor resumed."""
    terminal: bool = False
    first_run: bool = False
    faults: tuple[str, ...] = ()


def sit_down(dealer: Dealer, launch: Launch) -> None:
    keeper, preferences = dealer.keeper, dealer.preferences
    record = None if launch.practice else keeper.unfinished()
    if record and not launch.new and launch.flags.agree_with(record.table):
        if dealer.resume(record):
            return
    elif record:
        keeper.leave(record)
        if not launch.new:
            dealer.talk.say(Message(preferences.words(replies.DISPLACED)))
    elif keeper.open_elsewhere and not launch.new:
        dealer.talk.say(Message(preferences.words(replies.OPEN_ELSEWHERE)))
    dealer.deal(launch.flags.table(preferences.settings), practice=launch.practice)


def deal_again(dealer: Dealer, launch: Launch) -> None:
    try:
        table = replace(launch.flags.table(dealer.preferences.settings), deal=None)
    except BadInput as error:
        raise Refused(str(error)) from None
    dealer.keeper.leave(dealer.playing.record)
    dealer.deal(table, practice=launch.practice)
