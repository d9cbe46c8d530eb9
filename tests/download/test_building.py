"""The parts of building a download that need no build."""

import re
import subprocess
import sys

import pytest

import play
from scripts.download import manual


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


def test_every_link_in_the_manual_leads_to_a_page_and_a_heading(tmp_path):
    manual.write(play.ROOT / "docs", tmp_path)
    pages = {path: path.read_text(encoding="utf-8") for path in tmp_path.rglob("*.html")}
    assert len(pages) == len(list(play.ROOT.glob("docs/*.md"))) + 1
    for path, text in pages.items():
        for target, anchor in re.findall(r'<a href="(?!\w+://)([^"#]*)#?([^"]*)"', text):
            page = pages[(path.parent / target).resolve()] if target else text
            assert not anchor or f'id="{anchor}"' in page, f"{path.name}: {target}#{anchor}"


def test_a_translated_guide_lies_beside_the_program_and_names_its_language(tmp_path):
    (tmp_path / "start.ru.md").write_text(
        "# Начало\n\n[Правила](rules.md), [код](../play.py)", encoding="utf-8"
    )
    (tmp_path / "rules.md").write_text("# Rules")
    manual.write(tmp_path, tmp_path)
    page = (tmp_path / "start.ru.html").read_text(encoding="utf-8")
    assert '<html lang="ru">' in page
    assert "<title>Начало</title>" in page
    assert re.findall('href="(.*?)"', page) == ["manual/rules.html"]


def test_the_readme_and_the_manual_link_only_to_files_that_exist():
    for page in [play.ROOT / "README.md", *play.ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!\w+://)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
