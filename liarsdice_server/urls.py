"""Every route that the server answers."""

from django.contrib import admin
from django.urls import include, path, re_path, register_converter
from django.views.generic import RedirectView

from liarsdice_server import probes, reference
from liarsdice_server.http.endpoints import IdConverter

register_converter(IdConverter, "id")

urlpatterns = [
    path("api/v1/", include("games.api.urls")),
    path("api/v1/", include("players.api.urls")),
    path("api/v1/openapi.json", reference.OpenApiDocument.as_view()),
    path("healthz", probes.healthz),
    path("readyz", probes.readyz),
    re_path(r"^docs/?$", reference.docs),
    path("account/", include("players.pages.urls")),
    path("admin/", admin.site.urls),
    path("", RedirectView.as_view(url="/docs")),
]
