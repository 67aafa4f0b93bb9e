"""Tournaments as one viewer sees them, alone or in a list."""

from datetime import datetime, timedelta
from typing import Any, cast

from django.db.models import (
    Exists,
    F,
    Func,
    IntegerField,
    OuterRef,
    Prefetch,
    Q,
    QuerySet,
    Subquery,
)

from games.bots.levels import LEVELS
from games.engine.rules import Rules, as_data
from games.models import Seat, Visibility
from games.selectors.shapes import ResolvedRules
from games.words.rules import differences
from liarsdice_server.http.problem_shapes import Reason
from players.models import Player
from players.selectors import card
from tournaments import clubs, scoring
from tournaments.models import RANKED, UNANSWERED, Entrant, Invitation, Phase, Tournament
from tournaments.selectors import access, shapes, timetable


def count_entrants(tournament: str) -> Subquery:
    ranked = Entrant.objects.filter(RANKED, tournament=OuterRef(tournament))
    return Subquery(ranked.values(count=Func(F("number"), function="COUNT")), IntegerField())


def listed(viewer: Player | None) -> QuerySet[Any]:
    """Return tournaments with all that `summary` reads, in two queries however many there are."""
    asked = Invitation.objects.filter(UNANSWERED, tournament=OuterRef("id"), player=viewer)
    same = Tournament.objects.filter(id=OuterRef("id"))
    run = Exists(same.filter(access.run_by(viewer)) if viewer else same.none())
    own = Entrant.objects.filter(player=viewer) if viewer else Entrant.objects.none()
    seat = Seat.objects.filter(game=OuterRef("game"), player=OuterRef("player"), dice_count__gt=0)
    own = own.annotate(holds_dice=Exists(seat))
    return (
        Tournament.objects.select_related("organiser")
        .annotate(entrant_count=count_entrants("id"), asked=Exists(asked))
        .annotate(outages=timetable.outages(), run=run)
        .prefetch_related(Prefetch("entrants", own, to_attr="own_entries"))
        .order_by("-created_at", "id")
    )


def of_player(player: Player) -> QuerySet[Any]:
    """Return those that the player runs, entered or is invited to, and their clubs' live ones."""
    invited = player.tournament_invitations.filter(UNANSWERED, tournament__ended_at=None)
    of_clubs = Q(clubs.among(clubs.joined_by, player), ended_at=None)
    ids = player.tournaments_organised.values("id").union(
        player.entries.values("tournament"),
        player.co_organising.values("tournament"),
        invited.values("tournament"),
        Tournament.objects.filter(of_clubs | clubs.among(clubs.organised_by, player)).values("id"),
    )
    return listed(player).filter(Q(club_id=None) | Q(id__in=access.open_to(player)), id__in=ids)


def view(tournament: Tournament, viewer: Player | None) -> shapes.TournamentView:
    row = listed(viewer).get(id=tournament.id)
    shown, refusal = summary(row, viewer), None
    if viewer and shown["you"] and not shown["you"]["entered"]:
        refusal = access.refusal_to_enter(row, viewer, next(iter(row.own_entries), None))
    playing = row.pairings.filter(scores__isnull=True, round=row.round)
    return {
        **shown,
        "tables_playing": playing.count() if row.phase == Phase.PLAYING else 0,
        "refusal": refusal.detail if refusal else None,
        "refusal_reason": cast(Reason, refusal.message.as_data()) if refusal else None,
        "club_name": clubs.by_id([row.club_id])[row.club_id].name if row.club_id else None,
        "season_name": clubs.season_names([row.season_id])[row.season_id]
        if row.season_id
        else None,
        "bot_levels": list(LEVELS),
    }


def summary(row: Any, viewer: Player | None) -> shapes.TournamentSummary:
    """Describe a tournament, given its row from `listed`."""
    tournament: Tournament = row
    rules, rounds = Rules(**tournament.rules), tournament.rounds
    if tournament.knockout and not tournament.round_drawn:
        rounds = scoring.knockout_rounds(row.entrant_count, tournament.table_size, row.advance)
    you = _part(row, viewer) if viewer else None
    public = tournament.visibility == Visibility.PUBLIC
    shares = you and (you["organiser"] or (public and you["entered"]))
    return {
        "id": tournament.id,
        "name": tournament.title,
        "description": tournament.description,
        "club": tournament.club_id,
        "season": tournament.season_id,
        "organiser": card(tournament.organiser),
        "status": tournament.status,
        "format": tournament.format,
        "rounds": rounds,
        "round": tournament.round,
        "table_size": tournament.table_size,
        "advance": tournament.advance,
        "rules": cast(ResolvedRules, as_data(rules)),
        "house_rules": differences(rules),
        "clock": tournament.clock,
        "break_seconds": tournament.break_seconds,
        "visibility": tournament.visibility,
        "invite_code": row.invite_code if shares else None,
        "max_players": tournament.max_players,
        "entrants": row.entrant_count,
        "rated": tournament.rated,
        "allow_programs": tournament.allow_programs,
        "takes_entries": tournament.takes_entries,
        "cancelled_because": tournament.cancelled_because or None,
        "created_at": tournament.created_at,
        "paused": timetable.is_paused(row),
        "starts_at": timetable.starts_at(row),
        "started_at": tournament.started_at,
        "next_round_at": timetable.round_at(row) if _between_rounds(tournament) else None,
        "longest_seconds": int(_longest(tournament, rounds).total_seconds()),
        "ends_by": _ends_by(tournament, rounds),
        "ended_at": tournament.ended_at,
        "you": you,
    }


def _part(row: Any, viewer: Player) -> shapes.TournamentPart:
    entry: Entrant | None = next(iter(row.own_entries), None)
    entered = entry is not None and not entry.withdrawn_because
    return {
        "organiser": row.run,
        "invited": row.asked and row.takes_entries and not entered,
        "entered": entered,
        "withdrawn_because": (entry.withdrawn_because or None) if entry else None,
        "eliminated": entry is not None and entry.eliminated,
        "game_id": entry.game_id if entry and _at_table(entry) else None,
        "changed": _changed_since(row, entry.created_at) if entry and entered else [],
        "final_rank": entry.final_rank if entry else None,
    }


def _at_table(entry: Entrant) -> bool:
    """Say whether their table is playing, and they have not left it by withdrawing."""
    left = entry.withdrawn_because or entry.first_round > entry.last_round
    # Someone who is removed from a rated game plays it to its end.
    return entry.last_score is None and (not left or vars(entry)["holds_dice"])


def _changed_since(tournament: Tournament, since: datetime) -> list[str]:
    return sorted(
        name for name, at in tournament.edits.items() if datetime.fromisoformat(at) > since
    )


def _between_rounds(tournament: Tournament) -> bool:
    return tournament.round > 0 and tournament.phase not in (Phase.PLAYING, Phase.OVER)


def _longest(tournament: Tournament, rounds: int) -> timedelta:
    each = tournament.clock["game_seconds"] + tournament.break_seconds
    return timedelta(seconds=rounds * each - tournament.break_seconds)


def _ends_by(tournament: Tournament, rounds: int) -> datetime | None:
    done = tournament.round - (tournament.phase == Phase.PLAYING)
    return timetable.ends_by(tournament, _longest(tournament, max(rounds - done, 1)))
