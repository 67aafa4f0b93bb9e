"""A row of everything that the admin lists."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone
from oauth2_provider.models import AccessToken, RefreshToken

from games.services import talk
from players.models import AuditEntry, Delivery, Player, Webhook
from players.services import apps, tokens


def fill_queues(game, text="sample words"):
    """All of it concerns the game and its host, and shows this text wherever a user can write."""
    host, other = (Player.objects.get(id=player.id) for player in game.players[:2])
    message = talk.say(game_id=game.id, player=host, text=text)
    talk.report(game_id=game.id, message_id=message.id, player=other, reason=text)
    tokens.issue(player=host, name=text)
    app = apps.register(player=host, name=text, redirect_uris=["https://app.example/back"])
    grant = {"user": host, "application": app}
    expires = timezone.now() + timedelta(hours=1)
    access = AccessToken.objects.create(token=uuid4().hex, expires=expires, scope="read", **grant)
    RefreshToken.objects.create(token=uuid4().hex, access_token=access, **grant)
    webhook = Webhook.objects.create(player=host, url="https://hooks.example/private", secret="s")
    Delivery.objects.create(
        player=host,
        webhook=webhook,
        channel="webhook",
        kind="your_turn",
        status="failed",
        due_at=None,
        attempts=1,
        attempted_at=timezone.now(),
        result="HTTP 500",
    )
    for actor in (other, None):
        AuditEntry.objects.create(
            actor=actor, action="suspend", game_id=game.id, player_id=host.id, reason=text
        )
