"""OAuth apps as the API and the account pages show them."""

from datetime import datetime
from typing import Annotated, TypedDict
from uuid import UUID

from django.db.models import Prefetch, QuerySet
from oauth2_provider.models import Application, RefreshToken

from liarsdice_server.http.scopes import SCOPES
from players.models import Player
from players.selectors import PlayerCard, card


class AppCard(TypedDict):
    """An app that you have registered."""

    id: UUID
    client_id: Annotated[str, "The same as `id`. There is no client secret."]
    name: str
    redirect_uris: list[str]
    created_at: datetime


class AuthorizedApp(TypedDict):
    """An app that may act for you."""

    id: UUID
    name: Annotated[str, "Chosen by its owner, and not checked."]
    owner: PlayerCard
    scopes: list[str]
    renewed_at: Annotated[datetime, "When it last got a token."]


def registered_by(player: Player) -> QuerySet[Application]:
    apps: QuerySet[Application] = Application.objects.filter(user=player)
    return apps.order_by("-created", "id")


def app_card(app: Application) -> AppCard:
    return {
        "id": UUID(app.client_id),
        "client_id": app.client_id,
        "name": app.name,
        "redirect_uris": app.redirect_uris.split(),
        "created_at": app.created,
    }


def authorized_by(player: Player) -> QuerySet[Application]:
    live = RefreshToken.objects.filter(user=player, revoked=None, access_token__isnull=False)
    apps: QuerySet[Application] = Application.objects.filter(id__in=live.values("application_id"))
    sign_ins = Prefetch("refreshtoken_set", live.select_related("access_token"), "sign_ins")
    return apps.select_related("user").prefetch_related(sign_ins).order_by("-created", "id")


def authorized_app(app: Application) -> AuthorizedApp:
    """Takes a row of `authorized_by`."""
    assert app.user is not None
    sign_ins = app.sign_ins  # type: ignore[attr-defined]
    held = {scope for each in sign_ins for scope in each.access_token.scope.split()}
    return {
        "id": UUID(app.client_id),
        "name": app.name,
        "owner": card(app.user),
        "scopes": [scope for scope in SCOPES if scope in held],
        "renewed_at": max((each.created for each in sign_ins), default=app.created),
    }
