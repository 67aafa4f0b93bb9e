"""Works out what news a change owes to whom, as outbox rows to be saved with it."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.conf import settings

from games.models import Seat, Status
from games.store import Table
from liarsdice_server.http.rendering import timestamp
from players.models import Delivery, Kind, Notice, Player

# The player's setting that allows each kind of mail.
MAIL_SETTING = {
    Notice.YOUR_TURN: "mail_turns",
    Notice.DEADLINE_NEAR: "mail_reminders",
    Notice.INVITATION: "mail_invitations",
}
# "Your turn" mail waits at most this share of the clock for the player to move unprompted.
MAIL_WAIT_SHARE = 0.25


def owed(table: Table) -> Iterator[Delivery]:
    for seat, notice in _notices(table):
        hooks = table.webhooks.get(seat.player_id, ())
        if seat.player.kind != Kind.BOT and (hooks or seat.player.email_confirmed):
            wait = min(settings.MAIL_WAIT_SECONDS, table.game.turn_seconds * MAIL_WAIT_SHARE)
            mail_at = table.now + timedelta(seconds=wait if notice == Notice.YOUR_TURN else 0)
            data = _facts(table, seat, notice)
            yield from deliveries(seat.player, notice, data, hooks, table.now, mail_at)


def deliveries(
    player: Player,
    notice: Notice,
    data: Mapping[str, Any],
    hooks: Iterable[tuple[UUID, str]],
    now: datetime,
    mail_at: datetime,
) -> Iterator[Delivery]:
    """One row for each of the player's channels that wants this. A hook is its id and events."""
    common = {"player_id": player.id, "kind": notice, "data": data, "created_at": now}
    for hook_id, events in hooks:
        if notice in events.split():
            yield Delivery(channel="webhook", webhook_id=hook_id, due_at=now, **common)
    if player.email_confirmed and notice in MAIL_SETTING and getattr(player, MAIL_SETTING[notice]):
        yield Delivery(channel="email", due_at=mail_at, **common)


def _notices(table: Table) -> Iterator[tuple[Seat, Notice]]:
    happened = {event.type for event in table.events}
    if "game_started" in happened:
        yield from ((seat, Notice.GAME_STARTED) for seat in table.seats)
    if happened & {"game_finished", "game_cancelled"}:
        yield from ((seat, Notice.GAME_OVER) for seat in table.seats)
    elif table.game.status == Status.ACTIVE and table.turn_changed:
        yield table.seat_to_move, Notice.YOUR_TURN
    elif table.reminding:
        yield table.seat_to_move, Notice.DEADLINE_NEAR


def _facts(table: Table, seat: Seat, notice: Notice) -> dict[str, Any]:
    game = table.game
    facts = {
        "game_id": str(game.id),
        "version": game.version,
        "status": str(game.status),
        "player_id": str(seat.player_id),
        "seat": seat.number,
    }
    if notice in (Notice.YOUR_TURN, Notice.DEADLINE_NEAR):
        deadline = timestamp(game.deadline) if game.deadline else None
        return facts | {"turn": game.turn_number, "deadline": deadline}
    if notice == Notice.GAME_OVER:
        return facts | {"winner": game.winner, "place": seat.place}
    return facts
