"""The first page of a list of games, in one statement that is compiled once.

Building and compiling a list's query costs several times what running it does, and nearly every
reader stops at the first page.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple, cast
from uuid import UUID

import orjson
from django.db.models import F, OuterRef, QuerySet, TextField, UUIDField
from django.db.models.functions import Cast

from games.models import Game, Seat
from games.selectors import listings
from games.store.loading import moment_from_json
from liarsdice_server.db.prepared import Columns, JsonRows, Prepared, Slot
from players.models import Player
from players.selectors import CARD_FIELDS

# All that a summary reads, but for the rules.
GAME = Columns(
    Game,
    only=(
        *("status", "version", "visibility", "max_seats", "host", "manager", "reserved_for"),
        *("tournament", "turn_seconds", "max_missed", "bank_seconds", "game_seconds"),
        *("allow_quiet_hours", "allow_vacation", "allow_programs", "metadata", "metadata_author"),
        *("winner", "rated", "unrated_because", "turn_seat", "deadline"),
        *("created_at", "started_at", "ends_at", "ended_at"),
    ),
)


class ListedPlayer(NamedTuple):
    """Stands in for the model in a summary, at a fraction of its cost. So does ListedSeat."""

    id: UUID
    app_id: UUID | None
    automated: bool
    away_until: datetime | None
    username: str
    kind: str
    bot_level: str
    app_name: str


class ListedSeat(NamedTuple):
    number: int
    dice_count: int
    missed: int
    place: int | None
    bank_used: float
    rating_change: float | None
    player_id: UUID
    player: ListedPlayer


SEAT_COLUMNS = ListedSeat._fields[:-2]
PLAYER_COLUMNS = [f"player__{name}" for name in ListedPlayer._fields]
# Each game with its seats, or with None if they were prefetched.
Found = list[tuple[Any, list[Seat] | None]]


@dataclass(frozen=True, slots=True)
class Listing:
    """A function of `listings` with its arguments, and the filters that narrow its result."""

    build: Callable[..., QuerySet[Game]]
    player: Player | None
    choices: Mapping[str, Any]
    filters: Mapping[str, Any] = field(default_factory=dict)

    def queryset(self) -> QuerySet[Any]:
        whose = [self.player] if self.player else []
        return listings.narrowed(self.build(*whose, **self.choices), self.filters)

    def first(self, count: int) -> Found:
        if self.filters:
            return [(game, None) for game in self.queryset()[:count]]
        statement = _statement(self.build, bool(self.player), count, *self.choices.items())
        found: Found = []
        players: dict[str, ListedPlayer] = {}
        for row in statement.rows(player=self.player and self.player.id):
            game = row["game"]
            game.rules, game.until = _rules(row["rules"]), row["until"]
            if game.manager_id:
                game.manager = row["manager"]
            seats = sorted(orjson.loads(row["seats"]))
            found.append((game, [_seat(values, players) for values in seats]))
        return found


@lru_cache(maxsize=256)
def _statement(
    build: Callable[..., QuerySet[Game]], of_player: bool, count: int, *choices: tuple[str, Any]
) -> Prepared:
    whose = [Slot("player", UUIDField())] if of_player else []
    seats = Seat.objects.filter(game=OuterRef("id"))
    return Prepared(
        lambda: build(*whose, **dict(choices)).defer(None)[:count],
        game=GAME,
        manager=Columns(Player, "manager", only=CARD_FIELDS),
        until=lambda: F("until" if of_player else "created_at"),
        rules=lambda: Cast("rules", TextField()),
        seats=lambda: Cast(JsonRows(seats, *SEAT_COLUMNS, *PLAYER_COLUMNS), TextField()),
    )


# Few sets of rules are in use, and nothing edits those of a listed game.
_rules = lru_cache(maxsize=256)(orjson.loads)


def _seat(values: list[Any], players: dict[str, ListedPlayer]) -> Seat:
    own, of_player = values[: len(SEAT_COLUMNS)], values[len(SEAT_COLUMNS) :]
    player = players.get(of_player[0]) or players.setdefault(of_player[0], _player(*of_player))
    return cast(Seat, ListedSeat._make((*own, player.id, player)))


def _player(
    id: str, app_id: str | None, automated: int, away: str | None, *rest: str
) -> ListedPlayer:
    """JSON has no ids or times, and on SQLite no booleans."""
    app, until = UUID(app_id) if app_id else None, moment_from_json(away) if away else None
    return ListedPlayer(UUID(id), app, bool(automated), until, *rest)
