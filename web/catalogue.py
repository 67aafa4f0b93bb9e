"""Serves the browser app the sentences of one language, as a script that can be kept for good."""

import hashlib
import json
from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from languages import catalogue

# What gettext puts between a context and its sentence.
CONTEXT_END = "\x04"


@cache
def _script(code: str) -> str:
    translated = catalogue.usable(code)
    sentences = {}
    for source in catalogue.read(catalogue.TEMPLATE):
        found = translated.get(source.id, source.context)
        in_browser = any(file.endswith(".js") for file, _ in source.locations)
        if in_browser and found:
            text = source.id if isinstance(source.id, str) else source.id[0]
            key = f"{source.context}{CONTEXT_END}{text}" if source.context else text
            sentences[key] = found.string
    listed = json.dumps(sentences, ensure_ascii=False, separators=(",", ":"))
    return f"self.CATALOGUE={{form:(n)=>Number({translated.plural_expr}),sentences:{listed}}};\n"


@cache
def address(code: str) -> str | None:
    """Return where a language's script is, or None for English, which needs none."""
    if code not in catalogue.files():
        return None
    return f"/languages/{code}.js?v={hashlib.sha256(_script(code).encode()).hexdigest()[:16]}"


@require_safe
@gzip_page
def template(request: HttpRequest) -> HttpResponse:
    """Hand a would-be translator every sentence, with no need of the source."""
    headers = {"Content-Disposition": "attachment", "Content-Language": catalogue.ENGLISH}
    text = catalogue.TEMPLATE.read_bytes()
    return HttpResponse(text, "text/x-gettext-translation; charset=utf-8", headers=headers)


@require_safe
@gzip_page
def script(request: HttpRequest, code: str) -> HttpResponse:
    if code not in catalogue.files():
        raise Http404
    current = request.get_full_path() == address(code)
    headers = {
        "Cache-Control": "public, max-age=31536000, immutable" if current else "no-cache",
        "Content-Language": code,
    }
    return HttpResponse(_script(code), "text/javascript; charset=utf-8", headers=headers)
