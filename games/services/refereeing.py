"""What an operator can do to games. Each action is saved together with its audit entry."""

from collections.abc import Callable
from datetime import timedelta
from uuid import UUID

from django.db import IntegrityError, transaction

from games import store
from games.bots import normal
from games.engine.commands import Cancel, Miss, Remove
from games.engine.views import turn_view
from games.models import Game, Outage, Seat, Status
from games.models.game import LIVE
from games.services import bots, clock, tables
from games.services.changes import change
from games.store import Table
from games.store.loading import open_maintenance
from languages.messages import in_english
from liarsdice_server import timekeeping
from liarsdice_server.news import wakeups
from liarsdice_server.problems import Problem
from liarsdice_server.process import background
from players.models import AuditEntry, Player


def extend_deadline(*, actor: Player, reason: str, game_id: UUID, turn: int, by: timedelta) -> None:
    def act(table: Table) -> None:
        _require_turn(table, turn)
        clock.extend(table, by, reason="operator")
        table.game.reminded = False

    _referee(actor, reason, game_id, "extend_deadline", act, detail=f"Turn {turn}, by {by}")


def resolve_turn(*, actor: Player, reason: str, game_id: UUID, turn: int) -> None:
    """Do now what the deadline would do."""

    def act(table: Table) -> None:
        _require_turn(table, turn)
        if table.bot_to_move:
            bots.take_turn(table)
        else:
            table.apply(Miss(normal.choose(turn_view(table.state)), by_operator=True))

    _referee(actor, reason, game_id, "resolve_turn", act, detail=f"Turn {turn}")


def remove_player(*, actor: Player, reason: str, game_id: UUID, player_id: UUID) -> None:
    def act(table: Table) -> None:
        seat = next((seat for seat in table.seats if seat.player_id == player_id), None)
        if seat is None:
            raise Problem("not_found", in_english("That player is no longer at this table."))
        if table.game.status == Status.WAITING:
            tables.unseat(table, seat, removed=True)
        else:
            table.apply(Remove(seat.number))

    # A waiting table's seat is deleted, and a repeated request then has only this to go by.
    seat_id = (
        Seat.objects.filter(game=game_id, player=player_id).values_list("id", flat=True).first()
    )
    _referee(
        actor, reason, game_id, "remove_player", act, player_id=player_id, detail=f"Seat {seat_id}"
    )


def cancel_game(*, actor: Player, reason: str, game_id: UUID) -> None:
    def act(table: Table) -> None:
        if table.game.status == Status.WAITING:
            tables.close(table, reason="operator")
        else:
            table.apply(Cancel())

    _referee(actor, reason, game_id, "cancel_game", act)


def _referee(
    actor: Player,
    reason: str,
    game_id: UUID,
    action: str,
    act: Callable[[Table], None],
    **about: object,
) -> None:
    def audited(table: Table) -> None:
        if table.seat_of(actor):
            raise Problem("forbidden", in_english("You sit in this game. Ask another operator."))
        if table.game.over:
            raise Problem(
                "game_not_active",
                in_english("This game is over, so there is nothing left to change."),
            )
        act(table)
        entry = AuditEntry(actor=actor, action=action, game_id=game_id, reason=reason, **about)
        table.unsaved.added.append(entry)

    change(game_id, audited)


def _require_turn(table: Table, turn: int) -> None:
    if table.game.status != Status.ACTIVE:
        raise Problem(
            "game_not_active", in_english("This game has not started, so it has no turn.")
        )
    if table.game.turn_number != turn:
        raise Problem(
            "stale_turn", in_english("Play has moved on since you looked. Check the game again.")
        )


def pause_clocks(*, actor: Player, reason: str) -> None:
    """Every clock stops as of now, however long the sweep takes to tell each game."""
    try:
        with transaction.atomic():
            Outage.objects.create(cause=Outage.MAINTENANCE, started_at=timekeeping.now())
            _tell_every_game(actor, reason, "pause_clocks")
    except IntegrityError:
        raise Problem("forbidden", in_english("The clocks are paused already.")) from None


@transaction.atomic
def resume_clocks(*, actor: Player, reason: str) -> None:
    if not open_maintenance().update(ended_at=timekeeping.now()):
        raise Problem("forbidden", in_english("The clocks are running already."))
    _tell_every_game(actor, reason, "resume_clocks")


def _tell_every_game(actor: Player, reason: str, action: str) -> None:
    store.make_due(Game.objects.filter(status__in=LIVE))
    AuditEntry.objects.create(actor=actor, action=action, reason=reason)
    wakeups.wake_everyone()
    transaction.on_commit(lambda: background.nudge("sweep"))
