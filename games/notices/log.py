"""The public log of each game in which a service app has a member, for the app's webhooks."""

from collections.abc import Iterator
from datetime import timedelta
from functools import lru_cache
from typing import Annotated, TypedDict
from uuid import UUID

import orjson
from django.db.models import Max

from games.models import Seat
from games.notices.base import WEBHOOK, recipient_at
from games.selectors import history
from games.selectors.shapes import LogEntry
from games.store import Table
from liarsdice_server.http.rendering import to_json
from notices.channels import webhook
from notices.kinds import NoticeKind, Words
from notices.models import Delivery
from players.models import Player, ServiceApp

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
        return Words(self.summary)

    def deliveries(self, table: Table) -> Iterator[Delivery]:
        if not table.events:
            return
        for app_id, members in _members_by_app(table).items():
            for webhook_id, wanted in recipient_at(table, members[0]).webhooks:
                if self.name in wanted.split() and (owner_id := _owner_of(app_id)):
                    yield from self._rows(table, webhook_id, owner_id, members)

    def _rows(
        self, table: Table, webhook_id: UUID, owner_id: UUID, members: list[Player]
    ) -> Iterator[Delivery]:
        seats = {seat.player_id: seat.number for seat in table.seats}
        listed = [{"player_id": member.id, "seat": seats.get(member.id)} for member in members]
        entries = [*_missed(table, webhook_id, members), *map(history.log_entry, table.events)]
        for place, entry in enumerate(entries, -len(entries)):
            news = {"game_id": table.game.id, "event": entry, "members": listed}
            yield Delivery(
                # The app owner's, so that erasing one member leaves no gap for the others.
                player_id=owner_id,
                channel=WEBHOOK,
                webhook_id=webhook_id,
                webhook_lane=webhook.lane_for_game(webhook_id, table.game.id),
                series=table.game.id,
                seq=entry["seq"],
                kind=self.name,
                data=orjson.loads(to_json(news)),
                created_at=table.now,
                # In order, and ahead of this change's other notices.
                due_at=table.now + place * TICK,
            )


@lru_cache(maxsize=1000)
def _owner_of(app_id: UUID) -> UUID | None:
    """Kept, so that no move pays for it. An app never changes hands."""
    return ServiceApp.objects.filter(id=app_id).values_list("registration__user", flat=True).first()


def _members_by_app(table: Table) -> dict[UUID, list[Player]]:
    left = (row for row in table.unsaved.removed if isinstance(row, Seat))
    players = [seat.player for seat in (*table.seats, *left)]
    if table.game.manager:
        players.append(table.game.manager)
    found: dict[UUID, list[Player]] = {}
    for player in dict.fromkeys(players):
        if player.app_id:
            found.setdefault(player.app_id, []).append(player)
    return found


def _missed(table: Table, webhook_id: UUID, members: list[Player]) -> list[LogEntry]:
    """What was logged while the app had nobody at a table that it has just come to."""
    arrived = {row.player_id for row in table.unsaved.added if isinstance(row, Seat)}
    if table.is_new or any(member.id not in arrived for member in members):
        return []
    told = Delivery.objects.filter(series=table.game.id, webhook=webhook_id)
    last = told.aggregate(last=Max("seq", default=0))["last"]
    return history.log_after(table.game.id, last, table.events[0].seq - 1 - last)
