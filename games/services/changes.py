"""The one write path: read the game, change it in memory, and save it if nobody else has.

No lock is held while the change is worked out. Of two writers one saves, and the other reads again
and is judged against what the first did.
"""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction

from games import store
from games.engine.commands import Call, Play
from games.engine.refusals import IllegalMove, Refusal
from games.models import Seat, Status
from games.notifications.owing import owed
from games.selectors import access, history
from games.selectors.views import legal_view
from games.services import clock, counting
from games.services.retries import Retry, once
from games.store import Table
from liarsdice_server import background, wakeups
from liarsdice_server.problems import Problem, unavailable
from players import ratings
from players.models import Delivery

# Each lost attempt means that another writer won, so this many are all but impossible.
ATTEMPTS = 50


def change(game_id: UUID, act: Callable[[Table], object], retry: Retry | None = None) -> Table:
    """`act` may run more than once, so it must touch nothing but the table."""

    def attempt() -> Table:
        for _ in range(ATTEMPTS):
            table = access.find(game_id)
            try:
                act(table)
            except IllegalMove as refusal:
                raise Problem(refusal.code, str(refusal), legal=legal_view(refusal.legal)) from None
            except Refusal as refusal:
                raise Problem(refusal.code, str(refusal)) from None
            if commit(table, retry):
                return table
        raise unavailable("This game is changing too fast.")

    return once(retry, attempt, access.find)


def commit(table: Table, retry: Retry | None = None) -> bool:
    """Save a table together with all that follows from its change."""
    _obey_standing_order(table)
    clock.wind(table)
    table.added += owed(table)
    if retry:
        table.added.append(retry.receipt(table.game.id))
    if not (_save_and_rate if _settle_rated(table) else store.save)(table):
        return False
    transaction.on_commit(lambda: _announce(table))
    transaction.on_commit(lambda: counting.count(table), robust=True)
    return True


def _settle_rated(table: Table) -> bool:
    """Whether this very change ends a game that counts. One that someone sat out does not."""
    game = table.game
    if not (game.rated and game.over and table.events):
        return False
    game.rated = game.status == Status.FINISHED and all(seat.moved for seat in table.seats)
    return game.rated


@transaction.atomic
def _save_and_rate(table: Table) -> bool:
    if saved := store.save(table):
        places = {seat.player: seat.place for seat in table.seats if seat.place}
        ratings.rate(game_id=table.game.id, places=places, at=table.now)
    return saved


def _obey_standing_order(table: Table) -> None:
    if table.game.status == Status.ACTIVE and table.turn_changed and table.bids:
        seat, bid = table.seat_to_move, table.bids[-1]
        threshold = (seat.standing_order or {}).get(str(bid.face))
        if threshold is not None and bid.quantity >= threshold:
            table.apply(Play(seat.number, Call()))


def _announce(table: Table) -> None:
    """Only hurries things along: whatever is owed has been saved, and a sweep would find it."""
    if table.bot_to_move:
        background.nudge("sweep")
    if any(isinstance(row, Delivery) for row in table.added):
        background.nudge("deliver")
    if table.events:
        concerned = [*table.seats, *(row for row in table.removed if isinstance(row, Seat))]
        table.topics.update(wakeups.player_topic(seat.player_id) for seat in concerned)
        entries = [history.log_entry(event) for event in table.events]
        wakeups.publish(*table.topics, news={wakeups.game_topic(table.game.id): entries})
    elif table.topics:
        wakeups.publish(*table.topics)
