"""`ce-audio serve`, and `ce-audio club` for whoever runs it."""

import asyncio
import gc
import logging
import os
import signal
import socket
import sys
import traceback
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any

from ce_audio.club.server import running_club
from ce_audio.club.tables import stored_entries
from ce_audio.folders import club_path
from ce_audio.narration import club as words
from ce_audio.narration.catalogues import speaking
from ce_audio.narration.friends import spaced
from ce_audio.narration.nouns import all_of
from ce_audio.narration.web import HOW_TO_STOP
from ce_audio.options.problems import BadInput, Problem, system_cause
from ce_audio.options.rule_file import using_rules_in
from ce_audio.storage.club import ClubFile, NotAClub
from ce_audio.storage.errors import Unavailable
from ce_audio.storage.lock import take_lock
from ce_audio.web.addresses import LOOPBACK

from .context import Context

CLUB_PORT = 8088
_NAMED = ("ban", "unban", "backup")


class _Discreet(logging.Formatter):
    def formatException(self, ei: Any) -> str:  # noqa: N802
        """An error's own words could hold cards or chat."""
        return "".join([*traceback.format_tb(ei[2]), getattr(ei[0], "__name__", "")])


def serve(context: Context) -> int:
    flags = context.flags
    path, address, port = _path(context), flags.get("address", LOOPBACK), flags.get("port", CLUB_PORT)
    url = flags["url"].address if "url" in flags else ""
    # No table may wait for another program's lock.
    with _opened(path, patience=0.02) as file, _alone_at(path), _listening(address, port) as listener:
        where = f"[{address}]" if ":" in address else address
        link = f"{url or f'http://{where}:{listener.getsockname()[1]}'}/"
        invitation = [words.INVITATION(code=spaced(file.invitation))] if "closed" in flags else []
        # A service's output is its log, which must hold no secret.
        at_a_terminal = [*invitation, HOW_TO_STOP()] if sys.stdout.isatty() else []
        print(words.RUNNING(link=link), *at_a_terminal, sep="\n", flush=True)
        _prepare_process()
        with using_rules_in(None), speaking("en"):
            asyncio.run(_run(file, listener, url, closed="closed" in flags))
    return 0


async def _run(file: ClubFile, listener: socket.socket, url: str, *, closed: bool) -> None:
    stopping = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has only Control C.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopping.set)
    async with running_club(file, [listener], url=url, closed=closed):
        await stopping.wait()


def manage(context: Context) -> int:
    action, given, path = (
        context.flags["action"],
        " ".join(context.flags.get("name-or-file", ())),
        _path(context),
    )
    if (action in _NAMED) != bool(given):
        missing = BadInput(
            Problem.ARGUMENT_MISSING, program=f"ce-audio club {action}", argument="name-or-file"
        )
        raise (
            BadInput(Problem.ARGUMENT_UNWANTED, program=f"ce-audio club {action}", given=given)
            if given
            else missing
        )
    if not os.path.isfile(path):  # noqa: PTH113
        raise BadInput(Problem.NOT_A_CLUB, path=path)
    with _opened(path, patience=5) as file:
        if action == "list":
            lines = _listing(file)
        elif action == "backup":
            lines = [_back_up(file, Path(given))]
        elif action in ("ban", "unban"):
            if not (player := file.player_named(given)):
                raise BadInput(Problem.NO_SUCH_PLAYER, given=given)
            file.ban(player.id, action == "ban")
            lines = [(words.BANNED_PLAYER if action == "ban" else words.UNBANNED_PLAYER)(name=player.name)]
        else:
            if action == "new-invitation":
                file.renew_invitation()
            lines = [words.INVITATION(code=spaced(file.invitation))]
    print(*lines, sep="\n")
    return 0


def _listing(file: ClubFile) -> list[str]:
    players, tables = file.players(), [each.state for each in stored_entries(file) if not each.state.closed]
    return [
        words.PLAYERS(count=len(players)),
        *(
            (words.BANNED_PLAYER if each.banned else words.PLAYER)(
                name=each.name, date=date.fromtimestamp(each.seen)
            )
            for each in players
        ),
        words.TABLES(count=len(tables)),
        *(words.TABLE(table=each.name, names=all_of([one.name for one in each.members])) for each in tables),
    ]


def _back_up(file: ClubFile, path: Path) -> str:
    if os.path.lexists(path):
        raise BadInput(Problem.BACKUP_EXISTS, path=path)
    try:
        file.back_up(path)
    except Unavailable as error:
        raise BadInput(Problem.CLUB_FILE, path=path, cause=error.detail) from None
    return words.BACKED_UP(path=path)


def _path(context: Context) -> Path:
    path: Path = context.flags.get("file") or club_path()
    return path


@contextmanager
def _opened(path: Path, patience: float) -> Iterator[ClubFile]:
    try:
        file = ClubFile(path, patience)
    except NotAClub:
        raise BadInput(Problem.NOT_A_CLUB, path=path) from None
    except Unavailable as error:
        if not error.detail:
            raise
        raise BadInput(Problem.CLUB_FILE, path=path, cause=error.detail) from None
    with closing(file):
        yield file


def _alone_at(path: Path) -> "closing[Any]":
    try:
        return closing(take_lock(path.with_name(f"{path.name}.lock")))
    except TimeoutError:
        raise BadInput(Problem.CLUB_IN_USE, path=path) from None
    except OSError as error:
        raise BadInput(Problem.CLUB_FILE, path=path, cause=system_cause(error)) from None


def _listening(address: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET
        )
    except (OSError, ValueError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else address
        raise BadInput(Problem.CLUB_CANNOT_LISTEN, port=port, cause=cause) from None


def _prepare_process() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Discreet("%(asctime)s %(message)s"))
    logging.basicConfig(handlers=[handler], force=True)
    # A computer player's thread must give way to the tables at once.
    sys.setswitchinterval(0.0005)
    gc.freeze()
    if sys.platform != "win32":
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10240) if most > 0 else 10240, most))
