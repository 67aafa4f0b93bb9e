"""The notices for the player who is to move."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Annotated

from django.db.models import F, UUIDField

from games.models import NEVER, Seat, Status
from games.notices import wording
from games.notices.base import (
    WEBHOOK,
    Data,
    GameNews,
    GameNotice,
    game_news,
    in_use,
    opponents,
    table_of,
)
from games.selectors import stalling
from games.store import Table
from languages.messages import Message, because
from liarsdice_server import timekeeping
from liarsdice_server.db.prepared import Prepared, Slot
from liarsdice_server.http.rendering import timestamp
from notices.attempts import sent_or_sending
from notices.models import Delivery
from players.models import Player

# A player gets this share of the clock in which to move unprompted.
GRACE_SHARE = 0.25
# Quiet hours hold a notice only if their end leaves this long, or a tenth of a short clock.
TIME_TO_MOVE = timedelta(minutes=5)
# A paused clock may start again in the night, and then run out before the morning.
PAUSE_RECHECK = timedelta(minutes=5)

_TO_MOVE = Prepared(
    lambda: Seat.objects.filter(
        player=Slot("player", UUIDField()), game_ended_at=NEVER, game__turn_seat=F("number")
    ),
    number=lambda: F("number"),
)


def turn_grace(table: Table) -> timedelta:
    game = table.game
    turn = timedelta(seconds=game.turn_seconds)
    if game.ends_at:
        turn = min(turn, max(game.ends_at - table.now, timedelta(0)))
    return turn * GRACE_SHARE


def count_waiting(player: Player) -> int:
    """Return how many games wait for this player's move."""
    return len(_TO_MOVE.rows(player=player.id))


class TurnNews(GameNews):
    turn: int
    deadline: Annotated[datetime | None, "Null while the clock is paused."]


class TurnNotice(GameNotice):
    shape: type = TurnNews
    needs_action = True

    def to_mover(self, table: Table) -> tuple[Player, Data]:
        game, seat = table.game, table.seat_to_move
        deadline = timestamp(game.due_at) if game.due_at else None
        return seat.player, game_news(table, seat) | {
            "turn": game.turn_number,
            "deadline": deadline,
        }

    def body(self, row: Delivery, table: Table) -> list[Message]:
        return wording.move_by(table, row.player)

    def brief(self, row: Delivery, table: Table) -> list[Message]:
        return wording.turn_at_a_glance(table, row.player)

    def expires(self, row: Delivery) -> datetime | None:
        return table_of(row).game.due_at

    def act_by(self, row: Delivery) -> datetime | None:
        """Return when waiting starts to cost the player, or None while the clock is paused."""
        table = table_of(row)
        due, ahead = table.game.due_at, stalling.approach(table)
        return min(due, ahead.stalls_at) if due and ahead else due

    def postponed_until(self, row: Delivery) -> datetime | None:
        now, quiet = timekeeping.now(), row.player.quiet_hours
        morning = quiet.over_at(now) if quiet else now
        if morning == now:
            return None
        runs_out = self.act_by(row)
        if runs_out is None:
            return min(morning, now + PAUSE_RECHECK)
        turn = timedelta(seconds=table_of(row).game.turn_seconds)
        return morning if morning + min(TIME_TO_MOVE, turn / 10) < runs_out else None

    def stale(self, row: Delivery) -> str | None:
        game = table_of(row).game
        if game.over:
            return "The game is over"
        if game.turn_number != row.data["turn"]:
            return "Play has moved on"
        return self.needless(row)

    def needless(self, row: Delivery) -> str | None:
        """Return a reason not to send it, though the turn is still being played."""
        reminders = row.player.deliveries.filter(
            sent_or_sending(timekeeping.now()), channel=row.channel, kind=DeadlineNear.name
        )
        told = reminders.filter(
            data__game_id=row.data["game_id"], data__turn=row.data["turn"]
        ).exists()
        return "A reminder has said the same" if told else None


class YourTurn(TurnNotice):
    name = "your_turn"
    summary = "It is your turn"
    switch = "turns"
    frequent = True
    urgency = 1

    def addressed(self, table: Table) -> Iterator[tuple[Player, Data]]:
        """Only webhooks hear at once. `held_turns.py` sees to push and mail."""
        begun = table.game.status == Status.ACTIVE and table.turn_changed
        if begun and in_use(table, table.seat_to_move.player, [WEBHOOK]):
            yield self.to_mover(table)

    def channels_for(self, table: Table, player: Player) -> tuple[str, ...]:
        return (WEBHOOK,)

    def grace(self, table: Table) -> timedelta:
        return turn_grace(table)

    def title(self, row: Delivery, players: Sequence[Player]) -> Message:
        return because(
            "notice_your_turn", "Your turn against {opponents}", opponents=opponents(row, players)
        )


class DeadlineNear(TurnNotice):
    name = "deadline_near"
    summary = "Your time is nearly up"
    switch = "reminders"
    urgency = 3

    def addressed(self, table: Table) -> Iterator[tuple[Player, Data]]:
        if table.announcements.reminder and not table.turn_changed:
            yield self.to_mover(table)

    def title(self, row: Delivery, players: Sequence[Player]) -> Message:
        return because(
            "notice_deadline_near",
            "Time is running out against {opponents}",
            opponents=opponents(row, players),
        )

    def stale(self, row: Delivery) -> str | None:
        return super().stale(row) or (
            None if table_of(row).game.deadline else "The clock is paused"
        )


class StallNews(TurnNews):
    stalls_at: Annotated[datetime, "From when you count as stalling, if your clock runs on."]


class StallWarning(TurnNotice):
    name = "stall_warning"
    summary = "You are close to counting as stalling"
    shape = StallNews
    switch = "reminders"
    urgency = 3

    def addressed(self, table: Table) -> Iterator[tuple[Player, Data]]:
        if table.announcements.stall_warning and (ahead := stalling.approach(table)):
            player, data = self.to_mover(table)
            yield player, {**data, "stalls_at": timestamp(ahead.stalls_at)}

    def title(self, row: Delivery, players: Sequence[Player]) -> Message:
        return because(
            "notice_stall_warning",
            "You are using too much of the clock against {opponents}",
            opponents=opponents(row, players),
        )

    def body(self, row: Delivery, table: Table) -> list[Message]:
        ahead = stalling.approach(table)
        return [wording.stall_warning(ahead.stalls_at, row.player)] if ahead else []

    def brief(self, row: Delivery, table: Table) -> list[Message]:
        ahead = stalling.approach(table)
        return [wording.stall_at_a_glance(ahead.stalls_at)] if ahead else []

    def needless(self, row: Delivery) -> str | None:
        return None if stalling.approach(table_of(row)) else "The player is no longer near stalling"
