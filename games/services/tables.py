"""A table before play: making it, taking and leaving seats, and starting."""

import base64
import secrets
from dataclasses import dataclass
from typing import TypedDict
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from games.engine.dice import SEED_BYTES, commitment_to
from games.engine.events import GameCancelled
from games.engine.rules import CLASSIC, MIN_SEATS, RULES_VERSION, Rules, as_data
from games.models import Game, Seat, Status, Visibility
from games.models.game import DEFAULT_MISSED, DEFAULT_TURN_SECONDS
from games.selectors import access
from games.selectors.listings import live_seats
from games.services import clock
from games.services.changes import change, commit
from games.services.retries import Retry, once
from games.store import Table
from liarsdice_server import limits
from liarsdice_server.problems import Problem
from players.models import Kind, Player


class GameCreated(TypedDict):
    seat: int
    player_id: str
    commitment: str


class PlayerJoined(TypedDict):
    seat: int
    player_id: str
    entropy: str


class PlayerLeft(TypedDict):
    """Later seats move down by one."""

    seat: int
    player_id: str
    removed: bool
    host: int | None


class EntropySet(TypedDict):
    seat: int
    entropy: str


@dataclass(frozen=True, slots=True)
class Setup:
    """What the host chooses."""

    max_seats: int = MIN_SEATS
    visibility: str = Visibility.PRIVATE
    rules: Rules = CLASSIC
    turn_seconds: int = DEFAULT_TURN_SECONDS
    max_missed: int = DEFAULT_MISSED
    allow_vacation: bool = True


def create(*, player: Player, setup: Setup, retry: Retry | None = None) -> Table:
    @transaction.atomic
    def act() -> Table:
        require_room_for_table(player)
        table = lay(player, setup)
        commit(table, retry)
        return table

    return once(retry, act, access.find)


def require_room_for_table(player: Player) -> None:
    """Call it in the transaction that makes the table: it locks the player until then."""

    def open_tables() -> int:
        Player.objects.lock(player.id)
        return live_seats(player).filter(game__status=Status.WAITING).count()

    limits.require_quota("open_tables", open_tables, "Start or leave one first.")


def lay(host: Player, setup: Setup) -> Table:
    """A new table with its host seated, not yet saved."""
    seed, now = secrets.token_bytes(SEED_BYTES), timezone.now()
    game = Game(
        visibility=setup.visibility,
        invite_code=base64.b32encode(secrets.token_bytes(10)).decode().lower(),
        max_seats=setup.max_seats,
        rules=as_data(setup.rules),
        rules_version=RULES_VERSION,
        turn_seconds=setup.turn_seconds,
        max_missed=setup.max_missed,
        allow_vacation=setup.allow_vacation,
        seed=seed.hex(),
        commitment=commitment_to(seed),
        created_at=now,
    )
    table = Table(game=game, now=now, seats=[])
    table.add_seat(host)
    created = GameCreated(seat=0, player_id=str(host.id), commitment=game.commitment)
    table.log("game_created", created)
    return table


def join(
    *,
    game_id: UUID,
    player: Player,
    invite_code: str = "",
    entropy: str = "",
    retry: Retry | None = None,
) -> Table:
    def act(table: Table) -> None:
        access.require_visible(table, player, invite_code)
        if not table.seat_of(player):
            sit(table, player, entropy)

    return change(game_id, act, retry)


def sit(table: Table, player: Player, entropy: str = "") -> None:
    """Take the next seat. Taking the last one starts the game."""
    require_open(table)
    seat = table.add_seat(player, entropy)
    joined = PlayerJoined(seat=seat.number, player_id=str(player.id), entropy=entropy)
    table.log("player_joined", joined)
    if len(table.seats) == table.game.max_seats:
        table.start()


def set_entropy(*, game_id: UUID, player: Player, entropy: str) -> Table:
    def act(table: Table) -> None:
        seat = access.require_seat(table, player)
        require_open(table)
        give_entropy(table, seat, entropy)

    return change(game_id, act)


def give_entropy(table: Table, seat: Seat, entropy: str) -> None:
    if seat.entropy != entropy:
        seat.entropy = entropy
        table.log("entropy_set", EntropySet(seat=seat.number, entropy=entropy))


def start(*, game_id: UUID, player: Player, retry: Retry | None = None) -> Table:
    def act(table: Table) -> None:
        access.require_host(table, player)
        require_open(table)
        if len(table.seats) < MIN_SEATS:
            raise Problem("not_enough_players", "Wait for a second player, or add a bot.")
        table.start()

    return change(game_id, act, retry)


def leave(*, game_id: UUID, player: Player, retry: Retry | None = None) -> Table:
    def act(table: Table) -> None:
        seat = access.require_seat(table, player)
        require_open(table)
        unseat(table, seat, removed=False)

    return change(game_id, act, retry)


def clear_seat(*, game_id: UUID, player: Player, number: int) -> Table:
    def act(table: Table) -> None:
        host = access.require_host(table, player)
        require_open(table)
        if number >= len(table.seats):
            raise Problem("not_found", f"The seats taken are 0 to {len(table.seats) - 1}.")
        unseat(table, table.seats[number], removed=number != host.number)

    return change(game_id, act)


def unseat(table: Table, seat: Seat, *, removed: bool) -> None:
    table.remove_seat(seat)
    table.removed += seat.player.invitations.filter(game=table.game.id)
    host = next((s.number for s in table.seats if s.player.kind != Kind.BOT), None)
    table.game.host = host
    left = PlayerLeft(seat=seat.number, player_id=str(seat.player_id), removed=removed, host=host)
    table.log("player_left", left)
    if host is None:
        close(table, reason="deserted")


def close(table: Table, *, reason: str) -> None:
    """Cancel a table that never started."""
    table.end(Status.CANCELLED)
    table.log("game_cancelled", GameCancelled(reason=reason))


def require_open(table: Table) -> None:
    game = table.game
    if game.status == Status.ACTIVE:
        raise Problem("game_not_open", "This game has started, so its seats are settled.")
    # The sweep may be late, but an expired table must not start with its host away.
    if game.over or table.now >= clock.expiry(game):
        raise Problem("game_not_open", "This table has closed. Find or make another.")
