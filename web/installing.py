"""What makes the page an installable app: its manifest, service worker and offline screen."""

import json
from pathlib import Path

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from languages.current import language
from languages.messages import mark, t
from liarsdice_server.models import Site
from web.page import HEADERS
from web.version import app_version

WORKER = Path(__file__).parent / "static/games/web/installed/service-worker.js"
ICONS = (("any", 192), ("any", 512), ("maskable", 512))
SHORTCUTS = {
    "/#/match": mark("Quick match"),
    "/#/new": mark("New table"),
    "/#/lobby": mark("Lobby"),
}


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    name = Site.current_or_blank().shown_name
    described = {
        "id": "/",
        "name": name,
        "short_name": name,
        "description": t("Play Liar's Dice with friends, strangers or bots."),
        "lang": language(),
        "categories": ["games"],
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "theme_color": "#12261f",
        "background_color": "#12261f",
        "icons": [
            {
                "src": static(f"games/web/icons/{purpose}-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for purpose, size in ICONS
        ],
        "shortcuts": [{"name": str(label), "url": url} for url, label in SHORTCUTS.items()],
    }
    return JsonResponse(described, content_type="application/manifest+json", headers=HEADERS)


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, which is then its scope. Browsers replace it when its bytes change.

    So a change of language replaces it too, and with it the offline screen that it keeps.
    """
    words = {"title": Site.current_or_blank().shown_name, "news": t("There is news of your games.")}
    given = {"VERSION": app_version(), "LANGUAGE": language(), "WORDS": words}
    script = f"Object.assign(self, {json.dumps(given)});\n{WORKER.read_text(encoding='utf-8')}"
    return HttpResponse(script, content_type="text/javascript; charset=utf-8", headers=HEADERS)


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    context = {"site": Site.current_or_blank()}
    return HttpResponse(render_to_string("web/offline.html", context), headers=HEADERS)
