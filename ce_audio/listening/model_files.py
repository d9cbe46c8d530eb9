"""Finding the model's files and libraries, and fetching the files on first use."""

import hashlib
import io
import os
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from ce_audio.narration import listening as words

from .faults import CannotListen, Fault


class _File(NamedTuple):
    name: str
    size: int
    sha256: str

    def is_at(self, path: Path) -> bool:
        try:
            with path.open("rb") as content:
                return hashlib.file_digest(content, "sha256").hexdigest() == self.sha256
        except OSError:
            return False


REPOSITORY = "onnx-community/moonshine-tiny-ONNX"
REVISION = "a6da1241cd305dcd64eab1edbd615f2bb9aabb95"
# The recogniser's thresholds were measured on these very files, and a model with damaged weights still loads.
_FILES = (
    _File(
        "onnx/encoder_model.onnx",
        30_882_331,
        "cbbf580f703b2af2137e0f6d14cd87f31cc67bd858bfd8715403a9489982d1a5",
    ),
    _File(
        "onnx/decoder_model_merged.onnx",
        78_227_550,
        "4131cef00b62942e9cdef691101f2cc7dbbcd828d71eee8c6c46c28fd051d6cb",
    ),
    _File("tokenizer.json", 3_761_754, "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f"),
)
_BYTES = sum(file.size for file in _FILES)
MEGABYTES = round(_BYTES / 1e6)
_SECONDS_BETWEEN_REPORTS = 10


class ModelFiles(NamedTuple):
    encoder: Path
    decoder: Path
    tokenizer: Path


def require_libraries() -> None:
    if not all(find_spec(name) for name in ("onnxruntime", "huggingface_hub")):
        raise CannotListen(Fault.NOT_INSTALLED)


def find(folder: Path | None) -> ModelFiles | None:
    """The model in `folder`, or else the downloaded one if it is there and whole. Never uses the network."""
    if folder is not None:
        return ModelFiles(*(_in_folder(folder, file) for file in _FILES))
    whole = [path for file in _FILES if (path := _cached(file)) and file.is_at(path)]
    return ModelFiles(*whole) if len(whole) == len(_FILES) else None


def _cached(file: _File) -> Path | None:
    path = _hub().try_to_load_from_cache(REPOSITORY, file.name, revision=REVISION)
    return Path(path) if isinstance(path, str) else None


def _in_folder(folder: Path, file: _File) -> Path:
    # Files saved one by one from a browser have no onnx folder.
    bare_name = Path(file.name).name
    for path in (folder / file.name, folder / bare_name):
        if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises if the folder is locked
            if not file.is_at(path):
                raise CannotListen(Fault.MODEL_FOLDER_DAMAGED, f"Wrong hash: {path}", folder=str(folder))
            return path
    raise CannotListen(Fault.MODEL_FILE_MISSING, name=bare_name, folder=str(folder))


def download(reached: Callable[[int], None]) -> ModelFiles:
    """Fetch what is missing or damaged.

    `reached` is given the percentage: 0, 100, and the quarters between unless they come quickly.
    """
    reached(0)
    progress = _Progress(reached)
    paths = []
    for file in _FILES:
        paths.append(_fetch(file, progress.bar()))
        progress.finished += file.size
    reached(100)
    return ModelFiles(*paths)


def _fetch(file: _File, bar: type) -> Path:
    cached = _cached(file)
    if cached and file.is_at(cached):
        return cached
    try:
        if cached:
            # Where its cache holds copies and no links, the client leaves the old copy even when forced.
            cached.unlink()
        path = Path(
            _hub().hf_hub_download(
                REPOSITORY, file.name, revision=REVISION, tqdm_class=bar, force_download=bool(cached)
            )
        )
    # The client raises its own errors, the system's, and those of whichever HTTP library it now uses.
    except Exception as error:
        raise CannotListen(Fault.MODEL_DOWNLOAD_FAILED, error) from error
    if not file.is_at(path):
        raise CannotListen(Fault.MODEL_DOWNLOAD_FAILED, f"Wrong hash: {path}")
    return path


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
        quarter = int(4 * (self.finished + of_this_file) / _BYTES)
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
