"""The manual lists what the game declares, no more and no less, and its links lead somewhere."""

import ast
import inspect
import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from prompt_toolkit.keys import Keys

from ce_audio.cli import arguments
from ce_audio.client.vocabulary import COMMANDS
from ce_audio.commands.parse import parse
from ce_audio.console import editor, keyboard
from ce_audio.narration.command_line import SUBCOMMANDS
from ce_audio.options.house_rules import HOUSE_RULES
from ce_audio.options.settings import SETTINGS, Settings
from scripts.download import manual

ROOT = Path(__file__).parents[1]
DOCS = sorted(ROOT.glob("docs/*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS]


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def entries(text):
    """Each list item, as what stands before its colon and what follows."""
    return re.findall(r"^- (.+?): (.+)$", text, re.MULTILINE)


def quoted(text):
    return re.findall("`(.+?)`", text)


def listed(heading):
    return entries(manual.section(read("commands.md"), heading))


def test_every_command_is_listed_once_with_its_other_words_and_its_letter():
    declared = [[each.name, *each.aliases, *each.letter] for each in COMMANDS]
    assert sorted(quoted(names) for names, _ in listed("Typed commands")) == sorted(declared)


def test_a_command_has_an_example_just_when_something_may_follow_it():
    examples = {
        name: [each for each in quoted(about) if each.startswith(f"{name} ")]
        for names, about in listed("Typed commands")
        for name in quoted(names)[:1]
    }
    assert {name for name in examples if examples[name]} == {each.name for each in COMMANDS if each.argument}
    for name, lines in examples.items():
        assert [line for line in lines if not parse(line, COMMANDS).asks(name)] == []


def console_keys():
    """Those in the keyboard's and the editor's tables, and those that their code tests for by name."""
    named = {
        Keys[node.attr]
        for module in (keyboard, editor)
        for node in ast.walk(ast.parse(inspect.getsource(module)))
        if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "Keys"
    }
    return {*named, *keyboard._PICKS, *keyboard._ANY_INPUT, " ", "/"}


def keys_called(name):
    signs = {"Space": " ", "Slash": "/", "Comma": ",", "Full stop": ".", "Backquote": "`"}
    if span := re.fullmatch(r"F(\d+) to F(\d+)", name):
        return [Keys[f"F{number}"] for number in range(int(span[1]), int(span[2]) + 1)]
    return [signs.get(name) or Keys[name.replace("Shift Tab", "BackTab").replace(" ", "")]]


def test_every_key_is_listed():
    names = [name for keys, _ in listed("Keys") for name in keys.split(", ")]
    assert {key for name in names for key in keys_called(name)} == console_keys()


def test_every_subcommand_is_listed():
    declared = ["ce-audio", *(f"ce-audio {name}" for name in SUBCOMMANDS)]
    assert sorted(name.strip("`") for name, _ in listed("The command line")) == sorted(declared)


def test_every_flag_is_a_setting_or_is_explained_and_none_is_invented():
    flags = {flag for name in ("", *SUBCOMMANDS) for flag in arguments._parser(name).flags()} - {"-h"}
    of_other_programs = ("developing.md", "performance.md", "accuracy.md")
    text = "\n".join(read(page.name) for page in DOCS if page.name not in of_other_programs)
    text = re.sub(r"^ +(useradd|systemctl) .*", "", text, flags=re.MULTILINE)
    written = set(re.findall(r"(?<![\w-])--[a-z][a-z-]*", text))
    assert written - flags == set()
    assert {flag for flag in flags - written if re.sub("^--(no-)?", "", flag) not in SETTINGS} == set()


@pytest.mark.parametrize(
    ("page", "names"), [("settings.md", SETTINGS.keys() - HOUSE_RULES), ("house-rules.md", HOUSE_RULES)]
)
def test_every_setting_is_listed_once(page, names):
    assert sorted(name.strip("`") for name, _ in entries(read(page))) == sorted(names)


@pytest.mark.parametrize("name", [name for name in SETTINGS if name not in HOUSE_RULES])
def test_a_setting_is_given_its_real_default_range_and_words(name):
    about = dict(entries(read("settings.md")))[f"`{name}`"]
    kind, default = SETTINGS[name], Settings().get(name)
    if kind.bounds:
        assert "{:g} to {:g}".format(*kind.bounds) in about
    # These three link to longer lists, and the page says once what `default` does.
    if name not in ("language", "level", "rules"):
        assert set(kind.words) - {"default"} <= set(quoted(about))
    # A first run saves `auto` as the language.
    if default != "" and name != "language":
        assert kind.read(name, about.split()[0].strip("`,")) == default


def tokens(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    inline = [child for token in tokens(page) for child in token.children or []]
    targets = [each.attrs.get("href") or each.attrs.get("src") for each in inline]
    return [target for target in targets if target and "://" not in target]


def anchors(page):
    found = tokens(page)
    return [
        manual.anchor(found[at + 1].content) for at, each in enumerate(found) if each.type == "heading_open"
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_to_one_heading(page):
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.is_file(), link
        assert not anchor or anchors(target).count(anchor) == 1, link


def test_the_readme_links_every_page():
    assert {ROOT / link for link in links(ROOT / "README.md")} >= {*DOCS, ROOT / "CHANGELOG.md"}


def test_the_code_names_only_pages_that_exist():
    folders = ("ce_audio", "benchmarks", "scripts", "training")
    sources = [
        path for folder in folders for kind in ("py", "ts") for path in ROOT.glob(f"{folder}/**/*.{kind}")
    ]
    named = {name for path in sources for name in re.findall(r"docs/([\w.-]+\.md)", path.read_text("utf-8"))}
    assert named
    assert named - {page.name for page in DOCS} == set()


def test_a_downloads_manual_has_the_contents_the_limits_and_the_picture(tmp_path):
    manual.write(ROOT / "docs", tmp_path)
    index = (tmp_path / "manual" / "index.html").read_text(encoding="utf-8")
    linked = {(tmp_path / "manual" / link).resolve() for link in re.findall('href="(.*?)"', index)}
    assert linked == {page.resolve() for page in tmp_path.rglob("*.html") if page.name != "index.html"}
    assert '<a href="../start.ru.html" lang="ru">' in index
    assert 'id="limits"' in index
    (picture,) = re.findall('src="(.*?)"', (tmp_path / "manual" / "browser.html").read_text(encoding="utf-8"))
    assert (tmp_path / "manual" / picture).is_file()
