"""Decides what an email row becomes: a message with the player's other news, a wait, or nothing."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Game, Status
from games.notifications import attempts, letters, smtp
from games.notifications.attempts import Parcel
from games.notifications.letters import News
from games.notifications.owing import MAIL_SETTING
from players.models import AccountMail, Delivery, Notice, Player

# A row's due time cannot tell "being sent" from "not due yet", so its result says which.
SENDING = "Sending"
SENDING_LASTS = timedelta(seconds=30)
MOST_ROWS = 200


@transaction.atomic
def prepare(delivery: Delivery) -> Parcel | None:
    """None if the row was dropped or put off, or is going out in another worker's message."""
    # Workers that hold different rows of one player take turns here.
    players = Player.objects.lock(delivery.player_id)
    now = timezone.now()
    mail = Delivery.objects.filter(player=delivery.player_id, channel=Delivery.Channel.EMAIL)
    free = mail.filter(status=Delivery.Status.PENDING).exclude(_being_sent(now))
    row = free.filter(id=delivery.id).first()
    if row is None:
        return None
    player = players[0]
    if row.kind in AccountMail.values:
        if reason := _account_fault(player, row):
            attempts.drop([row], reason)
            return None
        return _parcel([row], letters.about_account(player, row), now)

    others = free.filter(kind__in=MAIL_SETTING).exclude(id=row.id).order_by("created_at")
    told = mail.filter(Q(status=Delivery.Status.DELIVERED) | _being_sent(now))
    news = _still_true(player, [row, *others[:MOST_ROWS]], told)
    rows = [item.row for item in news]
    if row not in rows:
        return None
    if row.kind == Notice.YOUR_TURN and (until := _quiet_until(told, now)):
        free.filter(id=row.id).update(due_at=until)
        return None
    return _parcel(rows, letters.about_games(player, news), now)


def _being_sent(now: datetime) -> Q:
    return Q(status=Delivery.Status.PENDING, result=SENDING, attempted_at__gt=now - SENDING_LASTS)


def _parcel(rows: Sequence[Delivery], message: EmailMessage, now: datetime) -> Parcel:
    Delivery.objects.filter(id__in=[row.id for row in rows], status=Delivery.Status.PENDING).update(
        result=SENDING, attempted_at=now, due_at=now + SENDING_LASTS
    )
    return Parcel(send=partial(smtp.send, message), record=partial(attempts.record, rows))


def _quiet_until(told: QuerySet[Delivery], now: datetime) -> datetime | None:
    gap = timedelta(seconds=settings.MAIL_GAP_SECONDS)
    recent = told.filter(kind=Notice.YOUR_TURN, attempted_at__gt=now - gap)
    last = recent.order_by("attempted_at").values_list("attempted_at", flat=True).last()
    return last + gap if last else None


def _account_fault(player: Player, row: Delivery) -> str | None:
    if not player.is_active:
        return "The account is suspended"
    if not player.email or row.data["email_version"] != player.email_version:
        return "The address has changed"
    if row.kind == AccountMail.CONFIRMATION:
        return "The address is already confirmed" if player.email_confirmed else None
    return None if player.email_confirmed else "The address is not confirmed"


def _still_true(player: Player, rows: list[Delivery], told: QuerySet[Delivery]) -> list[News]:
    """Drops the rest. Each game is told of once, and a reminder speaks for "your turn" too."""
    ids = {row.data["game_id"] for row in rows}
    found = Game.objects.filter(id__in=ids).defer("seed").prefetch_related("seats__player")
    games = {str(game.id): game for game in found}
    reminders = told.filter(kind=Notice.DEADLINE_NEAR, data__game_id__in=ids)
    reminded = {(row.data["game_id"], row.data["turn"]) for row in reminders}
    news: dict[str, News] = {}
    for row in sorted(rows, key=lambda row: row.kind != Notice.DEADLINE_NEAR):
        game_id = row.data["game_id"]
        reason = _unwanted(player, row) or _stale(player, row, games.get(game_id))
        if not reason and (game_id in news or (game_id, row.data.get("turn")) in reminded):
            reason = "Other mail says the same"
        if reason:
            attempts.drop([row], reason)
        else:
            news[game_id] = News(row, games[game_id])
    return list(news.values())


def _unwanted(player: Player, row: Delivery) -> str | None:
    if not player.is_active:
        return "The account is suspended"
    if not (player.email and player.email_confirmed):
        return "The address is not confirmed"
    return None if getattr(player, MAIL_SETTING[Notice(row.kind)]) else "This mail is turned off"


def _stale(player: Player, row: Delivery, game: Game | None) -> str | None:
    if game is None or game.over:
        return "The game is over"
    if row.kind == Notice.INVITATION:
        if any(seat.player_id == player.id for seat in game.seats.all()):
            return "The player has joined"
        return None if game.status == Status.WAITING else "The game has started"
    if game.turn_number != row.data["turn"]:
        return "Play has moved on"
    if row.kind == Notice.DEADLINE_NEAR and game.deadline is None:
        return "The clock is paused"
    return None
