"""Joins the app's ES modules into a few scripts, so that a slow network is asked only a few times.

Each module becomes a function that returns its exports. That is faithful only to modules with no
cycle and no export that changes, so anything but the few forms below is refused.
"""

import json
import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

ENTRY = "main.js"

IMPORT = re.compile(r'^import ?(?:(\w+|\{[^}]*\}) ?from ?)?"(\.[^"]+)";', re.MULTILINE)
IMPORT_LATER = re.compile(r'\bimport\("(\.[^"]+)"\)')
EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.MULTILINE)
# Minified libraries put these two in the middle of a line.
EXPORT_LIST = re.compile(r'(?<![^\n;}])export ?(\{[^}]*\})(?: from "(\.[^"]+)")?;')
EXPORT_DEFAULT = re.compile(r"(?<=;)export default (?=function\()")
UNKNOWN = re.compile(r"^(?:import|export|await)\b.*|\bimport(?:\(|\.meta).*", re.MULTILINE)
# A comment of several lines stays, as a licence is one.
COMMENT_LINE = re.compile(r"^ *(?://.*|/\*\*(?:(?!\*/).)*\*/)$", re.MULTILINE)


class UnjoinableError(ValueError):
    """A module is written in a way that joining would break."""


@dataclass
class Module:
    path: str
    body: str = ""
    # The names that it takes from each module that it imports.
    needs: dict[str, list[str]] = field(default_factory=dict)
    later: list[str] = field(default_factory=list)
    # The expression behind each exported name.
    exports: dict[str, str] = field(default_factory=dict)

    def read(self, source: str) -> None:
        self.body = COMMENT_LINE.sub("", source)
        for form, rewrite in (
            (IMPORT, self._import),
            (IMPORT_LATER, self._import_later),
            (EXPORT, self._export),
            (EXPORT_LIST, self._export_list),
            (EXPORT_DEFAULT, self._export_default),
        ):
            self.body = form.sub(rewrite, self.body)
        if unknown := UNKNOWN.search(self.body):
            raise UnjoinableError(f"{self.path} has a form that cannot be joined: {unknown[0]}")

    def as_function(self) -> str:
        exports = ", ".join(
            name if name == value else f"{name}: {value}" for name, value in self.exports.items()
        )
        return f"{json.dumps(self.path)}($need, $later) {{{self.body}\n;return {{{exports}}};\n}}"

    def _resolve(self, relative: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.path), relative))

    def _need(self, relative: str, names: Iterable[str]) -> str:
        path = self._resolve(relative)
        self.needs.setdefault(path, []).extend(names)
        return f"$need({json.dumps(path)})"

    def _import(self, found: re.Match[str]) -> str:
        listed = found[1] or "{}"
        pairs = _pairs(listed) if listed.startswith("{") else [("default", listed)]
        names = ", ".join(name if name == alias else f"{name}: {alias}" for name, alias in pairs)
        return f"const {{{names}}} = {self._need(found[2], (name for name, _ in pairs))};"

    def _import_later(self, found: re.Match[str]) -> str:
        self.later.append(self._resolve(found[1]))
        return f"$later({json.dumps(self.later[-1])}, {json.dumps(_script_of(self.later[-1]))})"

    def _export(self, found: re.Match[str]) -> str:
        self.exports[found[1]] = found[1]
        return ""

    def _export_list(self, found: re.Match[str]) -> str:
        for name, alias in _pairs(found[1]):
            self.exports[alias] = f"{self._need(found[2], [name])}.{name}" if found[2] else name
        return ""

    def _export_default(self, found: re.Match[str]) -> str:
        self.exports["default"] = "$default"
        return "const $default = "


def _pairs(listed: str) -> list[tuple[str, str]]:
    """Turn `{ a, b as c }` into each name and what it is called."""
    entries = (entry.split() for entry in listed.strip("{}").split(","))
    return [(words[0], words[-1]) for words in entries if words]


def _script_of(path: str) -> str:
    """What is imported on demand from one folder is fetched together."""
    return f"{posixpath.dirname(path).replace('/', '-')}.js"


def _gather(folder: Path, path: str, found: dict[str, Module], above: tuple[str, ...] = ()) -> None:
    """Add a module to `found`, after all that it needs."""
    if path in above:
        raise UnjoinableError(f"These import each other: {', '.join(above[above.index(path) :])}")
    if path in found:
        return
    module = Module(path)
    module.read((folder / path).read_text(encoding="utf-8"))
    for needed, names in module.needs.items():
        _gather(folder, needed, found, (*above, path))
        if missing := set(names) - set(found[needed].exports):
            raise UnjoinableError(f"{path} imports {min(missing)}, which {needed} does not export.")
    found[path] = module


def scripts(folder: Path) -> dict[str, list[Module]]:
    """Return each script's modules. Two later scripts may hold the same one, which runs once."""
    first: dict[str, Module] = {}
    _gather(folder, ENTRY, first)
    later: dict[str, dict[str, Module]] = {}
    wanted = [path for module in first.values() for path in module.later]
    for path in wanted:
        found = later.setdefault(_script_of(path), dict(first))
        _gather(folder, path, found)
        wanted += sorted({each for module in found.values() for each in module.later} - set(wanted))
    rest = {name: list(found.values())[len(first) :] for name, found in later.items()}
    return {ENTRY: list(first.values())} | rest


def joined(modules: list[Module]) -> str:
    """Return a JavaScript object of the modules' functions, by path."""
    return "{\n" + ",\n".join(module.as_function() for module in modules) + "\n}"
