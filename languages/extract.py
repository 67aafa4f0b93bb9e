"""Brings the catalogues in line with the source: `python -m languages.extract`, in a checkout."""

import json
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from babel.messages.pofile import write_po

from languages.catalogue import TEMPLATE, read

ROOT = Path(__file__).parent.parent
# Each folder of catalogues, and the source whose sentences it holds.
SOURCES = {
    "languages/catalogues": "games liarsdice_server notices players tournaments web",
    "client/liarsdice_client/terminal/catalogues": "client/liarsdice_client/terminal",
}
# Which arguments of each function are its context, its sentence and its plural.
KEYWORDS = {
    "t": None,
    "mark": None,
    "tn": (1, 2),
    "because": ((1, "c"), 2),
    "because_n": ((1, "c"), 2, 3),
}
# Babel's reader of JavaScript loses its way in nested template literals.
_LITERAL = r'("(?:[^"\\\n]|\\.)*")'
IN_SCRIPTS = re.compile(rf"(?<![\w.$])(t|tn|tc)\(\s*{_LITERAL}(?:\s*,\s*{_LITERAL})?")
IN_TEMPLATES = re.compile(rf"{{% (t|tn) {_LITERAL}(?: {_LITERAL})?")

# A sentence or its two forms, its context, and notes for translators.
Found = tuple[str | tuple[str, ...], str | None, list[str]]


def template_for(folder: str) -> Catalog:
    """Return every sentence that the source marks for this folder of catalogues."""
    template = Catalog(project="liarsdice", fuzzy=False, header_comment="# The English source.")
    packages = [ROOT / name for name in SOURCES[folder].split()]
    for file in sorted(file for package in packages for file in package.rglob("*.*")):
        where = [(file.relative_to(ROOT).as_posix(), 0)]
        for text, context, notes in _sentences(file):
            flags = ["python-brace-format"] if "{" in "".join(text) else []
            template.add(text, None, where, flags, notes, context=context)
    return template


def _sentences(file: Path) -> Iterator[Found]:
    if file.suffix == ".py" and re.search(rb"\b(t|tn|mark|because|because_n)\(", file.read_bytes()):
        source = BytesIO(file.read_bytes())
        for _, text, notes, context in extract("python", source, KEYWORDS, ["Translators:"]):
            yield text, context, notes
    elif file.suffix in (".js", ".html", ".txt") and "vendor" not in file.parts:
        pattern = IN_SCRIPTS if file.suffix == ".js" else IN_TEMPLATES
        for function, *literals in pattern.findall(file.read_text(encoding="utf-8")):
            first, second = (json.loads(each or '""') for each in literals)
            if function == "tc":
                yield second, first, []
            else:
                yield (first, second) if function == "tn" else first, None, []


def write(catalogue: Catalog, file: Path) -> None:
    """Leave out the time of writing, so that the file changes only when its messages do."""
    written = BytesIO()
    write_po(written, catalogue, width=100, include_lineno=False, ignore_obsolete=True)
    unset = rb'"(POT-Creation-Date|PO-Revision-Date|Generated-By|[^\n]*(@ADDRESS|LL@li))[^\n]*\n'
    file.write_bytes(re.sub(unset, b"", written.getvalue()).rstrip() + b"\n")


def main() -> None:
    for folder in SOURCES:
        template = template_for(folder)
        write(template, ROOT / folder / TEMPLATE.name)
        for file in (ROOT / folder).glob("*.po"):
            catalogue = read(file)
            catalogue.update(template, no_fuzzy_matching=True)
            write(catalogue, file)


if __name__ == "__main__":
    main()
