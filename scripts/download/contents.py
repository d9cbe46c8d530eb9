"""What a download holds beyond what PyInstaller finds by itself, and what it does without."""

import re
import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import PurePath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules

from ce_audio.installation import DATA

_EXTRAS = ("listen", "bridge")
_PACKAGES_WITH_DATA = ("unicode_rbnf", "wormhole_mailbox_server")

_UNUSED_MODULES = [
    *("tkinter", "curses", "readline", "pydoc_data", "lib2to3", "distutils", "setuptools", "pkg_resources"),
    *("numpy.f2py", "numpy.testing", "win32ui", "pywin"),
    # magic-wormhole's sending of files, which is never used here.
    "iterableio",
    # The model is fetched as plain files.
    *("hf_xet", "fsspec"),
    # The relay's messages are small, and these speed-ups would need their C source at hand.
    *("_nvx_utf8validator", "_nvx_xormasker"),
    # pygame only plays sound here, and starts without these.
    *(f"pygame.{name}" for name in ("font", "freetype", "ftfont", "_freetype", "imageext", "pypm", "_debug")),
]
_UNUSED_FILES = re.compile(
    r"""
      # ONNX Runtime's C library. Its Python module holds a copy of its own.
      (lib)?onnxruntime[.0-9]*\.(so[.0-9]*|dll|dylib)
      # Every Linux has these, and its espeak-ng and sound server may need newer ones than ours.
    | libstdc\+\+\.so.* | libgcc_s\.so.* | libmvec\.so.*
      # Part of Windows 10 and later.
    | ucrtbase\.dll | api-ms-win-.*
      # pygame's fonts, pictures and music formats.
    | freesansbold\.ttf | (sdl2_ttf|sdl2_image|freetype|portmidi)\.dll
    | lib(jpeg|png|tiff|webp|modplug|ogg|opus|wavpack|xmp|gme).*\.dll
    """,
    re.VERBOSE | re.IGNORECASE,
)


def modules_loaded_by_name() -> list[str]:
    # The workers are among ours.
    ours = [".".join(path.relative_to(DATA.parent).with_suffix("").parts) for path in DATA.rglob("*.py")]
    modules = [name for name in ours if not name.endswith("__")]
    modules += ["_cffi_backend"]
    if sys.platform == "win32":
        # comtypes writes its wrapper for SAPI on first use, and that code imports more of comtypes.
        modules += collect_submodules("comtypes", lambda name: not re.match(r"comtypes\.(test|gen)", name))
    else:
        modules.append(f"pyttsx3.drivers.{'nsss' if sys.platform == 'darwin' else 'espeak'}")
    return modules


def modules_left_out() -> list[str]:
    """The tools installed beside the game too, which some libraries import if they can."""
    needed = _needed_distributions("ce-audio", _EXTRAS, set())
    tools = [
        module
        for module, owners in metadata.packages_distributions().items()
        if needed.isdisjoint(map(canonicalize_name, owners)) and module not in sys.stdlib_module_names
    ]
    return [*_UNUSED_MODULES, *filter(str.isidentifier, tools)]


def _needed_distributions(
    name: str, extras: tuple[str, ...], seen: set[tuple[str, tuple[str, ...]]]
) -> set[str]:
    if (name, extras) in seen:
        return set()
    seen.add((name, extras))
    try:
        requirements = map(Requirement, metadata.requires(name) or [])
    except metadata.PackageNotFoundError:
        sys.exit(f"A download needs {name}, which could not be installed on this system.")
    needed: set[str] = {canonicalize_name(name)}
    for each in requirements:
        if not each.marker or any(each.marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            needed |= _needed_distributions(each.name, tuple(each.extras), seen)
    return needed


def data_files() -> list[tuple[str, str]]:
    files = [
        (str(path), str(path.parent.relative_to(DATA.parent)))
        for path in DATA.rglob("*")
        if path.is_file() and path.suffix not in (".py", ".pyc")
    ]
    for package in filter(find_spec, _PACKAGES_WITH_DATA):
        files += collect_data_files(package, excludes=["test"])
    return files


def libraries_loaded_by_name() -> list[tuple[str, str]]:
    return collect_dynamic_libs("prism", search_patterns=["*.dll", "*.pyd", "*.so", "*.dylib"])


def is_needed(path: str) -> bool:
    return not _UNUSED_FILES.fullmatch(PurePath(path).name)
