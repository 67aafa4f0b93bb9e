"""The shapes in which games are shown."""

from datetime import datetime
from typing import Annotated, Any, NotRequired, TypedDict
from uuid import UUID

from games.engine.commands import PLAIN_MOVES
from games.engine.events import Outcome
from games.engine.record import PassMade, RoundRecord
from games.engine.rules import OPTIONS
from liarsdice_server.http.problem_shapes import Reason
from players.selectors import PlayerCard

GameStatus = Annotated[str, "`waiting`, `active`, `finished` or `cancelled`."]


ResolvedRules = TypedDict(  # type: ignore[misc]
    "ResolvedRules", {"preset": str} | {name: option.kind for name, option in OPTIONS.items()}
)
ResolvedRules.__doc__ = (
    "Every option in force. GET /rules explains the values, to which more may be added."
)


class Clock(TypedDict):
    turn_seconds: int
    max_missed: Annotated[int, "Missing this many turns in a row forfeits the seat."]
    bank_seconds: Annotated[int, "Each player's spare time for the whole game."]
    game_seconds: Annotated[int | None, "Time is called this long after the start."]
    quiet_hours: Annotated[bool, "It applies only to turns of an hour or more."]


class SeatView(TypedDict):
    seat: int
    player: PlayerCard
    bot_level: Annotated[str | None, "Null unless a bot sits here."]
    dice_count: int
    lives: Annotated[int | None, "Null at a table where dice are lost."]
    shown: Annotated[list[int], "Dice shown in this round. Always empty in a list or an export."]
    missed: Annotated[int, "Turns missed in a row."]
    place: Annotated[int | None, "1 for the winner; null while still playing."]
    away_until: Annotated[datetime | None, "Set while a vacation pauses their clock here."]
    bank_left: Annotated[int, "Seconds, as of the start of the turn being played."]
    rating_change: Annotated[int | None, "Null until a rated game ends."]


class TournamentLabel(TypedDict):
    id: UUID
    name: str
    round: int


class GameHead(TypedDict):
    id: UUID
    status: GameStatus
    version: Annotated[int, "The `seq` of the latest event."]
    visibility: str
    max_seats: int
    host: Annotated[int | None, "A seat number; null if nobody seated is in charge."]
    manager: Annotated[PlayerCard | None, "Made the table without sitting, and is in charge."]
    held_seats: Annotated[int, "Free seats that only the players named in `reserve` may take."]
    tournament: TournamentLabel | None
    club: Annotated[UUID | None, "The club whose members the table is for."]
    rules: ResolvedRules
    house_rules: Annotated[list[str], "How the rules differ from classic, in plain sentences."]
    clock: Clock
    allow_vacation: Annotated[bool, "It applies only to turns of 12 hours or more."]
    allow_programs: Annotated[bool, "Whether an `automated` player may sit."]
    metadata: Annotated[dict[str, str] | None, "If any. Only for its maker and those seated."]
    seats: list[SeatView]
    winner: Annotated[int | None, "A seat number."]
    rated: Annotated[bool, "Until the start, as the seats stand now."]
    unrated_because: Annotated[
        str | None,
        "Null if rated. `not_asked`, `guest`, `bot`, `app`, `program`, `same_opponents`,"
        " `cancelled` or `sat_out`. More may come.",
    ]
    created_at: datetime
    started_at: datetime | None
    ends_at: Annotated[datetime | None, "When time will be called, in an active game with a limit."]
    ended_at: datetime | None


class GameSummary(GameHead):
    """A game in a list."""

    your_turn: bool
    deadline: Annotated[datetime | None, "Of the turn being played, whoever's it is."]


class TurnView(TypedDict):
    number: Annotated[int, "Send it back as a move's `turn`."]
    seat: int
    deadline: Annotated[
        datetime | None,
        "Allows for the bank, quiet hours and the game's limit. Null while the clock is paused.",
    ]
    bank_from: Annotated[datetime | None, "When the mover starts to draw on their bank, if any."]
    quiet: Annotated[bool, "The mover's quiet hours fall within this turn, and stop its clock."]
    stall_warning_at: Annotated[datetime | None, "From when to warn the mover of `stalls_at`."]
    stalls_at: Annotated[
        datetime | None,
        "From when the mover counts as stalling, if their clock runs on. It may be past. Null with"
        " no limit, while the clock is paused, or if time would be called first.",
    ]
    stalling: Annotated[list[int], "The seats that counted as stalling as this turn began."]


class BidRange(TypedDict):
    """Any quantity from `min` to `max` of this face may be bid."""

    face: int
    min: int
    max: int


