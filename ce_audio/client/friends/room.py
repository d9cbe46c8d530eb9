"""The screen before the deal, while friends gather, and after a table has closed."""

from ce_audio.client import tables
from ce_audio.client.conversation import Refused
from ce_audio.client.handlers.friends import TABLE_TALK, tell_codes
from ce_audio.client.menus.friends import friends_menu
from ce_audio.client.screens.menu import present
from ce_audio.client.screens.screen import Key, Screen
from ce_audio.commands.parse import BadArgument, Blank, Line, NotUnderstood, Request, TooLong
from ce_audio.narration import friends as words
from ce_audio.narration import menus, refusals, replies, rules
from ce_audio.narration.phrase import sentences
from ce_audio.network.host import Host

_NEEDS_NO_MATCH = (
    "set",
    "mute",
    "unmute",
    "voice",
    "faster",
    "slower",
    "sounds",
    "listen",
    "doctor",
    "stats",
)
_USUAL_LOG = 10


class WaitingRoom(Screen):
    def retell(self) -> None:
        game, company = self.game, self.game.friends
        if company is None:
            self.talk.say(game.words(words.NO_TABLE))
        elif isinstance(host := company.side, Host):
            if host.starting:
                self.talk.say(game.words(words.GETTING_CODE))
            elif host.invitations:
                tell_codes(game, host, digits=False)
            else:
                self.talk.say(game.words(words.READY_TO_START))
        elif company.side.starting:
            self.talk.say(game.words(words.JOINING))
        else:
            self.talk.say(
                game.words(words.WAITING_FOR_DEAL if company.reaches_table else words.WAITING_FOR_HOST)
            )

    def help(self) -> None:
        if company := self.game.friends:
            own = words.HELP_HOST() if isinstance(company.side, Host) else ""
            self.talk.say(sentences(own, words.HELP_TALK(), words.HELP_MENU() if self.game.terminal else ""))
        self.retell()

    def run(self, line: Line) -> None:
        game, meaning = self.game, line.meaning
        plan = game.friends.side.plan if game.friends else None
        if isinstance(meaning, Request) and line.asks(*TABLE_TALK, *_NEEDS_NO_MATCH):
            meaning.command.run(game, *meaning.arguments)
        elif line.asks("quit"):
            game.quit()
        elif line.asks("help"):
            self.help()
        elif line.asks("menu"):
            friends_menu(game)
        elif line.asks("new", "back") and not game.friends:
            tables.play_alone(game)
        elif line.asks("rules") and plan:
            present(game, menus.RULES_IN_FORCE(), rules.in_force(game.wording, plan))
        elif line.asks("log"):
            self.talk.say(*self.talk.log.last(_USUAL_LOG, None))
        elif line.asks("older", "newer"):
            step, end = (1, replies.OLDEST) if line.asks("older") else (-1, replies.NEWEST)
            self.talk.say(self.talk.log.review(step, None) or game.words(end))
        elif line.asks("repeat") or isinstance(meaning, Blank):
            self.retell()
        else:
            self._refuse(line)

    def press(self, key: Key) -> None:
        if key in (Key.ENTER, Key.SPACE):
            self.retell()
        elif key is Key.BACKSPACE:
            raise self.game.refused(refusals.NO_SUCH_KEY)
        elif key is not Key.ESCAPE:
            friends_menu(self.game)

    def _refuse(self, line: Line) -> None:
        match line.meaning:
            case BadArgument(command, ValueError()) if command.argument:
                raise Refused(command.argument.takes())
            case BadArgument(_, error):
                raise error
            case TooLong():
                raise self.game.refused(refusals.TOO_LONG)
            case NotUnderstood():
                raise self.game.refused(refusals.NOT_UNDERSTOOD)
        raise self.game.refused(words.NOT_DEALT)
