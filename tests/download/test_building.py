"""The parts of building a download that need no build."""

import re
import subprocess
import sys
from importlib import metadata

import pytest

import play
from scripts.download import manual, notices


@pytest.mark.parametrize(
    ("system", "cause"),
    [
        pytest.param(
            "macos", "only on a Mac", marks=pytest.mark.skipif(sys.platform == "darwin", reason="is macOS")
        ),
        ("amiga", "windows"),
    ],
)
def test_what_cannot_be_built_is_refused_with_the_reason(system, cause):
    script = play.ROOT / "scripts" / "build_download.py"
    done = subprocess.run([sys.executable, script, system], input="", capture_output=True, text=True)
    assert done.returncode
    assert cause in done.stderr.splitlines()[-1]


@pytest.fixture
def bundle(tmp_path, monkeypatch):
    """Gives the notices of a download that holds just this file, from a wheel with that name."""

    def write(wheel, file, licence="Its terms."):
        info = tmp_path / "wheel-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Name: {wheel}\nVersion: 1\nLicense: MIT\n")
        (info / "RECORD").write_text(f"{file},,\n{info.name}/LICENSE,,\n")
        (info / "LICENSE").write_text(licence)
        (tmp_path / file).touch()
        monkeypatch.setattr(metadata, "distributions", lambda: [metadata.PathDistribution(info)])
        monkeypatch.setattr(notices, "_python", lambda: "Python's terms.")
        notices.write([tmp_path / file], tmp_path / "notices.txt")
        return (tmp_path / "notices.txt").read_text(encoding="utf-8")

    return write


def test_a_library_in_a_wheel_gets_its_licence_in_full_and_its_source(bundle):
    text = bundle("pygame-ce", "libsndfile-1.dll")
    assert "Source: https://github.com/libsndfile" in text
    assert "END OF TERMS AND CONDITIONS" in text


@pytest.mark.parametrize(
    ("wheel", "file", "licence", "named"),
    [("pygame-ce", "libnew.dll", "Its terms.", "libnew.dll"), ("bare", "bare.py", "", "bare 1")],
)
def test_the_build_stops_where_a_licence_has_no_text(bundle, wheel, file, licence, named):
    with pytest.raises(SystemExit, match=f"No licence text was found for {named}"):
        bundle(wheel, file, licence)


def test_every_link_in_the_manual_leads_to_a_page_and_a_heading(tmp_path):
    manual.write(play.ROOT / "docs", tmp_path)
    pages = {path: path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.html")}
    assert len(pages) == len(list(play.ROOT.glob("docs/*.md"))) + 1
    for path, text in pages.items():
        for target, anchor in re.findall(r'<a href="(?!\w+://)([^"#]*)#?([^"]*)"', text):
            page = pages[(path.parent / target).resolve()] if target else text
            assert not anchor or f'id="{anchor}"' in page, f"{path.name}: {target}#{anchor}"


def test_a_translated_guide_lies_beside_the_program_and_names_its_language(tmp_path):
    (tmp_path / "README.md").write_text("# Game\n## Limits\n## Manual\n")
    (docs := tmp_path / "docs").mkdir()
    (docs / "start.ru.md").write_text("# Начало\n\n[Правила](rules.md), [код](../play.py)", encoding="utf-8")
    (docs / "rules.md").write_text("# Rules")
    manual.write(docs, tmp_path)
    page = (tmp_path / "start.ru.html").read_text(encoding="utf-8")
    assert '<html lang="ru">' in page
    assert "<title>Начало</title>" in page
    assert re.findall('href="(.*?)"', page) == ["manual/rules.html"]
