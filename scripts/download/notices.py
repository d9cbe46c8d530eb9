"""Gathers the notices of everything that a download holds, from the packages that it came from."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

_INTRODUCTION = """Notices for the libraries in this download

ce-audio is distributed with the software below, unchanged. These terms are theirs, and not the game's.
Native libraries are separate files in the _internal folder, and may be replaced.
Each notice starts with the word Notice and a colon.
"""
_NOTICE_FILE = re.compile(r"licen[cs]e|copying|notice|lgpl", re.IGNORECASE)
_COMMON_LICENCE = re.compile(r"/usr/share/common-licenses/[\w.-]*\w")
_NATIVE = re.compile(r"\.(dll|dylib|so\.[.0-9]+)$", re.IGNORECASE)
_LICENCES = Path(__file__).with_name("licences")
_PYTHON = Path(sys.base_prefix).resolve()


def write(sources: Iterable[Path], target: Path) -> None:
    """`sources` are the modules and libraries that were bundled, where they lie on this machine.

    A licence's name is no notice, so the build stops if the text of one cannot be found.
    """
    unclaimed = {source.resolve() for source in sources if source.is_file()}
    native = {path for path in unclaimed if _NATIVE.search(path.name)}
    notices = {f"Python {sys.version.split()[0]}": _python()}
    for package in sorted(metadata.distributions(), key=lambda package: package.name.lower()):
        files = {Path(str(file.locate())).resolve() for file in package.files or []}
        # PyInstaller's own loader is in every download.
        if (files & unclaimed and package.name != "ce-audio") or package.name == "pyinstaller":
            notices[f"{package.name} {package.version}"] = _package(package, files)
            notices |= _libraries_in_wheel(package.name, files & native)
            native -= files
    notices |= _conda_packages(native)
    for library in sorted(native):
        if not library.is_relative_to(_PYTHON):
            notices[library.name] = _system_library(library)
    for path in sorted(set(_COMMON_LICENCE.findall("\n".join(notices.values())))):
        notices[path] = _read([Path(path)])
    if missing := [name for name, text in notices.items() if not text]:
        sys.exit(f"No licence text was found for {', '.join(missing)}. See docs/developing.md.")
    sections = [f"Notice: {name}\n\n{text}\n" for name, text in notices.items()]
    target.write_text("\n\n".join([_INTRODUCTION, *sections]), encoding="utf-8")


def _read(paths: Iterable[Path]) -> str:
    plain = [
        path for path in sorted(paths) if path.is_file() and path.suffix.lower() not in (".rtf", ".docx")
    ]
    return "\n\n".join(path.read_text(encoding="utf-8", errors="replace").strip() for path in plain)


def _with_source(text: str, source: str) -> str:
    return f"Source: {source}\n\n{text}" if text else ""


def _python() -> str:
    return _read([*_PYTHON.glob("LICENSE*.txt"), Path(sysconfig.get_path("stdlib"), "LICENSE.txt")])


def _package(package: metadata.Distribution, files: set[Path]) -> str:
    site = Path(str(package.locate_file(""))).resolve()
    found = [
        path
        for path in files
        if path.suffix not in (".py", ".pyc", ".pyi")
        and path.is_relative_to(site)
        and _NOTICE_FILE.search(str(path.relative_to(site)))
    ]
    return _with_source(_read(found), f"https://pypi.org/project/{package.name}/{package.version}/#files")


def _libraries_in_wheel(package: str, libraries: set[Path]) -> dict[str, str]:
    """Some wheels carry other projects' libraries without their notices."""
    known = tomllib.loads(Path(__file__).with_name("wheel_libraries.toml").read_text(encoding="utf-8"))
    if package not in known:
        return {}
    files: dict[str, list[str]] = {}
    for library in sorted(libraries):
        pattern = next((pattern for pattern in known[package] if re.match(pattern, library.name)), "")
        files.setdefault(pattern, []).append(library.name)
    return {
        ", ".join(names): _library_notice(**known[package][pattern]) if pattern else ""
        for pattern, names in files.items()
    }


def _library_notice(name: str, texts: list[str], source: str) -> str:
    licences = [(_LICENCES / f"{text}.txt").read_text(encoding="utf-8").strip() for text in texts]
    return _with_source("\n\n".join([f"{name}.", *licences]), source)


def _conda_packages(libraries: set[Path]) -> dict[str, str]:
    """A Python from conda-forge gets OpenSSL, SQLite and the like as separate packages."""
    notices = {}
    for path in sorted(_PYTHON.glob("conda-meta/*.json")):
        record = json.loads(path.read_text(encoding="utf-8"))
        if record["name"] != "python" and libraries & {_PYTHON / name for name in record["files"]}:
            licences = Path(record["extracted_package_dir"], "info", "licenses")
            # SQLite has a blessing in place of a licence.
            text = "In the public domain." if record["license"] == "blessing" else _read(licences.rglob("*"))
            notices[f"{record['name']} {record['version']}"] = text
    return notices


def _system_library(library: Path) -> str:
    if not shutil.which("dpkg-query"):
        return ""
    query = ["dpkg-query", "--search", f"*/{library.name}"]
    package = subprocess.run(query, capture_output=True, text=True).stdout.partition(":")[0]
    query = ["dpkg-query", "--show", "--showformat=${source:Package}=${source:Version}", package]
    source = subprocess.run(query, capture_output=True, text=True).stdout
    return _with_source(_read([Path("/usr/share/doc", package, "copyright")]), f"apt-get source {source}")