LegalMoves = TypedDict(  # type: ignore[misc]
    "LegalMoves",
    {
        "bids": Annotated[list[BidRange], "Those that need no further field."],
        "pure_bids": Annotated[list[BidRange], "Those that may be made with `pure`."],
        "show": Annotated[bool, "A bid may `show` some hidden dice, to roll the rest again."],
        "direction": Annotated[bool, "A bid may choose the round's `direction`."],
    }
    | {move.type: bool for move in PLAIN_MOVES},
)


class OutOfTurn(TypedDict):
    """What you may say although it is not your turn. Such a move must carry `turn`."""

    call: bool
    exact: bool


class LiveBid(TypedDict):
    """A bid of the round being played."""

    seat: int
    quantity: int
    face: int
    auto: Annotated[bool, "The server made this bid for a player whose turn was missed."]
    pure: Annotated[bool, "Ones do not count towards it."]
    direction: NotRequired[Annotated[str, "`up` or `down`, if this opening bid chose."]]
    show: NotRequired[Annotated[list[int], "Dice that the bidder showed, to roll the rest again."]]


class RoundView(TypedDict):
    """The round being played."""

    number: int
    opener: int
    dice_in_play: int
    ones_wild: bool
    palifico: bool
    blind: Annotated[bool, "Obligar: only those with one die see their hand."]
    locked_face: Annotated[int | None, "Once set, only the quantity of this face may rise."]
    direction: Annotated[str, "`up` or `down`: the way that the turn passes along the seats."]
    bids: list[LiveBid]
    passes: list[PassMade]


class You(TypedDict):
    seat: int
    dice: Annotated[list[int], "Your whole hand, shown dice included. Empty while `blind`."]
    blind: Annotated[bool, "You may not see your own hand in this round."]
    legal: Annotated[LegalMoves | None, "Null unless it is your turn."]
    out_of_turn: OutOfTurn
    standing_order: Annotated[dict[str, int], "For each face, the least quantity you will call."]
    hints: Annotated[bool, "GET /games/{id}/hint is open to you, as the seats stand now."]


class Fairness(TypedDict):
    commitment: Annotated[str, "SHA-256 of the seed, fixed before anyone gave entropy."]
    entropy: Annotated[list[str], "Each seat's."]
    seed: Annotated[str | None, "Null until the game is over."]


class FaceGuide(TypedDict):
    face: int
    wild: Annotated[bool, "A die that shows it counts towards a bid on any face."]
    biddable: Annotated[bool, "It can be bid at some point; `you.legal` says when."]


class RoundGuide(TypedDict):
    """What the faces do in any round, or outcome, that has this `ones_wild`."""

    ones_wild: bool
    ones: Annotated[str, "What `caption` says: `plain`, `wild`, `high` or `stars`. More may come."]
    caption: Annotated[str, "A few words on what ones do, to show during the round."]
    faces: Annotated[list[FaceGuide], "Lowest first."]


class Guide(TypedDict):
    """What the rules mean for drawing the table, so that a client need know no option."""

    last_die_locks: Annotated[bool, "A bid by a player with one die locks its face."]
    stars: Annotated[bool, "Ones are drawn and named as stars."]
    rounds: Annotated[list[RoundGuide], "One for each `ones_wild` that these rules can give."]


class SeatOffer(TypedDict):
    can_join: bool
    refusal: Annotated[str | None, "Why not, for a person to read."]
    refusal_reason: Reason | None
    invited_by: Annotated[PlayerCard | None, "Set while you have an open invitation."]
    seat_held: Annotated[bool, "One of the held seats is yours."]


class GameView(GameHead):
    """All that a client needs to draw the table and choose a move."""

    invite_code: Annotated[str | None, "Only for seated players and the manager."]
    guide: Guide
    round: RoundView | None
    turn: TurnView | None
    you: Annotated[You | None, "Null for a spectator."]
    last_round: Outcome | None
    rematch_id: Annotated[UUID | None, "The new table, once someone has asked for one."]
    rematch_status: Annotated[
        str | None,
        "For this game's players: `open` to you, `joined`, `closed` to you, or `lapsed`, when a"
        " new one may be offered.",
    ]
    offer: Annotated[SeatOffer | None, "For a player with no seat at a table that is waiting."]
    fairness: Fairness


class LogEntry(TypedDict):
    """Any event. Ignore a type that you do not know."""

    seq: int
    type: str
    at: datetime
    data: dict[str, Any]


class GameExport(GameHead):
    """A whole game, which `liarsdice verify` can check with no server."""

    format: str
    format_version: int
    changed_rules: Annotated[
        dict[str, int | str], "The options that `house_rules` describes, in no language."
    ]
    rules_version: int
    fairness: Fairness
    rounds: list[RoundRecord]
    events: list[LogEntry]
