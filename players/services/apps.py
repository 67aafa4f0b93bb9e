"""Registering OAuth apps, and taking their access away."""

from collections.abc import Iterable
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import Q, QuerySet
from oauth2_provider.models import Application, DeviceGrant, RefreshToken

from languages.messages import because
from liarsdice_server import limits
from liarsdice_server.news import wakeups
from liarsdice_server.problems import Problem
from notices.models import Webhook
from players.models import Player, ServiceApp
from players.services import service_apps, tokens


@transaction.atomic
def register(*, player: Player, name: str, redirect_uris: Iterable[str]) -> Application:
    """Register an app as a public client. When it signs a player in, PKCE replaces a secret."""
    Player.objects.lock_signed_in(player)
    limits.require_quota("apps", Application.objects.filter(user=player).count)
    app: Application = Application.objects.create(
        user=player,
        name=name,
        client_id=str(uuid4()),
        client_secret="",
        hash_client_secret=False,
        client_type=Application.CLIENT_PUBLIC,
        authorization_grant_type=Application.GRANT_AUTHORIZATION_CODE,
        redirect_uris=" ".join(redirect_uris),
    )
    return app


def remove(*, player: Player, app_id: UUID) -> None:
    if not _delete(Application.objects.filter(user=player, client_id=str(app_id))):
        raise Problem("not_found", because("no_such_app", "You have registered no such app."))


def remove_all(*, player: Player) -> None:
    _delete(Application.objects.filter(user=player))


def remove_unused(*, player: Player) -> None:
    """Delete the player's apps that have no approval, no members and nobody signed in."""
    owned = Application.objects.filter(user=player)
    signed_in = RefreshToken.objects.filter(application__in=owned, revoked=None)
    at_work = ServiceApp.objects.filter(
        Q(approved_at__isnull=False) | Q(members__isnull=False), registration__in=owned
    )
    unused = owned.exclude(id__in=signed_in.values("application"))
    _delete(unused.exclude(id__in=at_work.values("registration")))


@transaction.atomic
def _delete(apps: QuerySet[Application]) -> bool:
    locked = list(apps.select_for_update())
    live = RefreshToken.objects.filter(application__in=locked, revoked=None)
    if users := set(live.values_list("user_id", flat=True)):
        wakeups.publish(*map(wakeups.access_topic, users))
    for service in ServiceApp.objects.filter(registration__in=locked).select_for_update():
        service_apps.shut_down(service)
    Webhook.objects.filter(app_id__in=[app.client_id for app in locked]).delete()
    DeviceGrant.objects.filter(client_id__in=[app.client_id for app in locked]).delete()
    apps.delete()
    return bool(locked)


def withdraw_consent(*, player: Player, app_id: UUID) -> None:
    if not tokens.revoke_apps(player=player, only=app_id):
        raise Problem(
            "not_found", because("no_such_authorized_app", "You have authorized no such app.")
        )
