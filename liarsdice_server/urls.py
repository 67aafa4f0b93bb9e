"""Every route that the server answers."""

from django.contrib import admin
from django.urls import include, path, re_path, register_converter
from django.views.generic import RedirectView

from dashboard.monitoring import probes
from dashboard.monitoring.metrics import metrics
from liarsdice_server.http import reasons, reference
from liarsdice_server.http.endpoints import IdConverter
from web import about, assets, catalogue, installing, page

register_converter(IdConverter, "id")

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("players.api.urls")),
    path("api/v1/", include("tournaments.api.urls")),
    path("api/v1/", include("clubs.api.urls")),
    path("api/v1/", include("coach.api.urls")),
    path("api/v1/reasons", reasons.Reasons.as_view()),
    path("api/v1/openapi.json", reference.OpenApiDocument.as_view()),
    path("healthz", probes.healthz),
    path("readyz", probes.readyz),
    path("metrics", metrics),
    re_path(r"^docs/?$", reference.docs),
    path("", include("players.oauth_urls")),
    path("account/", include("players.pages.urls")),
    path("admin", RedirectView.as_view(url="/admin/", permanent=True, query_string=True)),
    path("admin/", admin.site.urls),
    path("static/joined/<version>/<file>", assets.asset),
    path("languages/<code>.js", catalogue.script),
    path("manifest.webmanifest", installing.manifest),
    path("service-worker.js", installing.service_worker),
    re_path(r"^privacy/?$", about.Privacy.as_view()),
    re_path(r"^terms/?$", about.Terms.as_view()),
    path("robots.txt", about.robots),
    path(".well-known/security.txt", about.security),
    path("offline", installing.offline),
    path("", page.table),
]
