"""Changing a tournament that has been made. Each function needs the tournament's lock."""

from django.db.models import F

from games.models import Game
from languages.messages import because
from liarsdice_server import timekeeping
from liarsdice_server.problems import Problem, invalid
from tournaments import clubs, news
from tournaments.models import STILL_IN, Phase, Tournament
from tournaments.selectors import timetable
from tournaments.services import plans, rounds

WORDS = {"name", "description"}


def edit(tournament: Tournament, plan: plans.Plan) -> None:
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
    if changes.keys() & {"max_players", "allow_programs"}:
        _require_entrants_to_fit(tournament)
    tournament.save()
    if "name" in changes:
        relabel_games(tournament)
    clubs.edited.call_all(tournament, changes.keys())
    news.changed(tournament.id)


def _require_entrants_to_fit(tournament: Tournament) -> None:
    entrants = tournament.entrants.filter(STILL_IN).select_related("player")
    if len(entrants) > tournament.max_players:
        least = because(
            "fewer_places_than_entrants", "Must be at least {entrants}, as that many have entered."
        )
        raise invalid({"max_players": [least(entrants=len(entrants))]})
    if any(tournament.bars(entrant.player) for entrant in entrants):
        entered = because("programs_have_entered", "A program has entered. Remove it first.")
        raise invalid({"allow_programs": [entered]})


def relabel_games(tournament: Tournament) -> None:
    """Give the tournament's name to its games, each of which keeps a copy."""
    for number in range(1, tournament.round_drawn + 2):
        games = Game.objects.filter(pairing__tournament=tournament, pairing__round=number)
        games.update(tournament=rounds.label(tournament, number), revision=F("revision") + 1)
