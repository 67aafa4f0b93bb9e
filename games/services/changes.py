"""The one write path: read the game, change it in memory, and save it if nobody else has.

No lock is held while the change is worked out. Of two writers one saves, and the other reads again
and is judged against what the first did.
"""

from collections.abc import Callable
from datetime import timedelta
from uuid import UUID

from django.db import IntegrityError, transaction

from games import store
from games.engine.commands import Call, Play
from games.engine.refusals import IllegalMove, Refusal, TurnNeeded
from games.models import Seat, Status
from games.notices import notices_of
from games.selectors import access, history
from games.selectors.views import legal_view
from games.services import abandonment, clock, endings, metrics, no_shows, rating, time_limit
from games.services.idempotency import IdempotencyKey, once
from games.store import Table
from games.words.refusals import explain
from languages.messages import because
from liarsdice_server import timekeeping
from liarsdice_server.news import wakeups
from liarsdice_server.problems import Problem, invalid, unavailable
from liarsdice_server.process import background

# Each lost attempt means that another writer won, so this many are all but impossible.
ATTEMPTS = 50
SEATING = ("player_joined", "player_left", "game_started")
FROZEN = timedelta(seconds=2)


def change(
    game_id: UUID, act: Callable[[Table], object], idempotency_key: IdempotencyKey | None = None
) -> Table:
    """Apply `act` to the game and save it. `act` may run again, so it must touch only the table."""

    def attempt() -> Table:
        for number in range(ATTEMPTS):
            table = access.find(game_id)
            _work_out(table, act)
            if not (number == 0 and _slept(table)) and commit(table, idempotency_key):
                return table
        raise unavailable(because("game_changing_too_fast", "This game is changing too fast."))

    return change_once(idempotency_key, attempt)


def try_change(
    table: Table, act: Callable[[Table], object], idempotency_key: IdempotencyKey | None
) -> bool:
    """Make one attempt on a table that may be out of date, so that a refusal proves nothing."""
    try:
        _work_out(table, act)
        return not _slept(table) and commit(table, idempotency_key)
    except (Problem, IntegrityError):
        return False


def _work_out(table: Table, act: Callable[[Table], object]) -> None:
    clock.catch_up_on_outages(table)
    time_limit.catch_up_on_pause(table)
    try:
        act(table)
    except IllegalMove as refusal:
        raise Problem(refusal.code, explain(refusal), legal=legal_view(refusal.legal)) from None
    except TurnNeeded as refusal:
        raise invalid({"turn": [explain(refusal)]}) from None
    except Refusal as refusal:
        raise Problem(refusal.code, explain(refusal)) from None


def _slept(table: Table) -> bool:
    """After a freeze, `table.now` would start the next turn's clock in the past."""
    return timekeeping.now() - table.now > FROZEN


def change_once(idempotency_key: IdempotencyKey | None, act: Callable[[], Table]) -> Table:
    """Run `act`. A repeated request only gets the game, and only if its sender may see it."""

    def replay(game_id: UUID) -> Table:
        assert idempotency_key is not None
        return access.table_for_repeat(game_id, idempotency_key.player_id)

    return once(idempotency_key, act, replay)


def commit(table: Table, idempotency_key: IdempotencyKey | None = None) -> bool:
    """Save a table together with all that follows from its change."""
    _obey_standing_order(table)
    abandonment.end_if_too_many(table)
    if table.logged("game_created", *SEATING):
        rating.settle_whether_rated(table)
    if table.game.invitation_changes and table.logged(*SEATING, "game_cancelled"):
        # Their invitations may have closed, or opened again.
        invited = table.game.invitations.values_list("player", flat=True)
        table.announcements.topics.update(map(wakeups.player_topic, invited))
    no_shows.note_no_shows(table)
    planned = table.game.wake_at
    clock.update_deadline(table)
    table.announcements.notices = notices_of(table)
    clock.wake_to_tell(table, planned)
    if idempotency_key:
        table.unsaved.added.append(idempotency_key.receipt(table.game.id))
    if not (endings.save_ending if table.just_ended else store.save)(table):
        return False
    transaction.on_commit(lambda: _announce(table))
    transaction.on_commit(lambda: metrics.count_change(table), robust=True)
    return True


def _obey_standing_order(table: Table) -> None:
    """Call a bid that has just reached the mover. An order never acts out of turn or on a pass."""
    if table.game.status == Status.ACTIVE and table.logged("bid_placed") and table.bids:
        seat, bid = table.seat_to_move, table.bids[-1]
        threshold = (seat.standing_order or {}).get(str(bid.face))
        if threshold is not None and bid.quantity >= threshold:
            table.apply(Play(seat.number, Call()))
            assert table.last_round is not None
            table.last_round["standing_order"] = True


def _announce(table: Table) -> None:
    """Wake the workers and clients that wait for this change. If this fails, they are only late."""
    if table.bot_to_move and not table.game.bots_wait_until:
        background.nudge("sweep")
    topics = table.announcements.topics
    if table.events:
        concerned = [*table.seats, *(row for row in table.unsaved.removed if isinstance(row, Seat))]
        topics.update(wakeups.player_topic(seat.player_id) for seat in concerned)
        if table.game.manager_id:
            topics.add(wakeups.player_topic(table.game.manager_id))
        # Rendered once, for every stream on every process.
        news = [history.stream_message(history.log_entry(event)) for event in table.events]
        wakeups.publish(*topics, news={wakeups.game_topic(table.game.id): news})
    elif topics:
        wakeups.publish(*topics)
