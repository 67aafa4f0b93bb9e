"""Brings the catalogues in line with the source: `python -m languages.extract`, in a checkout."""

import ast
import json
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from languages.catalogue import TEMPLATE, read
from languages.checks import PLACE
from languages.reasons import MORE_VALUES

ROOT = Path(__file__).parent.parent
# Each folder of catalogues, and the source whose sentences it holds.
SOURCES = {
    "languages/catalogues": "clubs coach games liarsdice_server notices players tournaments web",
    "client/liarsdice_client/terminal/catalogues": "client/liarsdice_client/terminal",
}
# What the first arguments of each function are.
ARGUMENTS = {
    "t": ("text",),
    "mark": ("text",),
    "tn": ("text", "plural"),
    "because": ("reason", "text"),
    "because_n": ("reason", "text", "plural"),
}
IN_PYTHON = re.compile(rf"\b({'|'.join(ARGUMENTS)})\(")
# Babel's own readers miss sentences in nested calls and in nested template literals.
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
    if file.suffix == ".py":
        yield from in_python(file.read_text(encoding="utf-8"))
    elif file.suffix in (".js", ".html", ".txt") and "vendor" not in file.parts:
        pattern = IN_SCRIPTS if file.suffix == ".js" else IN_TEMPLATES
        for function, *literals in pattern.findall(file.read_text(encoding="utf-8")):
            first, second = (json.loads(each or '""') for each in literals)
            if function == "tc":
                yield second, first, []
            else:
                yield (first, second) if function == "tn" else first, None, []


def in_python(source: str) -> Iterator[Found]:
    if not IN_PYTHON.search(source):
        return
    lines = source.split("\n")
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        roles = ARGUMENTS.get(getattr(call.func, "id", None) or getattr(call.func, "attr", ""), ())
        given = {
            role: argument.value
            for role, argument in zip(roles, call.args, strict=False)
            if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
        }
        if not roles or len(given) < len(roles):
            continue
        above = lines[call.lineno - 2].strip()
        notes = [above.removeprefix("# ")] if above.startswith("# Translators:") else []
        places = PLACE.findall(given.get("plural", given["text"]))
        unplaced = [each.arg for each in call.keywords if each.arg and each.arg not in places]
        if "reason" in given:
            notes += [MORE_VALUES + name for name in unplaced]
        text = (given["text"], given["plural"]) if "plural" in given else given["text"]
        yield text, given.get("reason"), notes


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
