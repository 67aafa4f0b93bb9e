"""Whose server this is, and who may join it."""

from datetime import datetime
from typing import Annotated, Literal, TypedDict

from django.conf import settings
from rest_framework.request import Request
from rest_framework.response import Response

from liarsdice_server.http.endpoints import Endpoint, Operation
from liarsdice_server.http.scopes import READ
from liarsdice_server.models import Site
from liarsdice_server.network import own_address
from players.services import admission


class SiteNotice(TypedDict):
    text: Annotated[str, "Plain text, as an administrator wrote it."]
    ends_at: datetime


class SiteCard(TypedDict):
    name: str
    contact: Annotated[str | None, "An email address or an `https` URL."]
    registration: Literal["open", "invite", "closed"]
    guests: Annotated[bool, "Whether `POST /guests` makes one."]
    notice: SiteNotice | None
    privacy_url: Annotated[str, "Link to this, and to the terms, wherever you make an account."]
    terms_url: str


def site_card(site: Site) -> SiteCard:
    text, ends_at, origin = site.shown_notice, site.notice_ends_at, own_address.url()
    return SiteCard(
        name=site.shown_name,
        contact=site.shown_contact or None,
        registration=settings.REGISTRATION,
        guests=admission.takes_guests(),
        notice=SiteNotice(text=text, ends_at=ends_at) if text and ends_at else None,
        privacy_url=f"{origin}/privacy",
        terms_url=f"{origin}/terms",
    )


class ThisSite(Endpoint):
    tag = "Players"

    @Operation("getSite", "Whose server this is, and who may join", SiteCard, READ, public=True)
    def get(self, request: Request) -> Response:
        return Response(site_card(Site.current()))
