"""Players who leave quick matches without making a move, and the wait that it earns them."""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Count, Max

from games.models import Origin, Seat
from games.selectors.pauses import Pauses
from games.store import Table

REMEMBERED_FOR = timedelta(days=7)
# The first is forgiven. The second costs this wait, and each one after it three times the last.
FIRST_WAIT, LONGEST_WAIT = timedelta(minutes=5), timedelta(days=1)


def note_no_shows(table: Table) -> None:
    if table.game.origin != Origin.QUICK_MATCH:
        return
    for event in table.events:
        if event.type == "player_out" and event.data["reason"] != "removed":
            leavers = [table.seats[event.data["seat"]]]
        elif event.type == "game_cancelled" and event.data["reason"] == "unplayed":
            leavers = [seat for seat in table.seats if seat.missed]
        else:
            continue
        for seat in leavers:
            if not seat.moved:
                seat.no_show_at = table.now


def barred_until(player_ids: Collection[UUID], now: datetime) -> dict[UUID, datetime]:
    """Return the players who may not be matched yet, each with the end of their wait."""
    since = now - REMEMBERED_FOR
    recent = Seat.objects.filter(
        player__in=player_ids, game_ended_at__gt=since, no_show_at__gt=since
    )
    records = recent.values_list("player").annotate(count=Count("id"), last=Max("no_show_at"))
    waits = {
        player_id: (last, last + min(FIRST_WAIT * 3 ** min(count - 2, 10), LONGEST_WAIT))
        for player_id, count, last in records.filter(count__gt=1)
    }
    if not waits:
        return {}
    # Nobody is matched during a pause, so it is no part of the wait.
    pauses = Pauses.after(since).ended_at(now)
    ends = {player_id: pauses.put_off(*wait) for player_id, wait in waits.items()}
    return {player_id: end for player_id, end in ends.items() if end > now}
