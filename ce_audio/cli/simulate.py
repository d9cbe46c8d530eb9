"""`ce-audio simulate`: computer players against each other, on every core."""

import json
import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from fractions import Fraction
from multiprocessing.connection import Connection, wait
from typing import NoReturn, cast

from ce_audio.bots.levels import BOTS
from ce_audio.bots.tournament import interval, play_match
from ce_audio.engine import MAX_SEATS, MIN_SEATS, Rules
from ce_audio.narration import command_line as words
from ce_audio.options.problems import BadInput, Problem
from ce_audio.options.settings import Settings
from ce_audio.options.setup import TableFlags
from ce_audio.options.values import one_of

from .context import Context

PROGRESS_SECONDS = 15
"""Long enough for a screen reader to finish one line and rest before the next."""
_POLL_SECONDS = 0.05
_STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def simulate(context: Context) -> int:
    flags, kinds = context.flags, one_of(*BOTS)
    players = [str(kinds.read("--players", name)) for name in flags.get("players", "hard,plain").split(",")]
    if not MIN_SEATS <= len(players) <= MAX_SEATS:
        raise BadInput(Problem.SIMULATED_PLAYERS, least=MIN_SEATS, most=MAX_SEATS, players=len(players))
    # Not the saved rules, so that a command gives the same figures for everyone.
    table = {**context.setting_flags, "opponents": len(players) - 1}
    rules = TableFlags(table).setup(Settings().changed(table)).rules
    matches, seed = flags.get("matches", 1000), flags.get("seed", 1)
    run(players, matches, seed, rules, as_json="json" in flags, jobs=flags.get("jobs"))
    return 0


def run(
    players: list[str], matches: int, seed: int, rules: Rules, *, as_json: bool, jobs: int | None = None
) -> None:
    """Print each player's share of the wins. A signal ends the run with status 128 plus its number."""
    # Exact, so that the order in which the workers finish cannot change a digit.
    wins = [Fraction(0)] * len(players)
    with closing(_results(players, matches, seed, rules, min(jobs or _cores(), matches))) as results:
        told = time.monotonic()
        for done, shares in enumerate(results, 1):
            wins = [total + share for total, share in zip(wins, shares, strict=True)]
            if done < matches and time.monotonic() - told >= PROGRESS_SECONDS:
                _tell(words.PROGRESS(done=done, total=matches))
                told = time.monotonic()
    win_shares = [float(total / matches) for total in wins]
    if as_json:
        print(_as_json(players, win_shares, matches, seed, rules))
    else:
        print(*_as_lines(players, win_shares, matches, seed), sep="\n")


def _as_json(players: list[str], shares: list[float], matches: int, seed: int, rules: Rules) -> str:
    entries = [
        {"name": name, "win_share": share, "interval": interval(share, matches)}
        for name, share in zip(players, shares, strict=True)
    ]
    return json.dumps({"matches": matches, "seed": seed, "rules": rules.as_data(), "players": entries})


def _as_lines(players: list[str], shares: list[float], matches: int, seed: int) -> Iterator[str]:
    yield words.SUMMARY(matches=words.MATCHES_COUNTED(count=matches), seed=seed, share=1 / len(players))
    for number, (name, share) in enumerate(zip(players, shares, strict=True), 1):
        low, high = interval(share, matches)
        yield words.SHARE(number=number, name=name, share=share, low=low, high=high)


def _tell(line: str) -> None:
    with suppress(OSError):  # Progress that nobody is reading is no reason to lose the results.
        print(line, file=sys.stderr, flush=True)


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def _results(
    players: list[str], matches: int, seed: int, rules: Rules, jobs: int
) -> Generator[list[Fraction], None, None]:
    """Each match's shares as it finishes. Even one job gets a process, so any match can be cut short."""
    context = multiprocessing.get_context("spawn")
    workers = []
    owed: dict[Connection, int] = {}
    with _noting_signals() as signals:
        try:
            with _ignoring_ctrl_c():
                for job in range(jobs):
                    ours, theirs = context.Pipe(duplex=False)
                    numbers = range(job, matches, jobs)
                    worker = context.Process(target=_work, args=(theirs, players, rules, seed, numbers))
                    worker.start()
                    theirs.close()
                    workers.append(worker)
                    owed[ours] = len(numbers)
            _tell(words.PLAYING(matches=words.MATCHES_COUNTED(count=matches)))
            yield from _collect(owed, signals)
        finally:
            for worker in workers:
                worker.kill()
                worker.join()


def _collect(owed: dict[Connection, int], signals: list[int]) -> Iterator[list[Fraction]]:
    done, died = 0, False
    while (busy := [pipe for pipe, count in owed.items() if count]) and not signals and not died:
        for pipe in cast(list[Connection], wait(busy, _POLL_SECONDS)):
            try:
                shares = pipe.recv()
            except EOFError:
                died = True
                time.sleep(_POLL_SECONDS)  # A signal to the whole group may have reached the worker first.
            else:
                owed[pipe] -= 1
                done += 1
                yield shares
    if signals:
        _stop(words.STOPPED(matches=words.MATCHES_COUNTED(count=done)), 128 + signals[0])
    if died:
        _stop(words.WORKER_DIED(), 1)


def _stop(reason: str, status: int) -> NoReturn:
    _tell(reason)
    raise SystemExit(status)


@contextmanager
def _noting_signals() -> Iterator[list[int]]:
    """Collect signals instead of raising them, so that none can land halfway through starting a worker."""
    received: list[int] = []
    before = {number: signal.signal(number, lambda got, _: received.append(got)) for number in _STOP_SIGNALS}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """A worker inherits this, and so prints no traceback if Ctrl+C comes while it is still importing."""
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _work(pipe: Connection, players: list[str], rules: Rules, seed: int, numbers: range) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not pass this on.
    bots = [BOTS[name] for name in players]
    with suppress(BrokenPipeError):  # The parent was killed outright.
        for number in numbers:
            pipe.send(play_match(bots, rules, seed, number))
