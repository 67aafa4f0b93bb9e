"""Quick match: tickets for the same seats, preset and clock become a game. Programs queue apart."""

import math
import random
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet
from oauth2_provider.models import RefreshToken

from games.engine.dice import commitment_to
from games.engine.lots import seat_order
from games.engine.rules import PRESETS
from games.models import NextSeed, Origin, Ticket, Visibility
from games.notices.searches import SEARCH_EXPIRED
from games.selectors import social
from games.selectors.pauses import Pauses
from games.selectors.stopped import stopped
from games.services import clock, no_shows, outages, tables
from games.services.changes import commit
from games.services.idempotency import IdempotencyKey, key_reused, once
from languages.formats import duration
from languages.messages import because
from liarsdice_server import limits, timekeeping
from liarsdice_server.news import wakeups
from liarsdice_server.problems import Problem
from players import ratings
from players.models import Player, Token
from players.services import blocks

WAITING = Ticket.Status.WAITING
QUICK_TICKET_LASTS = timedelta(minutes=5)
TICKET_LASTS = timedelta(days=7)
# How far from a ticket's skill its opponents may be, in rating points, and how fast that grows.
FIRST_WINDOW = 400
WIDENING_PER_SECOND = 10
# One pass looks at this many of a pool's oldest tickets.
PASS_SIZE = 200
# A new ticket that finds others held tries so many times, and then leaves it to the recurring job.
PASSES, PASS_SECONDS = 6, 0.08


class Pool(NamedTuple):
    max_seats: int
    preset: str
    turn_seconds: int
    automated: bool = False


def _still_signed_in() -> Q:
    """Match tickets whose sign-in still exists, so that signing out need not know of the queue."""
    personal = Token.objects.filter(id=OuterRef("sign_in"))
    delegated = RefreshToken.objects.filter(
        user=OuterRef("player"), token_family=OuterRef("sign_in"), revoked=None
    )
    return Q(sign_in=None) | Q(Exists(personal)) | Q(Exists(delegated))


def next_commitment(*, player: Player) -> str:
    """Return the commitment to the player's next seed. It is the same until a ticket takes it."""
    row, _ = NextSeed.objects.get_or_create(player=player, defaults={"seed": tables.new_seed()})
    return commitment_to(bytes.fromhex(row.seed))


def _take_seed(player: Player) -> str:
    """Take the player's next seed and delete it. A seed is published, so it serves only once."""
    row = NextSeed.objects.select_for_update().filter(player=player).first()
    if row is None:
        return tables.new_seed()
    row.delete()
    return row.seed


def _require_no_wait(player: Player, now: datetime) -> None:
    if until := no_shows.barred_until([player.id], now).get(player.id):
        raise Problem(
            "rate_limited",
            because(
                "quick_match_no_shows",
                "You have left several quick matches without making a move, so you can"
                " queue again in {wait}. Other tables are open to you.",
                wait=duration(_rounded_up(until - now)),
            ),
            retry_after=math.ceil((until - now).total_seconds()),
        )


def queue(
    *,
    player: Player,
    pool: Pool,
    sign_in: UUID | None = None,
    entropy: str = "",
    allow_vacation: bool = False,
    idempotency_key: IdempotencyKey | None = None,
) -> Ticket:
    def waiting() -> int:
        tickets = player.tickets.filter(_still_signed_in(), status=WAITING)
        return tickets.count() - len(_lapsed(tickets))

    @transaction.atomic
    def act() -> UUID:
        [locked] = Player.objects.lock(player.id)
        limits.require_quota("waiting_tickets", waiting)
        now, quick = timekeeping.now(), pool.turn_seconds < clock.QUICK_TURN_SECONDS
        _require_no_wait(player, now)
        ticket = player.tickets.create(
            **pool._replace(automated=locked.automated)._asdict(),
            sign_in=sign_in,
            allow_vacation=allow_vacation,
            entropy=entropy,
            seed=_take_seed(player),
            skill=ratings.skill_of(player),
            created_at=now,
            expires_at=now + (QUICK_TICKET_LASTS if quick else TICKET_LASTS),
        )
        if idempotency_key:
            idempotency_key.receipt(ticket.id).save(force_insert=True)
        return ticket.id

    def replay(subject: UUID) -> UUID:
        if not player.tickets.filter(id=subject).exists():
            raise key_reused()
        return subject

    ticket_id = once(idempotency_key, act, replay)
    # After the commit, so that other passes can see it too.
    for _ in range(PASSES):
        if _match(pool._replace(automated=player.automated), asker=player.id):
            break
        time.sleep(random.uniform(0, PASS_SECONDS))
    return social.ticket(player, ticket_id)


def cancel(*, player: Player, ticket_id: UUID) -> None:
    player.tickets.filter(id=ticket_id, status=WAITING).update(status=Ticket.Status.CANCELLED)
    if game_id := social.ticket(player, ticket_id).game_id:
        raise Problem(
            "game_not_open",
            because(
                "matched_game_started",
                "Too late: game {game_id} has started. Play or resign.",
                game_id=str(game_id),
            ),
        )
    wakeups.publish(wakeups.player_topic(player.id))


