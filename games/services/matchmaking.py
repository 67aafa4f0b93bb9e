"""Quick match: tickets for the same seats, preset and clock become a game."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Count, F
from django.utils import timezone

from games.engine.rules import PRESETS
from games.models import Ticket, Visibility
from games.selectors import social
from games.services import clock, outages, tables
from games.services.changes import commit
from games.services.retries import Retry, once
from liarsdice_server import limits, wakeups
from liarsdice_server.problems import Problem
from players import ratings
from players.models import Kind, Player
from players.services import blocks

WAITING = Ticket.Status.WAITING
QUICK_TICKET_LASTS = timedelta(minutes=5)
TICKET_LASTS = timedelta(days=7)
# How far from a ticket's skill its opponents may be, in rating points, and how fast that grows.
FIRST_WINDOW = 400
WIDENING_PER_SECOND = 10
# One pass looks at this many of a pool's oldest tickets.
PASS_SIZE = 200


class Pool(NamedTuple):
    max_seats: int
    preset: str
    turn_seconds: int


def queue(*, player: Player, pool: Pool, retry: Retry | None = None) -> Ticket:
    def waiting() -> int:
        Player.objects.lock(player.id)
        return player.tickets.filter(status=WAITING, expires_at__gt=timezone.now()).count()

    @transaction.atomic
    def act() -> UUID:
        limits.require_quota("waiting_tickets", waiting, "Cancel one, or wait for a match.")
        now, quick = timezone.now(), pool.turn_seconds < clock.QUICK_TURN_SECONDS
        ticket = player.tickets.create(
            **pool._asdict(),
            skill=ratings.skill_of(player),
            created_at=now,
            expires_at=now + (QUICK_TICKET_LASTS if quick else TICKET_LASTS),
        )
        if retry:
            retry.receipt(ticket.id).save(force_insert=True)
        return ticket.id

    ticket_id = once(retry, act, lambda subject: subject)
    # After the commit, so that of two tickets made together the later pass sees both.
    _match(pool)
    return social.ticket(player, ticket_id)


def cancel(*, player: Player, ticket_id: UUID) -> None:
    player.tickets.filter(id=ticket_id, status=WAITING).update(status=Ticket.Status.CANCELLED)
    if game_id := social.ticket(player, ticket_id).game_id:
        raise Problem("game_not_open", f"Too late: game {game_id} has started. Play or resign.")
    wakeups.publish(wakeups.player_topic(player.id))


def match_all() -> None:
    """Expire old tickets, and try the rest again now that their windows are wider."""
    waiting, now = Ticket.objects.filter(status=WAITING), timezone.now()
    if not waiting.exists():
        return
    with transaction.atomic():
        lapsed = waiting.filter(expires_at__lte=now).select_for_update(skip_locked=True)
        Ticket.objects.filter(id__in=lapsed.values("id")).update(status=Ticket.Status.EXPIRED)
    # A game must not start while its players cannot reach it.
    if outages.horizon() < now:
        return
    pools = waiting.values(*Pool._fields).annotate(players=Count("player", distinct=True))
    for pool in pools.filter(players__gte=F("max_seats")).values_list(*Pool._fields):
        _match(Pool(*pool))


@transaction.atomic
def _match(pool: Pool) -> None:
    now = timezone.now()
    # Every pass locks in the same order, and a ticket taken meanwhile drops out of the result.
    tickets = list(
        Ticket.objects.filter(
            **pool._asdict(), status=WAITING, expires_at__gt=now, player__is_active=True
        )
        .select_related("player")
        .select_for_update(of=("self",), no_key=True)
        .order_by("created_at", "id")[:PASS_SIZE]
    )
    if len(tickets) >= pool.max_seats:
        for group in _groups(tickets, pool.max_seats, now):
            _start(pool, group)


def _groups(tickets: Sequence[Ticket], seats: int, now: datetime) -> Iterator[list[Ticket]]:
    """Whoever has waited longest picks first, and takes the closest in skill."""
    apart = blocks.pairs_among({ticket.player_id for ticket in tickets})
    free = dict.fromkeys(tickets)
    for first in tickets:
        if first not in free:
            continue
        window = FIRST_WINDOW + WIDENING_PER_SECOND * (now - first.created_at).total_seconds()
        gaps = {other: abs(other.skill - first.skill) for other in free}
        group = [first]
        for other in sorted((t for t in free if gaps[t] <= window), key=gaps.__getitem__):
            pairs = [frozenset((other.player_id, member.player_id)) for member in group]
            if len(group) < seats and all(len(p) == 2 and p not in apart for p in pairs):
                group.append(other)
        if len(group) == seats:
            for ticket in group:
                del free[ticket]
            yield group


def _start(pool: Pool, group: Sequence[Ticket]) -> None:
    host, *others = (ticket.player for ticket in group)
    setup = tables.Setup(
        max_seats=pool.max_seats,
        visibility=Visibility.PUBLIC,
        rules=PRESETS[pool.preset].rules,
        turn_seconds=pool.turn_seconds,
    )
    table = tables.lay(host, setup)
    table.game.rated = all(ticket.player.kind == Kind.PERSON for ticket in group)
    for player in others:
        tables.sit(table, player)
    commit(table)
    matched = Ticket.objects.filter(id__in=[ticket.id for ticket in group])
    matched.update(status=Ticket.Status.MATCHED, game=table.game)
