"""One game's rows in memory."""

import time
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any, cast
from uuid import UUID

from games.engine import play
from games.engine import state as engine
from games.engine.commands import Command
from games.engine.events import Outcome
from games.engine.rounds import Step
from games.engine.rules import RULES_VERSION, Rules
from games.models import Event, Game, Round, Seat, Status
from games.store import translation
from games.store.announcements import Announcements
from games.store.unsaved import Unsaved
from liarsdice_server.db.batch import Statement
from liarsdice_server.news import wakeups
from players.models import Kind, Player
from players.quiet_hours import Span


class Table:
    def __init__(
        self,
        *,
        game: Game,
        now: datetime,
        seats: list[Seat],
        round: Round | None = None,
        bids: tuple[engine.Bid, ...] = (),
        last_round: Outcome | None = None,
        maintenance_since: datetime | None = None,
        outages: Sequence[Span] = (),
        unused_channels: Collection[tuple[UUID, str]] = (),
    ) -> None:
        self.game, self.seats, self.round = game, seats, round
        self.bids, self.last_round = bids, last_round
        self.now = now
        self.maintenance_since = maintenance_since
        # The outages that the turn's deadline has yet to allow for.
        self.outages = outages
        # Players and channels with no receiver, for which no notice need be made.
        self.unused_channels = unused_channels
        self.rules = Rules(**game.rules)
        self.is_new = game._state.adding
        self.read_at = time.monotonic()
        # Besides its revision, a save needs these values in the game's row, and a row from this.
        self.expected: dict[str, Any] = {}
        self.provided: Statement | None = None
        self.first_turn, self.first_mover = game.turn_number, game.turn_seat
        self.events: list[Event] = []
        self._logged: set[str] = set()
        self.announcements = Announcements()
        if self.is_new:
            self.unsaved = Unsaved(editable=())
            self.unsaved.added.append(game)
        else:
            stored = [game, *seats, *([round] if round else [])]
            self.unsaved = Unsaved(editable=stored, read_only=(seat.player for seat in seats))

    def seat_of(self, player: Player | None) -> Seat | None:
        return next((s for s in self.seats if player and s.player_id == player.id), None)

    @property
    def allows_out_of_turn(self) -> bool:
        return self.rules.callers != "next" or self.rules.exact_callers != "next"

    @property
    def blind_round(self) -> bool:
        return bool(self.round and self.round.palifico) and self.rules.last_die == "obligar"

    def is_managed_by(self, player: Player | None) -> bool:
        return player is not None and self.game.manager_id == player.id

    def is_run_by(self, player: Player) -> bool:
        """Return whether this player is the table's host or its manager."""
        seat = self.seat_of(player)
        return self.is_managed_by(player) or (seat is not None and seat.number == self.game.host)

    @property
    def seat_to_move(self) -> Seat:
        assert self.game.turn_seat is not None
        return self.seats[self.game.turn_seat]

    @property
    def bot_to_move(self) -> bool:
        return self.game.turn_seat is not None and self.seat_to_move.player.kind == Kind.BOT

    @property
    def turn_changed(self) -> bool:
        return self.game.turn_number != self.first_turn

    @property
    def just_ended(self) -> bool:
        """Whether this very change ends the game."""
        return self.logged("game_finished", "game_cancelled")

    def logged(self, *types: str) -> bool:
        return not self._logged.isdisjoint(types)

    def log(self, type: str, data: Mapping[str, Any]) -> None:
        game = self.game
        game.version += 1
        event = Event(game_id=game.id, seq=game.version, type=type, data=data, at=self.now)
        self.events.append(event)
        self._logged.add(type)
        self.unsaved.added.append(event)

    def add_seat(self, player: Player, entropy: str = "") -> Seat:
        seat = Seat(
            game_id=self.game.id,
            player=player,
            number=len(self.seats),
            entropy=entropy,
            dice_count=self.rules.dice,
        )
        self.seats.append(seat)
        self.unsaved.added.append(seat)
        self.release_seat(player.id)
        return seat

    def release_seat(self, player_id: UUID) -> None:
        """Stop reserving a seat for this player."""
        self.game.reserved_for = [
            id for id in self.game.reserved_for or () if id != str(player_id)
        ] or None

    def remove_seat(self, seat: Seat) -> None:
        self.seats.remove(seat)
        self.unsaved.remove(seat)
        for number, remaining in enumerate(self.seats):
            remaining.number = number

    def end(self, status: Status) -> None:
        game = self.game
        game.status, game.ended_at = status, self.now
        game.turn_seat = game.reserved_for = None
        for seat in self.seats:
            seat.game_ended_at = self.now

    def notify_players(self) -> None:
        """Bring the game to its players' notice for something that is not in the log."""
        for seat in self.seats:
            seat.notified_at = self.now
            self.announcements.topics.add(wakeups.player_topic(seat.player_id))
        if self.game.manager_id:
            self.announcements.topics.add(wakeups.player_topic(self.game.manager_id))

    def start(self) -> None:
        self.game.status, self.game.started_at = Status.ACTIVE, self.now
        self.game.reserved_for, self.game.rules_version = None, RULES_VERSION
        first_deal = play.start(
            rules=self.rules,
            max_missed=self.game.max_missed,
            dealer=translation.dealer_of(self.game, self.seats),
            bots=[seat.player.kind == Kind.BOT for seat in self.seats],
        )
        self._write_step(first_deal)

    def apply(self, command: Command) -> None:
        """Put a command to the engine, and bring the rows in line with its answer."""
        self._write_step(play.apply(self.state, command))

    @property
    def state(self) -> engine.State:
        """The engine's state of a game that has started. It holds every secret.

        It is built from the rows each time, since a kept copy would undo a later edit to them.
        """
        assert self.round is not None
        return translation.state_of(self.game, self.rules, self.seats, self.round, self.bids)

    def _write_step(self, step: Step) -> None:
        state, events = step
        for event in events:
            self.log(event.type, event.data)
            if event.type == "round_started":
                self.round = translation.new_round(self.game, state, self.now)
                self.unsaved.added.append(self.round)
            elif event.type == "bid_placed":
                assert self.round is not None
                self.unsaved.added.append(translation.new_bid(self.round, state, self.now))
                if event.data.get("show"):
                    # An order is given for one hand, and the bidder now has another.
                    self.seats[event.data["seat"]].standing_order = None
            elif event.type == "round_ended":
                assert self.round is not None
                self.last_round = cast(Outcome, event.data)
                translation.write_outcome(self.round, self.seats, self.last_round, self.now)
        assert self.round is not None
        translation.write_state(self.game, self.seats, self.round, state)
        self.bids = state.round.bids
        if state.over:
            self.end(Status.CANCELLED if state.winner is None else Status.FINISHED)
