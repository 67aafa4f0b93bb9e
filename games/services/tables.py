"""A table before play: setting it up, taking and leaving seats, and starting."""

import base64
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NotRequired, TypedDict
from uuid import UUID

from django.db import transaction

from games.engine.dice import SEED_BYTES, commitment_to
from games.engine.events import GameCancelled
from games.engine.lots import seat_order
from games.engine.rules import CLASSIC, MIN_SEATS, RULES_VERSION, Rules, as_data
from games.models import Game, Invitation, Origin, Removal, Seat, Status, Visibility
from games.models.game import DEFAULT_MISSED, DEFAULT_TURN_SECONDS
from games.selectors import access
from games.selectors.listings import live_seats
from games.services import clock
from games.services.changes import change, commit
from games.services.idempotency import IdempotencyKey
from games.store import Table
from languages.messages import because
from liarsdice_server import limits, timekeeping
from liarsdice_server.problems import Problem
from players.models import Kind, Player

MOST_SEATING_EVENTS = 200

Reseated = Annotated[bool, "Nobody came or went: the seats were drawn by lot."]


class GameCreated(TypedDict):
    seat: int
    player_id: str
    commitment: str
    seats_by_lot: NotRequired[Annotated[bool, "The seed decides who sits where."]]


class PlayerJoined(TypedDict):
    seat: int
    player_id: str
    entropy: str
    reseated: NotRequired[Reseated]


class PlayerLeft(TypedDict):
    """Later seats move down by one."""

    seat: int
    player_id: str
    removed: bool
    host: int | None
    managing: NotRequired[Annotated[bool, "The table's maker never sat: they manage it."]]
    reseated: NotRequired[Reseated]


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
    rated: bool = False
    bank_seconds: int = 0
    game_seconds: int | None = None
    quiet_hours: bool = True
    allow_programs: bool = True
    metadata: tuple[tuple[str, str], ...] = ()
    club_id: UUID | None = None


def require_room_for_table(player: Player) -> None:
    """Check the quota of open tables. The player stays locked until the transaction ends."""

    def open_tables() -> int:
        Player.objects.lock(player.id)
        seated = live_seats(player).filter(game__status=Status.WAITING)
        managed = player.managed_games.filter(ended_at=None, status=Status.WAITING)
        return seated.exclude(game__manager=player).count() + managed.count()

    limits.require_quota("open_tables", open_tables)


def new_seed() -> str:
    return secrets.token_hex(SEED_BYTES)


def new_invite_code() -> str:
    return base64.b32encode(secrets.token_bytes(10)).decode().lower()


def new_table(host: Player, setup: Setup, *, origin: str = Origin.HOST, seed: str = "") -> Table:
    """Return a new table with its host seated. It is not yet saved."""
    seed, now = seed or new_seed(), timekeeping.now()
    game = Game(
        visibility=setup.visibility,
        invite_code=new_invite_code(),
        max_seats=setup.max_seats,
        rules=as_data(setup.rules),
        rules_version=RULES_VERSION,
        turn_seconds=setup.turn_seconds,
        max_missed=setup.max_missed,
        allow_vacation=setup.allow_vacation and setup.game_seconds is None,
        allow_quiet_hours=setup.quiet_hours,
        bank_seconds=setup.bank_seconds,
        game_seconds=setup.game_seconds,
        rated=setup.rated,
        allow_programs=setup.allow_programs,
        metadata=dict(setup.metadata) or None,
        metadata_author=host if setup.metadata else None,
        club_id=setup.club_id,
        origin=origin,
        seed=seed,
        commitment=commitment_to(bytes.fromhex(seed)),
        created_at=now,
    )
    table = Table(game=game, now=now, seats=[])
    table.add_seat(host)
    created = GameCreated(seat=0, player_id=str(host.id), commitment=game.commitment)
    if origin != Origin.HOST:
        created["seats_by_lot"] = True
    table.log("game_created", created)
    return table


def stand_aside(table: Table) -> None:
    """Make a new table's host its manager. Logged as leaving, which any reader can follow."""
    (seat,) = table.seats
    table.remove_seat(seat)
    table.game.host, table.game.manager = None, seat.player
    left = PlayerLeft(seat=0, player_id=str(seat.player_id), removed=False, host=None)
    table.log("player_left", {**left, "managing": True})


def start_for_tournament(players: Sequence[Player], setup: Setup, label: Mapping[str, Any]) -> Game:
    """Seat the players and start their game. Entering the tournament was their consent."""
    seed, by_id = new_seed(), {str(player.id): player for player in players}
    first, *others = (by_id[id] for id in seat_order(bytes.fromhex(seed), by_id))
    table = new_table(first, setup, origin=Origin.TOURNAMENT, seed=seed)
    table.game.host, table.game.tournament = None, label
    for player in others:
        take_seat(table, player)
    commit(table)
    return table.game


def join(
    *,
    game_id: UUID,
    player: Player,
    invite_code: str = "",
    entropy: str = "",
    idempotency_key: IdempotencyKey | None = None,
) -> Table:
    def act(table: Table) -> None:
        access.require_visible(table, player, invite_code)
        if not table.seat_of(player):
            sit(table, player, entropy)

    if not Game.objects.filter(id=game_id, allow_programs=False).exists():
        return change(game_id, act, idempotency_key)
    with transaction.atomic():
        # While it is locked, the player cannot declare itself a program.
        [player] = Player.objects.lock(player.id)
        return change(game_id, act, idempotency_key)


