"""The Markdown pages: their links lead somewhere, and the index lists them all."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from tests.support.checkout import ROOT

INDEX = ROOT / "docs/README.md"
PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])


def parse(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    """Each relative link and image: as written, then the file and the anchor that it names."""
    for block in parse(page):
        for token in block.children or ():
            if token.type in ("link_open", "image"):
                written = token.attrs.get("href", token.attrs.get("src"))
                url = urlsplit(written)
                if not (url.scheme or url.netloc):
                    target = page.parent / unquote(url.path) if url.path else page
                    yield written, target.resolve(), unquote(url.fragment)


def anchors(page):
    """The headings' anchors, as repository hosts make them: a repeat gets -1, -2 and so on."""
    tokens, seen = parse(page), Counter()
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            words = "".join(child.content for child in tokens[index + 1].children)
            anchor = re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-")
            yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
            seen[anchor] += 1


def broken_links(page):
    return [
        written
        for written, target, anchor in links(page)
        if not target.exists()
        or (anchor and target.suffix == ".md" and anchor not in anchors(target))
    ]


def linked_from(*pages):
    return {target for page in pages for _, target, _ in links(page)}


def resolved(paths):
    return set(map(Path.resolve, paths))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_anchor_and_image_resolves(page):
    assert broken_links(page) == []


def test_the_index_lists_every_page():
    assert resolved(PAGES) - linked_from(INDEX) == resolved([INDEX, ROOT / "README.md"])


def test_every_image_is_shown_on_some_page():
    assert resolved((ROOT / "docs/images").iterdir()) - linked_from(*PAGES) == set()


def test_a_missing_file_anchor_or_image_is_noticed(tmp_path):
    (tmp_path / "other.md").write_text("# A `game`'s log\n\n## Twice\n\n## Twice\n")
    page = tmp_path / "page.md"
    page.write_text(
        "# Here\n\n"
        "[a](#here) [b](other.md#a-games-log) [c](other.md#twice-1) [d](https://dice.example/x)\n\n"
        "`[code](ignored.md)` [e](gone.md) [f](#gone) ![g](gone.png)\n\n"
        "| Cell |\n|---|\n| [h](other.md#twice-2) |\n\n"
        "```sh\n# comment\n```\n\n[i](#comment)\n"
    )
    assert broken_links(page) == ["gone.md", "#gone", "gone.png", "other.md#twice-2", "#comment"]
