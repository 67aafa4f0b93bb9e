"""Serves the app's joined scripts and its one style sheet, compressed and to be kept for good."""

import gzip
import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.views.decorators.http import require_safe

from web import joining

APP = Path(__file__).parent / "static/games/web"
STYLES = "styles.css"
# Later rules win. Any sheet that is not listed follows these.
STYLE_ORDER = ("base", "pages", "felt", "game", "review", "fit", "tournaments", "projector")
TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}
FOR_GOOD = "public, max-age=31536000, immutable"


class Build(NamedTuple):
    version: str
    compressed: dict[str, bytes]


def _styles() -> str:
    listed = [APP / f"styles/{name}.css" for name in STYLE_ORDER]
    others = sorted(set(APP.glob("styles/[!.]*.css")) - set(listed))
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in listed + others)


@cache
def _build() -> Build:
    texts = {
        name: f"export const modules = {joining.joined(modules)};\n"
        for name, modules in joining.scripts(APP).items()
    }
    texts[joining.ENTRY] += (APP / "installed/loader.js").read_text(encoding="utf-8")
    styles = _styles()
    version = hashlib.sha256("".join([*texts.values(), styles]).encode()).hexdigest()[:16]
    files = {name: f'export const version = "{version}";\n{text}' for name, text in texts.items()}
    files[STYLES] = styles
    return Build(version, {name: gzip.compress(text.encode()) for name, text in files.items()})


def address(name: str) -> str:
    return f"/static/joined/{_build().version}/{name}"


@require_safe
def asset(request: HttpRequest, version: str, file: str) -> HttpResponse:
    """Another release's address gets this release's file, which must then not be kept."""
    build = _build()
    if file not in build.compressed:
        raise Http404
    body = build.compressed[file]
    headers = {
        "Cache-Control": FOR_GOOD if version == build.version else "no-store",
        "Vary": "Accept-Encoding",
    }
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        headers["Content-Encoding"] = "gzip"
    else:
        body = gzip.decompress(body)
    return HttpResponse(body, TYPES[Path(file).suffix], headers=headers)
