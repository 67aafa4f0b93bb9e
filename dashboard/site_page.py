"""The page that shows whose server it is, who may join it, and what it keeps."""

from django.conf import settings
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from liarsdice_server.models import Site
from players.services import admission


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("players.view_signuplink"):
        raise PermissionDenied
    context = {
        "title": "Site",
        "this": Site.current(),
        "registration": settings.REGISTRATION,
        "guests": admission.takes_guests(),
        "kept": {"Table talk": settings.TALK_DAYS, "Audit log": settings.AUDIT_DAYS, "Games": 0},
    }
    return render(request, "dashboard/site.html", admin.site.each_context(request) | context)
