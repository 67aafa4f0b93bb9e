"""Players who can do nothing, so that nothing should wait for them."""

from django.db.models import Q

from players.models import ServiceApp


def stopped(player: str) -> Q:
    """Match rows whose `player` field is suspended or closed, or belongs to a stopped app."""
    return Q(**{f"{player}__is_active": False}) | of_stopped_app(player)


def of_stopped_app(player: str) -> Q:
    """Match rows whose player's app has lost its approval, or has a suspended owner."""
    apps = ServiceApp.objects.filter(Q(approved_at=None) | Q(registration__user__is_active=False))
    return Q(**{f"{player}__app__in": apps.values("id")})
