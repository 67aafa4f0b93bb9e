"""Serves the page that holds the browser table."""

import json

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from languages.catalogue import codes, own_name
from languages.current import language
from liarsdice_server.models import Site
from liarsdice_server.network import own_address
from players.api.site import site_card
from players.pages import cookies
from web import assets, catalogue, joining
from web.version import app_version

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self';"
    " manifest-src 'self'; worker-src 'self'; form-action 'none'; base-uri 'none';"
    " frame-ancestors 'none'; require-trusted-types-for 'script'"
)
HEADERS = {"Content-Security-Policy": POLICY, "Cache-Control": "no-cache"}


@require_safe
def table(request: HttpRequest) -> HttpResponse:
    site = site_card(Site.current_or_blank())
    context = {
        "script": assets.address(joining.ENTRY),
        "styles": assets.address(assets.STYLES),
        # Without one, the app need not ask who is signed in before it shows anything.
        "cookie": cookies.SECRET in request.COOKIES,
        "catalogue": catalogue.address(language()),
        "languages": json.dumps([(code, own_name(code)) for code in codes()]),
        "site": site,
        "notice": json.dumps(site["notice"], cls=DjangoJSONEncoder),
        "mail": settings.SENDS_MAIL,
        "version": app_version(),
        "share_origin": own_address.for_others(request) or "",
    }
    return HttpResponse(render_to_string("web/index.html", context), headers=HEADERS)
