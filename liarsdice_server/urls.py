"""Every route that the server answers."""

from django.contrib import admin
from django.urls import include, path, re_path, register_converter

from games.web import page
from liarsdice_server import probes, reference
from liarsdice_server.http.endpoints import IdConverter
from liarsdice_server.metrics.page import metrics

register_converter(IdConverter, "id")

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("players.api.urls")),
    path("api/v1/openapi.json", reference.OpenApiDocument.as_view()),
    path("healthz", probes.healthz),
    path("readyz", probes.readyz),
    path("metrics", metrics),
    re_path(r"^docs/?$", reference.docs),
    path("", include("players.oauth_urls")),
    path("account/", include("players.pages.urls")),
    path("admin/", admin.site.urls),
    path("", page.table),
]
