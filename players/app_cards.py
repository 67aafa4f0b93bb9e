"""OAuth apps as the API and the account pages show them."""

from datetime import datetime
from typing import Annotated, NotRequired, TypedDict
from uuid import UUID

from django.db.models import OuterRef, Prefetch, QuerySet, Subquery, TextField
from django.db.models.functions import Coalesce
from oauth2_provider.models import Application, RefreshToken

from liarsdice_server.http.scopes import SCOPES
from players.models import AppSignIn, Player
from players.selectors import PlayerCard, card


class AppCard(TypedDict):
    """An app that you have registered."""

    id: UUID
    client_id: Annotated[str, "The same as `id`."]
    name: str
    redirect_uris: list[str]
    created_at: datetime
    service: Annotated[bool, "It has a secret, and can bring its own players."]
    approved_at: Annotated[datetime | None, "A service app gets no token while this is null."]
    needs_secret: Annotated[bool, "Its secret was ended, as by a new password. Make another."]


class NewAppCard(AppCard):
    client_secret: NotRequired[Annotated[str, "Only for a service app, and shown this once."]]


class AuthorizedApp(TypedDict):
    """An app that may act for you."""

    id: UUID
    name: Annotated[str, "Chosen by its owner, and not checked."]
    owner: Annotated[
        PlayerCard, "For the built-in terminal game, no player: its `kind` is `server`."
    ]
    scopes: list[str]
    renewed_at: Annotated[datetime, "When it last got a token."]


def registered_by(player: Player) -> QuerySet[Application]:
    apps: QuerySet[Application] = Application.objects.filter(user=player)
    return apps.select_related("service").order_by("-created", "id")


def app_card(app: Application) -> AppCard:
    service = getattr(app, "service", None)
    return {
        "id": UUID(app.client_id),
        "client_id": app.client_id,
        "name": app.name,
        "redirect_uris": app.redirect_uris.split(),
        "created_at": app.created,
        "service": service is not None,
        "approved_at": service.approved_at if service else None,
        "needs_secret": service is not None and not service.secret_digest,
    }


def authorized_by(player: Player) -> QuerySet[Application]:
    live = RefreshToken.objects.filter(user=player, revoked=None, access_token__isnull=False)
    apps: QuerySet[Application] = Application.objects.filter(id__in=live.values("application_id"))
    kept = AppSignIn.objects.filter(token_family=OuterRef("token_family")).values("scopes")
    granted = live.annotate(
        granted=Coalesce(Subquery(kept), "access_token__scope", output_field=TextField())
    )
    sign_ins = Prefetch("refreshtoken_set", granted, "sign_ins")
    return apps.select_related("user").prefetch_related(sign_ins).order_by("-created", "id")


def names_with_access(player: Player) -> dict[str, list[str]]:
    """Name the apps that a new password would cut off."""
    own = [app_card(app) for app in registered_by(player)]
    return {
        "connected": [app.name for app in authorized_by(player)],
        "services": [app["name"] for app in own if app["service"] and not app["needs_secret"]],
    }


def _the_server(app: Application) -> PlayerCard:
    """Stand in for the owner of a built-in app. No player's name can hold a space."""
    return PlayerCard(
        id=UUID(app.client_id), username="this server", kind="server", automated=False
    )


def authorized_app(app: Application) -> AuthorizedApp:
    """Describe an app, given its row from `authorized_by`."""
    sign_ins = app.sign_ins  # type: ignore[attr-defined]
    held = {scope for each in sign_ins for scope in each.granted.split()}
    return {
        "id": UUID(app.client_id),
        "name": app.name,
        "owner": card(app.user) if app.user else _the_server(app),
        "scopes": [scope for scope in SCOPES if scope in held],
        "renewed_at": max((each.created for each in sign_ins), default=app.created),
    }
