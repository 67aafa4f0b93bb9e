"""A game: as it is listed, as one player sees it, and as it is exported."""

from datetime import datetime
from typing import Any

from pydantic import ConfigDict, Field

from liarsdice_client.models.base import Model, OpenModel
from liarsdice_client.models.events import LogEntry
from liarsdice_client.models.players import PlayerCard
from liarsdice_client.models.rounds import Outcome, RoundRecord, RoundView
from liarsdice_client.models.rules import Clock, Guide, ResolvedRules


class SeatView(Model):
    seat: int
    player: PlayerCard
    bot_level: str | None
    dice_count: int
    lives: int | None
    shown: list[int]
    missed: int
    place: int | None
    away_until: datetime | None
    bank_left: int
    rating_change: int | None


class TournamentLabel(Model):
    id: str
    name: str
    round: int


class Game(Model):
    """What every form of a game has. `host` and `winner` are seat numbers."""

    id: str
    status: str
    version: int
    visibility: str
    max_seats: int
    host: int | None
    manager: PlayerCard | None
    held_seats: int
    tournament: TournamentLabel | None
    club: str | None
    rules: ResolvedRules
    house_rules: list[str]
    clock: Clock
    allow_vacation: bool
    allow_programs: bool
    metadata: dict[str, str] | None
    seats: list[SeatView]
    winner: int | None
    rated: bool
    unrated_because: str | None
    created_at: datetime
    started_at: datetime | None
    ends_at: datetime | None
    ended_at: datetime | None

    @property
    def over(self) -> bool:
        return self.ended_at is not None

    def name(self, seat: int) -> str:
        return self.seats[seat].player.username


class GameSummary(Game):
    your_turn: bool
    deadline: datetime | None


class BidRange(Model):
    """The quantities of one face that may be bid."""

    face: int
    min: int
    max: int


class LegalMoves(OpenModel):
    """`show` and `direction` say whether a bid may have those fields."""

    model_config = ConfigDict(populate_by_name=True)

    bids: list[BidRange]
    pure_bids: list[BidRange]
    call: bool
    exact: bool
    can_pass: bool = Field(alias="pass")
    show: bool
    direction: bool

    @property
    def others(self) -> dict[str, bool]:
        """Whether each move that is not a bid is allowed, by its type."""
        fields = self.model_dump(by_alias=True, exclude={"show", "direction"})
        return {name: allowed for name, allowed in fields.items() if isinstance(allowed, bool)}


class OutOfTurn(OpenModel):
    """What you may say although it is not your turn."""

    call: bool
    exact: bool


class You(Model):
    """`legal` is None unless it is your turn. `dice` is empty while you are `blind`."""

    seat: int
    dice: list[int]
    blind: bool
    legal: LegalMoves | None
    out_of_turn: OutOfTurn
    standing_order: dict[int, int]
    hints: bool


class TurnView(Model):
    number: int
    seat: int
    deadline: datetime | None
    bank_from: datetime | None
    quiet: bool
    stall_warning_at: datetime | None
    stalls_at: datetime | None
    stalling: list[int]


class SeatOffer(Model):
    can_join: bool
    refusal: str | None
    refusal_reason: dict[str, Any] | None
    invited_by: PlayerCard | None
    seat_held: bool


class Fairness(Model):
    commitment: str
    entropy: list[str]
    seed: str | None


class GameView(Game):
    """`round` and `turn` are None unless the game is active, and `you` for a spectator."""

    invite_code: str | None
    guide: Guide
    round: RoundView | None
    turn: TurnView | None
    you: You | None
    last_round: Outcome | None
    rematch_id: str | None
    rematch_status: str | None
    offer: SeatOffer | None
    fairness: Fairness


class GameExport(Game):
    format: str
    format_version: int
    changed_rules: dict[str, int | str]
    rules_version: int
    fairness: Fairness
    rounds: list[RoundRecord]
    events: list[LogEntry]
    _raw: bytes = b""

    @property
    def raw(self) -> bytes:
        """The line of JSON that the server sent, which is what `liarsdice verify` checks."""
        return self._raw
