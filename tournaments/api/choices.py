"""What an organiser may choose when making or editing a tournament."""

from dataclasses import replace
from typing import Annotated
from uuid import UUID

from pydantic import AfterValidator, Field

from games.api.setup import AskedRules, ClockChoices, RuleChoices, Seats, TableVisibility
from games.engine.rules import MAX_SEATS, MIN_SEATS
from languages.messages import because
from liarsdice_server.http.field_types import Line, Moment, Number, TextOrBlank, one_of, read_line
from liarsdice_server.http.inputs import KEEPS_NULL, Input
from liarsdice_server.problems import invalid
from players.models import Player
from tournaments.models import (
    MAX_DESCRIPTION_LENGTH,
    MAX_NAME_LENGTH,
    MAX_PLAYERS,
    MAX_ROUNDS,
    Format,
    Tournament,
)
from tournaments.selectors import access
from tournaments.services import plans
from tournaments.services.plans import Plan


def _tidy_lines(text: str) -> str:
    return "\n".join(read_line(line, blank=True) for line in text.splitlines())


Description = Annotated[TextOrBlank, AfterValidator(_tidy_lines)]


class TournamentSettings(Input):
    """How a tournament is played."""

    description: Description = Field(
        "", max_length=MAX_DESCRIPTION_LENGTH, description="Plain text, which may have lines."
    )
    format: Annotated[str, one_of(Format.values)] | None = Field(
        None, description="`swiss` by default."
    )
    rounds: Number | None = Field(
        None, ge=1, le=MAX_ROUNDS, description="Of a Swiss; 3 by default."
    )
    table_size: Seats | None = Field(None, description="4 by default.")
    advance: Number | None = Field(
        None, ge=1, le=MAX_SEATS - 1, description="From each table of a knockout; 1 by default."
    )
    rules: AskedRules = RuleChoices()
    clock: ClockChoices = Field(
        ClockChoices(), description="With no `game_seconds`, one is chosen to suit."
    )
    break_seconds: Number | None = Field(
        None,
        ge=0,
        le=3600,
        description="By default 10 if a turn is under an hour, and otherwise 0.",
    )
    visibility: TableVisibility | None = Field(None, description="`private` by default.")
    max_players: Number | None = Field(
        None, ge=MIN_SEATS, le=MAX_PLAYERS, description=f"{MAX_PLAYERS} by default."
    )
    rated: bool | None = Field(None, description="False by default.")
    allow_programs: bool | None = Field(
        None, description="Whether `automated` players may enter. True by default."
    )

    def applied_to(self, plan: Plan) -> Plan:
        """Lay what was given over the plan. A preset replaces its rules; options amend them."""
        given = {name: value for name, value in self.given().items() if hasattr(plan, name)}
        given["rules"] = self.rules.over(plan.rules)
        given["clock"] = {**plan.clock, **self.clock.given()}
        return replace(plan, **given)


class _WhenAndForWhom(TournamentSettings):
    starts_at: Annotated[Moment | None, KEEPS_NULL] = Field(
        None, description="Without it, an organiser starts it."
    )
    club: UUID | None = Field(
        None, description="A club that you organise. Only its members see and enter it."
    )
    season: UUID | None = Field(None, description="A season of that club, in which it counts.")


class NewTournament(_WhenAndForWhom):
    """A club's tournament has the club's rules and clock, except where you give others."""

    name: Line = Field(max_length=MAX_NAME_LENGTH)

    def plan(self, player: Player) -> Plan:
        club_id = access.club_to_organise(player, self.club, self.season)
        plan = plans.for_club(club_id, self.name) if club_id else Plan(self.name)
        return replace(self.applied_to(plan), season_id=self.season)


class TournamentChange(_WhenAndForWhom):
    """What is left out stays as it is. A null `starts_at` leaves the start to an organiser."""

    name: Line | None = Field(None, max_length=MAX_NAME_LENGTH)

    def plan(self, tournament: Tournament, player: Player) -> Plan:
        plan = self.applied_to(plans.of(tournament))
        if self.club in (None, plan.club_id) and self.season in (None, plan.season_id):
            return plan
        access.require_lead(tournament, player)
        if plan.season_id:
            stays = because("tournament_in_season", "It is in a season, and cannot be moved.")
            raise invalid({"season" if self.season else "club": [stays]})
        club_id = access.club_to_organise(player, self.club, self.season)
        return replace(plan, club_id=club_id, season_id=self.season)
