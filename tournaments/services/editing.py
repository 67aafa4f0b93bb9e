"""Changing a tournament that has been made. Each function needs the tournament's lock."""

from collections.abc import Container

from django.db.models import F

from games.models import Game
from languages.messages import because
from liarsdice_server import limits, timekeeping
from liarsdice_server.problems import Problem, invalid
from players.models import Kind, Player
from tournaments import clubs, news, notices
from tournaments.models import STILL_IN, Phase, Tournament
from tournaments.selectors import timetable
from tournaments.services import plans, rounds

WORDS = {"name", "description"}
# Entrants are told of a change to anything else.
UNTOLD = {*WORDS, "max_players", "club_id", "season_id"}


def edit(tournament: Tournament, plan: plans.Plan, *, by: Player | None = None) -> None:
    """Make the tournament follow the plan. Once it has started, only its words may differ."""
    was, wanted = plans.as_fields(plans.of(tournament)), plans.as_fields(plan)
    changes = {name: value for name, value in wanted.items() if value != was[name]}
    if not changes:
        return
    if tournament.phase != Phase.ENTERING and changes.keys() - WORDS:
        fixed = because(
            "tournament_settings_fixed",
            "This tournament is no longer waiting to start, so only its name and description"
            " can change.",
        )
        raise Problem("tournament_not_open", fixed)
    for name, value in changes.items():
        setattr(tournament, name, value)
    if "starts_at" in changes:
        plans.check_start(plan.starts_at)
        tournament.rescheduled_at = timekeeping.now()
        tournament.wake_at = plan.starts_at or tournament.rescheduled_at + timetable.OPEN_FOR
    _require_entrants_to_fit(tournament, changes)
    if by:
        limits.spend(("seating", f"{by.id}:{tournament.id}:edits"))
    told = sorted(changes.keys() - UNTOLD)
    tournament.edits |= dict.fromkeys(told, timekeeping.now().isoformat())
    tournament.save()
    if "season_id" in changes:
        clubs.added_to_season(tournament)
    entrants = [e.player for e in tournament.entrants.filter(STILL_IN).select_related("player")]
    if told:
        notices.EDITED.send(tournament, [(p, {"changed": told}) for p in entrants if p != by])
    if "name" in changes:
        _relabel_games(tournament)
    clubs.edited.call_all(tournament, changes.keys())
    news.changed(tournament)


def _require_entrants_to_fit(tournament: Tournament, changed: Container[str]) -> None:
    entrants = tournament.entrants.filter(STILL_IN).select_related("player")
    if "max_players" in changed and len(entrants) > tournament.max_players:
        least = because(
            "fewer_places_than_entrants", "Must be at least {entrants}, as that many have entered."
        )
        raise invalid({"max_players": [least(entrants=len(entrants))]})
    if "allow_programs" in changed and any(tournament.bars(entrant.player) for entrant in entrants):
        entered = because("programs_have_entered", "A program has entered. Remove it first.")
        raise invalid({"allow_programs": [entered]})
    people = (entrant.player for entrant in entrants if entrant.player.kind != Kind.BOT)
    club_id = tournament.club_id if "club_id" in changed else None
    if club_id and not all(clubs.is_member(club_id, p) for p in people):
        outsider = because("outsiders_have_entered", "Someone who is not a member has entered.")
        raise invalid({"club": [outsider]})


def erase_words(tournament: Tournament) -> None:
    """Erase the name and description, and close the reports on them, which quote them."""
    tournament.name = tournament.description = ""
    tournament.save(update_fields=["name", "description"])
    _relabel_games(tournament)
    tournament.reports.filter(handled_at=None).update(handled_at=timekeeping.now())
    tournament.reports.update(name="", description="")
    news.changed(tournament)


def _relabel_games(tournament: Tournament) -> None:
    """Give the tournament's name to its games, each of which keeps a copy."""
    for number in range(1, tournament.round_drawn + 2):
        games = Game.objects.filter(pairing__tournament=tournament, pairing__round=number)
        games.update(tournament=rounds.label(tournament, number), revision=F("revision") + 1)