def sit(table: Table, player: Player, entropy: str = "") -> None:
    """Take the next seat, if the table is open to this player."""
    require_open(table)
    if refusal := access.refusal_to_seat(table, player):
        raise refusal
    if player.kind == Kind.BOT and len(table.seats) + 1 == table.game.max_seats:
        _require_person(table)
    _require_room_in_log(table, player if player.kind != Kind.BOT else None)
    take_seat(table, player, entropy)


def _require_person(table: Table) -> None:
    if all(seat.player.kind == Kind.BOT for seat in table.seats):
        raise Problem(
            "not_enough_players",
            because("only_bots_seated", "Bots cannot play alone. Wait for a person to sit."),
        )


def take_seat(table: Table, player: Player, entropy: str = "") -> None:
    """Seat the player, and start the game if that fills the table."""
    table.log("player_joined", _joined(table.add_seat(player, entropy)))
    if len(table.seats) == table.game.max_seats:
        _begin(table)


def _joined(seat: Seat) -> PlayerJoined:
    return PlayerJoined(seat=seat.number, player_id=str(seat.player_id), entropy=seat.entropy)


def _begin(table: Table) -> None:
    if table.game.origin != Origin.HOST:
        _reseat_by_lot(table)
    table.start()


def _reseat_by_lot(table: Table) -> None:
    """Draw the seats by lot. The log shows everyone leaving and joining again."""
    game, seated = table.game, {str(seat.player_id): seat for seat in table.seats}
    order = seat_order(bytes.fromhex(game.seed), seated)
    if order == list(seated):
        return
    host = order.index(str(table.seats[game.host or 0].player_id))
    for player_id, seat in reversed(seated.items()):
        table.remove_seat(seat)
        left = PlayerLeft(seat=seat.number, player_id=player_id, removed=False, host=host)
        table.log("player_left", {**left, "reseated": True})
    for seat in (seated[player_id] for player_id in order):
        again = table.add_seat(seat.player, seat.entropy)
        table.log("player_joined", {**_joined(again), "reseated": True})
    game.host = host


def set_entropy(table: Table, player: Player, *, entropy: str) -> None:
    seat = access.require_seat(table, player)
    require_open(table)
    if entropy != seat.entropy:
        _require_room_in_log(table, player)
    give_entropy(table, seat, entropy)


def give_entropy(table: Table, seat: Seat, entropy: str) -> None:
    if seat.entropy != entropy:
        seat.entropy = entropy
        table.log("entropy_set", EntropySet(seat=seat.number, entropy=entropy))


def start(table: Table, player: Player) -> None:
    access.require_in_charge(table, player)
    require_open(table)
    if len(table.seats) < MIN_SEATS:
        raise Problem(
            "not_enough_players",
            because("second_player_needed", "Wait for a second player, or add a bot."),
        )
    _require_person(table)
    _begin(table)


def leave(table: Table, player: Player) -> None:
    seat = access.require_seat(table, player)
    require_open(table)
    unseat(table, seat, removed=False)


def clear_seat(table: Table, player: Player, *, number: int) -> None:
    access.require_in_charge(table, player)
    require_open(table)
    if number >= len(table.seats):
        taken = because(
            "seat_not_taken", "The seats taken are 0 to {last}.", last=len(table.seats) - 1
        )
        raise Problem(
            "not_found", taken if table.seats else because("no_seat_taken", "No seat is taken.")
        )
    seat = table.seats[number]
    unseat(table, seat, removed=seat.player_id != player.id)


def unseat(table: Table, seat: Seat, *, removed: bool) -> None:
    table.remove_seat(seat)
    for invitation in seat.player.invitations.filter(game=table.game.id):
        table.unsaved.track(invitation)
        invitation.status = Invitation.Status.LEFT
    if removed and seat.player.kind in (Kind.PERSON, Kind.GUEST, Kind.MEMBER):
        table.unsaved.added.append(
            Removal(game=table.game, player=seat.player, created_at=table.now)
        )
    managed = table.game.manager_id is not None
    people = (s.number for s in table.seats if s.player.kind != Kind.BOT)
    host = None if managed else next(people, None)
    table.game.host = host
    left = PlayerLeft(seat=seat.number, player_id=str(seat.player_id), removed=removed, host=host)
    table.log("player_left", left)
    if host is None and not managed:
        close(table, reason="deserted")


def close(table: Table, *, reason: str) -> None:
    """Cancel a table that never started."""
    table.end(Status.CANCELLED)
    table.log("game_cancelled", GameCancelled(reason=reason))


def _require_room_in_log(table: Table, player: Player | None) -> None:
    """Limit joining, leaving and changes of entropy, since the log keeps each for good."""
    if table.game.version >= MOST_SEATING_EVENTS:
        raise Problem(
            "quota_reached",
            because(
                "quota_of_seating_events",
                "This table's seats have changed too often. Start the game as it is, or"
                " make a new table.",
                quota="seating_events",
                limit=MOST_SEATING_EVENTS,
            ),
        )
    if player:
        limits.spend(("seating", f"{player.id}:{table.game.id}"))


def require_open(table: Table) -> None:
    game = table.game
    if game.status == Status.ACTIVE:
        raise Problem(
            "game_not_open",
            because("seats_settled", "This game has started, so its seats are settled."),
        )
    # The sweep may be late, but an expired table must not start with its host away.
    if game.over or table.now >= clock.closing_time(table):
        raise Problem(
            "game_not_open", because("table_closed", "This table has closed. Find or make another.")
        )
