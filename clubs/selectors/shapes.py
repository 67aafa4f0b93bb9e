"""The shapes of the answers about clubs."""

from datetime import datetime
from typing import Annotated, TypedDict
from uuid import UUID

from games.selectors.shapes import Clock, ResolvedRules
from liarsdice_server.http.problem_shapes import Reason
from players.selectors import PlayerCard
from tournaments.selectors.shapes import TournamentSummary


class ClubPart(TypedDict):
    role: Annotated[str | None, "`owner`, `organiser` or `member`. Null if you are not in it."]
    invited: bool
    requested: Annotated[bool, "You have asked to join, and await an answer."]


class ClubSummary(TypedDict):
    id: UUID
    name: str
    description: Annotated[str, "Plain text, which may have lines."]
    visibility: Annotated[str, "`private` or `public`."]
    approval: Annotated[bool, "An organiser must let in whoever was not invited."]
    rules: ResolvedRules
    house_rules: Annotated[list[str], "How the rules differ from classic, in plain sentences."]
    clock: Clock
    members: int
    invite_code: Annotated[str | None, "Only for its owners and organisers."]
    created_at: datetime
    you: Annotated[ClubPart | None, "Null without a token."]


class ClubView(ClubSummary):
    next_tournament: Annotated[
        TournamentSummary | None, "For members: the one being played, or else the next to start."
    ]
    requests: Annotated[int | None, "For owners and organisers: how many await an answer."]
    refusal: Annotated[str | None, "Why you cannot join, if you cannot."]
    refusal_reason: Reason | None


class ClubMember(TypedDict):
    player: PlayerCard
    role: Annotated[str, "`owner`, `organiser` or `member`."]
    joined_at: datetime


class ClubAdmission(TypedDict):
    """Somebody who is not a member."""

    player: PlayerCard
    status: Annotated[str, "`invited`, `declined`, `requested` or `barred`."]
    created_at: datetime


class ClubWin(TypedDict):
    player: PlayerCard
    tournament_id: UUID
    name: Annotated[str, "The tournament's."]
    season_id: UUID | None
    ended_at: datetime
