"""Adds the latest play to the hourly totals. Each move is read once, some time after it is made."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.db import transaction
from django.db.models import Count, F, Model, OuterRef, QuerySet, Subquery
from django.db.models.functions import TruncHour

from games.engine.commands import MOVES
from games.models import ActivePlayer, Activity, Bid, Game, Round, Status
from games.store import values
from liarsdice_server import timekeeping
from players.models import Kind, Player

M = TypeVar("M", bound=Model)
Totals = defaultdict[datetime, Counter[str]]

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
# The first run looks back as far as the charts do.
HISTORY = timedelta(days=14)
# A row is stamped before it commits, and ids follow the stamps only this closely.
SETTLING = timedelta(seconds=30)
CATCH_UP_SECONDS = 2
SEAT = ("number", "player", "player__kind")


class Turns(NamedTuple):
    hour: datetime
    player: UUID
    kind: str
    missed: bool
    number: int
    moved: bool = True


def update_totals(*, seconds: float = CATCH_UP_SECONDS) -> None:
    """Count up to the present, a day at a time, or stop after so many seconds."""
    stop_at, goal = time.monotonic() + seconds, timekeeping.now() - SETTLING
    while time.monotonic() < stop_at:
        last = Activity.objects.order_by("-hour").first()
        if last is None:
            start = _hour_of(goal - HISTORY).replace(hour=0)
            last, _ = Activity.objects.get_or_create(hour=start, defaults={"counted_until": start})
        if last.counted_until >= goal:
            return
        _count(last, min(goal, last.hour.replace(hour=0) + DAY))


def _count(last: Activity, until: datetime) -> None:
    since = last.counted_until
    totals: Totals = defaultdict(Counter)
    first_seen: dict[UUID, datetime] = {}
    for turns in (*_bids(since, until), *_round_endings(since, until)):
        totals[turns.hour]["moves"] += turns.number * turns.moved
        if turns.kind != Kind.BOT:
            totals[turns.hour].update(turns=turns.number, missed=turns.number * turns.missed)
            if not turns.missed:
                first_seen[turns.player] = min(turns.hour, first_seen.get(turns.player, until))
    for player_id in ActivePlayer.objects.values_list("player_id", flat=True):
        first_seen.pop(player_id, None)
    for hour in first_seen.values():
        totals[hour]["active_players"] += 1
    _add_arrivals_and_endings(totals, since, until)
    hours = [last.hour + HOUR * n for n in range((until - last.hour) // HOUR + 1)]
    # A new server has weeks with no game in them to count.
    played = Game.objects.filter(started_at__lt=until).exists()
    active = {hour: _active_at(min(hour + HOUR, until)) if played else 0 for hour in hours}

    with transaction.atomic():
        # Of two workers that counted the same stretch, only one finds the mark where it was.
        if not Activity.objects.filter(hour=last.hour, counted_until=since).update(
            counted_until=until
        ):
            return
        Activity.objects.bulk_create(Activity(hour=hour, counted_until=until) for hour in hours[1:])
        for hour in hours:
            added = {name: F(name) + amount for name, amount in totals[hour].items()}
            if played or added:
                Activity.objects.filter(hour=hour).update(active_games=active[hour], **added)
        if until.date() > since.date():
            ActivePlayer.objects.all().delete()
        else:
            ActivePlayer.objects.bulk_create(ActivePlayer(player_id=id) for id in first_seen)


def _stamped(rows: QuerySet[M], stamp: str, since: datetime, until: datetime) -> QuerySet[M]:
    """Return the rows in a stretch of time. They are found by id, as the stamp has no index."""
    older = rows.filter(**{f"{stamp}__lt": since - SETTLING}).order_by("-pk")
    if (edge := older.values_list("pk", flat=True).first()) is not None:
        rows = rows.filter(pk__gt=edge)
    return rows.filter(**{f"{stamp}__gte": since, f"{stamp}__lt": until})


def _bids(since: datetime, until: datetime) -> Iterator[Turns]:
    bids = _stamped(Bid.objects.all(), "at", since, until)
    groups = bids.filter(round__game__seats__number=F("seat")).values_list(
        TruncHour("at"), "round__game__seats__player", "round__game__seats__player__kind", "auto"
    )
    return (Turns(*group) for group in groups.annotate(Count("id")))


def _round_endings(since: datetime, until: datetime) -> Iterator[Turns]:
    """A round ends at the moment that the next is dealt, or that its game ends.

    A pass has no time of its own in the rows, so it is counted with the end of its round.
    """
    dealt = _stamped(Round.objects.all(), "started_at", since, until).filter(number__gt=1)
    before = Round.objects.filter(game=OuterRef("game"), number=OuterRef("number") - 1)
    ended = Game.objects.filter(ended_at__gte=since, ended_at__lt=until, round_number__gt=0)
    final = Round.objects.filter(game=OuterRef("id"), number=OuterRef("round_number"))
    sources: list[QuerySet[Any, Any]] = [
        dealt.values_list(
            "started_at",
            *(Subquery(before.values(name)) for name in ("outcome", "extra")),
            *(f"game__seats__{name}" for name in SEAT),
        ),
        ended.values_list(
            "ended_at",
            *(Subquery(final.values(name)) for name in ("outcome", "extra")),
            *(f"seats__{name}" for name in SEAT),
        ),
    ]
    for source in sources:
        for at, outcome, extra, seat, player, kind in source:
            if any(each.seat == seat for each in values.passes_in(extra)):
                yield Turns(_hour_of(at), player, kind, missed=False, number=1)
            moved = outcome["ended_by"] in MOVES
            if seat == outcome["by"] and (moved or outcome["auto"]):
                yield Turns(_hour_of(at), player, kind, outcome["auto"], 1, moved)


def _add_arrivals_and_endings(totals: Totals, since: datetime, until: datetime) -> None:
    arrivals = Player.objects.filter(created_at__gte=since, created_at__lt=until)
    for at in arrivals.exclude(kind=Kind.BOT).values_list("created_at", flat=True):
        totals[_hour_of(at)]["new_players"] += 1
    finished = Game.objects.filter(status=Status.FINISHED, ended_at__gte=since, ended_at__lt=until)
    for began, ended, rounds in finished.values_list("started_at", "ended_at", "round_number"):
        assert began and ended
        seconds = round((ended - began).total_seconds())
        totals[_hour_of(ended)].update(
            finished_games=1, finished_rounds=rounds, finished_seconds=seconds
        )


def _active_at(moment: datetime) -> int:
    begun = Game.objects.filter(started_at__lt=moment)
    return begun.filter(status=Status.ACTIVE).count() + begun.filter(ended_at__gte=moment).count()


def _hour_of(moment: datetime) -> datetime:
    return moment.replace(minute=0, second=0, microsecond=0)
