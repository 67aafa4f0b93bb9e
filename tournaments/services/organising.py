"""What an organiser does: make a tournament, start it, and call it off."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import F

from games.engine.rules import CLASSIC, Rules, as_data
from games.models import Game, Visibility
from games.models.game import DEFAULT_MISSED, DEFAULT_TURN_SECONDS, MAX_GAME_SECONDS
from games.services import tables
from games.services.clock import QUICK_TURN_SECONDS
from games.services.idempotency import IdempotencyKey, once
from languages.messages import because
from liarsdice_server import limits, timekeeping
from liarsdice_server.problems import Problem, invalid
from players.models import AuditEntry, Player
from tournaments import news
from tournaments.models import LIVE, MAX_PLAYERS, Format, Phase, Status, Tournament
from tournaments.selectors import access
from tournaments.selectors.timetable import OPEN_FOR
from tournaments.services import ending, rounds

FURTHEST_START = timedelta(days=366)
LIVE_BREAK_SECONDS = 10
UNNAMED = "Unnamed tournament"


@dataclass(frozen=True, slots=True)
class Plan:
    """What the organiser chooses."""

    name: str
    format: str = Format.SWISS
    rounds: int = 3
    table_size: int = 4
    advance: int = 1
    rules: Rules = CLASSIC
    clock: Mapping[str, Any] = field(default_factory=dict)
    break_seconds: int | None = None
    visibility: str = Visibility.PRIVATE
    starts_at: datetime | None = None
    max_players: int = MAX_PLAYERS
    rated: bool = False
    allow_programs: bool = True


def default_game_seconds(turn_seconds: int, table_size: int) -> int:
    """Return a time limit that suits people who use 1/4 of a live clock or 1/6 of a slow one."""
    turns = table_size * (10 if turn_seconds < QUICK_TURN_SECONDS else 5)
    return min(max(turn_seconds * turns, 300), MAX_GAME_SECONDS)


def create(
    *, player: Player, plan: Plan, idempotency_key: IdempotencyKey | None = None
) -> Tournament:
    def unfinished() -> int:
        Player.objects.lock(player.id)
        return player.tournaments_organised.filter(status__in=LIVE).count()

    @transaction.atomic
    def act() -> Tournament:
        tournament = _from_plan(player, plan)
        if idempotency_key:
            idempotency_key.receipt(tournament.id).save(force_insert=True)
        limits.require_quota("tournaments", unfinished)
        limits.spend(("new_tournament", player.id))
        tournament.save(force_insert=True)
        return tournament

    return once(idempotency_key, act, access.find)


def _from_plan(organiser: Player, plan: Plan) -> Tournament:
    now = timekeeping.now()
    if plan.advance >= plan.table_size:
        too_many = because(
            "too_many_advance", "Must be under {table_size}, so that someone goes out."
        )
        raise invalid({"advance": [too_many(table_size=plan.table_size)]})
    if plan.starts_at and not now < plan.starts_at <= now + FURTHEST_START:
        raise invalid(
            {
                "starts_at": [
                    because("start_out_of_range", "Must be in the future, and within a year.")
                ]
            }
        )
    turn_seconds = plan.clock.get("turn_seconds", DEFAULT_TURN_SECONDS)
    usual = {"max_missed": DEFAULT_MISSED, "bank_seconds": 0, "quiet_hours": True}
    limit = plan.clock.get("game_seconds") or default_game_seconds(turn_seconds, plan.table_size)
    usual_break = LIVE_BREAK_SECONDS if turn_seconds < QUICK_TURN_SECONDS else 0
    return Tournament(
        name=plan.name,
        organiser=organiser,
        format=plan.format,
        rounds=plan.rounds,
        table_size=plan.table_size,
        advance=plan.advance,
        rules=as_data(plan.rules),
        clock={**usual, **plan.clock, "turn_seconds": turn_seconds, "game_seconds": limit},
        break_seconds=usual_break if plan.break_seconds is None else plan.break_seconds,
        visibility=plan.visibility,
        invite_code=tables.new_invite_code(),
        max_players=plan.max_players,
        rated=plan.rated,
        allow_programs=plan.allow_programs,
        seed=tables.new_seed(),
        created_at=now,
        starts_at=plan.starts_at,
        wake_at=plan.starts_at or now + OPEN_FOR,
    )


def change(
    tournament_id: UUID,
    act: Callable[[Tournament], object],
    idempotency_key: IdempotencyKey | None = None,
) -> Tournament:
    """Run `act` under the tournament's lock, once for each Idempotency-Key."""

    @transaction.atomic
    def attempt() -> Tournament:
        tournament = access.lock(tournament_id)
        act(tournament)
        if idempotency_key:
            idempotency_key.receipt(tournament.id).save(force_insert=True)
        return tournament

    def replay(subject: UUID) -> Tournament:
        assert idempotency_key is not None
        return access.visible(subject, Player.objects.get(id=idempotency_key.player_id))

    return once(idempotency_key, attempt, replay)


def start(tournament: Tournament, player: Player) -> None:
    """Close the entries for the first round. Run this by `change`."""
    access.require_organiser(tournament, player)
    access.require_unfinished(tournament)
    if tournament.phase != Phase.ENTERING:
        raise Problem(
            "tournament_not_open", because("tournament_started", "This tournament has started.")
        )
    if not rounds.has_players(tournament):
        raise Problem(
            "not_enough_players",
            because(
                "too_few_entrants", "It takes two entrants, and at least one who is not a bot."
            ),
        )
    rounds.close_entries(tournament)


def cancel(tournament: Tournament, player: Player) -> None:
    """Call the tournament off, as its organiser. Run this by `change`."""
    access.require_organiser(tournament, player)
    if tournament.status != Status.CANCELLED:
        access.require_unfinished(tournament)
        ending.cancel(tournament, because="organiser")


@transaction.atomic
def cancel_as_operator(
    *, actor: Player, reason: str, tournament_id: UUID, keep_name: bool = False
) -> None:
    """Cancel a tournament, and erase its name unless told to keep it, as it may be offensive.

    Notices are worded when they are sent, so none will carry an erased name.
    """
    tournament = access.lock(tournament_id)
    if actor.entries.filter(tournament=tournament).exists():
        raise Problem(
            "forbidden",
            because("operator_is_entrant", "You play in this tournament. Ask another operator."),
        )
    access.require_unfinished(tournament)
    if not keep_name:
        erase_name(tournament)
    ending.cancel(tournament, because="operator")
    _audit(actor, reason, tournament, "cancel_tournament")


@transaction.atomic
def reset_name(*, actor: Player, reason: str, tournament_id: UUID) -> None:
    tournament = access.lock(tournament_id)
    if tournament.name == UNNAMED:
        raise Problem(
            "forbidden",
            because(
                "tournament_name_already_reset", "That tournament's name has been reset already."
            ),
        )
    erase_name(tournament)
    _audit(actor, reason, tournament, "reset_tournament_name")


def erase_name(tournament: Tournament) -> None:
    """Erase the name from the tournament and from its games, each of which keeps a copy."""
    tournament.name = UNNAMED
    tournament.save(update_fields=["name"])
    for number in range(1, tournament.round_drawn + 2):
        games = Game.objects.filter(pairing__tournament=tournament, pairing__round=number)
        games.update(tournament=rounds.label(tournament, number), revision=F("revision") + 1)
    news.changed(tournament.id)


def _audit(actor: Player, reason: str, tournament: Tournament, action: str) -> None:
    detail = f"Tournament {tournament.id}"
    AuditEntry.objects.create(actor=actor, action=action, detail=detail, reason=reason)
