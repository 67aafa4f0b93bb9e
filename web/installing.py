"""What makes the page an installable app: its manifest, service worker and offline screen."""

from pathlib import Path

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from web.page import HEADERS
from web.version import app_version

WORKER = Path(__file__).parent / "static/games/web/installed/service-worker.js"
ICONS = (("any", 192), ("any", 512), ("maskable", 512))
SHORTCUTS = {"Quick match": "/#/match", "New table": "/#/new", "Lobby": "/#/lobby"}


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    described = {
        "id": "/",
        "name": "Liar's Dice",
        "short_name": "Liar's Dice",
        "description": "Play Liar's Dice with friends, strangers or bots.",
        "lang": "en",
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
        "shortcuts": [{"name": name, "url": url} for name, url in SHORTCUTS.items()],
    }
    return JsonResponse(described, content_type="application/manifest+json", headers=HEADERS)


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, which is then its scope. Browsers replace it when its bytes change."""
    script = f'self.VERSION = "{app_version()}";\n{WORKER.read_text(encoding="utf-8")}'
    return HttpResponse(script, content_type="text/javascript; charset=utf-8", headers=HEADERS)


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_to_string("web/offline.html"), headers=HEADERS)