def match_all() -> None:
    """End old and signed-out tickets, and try the rest again now that their windows are wider."""
    waiting = Ticket.objects.filter(status=WAITING)
    if not waiting.exists() or not outages.players_can_reach_us():
        return
    with transaction.atomic():
        lapsed = _lapsed(waiting.select_for_update(skip_locked=True))
        Ticket.objects.bulk_update(lapsed, ["status", "expires_at"], batch_size=PASS_SIZE)
        SEARCH_EXPIRED.send(t for t in lapsed if t.turn_seconds >= clock.QUICK_TURN_SECONDS)
        for ticket in lapsed:
            wakeups.publish(wakeups.player_topic(ticket.player_id))
        _cancel_signed_out()
    pools = waiting.values(*Pool._fields).annotate(players=Count("player", distinct=True))
    for pool in pools.filter(players__gte=F("max_seats")).values_list(*Pool._fields):
        _match(Pool(*pool))


def _lapsed(waiting: QuerySet[Ticket]) -> list[Ticket]:
    """Return the tickets whose time has run out, marked as expired but not saved."""
    late = list(waiting.filter(expires_at__lte=timekeeping.now()))
    if not late:
        return []
    pauses = Pauses.after(min(ticket.created_at for ticket in late))
    lapsed = [ticket for ticket in late if pauses.is_over(ticket.created_at, ticket.expires_at)]
    for ticket in lapsed:
        ticket.status = Ticket.Status.EXPIRED
        ticket.expires_at = pauses.put_off(ticket.created_at, ticket.expires_at)
    return lapsed


def _cancel_signed_out() -> None:
    left = Ticket.objects.filter(~_still_signed_in(), status=WAITING)
    players = dict(left.select_for_update(skip_locked=True).values_list("id", "player"))
    Ticket.objects.filter(id__in=players).update(status=Ticket.Status.CANCELLED)
    for player_id in set(players.values()):
        wakeups.publish(wakeups.player_topic(player_id))


@transaction.atomic
def _match(pool: Pool, asker: UUID | None = None) -> bool:
    """Start the pool's games. Return False if it skipped tickets that another pass has locked."""
    now = timekeeping.now()
    waiting = Ticket.objects.filter(
        _still_signed_in(), ~stopped("player"), **pool._asdict(), status=WAITING
    ).order_by("created_at", "id")
    free = waiting.select_for_update(of=("self",), no_key=True, skip_locked=True)
    tickets = list(free.select_related("player")[:PASS_SIZE])
    saw_all = waiting[:PASS_SIZE].count() <= len(tickets)
    if len(tickets) >= pool.max_seats:
        pauses = Pauses.after(tickets[0].created_at)
        if pauses.paused:
            return True
        barred = no_shows.barred_until({ticket.player_id for ticket in tickets}, now)
        ready = [
            ticket
            for ticket in tickets
            if ticket.player_id not in barred
            and not pauses.is_over(ticket.created_at, ticket.expires_at)
        ]
        for group in _groups(ready, pool.max_seats, now, pauses):
            # One of them may have closed their account a moment ago.
            with suppress(Problem), transaction.atomic():
                _start(pool, group, asker)
    return saw_all


def _groups(
    tickets: Sequence[Ticket], seats: int, now: datetime, pauses: Pauses
) -> Iterator[list[Ticket]]:
    """Yield full tables. Whoever has waited longest picks first, and takes the closest in skill."""
    apart = blocks.blocked_pairs({ticket.player_id for ticket in tickets})
    free = dict.fromkeys(tickets)
    for first in tickets:
        if first not in free:
            continue
        waited = pauses.time_waited(first.created_at, now)
        window = FIRST_WINDOW + WIDENING_PER_SECOND * waited.total_seconds()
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


def _start(pool: Pool, group: Sequence[Ticket], asker: UUID | None) -> None:
    # The last to arrive was shown this seed's commitment before giving the last of the entropy.
    seed = max(group, key=lambda ticket: ticket.created_at).seed or tables.new_seed()
    by_player = {str(ticket.player_id): ticket for ticket in group}
    first, *others = (by_player[id] for id in seat_order(bytes.fromhex(seed), by_player))
    setup = tables.Setup(
        max_seats=pool.max_seats,
        visibility=Visibility.PUBLIC,
        rules=PRESETS[pool.preset].rules,
        turn_seconds=pool.turn_seconds,
        allow_vacation=all(ticket.allow_vacation for ticket in group),
        rated=True,
        allow_programs=pool.automated,
    )
    table = tables.new_table(first.player, setup, origin=Origin.QUICK_MATCH, seed=seed)
    tables.give_entropy(table, table.seats[0], first.entropy)
    for ticket in others:
        tables.take_seat(table, ticket.player, ticket.entropy)
    # Whoever's request made the match learns of it from the answer.
    table.announcements.matched += [seat for seat in table.seats if seat.player_id != asker]
    commit(table)
    matched = Ticket.objects.filter(id__in=[ticket.id for ticket in group])
    matched.update(status=Ticket.Status.MATCHED, game=table.game)


def _rounded_up(wait: timedelta) -> int:
    """Return a wait in seconds, as whole minutes or, if it is long, as whole hours."""
    unit = 3600 if wait > timedelta(hours=2) else 60
    return math.ceil(wait.total_seconds() / unit) * unit
