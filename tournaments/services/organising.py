"""What an organiser does: make a tournament, start it, and call it off."""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction

from games.services import tables
from games.services.idempotency import IdempotencyKey, once
from languages.messages import because
from liarsdice_server import limits, timekeeping
from liarsdice_server.problems import Problem
from players.models import Player
from tournaments import clubs, news
from tournaments.models import LIVE, Phase, Status, Tournament
from tournaments.selectors import access
from tournaments.selectors.timetable import OPEN_FOR
from tournaments.services import ending, plans, rounds
from tournaments.services.plans import Plan


def create(
    *, player: Player, plan: Plan, idempotency_key: IdempotencyKey | None = None
) -> Tournament:
    def unfinished() -> int:
        Player.objects.lock(player.id)
        return player.tournaments_organised.filter(status__in=LIVE, season_id=None).count()

    @transaction.atomic
    def act() -> Tournament:
        plans.check_start(plan.starts_at)
        tournament = _from_plan(player, plan)
        if idempotency_key:
            idempotency_key.receipt(tournament.id).save(force_insert=True)
        if not plan.season_id:
            limits.require_quota("tournaments", unfinished)
        limits.spend(("new_tournament", player.id))
        tournament.save(force_insert=True)
        if plan.season_id:
            clubs.added_to_season(tournament)
        news.wake_players([tournament.organiser_id])
        return tournament

    return once(idempotency_key, act, access.find)


def schedule(*, organiser: Player, plan: Plan) -> Tournament:
    """Make a season's event, in the caller's transaction. The season's own limits apply."""
    tournament = _from_plan(organiser, plan)
    tournament.save(force_insert=True)
    return tournament


def _from_plan(organiser: Player, plan: Plan) -> Tournament:
    now = timekeeping.now()
    return Tournament(
        **plans.as_fields(plan),
        organiser=organiser,
        invite_code=tables.new_invite_code(),
        seed=tables.new_seed(),
        created_at=now,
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
        # An evening that is called off does not count, which would suit whoever is losing it.
        if tournament.season_id and tournament.phase != Phase.ENTERING:
            access.require_impartial(tournament, player)
        ending.cancel(tournament, because="organiser")
