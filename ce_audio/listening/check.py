"""What `doctor` says about listening."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from ce_audio.narration import listening as words
from ce_audio.workers.supervisor import Worker, WorkerLost

from .faults import CannotListen, Fault
from .listener import HUNG_SECONDS, LOADING_SECONDS
from .model_files import require_libraries


def check(model_folder: Path | None) -> list[tuple[bool, str]]:
    """Whether the libraries, the model and the microphone work, each with a sentence. Downloads nothing."""
    findings = [_finding(_libraries)]
    with closing(Worker(f"{__package__}.trials", str(model_folder or ""))) as worker:
        if findings[0][0]:
            findings.append(_finding(lambda: _model(worker)))
        findings.append(_finding(lambda: _microphone(worker)))
    return findings


def _finding(trial: Callable[[], str]) -> tuple[bool, str]:
    try:
        return True, trial()
    except CannotListen as error:
        error.log()
        return False, str(error)


def _libraries() -> str:
    require_libraries()
    return words.INSTALLED()


def _model(worker: Worker) -> str:
    _ask(worker, "model", LOADING_SECONDS, if_lost=Fault.MODEL_STUCK)
    return words.MODEL_LOADS()


def _microphone(worker: Worker) -> str:
    facts = _ask(worker, "microphone", HUNG_SECONDS, if_lost=Fault.MICROPHONE_STUCK)
    name = facts["name"] or words.DEFAULT_MICROPHONE()
    if not facts["gives_sound"]:
        raise CannotListen(Fault.SILENT_MICROPHONE, name=name)
    return words.MICROPHONE_WORKS(name=name)


def _ask(worker: Worker, trial: str, seconds: float, if_lost: Fault) -> dict[str, Any]:
    try:
        facts = worker.ask({"trial": trial}, timeout=seconds).facts
    except WorkerLost as lost:
        raise CannotListen(if_lost, lost) from lost
    if "fault" in facts:
        raise CannotListen.from_facts(facts)
    return facts
