"""Finding the model's files, and fetching them on first use."""

import io
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from .basics import CannotListen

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
    raise CannotListen(
        f"The speech model's {Path(name).name} is not in {folder}: "
        "put it there, or leave out --model to download the model."
    )


def download(notice: Callable[[str], None]) -> ModelFiles:
    notice(f"Downloading the speech model from huggingface.co: {MEGABYTES} megabytes, this once.")
    progress = _Progress(notice)
    paths = []
    try:
        for name, size in _BYTES.items():
            paths.append(
                _hub().hf_hub_download(REPOSITORY, name, revision=REVISION, tqdm_class=progress.bar())
            )
            progress.finished += size
    # The client raises its own errors, the system's, and those of whichever HTTP library it now uses.
    except Exception as error:
        raise CannotListen(
            "The speech model could not be downloaded: check the connection and the disk space "
            "and start again, or name a folder that holds it with --model."
        ) from error
    notice("The speech model is downloaded.")
    return ModelFiles(*map(Path, paths))


class _Progress:
    """Turns a progress bar into a sentence for each quarter, unless the quarters come quickly."""

    def __init__(self, notice: Callable[[str], None]) -> None:
        self.finished = 0
        self._notice = notice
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
            self._notice(f"Speech model: {25 * quarter} percent.")


def _hub() -> Any:
    # The client reads these when first imported. Its Xet transfers print, and report no steady progress.
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_XET="1", HF_HUB_VERBOSITY="critical")
    import huggingface_hub.utils

    return huggingface_hub
