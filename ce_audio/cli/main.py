"""The `ce-audio` command: signals, streams and exit status."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from contextlib import closing
from typing import NoReturn

from ce_audio import workers


def main(words: Sequence[str] | None = None) -> int:
    if sys.argv[1:2] == [workers.FLAG]:
        workers.run(sys.argv[2:])
    _prepare_streams()
    signal.signal(signal.SIGTERM, _leave)
    # Under nohup, a server is meant to outlive its terminal.
    if sys.platform != "win32" and (sys.stdout.isatty() or signal.getsignal(signal.SIGHUP) != signal.SIG_IGN):
        signal.signal(signal.SIGHUP, _leave)
    try:
        return _run(sys.argv[1:] if words is None else words)
    except (KeyboardInterrupt, BrokenPipeError):
        return 0
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            # Otherwise Python complains of the closed pipe as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _run(words: Sequence[str]) -> int:
    # Loading makes many objects and no garbage, so collecting often would only slow the launch.
    gc.set_threshold(100_000)
    # Imported here, so that Ctrl+C while they load is quiet too.
    from ce_audio.folders import log_path, rules_folder
    from ce_audio.narration.catalogues import use_language
    from ce_audio.narration.problems import problem_text
    from ce_audio.narration.saving import fault_text
    from ce_audio.options.problems import BadInput
    from ce_audio.options.rule_file import RULES_FOLDER
    from ce_audio.storage.errors import StorageError
    from ce_audio.storage.fault_log import start_log

    from .arguments import language_flag, parse, runner
    from .context import Context

    start_log(log_path())
    RULES_FOLDER.set(rules_folder())
    try:
        # Before the other flags are read, for the sake of their help and errors.
        context = Context({})
        use_language(context.settings.language)
        if flag := language_flag(words):
            context.use_flags(flag)
            use_language(context.settings.language)
        name, flags = parse(words)
        context.use_flags(flags)
        with closing(context.database):
            return runner(name)(context)
    except (BadInput, StorageError) as error:
        print(problem_text(error) if isinstance(error, BadInput) else fault_text(error), file=sys.stderr)
        return 2


def _leave(number: int, _: object) -> NoReturn:
    # A closed terminal can send more than one, and the second must not interrupt the tidying up.
    signal.signal(number, signal.SIG_IGN)
    raise SystemExit(128 + number)


def _prepare_streams() -> None:
    sys.stdin = sys.stdin or io.StringIO()
    sys.stdout = sys.stdout or io.StringIO()
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(
            encoding=None if sys.stdin.isatty() else "utf-8", errors="replace", newline=None
        )
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    if isinstance(sys.stderr, io.TextIOWrapper) and not sys.stderr.isatty():
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
