"""The shapes in which games are shown."""

from datetime import datetime
from typing import Annotated, Any, TypedDict
from uuid import UUID

from games.engine.events import Outcome, PlacedBid, ShownHand
from players.selectors import PlayerCard

GameStatus = Annotated[str, "`waiting`, `active`, `finished` or `cancelled`."]


class ResolvedRules(TypedDict):
    """Every option in force. GET /rules explains the values, to which more may be added."""

    preset: str
    dice: int
    ones: str
    bid_order: str
    last_die: str
    exact: str
    penalty: str


class Clock(TypedDict):
    turn_seconds: int
    max_missed: Annotated[int, "Missing this many turns in a row forfeits the seat."]


class SeatView(TypedDict):
    seat: int
    player: PlayerCard
    bot_level: Annotated[str | None, "Null unless a bot sits here."]
    dice_count: int
    missed: Annotated[int, "Turns missed in a row."]
    place: Annotated[int | None, "1 for the winner; null while still playing."]
    away_until: Annotated[datetime | None, "Set while the player is on vacation."]


class GameHead(TypedDict):
    id: UUID
    status: GameStatus
    version: Annotated[int, "The `seq` of the latest event."]
    visibility: str
    max_seats: int
    host: Annotated[int | None, "A seat number; null once every person has left the table."]
    rules: ResolvedRules
    house_rules: Annotated[list[str], "How the rules differ from classic, in plain sentences."]
    clock: Clock
    allow_vacation: Annotated[bool, "It applies only to turns of 12 hours or more."]
    seats: list[SeatView]
    winner: Annotated[int | None, "A seat number."]
    rated: Annotated[bool, "Turns false at the end if someone never made a move of their own."]
    created_at: datetime
    started_at: datetime | None
    ended_at: datetime | None


class GameSummary(GameHead):
    """A game in a list."""

    your_turn: bool
    deadline: Annotated[datetime | None, "Of the turn being played, whoever's it is."]


class RoundView(TypedDict):
    number: int
    opener: int
    dice_in_play: int
    ones_wild: bool
    palifico: bool
    locked_face: Annotated[int | None, "Once set, only the quantity of this face may rise."]
    bids: list[PlacedBid]


class RoundRecord(RoundView):
    hands: Annotated[list[ShownHand] | None, "Null until the round has ended."]
    outcome: Outcome | None


class TurnView(TypedDict):
    number: Annotated[int, "Send it back as a move's `turn`."]
    seat: int
    deadline: Annotated[datetime | None, "Null while the clock is paused."]


class BidRange(TypedDict):
    """Any quantity from `min` to `max` of this face may be bid."""

    face: int
    min: int
    max: int


class LegalMoves(TypedDict):
    bids: list[BidRange]
    call: bool
    exact: bool


class You(TypedDict):
    seat: int
    dice: list[int]
    legal: Annotated[LegalMoves | None, "Null unless it is your turn."]
    standing_order: Annotated[dict[str, int], "For each face, the least quantity you will call."]


class Fairness(TypedDict):
    commitment: Annotated[str, "SHA-256 of the seed, fixed before anyone gave entropy."]
    entropy: Annotated[list[str], "Each seat's."]
    seed: Annotated[str | None, "Null until the game is over."]


class GameView(GameHead):
    """All that a client needs to draw the table and choose a move."""

    invite_code: Annotated[str | None, "Only for seated players."]
    round: RoundView | None
    turn: TurnView | None
    you: Annotated[You | None, "Null for a spectator."]
    last_round: Outcome | None
    rematch_id: Annotated[UUID | None, "The new table, once someone has asked for one."]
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
    rules_version: int
    fairness: Fairness
    rounds: list[RoundRecord]
    events: list[LogEntry]
