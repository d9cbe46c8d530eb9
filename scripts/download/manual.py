"""Turns the manual into web pages, where a screen reader can move by heading and by table cell."""

import html
import os
import shutil
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("commonmark").enable("table")
_PAGE = """<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
<style>body {{ font: 1.2em/1.5 sans-serif; max-width: 45em; margin: auto; padding: 1em }}</style>
</head>
<body><main>
{body}</main></body>
</html>
"""


def write(docs: Path, download: Path) -> None:
    """The starting guides go beside the program, and the other pages into `manual`, with the README's list."""
    places = {}
    for source in sorted(docs.glob("*.md")):
        folder = download if source.name.startswith("start.") else download / "manual"
        places[source.name] = folder / f"{source.stem}.html"
    (download / "manual").mkdir(exist_ok=True)
    for name, place in places.items():
        _write_page((docs / name).read_text(encoding="utf-8"), place, places)
    for picture in docs.glob("*.jpg"):
        shutil.copy(picture, download / "manual")
    readme = (docs.parent / "README.md").read_text(encoding="utf-8").replace("](docs/", "](")
    guides = [line for line in readme.splitlines() if line.startswith("Start in your language")]
    index = ["# The ce-audio manual", *guides, section(readme, "Manual"), section(readme, "Limits")]
    _write_page("\n\n".join(index), download / "manual" / "index.html", places)


def section(text: str, heading: str) -> str:
    """From a second-level heading to the next."""
    return text[text.index(f"\n## {heading}\n") + 1 :].partition("\n## ")[0]


def _language(page: Path) -> str:
    return Path(page.stem).suffix.removeprefix(".") or "en"


def _title(text: str) -> str:
    return text.partition("\n")[0].removeprefix("# ")


def _write_page(text: str, place: Path, places: dict[str, Path]) -> None:
    tokens = _MARKDOWN.parse(text)
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            before.attrSet("id", anchor(token.content))
        for link in [child for child in token.children or [] if child.type == "link_open"]:
            target, mark, heading = str(link.attrs["href"]).partition("#")
            if target in places:
                link.attrs["href"] = (
                    Path(os.path.relpath(places[target], place.parent)).as_posix() + mark + heading
                )
                if _language(places[target]) != "en":
                    link.attrs["lang"] = _language(places[target])
            elif target and "://" not in target:
                # A file of the source, which a download does not hold.
                del link.attrs["href"]
    body = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    page = _PAGE.format(language=_language(place), title=html.escape(_title(text)), body=body)
    place.write_text(page, encoding="utf-8")


def anchor(heading: str) -> str:
    """As GitHub makes it, so that the same links work there."""
    kept = (character for character in heading.lower() if character.isalnum() or character in " -_")
    return "".join(kept).replace(" ", "-")
