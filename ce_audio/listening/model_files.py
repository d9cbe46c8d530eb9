"""Finding the model's files and libraries, and fetching the files on first use."""

import io
import os
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from ce_audio.narration import listening as words

from .faults import CannotListen, Fault

REPOSITORY = "onnx-community/moonshine-tiny-ONNX"
# The recogniser's thresholds were measured on this very revision.
REVISION = "a6da1241cd305dcd64eab1edbd615f2bb9aabb95"
_BYTES = {
    "onnx/encoder_model.onnx": 30_882_331,
    "onnx/decoder_model_merged.onnx": 78_227_550,
    "tokenizer.json": 3_761_754,
}
MEGABYTES = round(sum(_BYTES.values()) / 1e6)
_SECONDS_BETWEEN_REPORTS = 10


class ModelFiles(NamedTuple):
    encoder: Path
    decoder: Path
    tokenizer: Path


def require_libraries() -> None:
    if not all(find_spec(name) for name in ("onnxruntime", "huggingface_hub")):
        raise CannotListen(Fault.NOT_INSTALLED)


def find(folder: Path | None) -> ModelFiles | None:
    """The model in `folder`, or else the downloaded one if it is there. Never uses the network."""
    if folder is not None:
        return ModelFiles(*(_in_folder(folder, name) for name in _BYTES))
    found = [_hub().try_to_load_from_cache(REPOSITORY, name, revision=REVISION) for name in _BYTES]
    return ModelFiles(*map(Path, found)) if all(isinstance(path, str) for path in found) else None


def _in_folder(folder: Path, name: str) -> Path:
    # Files saved one by one from a browser have no onnx folder.
    for path in (folder / name, folder / Path(name).name):
        if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises if the folder is locked
            return path
    raise CannotListen(Fault.MODEL_FILE_MISSING, name=Path(name).name, folder=str(folder))


def download(reached: Callable[[int], None]) -> ModelFiles:
    """`reached` is given the percentage: 0, 100, and the quarters between unless they come quickly."""
    reached(0)
    progress = _Progress(reached)
    paths = []
    try:
        for name, size in _BYTES.items():
            paths.append(
                _hub().hf_hub_download(REPOSITORY, name, revision=REVISION, tqdm_class=progress.bar())
            )
            progress.finished += size
    # The client raises its own errors, the system's, and those of whichever HTTP library it now uses.
    except Exception as error:
        raise CannotListen(Fault.MODEL_DOWNLOAD_FAILED, error) from error
    reached(100)
    return ModelFiles(*map(Path, paths))


def progress_sentence(percent: int) -> str:
    if percent == 0:
        return words.DOWNLOADING(count=MEGABYTES)
    return words.DOWNLOADED() if percent == 100 else words.DOWNLOAD_PROGRESS(count=percent)


class _Progress:
    """Stands in for the client's progress bar."""

    def __init__(self, report: Callable[[int], None]) -> None:
        self.finished = 0
        self._report = report
        self._quarter = 0
        self._told_at = time.monotonic()

    def bar(self) -> type:
        reached = self._reached

        class Bar(_hub().utils.tqdm):  # type: ignore[misc]
            def __init__(self, *arguments: Any, **options: Any) -> None:
                super().__init__(*arguments, **options | {"disable": False, "file": io.StringIO()})

            def display(self, *arguments: Any, **options: Any) -> None:
                reached(self.n)

        return Bar

    def _reached(self, of_this_file: float) -> None:
        quarter = int(4 * (self.finished + of_this_file) / sum(_BYTES.values()))
        if self._quarter < quarter < 4 and time.monotonic() - self._told_at >= _SECONDS_BETWEEN_REPORTS:
            self._quarter, self._told_at = quarter, time.monotonic()
            self._report(25 * quarter)


def _hub() -> Any:
    # The client reads these when first imported. Its Xet transfers print, and report no steady progress.
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_XET="1", HF_HUB_VERBOSITY="critical")
    if os.name == "nt":
        # Links need an administrator there, and the client prints a long warning on finding that out.
        os.environ["HF_HUB_DISABLE_SYMLINKS"] = "1"
    import huggingface_hub.utils

    return huggingface_hub
