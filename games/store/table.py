"""One game in memory: its rows as they were read, and the changes made to them since."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, cast
from uuid import UUID

from django.db.models import Model

from games.engine import play
from games.engine import state as engine
from games.engine.commands import Command
from games.engine.dice import Dealer, salt_from
from games.engine.events import Outcome
from games.engine.rounds import Step
from games.engine.rules import Rules
from games.models import Bid, Event, Game, Round, Seat, Status
from liarsdice_server import wakeups
from players.models import Kind, Player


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
        webhooks: Mapping[UUID, Sequence[tuple[UUID, str]]] | None = None,
        maintenance_since: datetime | None = None,
    ) -> None:
        self.game, self.seats, self.round = game, seats, round
        self.bids, self.last_round = bids, last_round
        self.now = now
        # Each player's working webhooks, as their ids and the events that they want.
        self.webhooks = dict(webhooks or {})
        self.maintenance_since = maintenance_since
        # The player to move is being told that their time is nearly up.
        self.reminding = False
        # The deadline that this change enforces.
        self.missed_deadline: datetime | None = None
        # Whom to wake once this is saved, beyond those who hear of every event.
        self.topics: set[str] = set()
        self.rules = Rules(**game.rules)
        self.is_new = game._state.adding
        self.first_turn = game.turn_number
        self.events: list[Event] = []
        self.added: list[Model] = [game] if self.is_new else []
        self.removed: list[Model] = []
        stored = [] if self.is_new else [game, *seats, *([round] if round else [])]
        self.as_read: list[tuple[Model, dict[str, Any]]] = [(r, vars(r).copy()) for r in stored]
        self._state: engine.State | None = None

    def seat_of(self, player: Player | None) -> Seat | None:
        return next((s for s in self.seats if player and s.player_id == player.id), None)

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

    def log(self, type: str, data: Mapping[str, Any]) -> None:
        game = self.game
        game.version += 1
        event = Event(game_id=game.id, seq=game.version, type=type, data=data, at=self.now)
        self.events.append(event)
        self.added.append(event)

    def add_seat(self, player: Player, entropy: str = "") -> Seat:
        seat = Seat(
            game_id=self.game.id,
            player=player,
            number=len(self.seats),
            entropy=entropy,
            dice_count=self.rules.dice,
        )
        self.seats.append(seat)
        if player.kind != Kind.BOT:
            self.webhooks[player.id] = webhooks_of(player)
        self.added.append(seat)
        return seat

    def remove_seat(self, seat: Seat) -> None:
        self.seats.remove(seat)
        self.removed.append(seat)
        for number, remaining in enumerate(self.seats):
            remaining.number = number

    def end(self, status: Status) -> None:
        game = self.game
        game.status, game.ended_at = status, self.now
        game.turn_seat = None
        for seat in self.seats:
            seat.held_until = self.now

    def stir(self) -> None:
        """Bring the game to its players' notice for something that is not in the log."""
        for seat in self.seats:
            seat.stirred_at = self.now
            self.topics.add(wakeups.player_topic(seat.player_id))

    def start(self) -> None:
        self.game.status, self.game.started_at = Status.ACTIVE, self.now
        bots = [seat.player.kind == Kind.BOT for seat in self.seats]
        max_missed = self.game.max_missed
        self._absorb(
            play.start(rules=self.rules, max_missed=max_missed, dealer=self._dealer(), bots=bots)
        )

    def apply(self, command: Command) -> None:
        """Put a command to the engine, and bring the rows in line with its answer."""
        self._absorb(play.apply(self.state, command))

    @property
    def state(self) -> engine.State:
        """The engine's state of a game that has started. It holds every secret."""
        if self._state is None:
            game, current = self.game, self.round
            assert current is not None
            self._state = engine.State(
                rules=self.rules,
                max_missed=game.max_missed,
                dealer=self._dealer(),
                seats=tuple(map(_engine_seat, self.seats)),
                round=engine.Round(
                    number=current.number,
                    opener=current.opener,
                    hands=tuple(map(tuple, current.hands)),
                    palifico=current.palifico,
                    locked_face=current.locked_face,
                    bids=self.bids,
                ),
                turn=game.turn_number,
                to_move=game.turn_seat,
                winner=game.winner,
            )
        return self._state

    def _dealer(self) -> Dealer:
        return Dealer(bytes.fromhex(self.game.seed), salt_from(s.entropy for s in self.seats))

    def _absorb(self, step: Step) -> None:
        state, events = step
        for event in events:
            self.log(event.type, event.data)
            if event.type == "bid_placed":
                self._record_bid(state, event.data)
            elif event.type == "round_ended":
                self._record_outcome(cast(Outcome, event.data))
            elif event.type == "round_started":
                self._record_deal(state, event.data)
        for row, seat in zip(self.seats, state.seats, strict=True):
            row.dice_count, row.missed, row.place = seat.dice_count, seat.missed, seat.place
            row.moved, row.palifico_spent = seat.moved, seat.palifico_spent
        game = self.game
        game.round_number, game.turn_number = state.round.number, state.turn
        game.turn_seat, game.winner = state.to_move, state.winner
        if state.over:
            self.end(Status.CANCELLED if state.winner is None else Status.FINISHED)
        self._state, self.bids = state, state.round.bids

    def _record_bid(self, state: engine.State, bid: Mapping[str, Any]) -> None:
        assert self.round is not None
        self.round.locked_face = state.round.locked_face
        number = len(state.round.bids)
        self.added.append(Bid(round_id=self.round.id, number=number, at=self.now, **bid))

    def _record_outcome(self, outcome: Outcome) -> None:
        assert self.round is not None
        self.round.outcome = self.last_round = outcome
        self.round.ended_at = self.now
        for seat in self.seats:
            seat.standing_order = None
        bid, caller, count = outcome["bid"], outcome["by"], outcome["count"]
        if outcome["ended_by"] == "call" and bid and caller is not None and count is not None:
            bluff = count < bid["quantity"]
            if not outcome["auto"]:
                self.seats[caller].calls += 1
                self.seats[caller].calls_right += bluff
            if not bid["auto"]:
                self.seats[bid["seat"]].bids_called += 1
                self.seats[bid["seat"]].bluffs += bluff

    def _record_deal(self, state: engine.State, started: Mapping[str, Any]) -> None:
        hands = [list(hand) for hand in state.round.hands]
        self.round = Round(game_id=self.game.id, hands=hands, started_at=self.now, **started)
        self.added.append(self.round)


def webhooks_of(player: Player) -> list[tuple[UUID, str]]:
    return list(player.webhooks.filter(disabled_at=None).values_list("id", "events"))


def _engine_seat(row: Seat) -> engine.Seat:
    return engine.Seat(
        dice_count=row.dice_count,
        bot=row.player.kind == Kind.BOT,
        missed=row.missed,
        place=row.place,
        moved=row.moved,
        palifico_spent=row.palifico_spent,
    )
