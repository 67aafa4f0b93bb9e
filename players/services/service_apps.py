"""A service app's secret and tokens, and the operator's approval that they depend on."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from oauth2_provider.models import Application

from languages.messages import because, in_english
from liarsdice_server import limits, timekeeping
from liarsdice_server.news import wakeups
from liarsdice_server.problems import Problem
from players.models import AppShutdown, AuditEntry, Player, ServiceApp, ServiceToken
from players.services.tokens import SECRET_PREFIX, SERVICE_PREFIX, digest_of, new_secret

TOKEN_LASTS = timedelta(hours=1)


def enrol(registration: Application) -> str:
    """Make a new app a service app, and give its secret, which is never seen again."""
    secret = new_secret(SECRET_PREFIX)
    ServiceApp.objects.create(
        id=UUID(registration.client_id), registration=registration, secret_digest=digest_of(secret)
    )
    return secret


@transaction.atomic
def rotate_secret(*, player: Player, app_id: UUID) -> tuple[Application, str]:
    """Replace an app's secret and end its tokens, since the old secret may have leaked."""
    Player.objects.lock_signed_in(player)
    app = lock(app_id)
    if app is None or app.registration.user_id != player.id:
        raise Problem(
            "not_found", because("no_such_service_app", "You have registered no such service app.")
        )
    return app.registration, _replace_secret(app)


def void_secrets(*, owner: Player) -> None:
    """Leave the owner's apps with no secret. They keep their approval and members."""
    owned = ServiceApp.objects.filter(registration__user=owner).order_by("id")
    for app in owned.select_for_update(of=("self",), no_key=True):
        app.secret_digest = ""
        app.save(update_fields=["secret_digest"])
        _end_tokens(app)


def _replace_secret(app: ServiceApp) -> str:
    secret = new_secret(SECRET_PREFIX)
    app.secret_digest, app.secret_made_at = digest_of(secret), timekeeping.now()
    app.save(update_fields=["secret_digest", "secret_made_at"])
    _end_tokens(app)
    return secret


def lock(app_id: UUID) -> ServiceApp | None:
    """Lock an app. All its writes take this lock, so none follows the end of its approval."""
    apps = ServiceApp.objects.select_related("registration__user")
    return apps.select_for_update(of=("self",), no_key=True).filter(id=app_id).first()


def lock_approved(app_id: UUID) -> ServiceApp:
    app = lock(app_id)
    if app is None or app.approved_at is None:
        raise Problem(
            "not_authenticated",
            because("app_no_longer_approved", "This app is no longer approved. Ask the operator."),
        )
    return app


def owner_of(app: ServiceApp) -> Player:
    owner = app.registration.user
    assert isinstance(owner, Player)
    return owner


def issue_token(app: ServiceApp) -> str:
    """Issue a token to an app that is locked and approved."""
    limits.spend(("app_token", app.id))
    secret = new_secret(SERVICE_PREFIX)
    app.tokens.create(digest=digest_of(secret), expires_at=timekeeping.now() + TOKEN_LASTS)
    return secret


def revoke_token(secret: str) -> None:
    for token in ServiceToken.objects.filter(digest=digest_of(secret)):
        token.delete()
        wakeups.publish(wakeups.access_topic(token.app_id))


@transaction.atomic
def approve(*, actor: Player | None, reason: str, app_id: UUID) -> ServiceApp:
    """Let an app sign in. `actor` is None on the command line."""
    app = _subject(app_id)
    if app.approved_at:
        raise Problem("forbidden", in_english("This app is approved already."))
    if not owner_of(app).is_active:
        raise Problem(
            "forbidden", in_english("This app's owner is suspended. Reinstate them first.")
        )
    app.approved_at = timekeeping.now()
    app.save(update_fields=["approved_at"])
    AppShutdown.objects.filter(app_id=app.id).delete()
    _audit(actor, reason, app, "approve_app")
    return app


@transaction.atomic
def withdraw_approval(*, actor: Player | None, reason: str, app_id: UUID) -> ServiceApp:
    app = _subject(app_id)
    if not app.approved_at:
        raise Problem("forbidden", in_english("This app is not approved."))
    shut_down(app)
    _audit(actor, reason, app, "withdraw_app")
    return app


def shut_down(app: ServiceApp) -> None:
    """End a locked app's approval, tokens and webhooks. A job takes its members out of games."""
    app.approved_at = None
    app.save(update_fields=["approved_at"])
    _end_tokens(app)
    app.webhooks.all().delete()
    AppShutdown.objects.get_or_create(app_id=app.id)


def _end_tokens(app: ServiceApp) -> None:
    app.tokens.all().delete()
    wakeups.publish(wakeups.access_topic(app.id))


def _subject(app_id: UUID) -> ServiceApp:
    if app := lock(app_id):
        return app
    raise Problem(
        "not_found", in_english('No app with that client id was registered with "service": true.')
    )


def audit_detail(app_id: UUID) -> str:
    return f"App {app_id}"


def _audit(actor: Player | None, reason: str, app: ServiceApp, action: str) -> None:
    AuditEntry.objects.create(
        actor=actor,
        action=action,
        player_id=app.registration.user_id,
        detail=audit_detail(app.id),
        reason=reason,
    )
