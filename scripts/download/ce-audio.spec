"""PyInstaller's recipe. `scripts/build_download.py` runs it, in the Python of the system it is for."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis

ROOT = Path(SPECPATH).parents[1]  # noqa: F821
sys.path.insert(0, str(ROOT))
from scripts.download import contents, manual, notices  # noqa: E402

found = Analysis(
    [str(ROOT / "ce_audio" / "__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=contents.modules_loaded_by_name(),
    excludes=contents.modules_left_out(),
    datas=contents.data_files(),
    binaries=contents.libraries_loaded_by_name(),
)
binaries = [entry for entry in found.binaries if contents.is_needed(entry[0])]
data = [entry for entry in found.datas if contents.is_needed(entry[0])]
program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="ce-audio", upx=False)
folder = Path(COLLECT(program, binaries, data, name="ce-audio", upx=False).name)

manual.write(ROOT / "docs", folder)
notices.write([Path(source) for _, source, _ in [*found.pure, *binaries]], folder / "notices.txt")
