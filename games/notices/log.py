"""The public log of each game in which a service app has a member, for the app's webhooks."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Annotated, TypedDict
from uuid import UUID

import orjson
from django.db.models import Max

from games.models import Seat
from games.notices.base import WEBHOOK
from games.selectors import history
from games.selectors.shapes import LogEntry
from games.store import Table
from languages.messages import because
from liarsdice_server.http.rendering import to_json
from notices.kinds import NoticeKind, Words
from notices.models import Delivery, Webhook
from notices.recipients import Notice
from players.models import Player

TICK = timedelta(microseconds=1)


class SeatedMember(TypedDict):
    player_id: UUID
    external_id: Annotated[str | None, "Null once the player has been erased."]
    seat: Annotated[int | None, "Null for one who manages the table, or has just left it."]


class LogNews(TypedDict):
    game_id: UUID
    event: Annotated[LogEntry, "As GET /games/{id}/events gives it. They arrive in order of `seq`."]
    members: Annotated[list[SeatedMember], "Your app's players in this game."]


class GameEvent(NoticeKind):
    name = "game_event"
    summary = "A game of your app's players has a new entry in its log"
    shape = LogNews
    channels = (WEBHOOK,)
    apps_only = True

    def words(self, row: Delivery) -> Words:
        return Words(because("notice_game_event", "A game has a new entry in its log"))

    def notices(self, table: Table) -> Iterator[Notice]:
        if not table.events:
            return
        seats = {seat.player_id: seat.number for seat in table.seats}
        for app_id, members in _members_by_app(table).items():
            listed = [{"player_id": member.id, "seat": seats.get(member.id)} for member in members]
            entries: list[tuple[UUID | None, LogEntry]] = [
                *self._missed(table, app_id, members),
                *((None, history.log_entry(event)) for event in table.events),
            ]
            for webhook_id, entry in entries:
                news = {"game_id": table.game.id, "event": entry, "members": listed}
                yield Notice(
                    kind=self.name,
                    channel=WEBHOOK,
                    data=orjson.loads(to_json(news)),
                    created_at=table.now,
                    # They fall due in order, and ahead of this change's other notices.
                    due_at=table.now - (table.game.version + 1 - entry["seq"]) * TICK,
                    # The rows are no member's, so erasing one member leaves no gap for the others.
                    player_id=None,
                    app_id=app_id,
                    only_webhook_id=webhook_id,
                    series=table.game.id,
                    seq=entry["seq"],
                )

    def _missed(
        self, table: Table, app_id: UUID, members: list[Player]
    ) -> Iterator[tuple[UUID, LogEntry]]:
        """If the app has just come to this table, yield what each of its webhooks has not heard."""
        arrived = {row.player_id for row in table.unsaved.added if isinstance(row, Seat)}
        if table.is_new or any(member.id not in arrived for member in members):
            return
        for hook in Webhook.objects.filter(service_app=app_id, disabled_at=None):
            if self.name in hook.events.split():
                told = Delivery.objects.filter(series=table.game.id, webhook=hook)
                last = told.aggregate(last=Max("seq", default=0))["last"]
                for entry in history.log_after(table.game.id, last, table.events[0].seq - 1 - last):
                    yield hook.id, entry


def _members_by_app(table: Table) -> dict[UUID, list[Player]]:
    left = (row for row in table.unsaved.removed if isinstance(row, Seat))
    players = [seat.player for seat in (*table.seats, *left)]
    if table.game.manager:
        players.append(table.game.manager)
    found: dict[UUID, list[Player]] = {}
    for player in dict.fromkeys(player for player in players if player.app_id):
        assert player.app_id is not None
        found.setdefault(player.app_id, []).append(player)
    return found
