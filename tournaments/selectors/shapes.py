"""The answers about tournaments, as types."""

from datetime import datetime
from typing import Annotated, TypedDict
from uuid import UUID

from games.selectors.shapes import Clock, ResolvedRules
from liarsdice_server.http.problem_shapes import Reason
from players.selectors import PlayerCard

WithdrawnBecause = Annotated[
    str | None,
    "`withdrew`, or put out: `removed`, `operator`, `no_show`, `suspended`, `closed` or"
    " `app_withdrawn`. More may come.",
]


class TournamentPart(TypedDict):
    """What you have to do with a tournament."""

    organiser: Annotated[bool, "Or a co-organiser, or an organiser of its club."]
    invited: Annotated[bool, "You have an invitation that you could take up."]
    entered: Annotated[bool, "And you have not been withdrawn."]
    withdrawn_because: WithdrawnBecause
    eliminated: bool
    game_id: Annotated[UUID | None, "Your table, until its game ends or you withdraw."]
    changed: Annotated[list[str], "The settings that were edited since you entered."]
    final_rank: Annotated[int | None, "Null until the end, and for good if nobody won."]


class TournamentSummary(TypedDict):
    id: UUID
    name: Annotated[str, "Plain text. Never treat it as markup."]
    description: Annotated[str, "Plain text too, which may have lines."]
    club: Annotated[UUID | None, "If it is for a club's members only."]
    season: UUID | None
    organiser: PlayerCard
    status: Annotated[str, "`open`, `running`, `finished` or `cancelled`."]
    format: Annotated[str, "`swiss` or `knockout`."]
    rounds: Annotated[int, "In a knockout, as many as its players need."]
    round: Annotated[int, "The last to have started; 0 before the first."]
    table_size: int
    advance: Annotated[int, "How many go on from each table of a knockout."]
    rules: ResolvedRules
    house_rules: list[str]
    clock: Clock
    break_seconds: Annotated[int, "Between one round's last move and the next round."]
    visibility: str
    invite_code: Annotated[str | None, "Shown to its organisers, and to a public one's entrants."]
    max_players: int
    entrants: Annotated[int, "How many there are in the standings."]
    rated: bool
    allow_programs: Annotated[bool, "Whether an `automated` player may enter."]
    takes_entries: bool
    cancelled_because: Annotated[
        str | None,
        "`organiser`, `operator`, `organiser_stopped`, `too_few_entrants`, `expired` or `missed`."
        " More may come.",
    ]
    created_at: datetime
    paused: Annotated[bool, "For maintenance. When that ends, the times to come are put off."]
    starts_at: datetime | None
    started_at: datetime | None
    next_round_at: Annotated[datetime | None, "Set during a break."]
    longest_seconds: Annotated[int, "The most that all its rounds can take, outages aside."]
    ends_by: Annotated[datetime | None, "Null once it is over, and while it has no time to start."]
    ended_at: datetime | None
    you: Annotated[TournamentPart | None, "Null if you are not signed in."]


class TournamentView(TournamentSummary):
    tables_playing: Annotated[int, "The round ends when none is left."]
    refusal: Annotated[str | None, "Why you cannot enter, if you are not in it and cannot."]
    refusal_reason: Reason | None
    club_name: str | None
    season_name: str | None
    bot_levels: Annotated[list[str], "Those that the organiser can add, weakest first."]


class StandingsRow(TypedDict):
    rank: int
    player: PlayerCard
    points: float
    opponents_points: Annotated[float, "The mean, counting an opponent once for each meeting."]
    wins: int
    withdrawn: bool
    withdrawn_because: WithdrawnBecause
    eliminated: bool
    last_round: Annotated[int, "The last in which they had a table."]
    on_podium: Annotated[bool, "Set at the end. Never for one who was put out, or if nobody won."]


class TableResult(TypedDict):
    dice_count: int
    lives: Annotated[int | None, "Null where dice are lost."]
    place: Annotated[int | None, "In the tournament, so the absent come last."]
    absent_because: Annotated[str | None, "Why they score nothing here: as `withdrawn_because`."]
    points: Annotated[float | None, "Null until the game ends."]


class RoundTable(TypedDict):
    number: int
    game_id: UUID
    status: str
    players: Annotated[list[PlayerCard], "In seat order."]
    results: Annotated[list[TableResult], "One for each of `players`."]


class Walkover(TypedDict):
    """A table with no game, since the others left between the draw and the deal."""

    number: int
    player: PlayerCard
    points: float


class TournamentRound(TypedDict):
    number: int
    tables: list[RoundTable]
    walkovers: list[Walkover]
    last_table: Annotated[int, "The highest table number, whichever were asked for."]


class TournamentResult(TypedDict):
    """How a player did in a tournament that has finished."""

    id: UUID
    name: str
    format: str
    ended_at: datetime
    entrants: int
    rank: int
    points: float
    wins: int
    withdrawn_because: WithdrawnBecause
    on_podium: bool


class TournamentInvitation(TypedDict):
    player: PlayerCard
    status: Annotated[str, "`open`, `accepted`, `declined`, or `left` after accepting."]
    created_at: datetime


class CoOrganiserCard(TypedDict):
    player: PlayerCard
    created_at: datetime


class InvitationsSent(TypedDict):
    """Each name that was given is in one of these lists."""

    invited: list[str]
    already: Annotated[list[str], "Entered, or yet to answer. They get no second notice."]
    unknown: Annotated[list[str], "No player has that name."]
    refused: Annotated[list[str], "They have declined, or cannot be invited."]
