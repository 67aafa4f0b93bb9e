"""A row of everything that the admin lists."""

from datetime import timedelta
from uuid import uuid4

from django.utils import timezone
from oauth2_provider.models import AccessToken, RefreshToken

from clubs.services import moderation, running, seasons
from games.services import talk
from notices.models import Delivery, Webhook
from players.models import AuditEntry, Player, SignUpLink
from players.services import apps, members, service_apps, tokens
from tournaments.services import entries, organising
from tournaments.services.moderation import report as report_tournament


def failed_delivery(player, **changes):
    """To a new webhook of theirs, whose host does not exist."""
    hook = Webhook.objects.create(
        player_id=player.id, url="https://hooks.example/private", secret="s"
    )
    fields = {
        "webhook": hook,
        "channel": "webhook",
        "kind": "your_turn",
        "status": "failed",
        "due_at": None,
        "attempts": 1,
        "attempted_at": timezone.now(),
        "result": "receiver_answered 500",
    }
    return Delivery.objects.create(player_id=player.id, **fields | changes)


def fill_queues(game, text="sample words"):
    """All of it concerns the game and its host, and shows this text wherever a user can write."""
    host, other = (Player.objects.get(id=player.id) for player in game.players[:2])
    message = talk.say(game_id=game.id, player=host, text=text)
    talk.report(game_id=game.id, message_id=message.id, player=other, reason=text)
    token, _ = tokens.issue(player=host, name=text)
    browser = host.push_subscriptions.create(
        sign_in=token.id, endpoint=f"https://push.example/{token.id}", p256dh="k", auth="s"
    )
    host.deliveries.create(
        channel="push",
        subscription_id=browser.id,
        kind="game_over",
        data={"game_id": game.id},
        status="failed",
        due_at=None,
    )
    app = apps.register(player=host, name=text, redirect_uris=["https://app.example/back"])
    grant = {"user": host, "application": app}
    expires = timezone.now() + timedelta(hours=1)
    access = AccessToken.objects.create(token=uuid4().hex, expires=expires, scope="read", **grant)
    RefreshToken.objects.create(token=uuid4().hex, access_token=access, **grant)
    service = apps.register(player=host, name=text, redirect_uris=[])
    service_apps.enrol(service)
    service_apps.approve(actor=other, reason=text, app_id=service.service.id)
    members.ensure(app_id=service.service.id, external_id=text, username=text)
    failed_delivery(host)
    SignUpLink.objects.create(digest=uuid4().hex, label=text, max_uses=1, expires_at=expires)
    tournament = organising.create(player=host, plan=organising.Plan(text, text))
    organising.change(tournament.id, lambda row: report_tournament(row, host, text, ""))
    organising.change(tournament.id, lambda row: entries.join(row, host))
    club = running.create(player=other, settings={"name": text, "description": text})
    first_at = (timezone.now() + timedelta(days=3)).replace(tzinfo=None)
    chosen = {"name": text, "first_at": first_at, "time_zone": "UTC", "every_days": 7}
    game.season_id = seasons.create(
        club_id=club.id, player=other, chosen=chosen, events=1, amend=lambda plan: plan
    )
    moderation.report(club, host, text, club.invite_code)
    game.club_id = club.id
    for actor in (other, None):
        AuditEntry.objects.create(
            actor=actor, action="suspend", game_id=game.id, player_id=host.id, reason=text
        )
