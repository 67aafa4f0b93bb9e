"""The Web Push channel: encrypts for one browser (RFC 8291), and signs with VAPID (RFC 8292)."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import Future
from datetime import datetime, timedelta
from functools import lru_cache, partial
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import http_ece
import orjson
from cryptography.hazmat.primitives.asymmetric import ec
from django.db.models import DateTimeField, UUIDField
from django.utils.text import Truncator
from py_vapid import Vapid02

from languages.current import language, speaking
from liarsdice_server import timekeeping
from liarsdice_server.db.prepared import Columns, Prepared, Slot
from liarsdice_server.hooks import Hook
from liarsdice_server.network import outgoing
from notices import attempts, looks, pauses, push_keys, push_services, results
from notices.attempts import Attempt, Outcome, Outgoing
from notices.kinds import NoticeKind, all_kinds, paragraph, reason_of
from notices.models import Delivery, PushSubscription
from notices.recipients import User

# Time for a browser that is on its way to the table to arrive, and for that to be reported.
WAIT = timedelta(seconds=2)
# A player who saw that something waits for them is told once they have been gone for so long.
GONE_FOR = timedelta(seconds=20)
RECHECK, LONGEST_RECHECK = timedelta(seconds=2), timedelta(seconds=30)
# How long a push service is to keep news that has no end of its own for a browser that is off.
KEPT_FOR = timedelta(days=3)
# Apple's service wants a TTL above 0, and Google's keeps nothing for more than four weeks.
SHORTEST_TTL, LONGEST_TTL = timedelta(seconds=1), timedelta(weeks=4)
# Safari cannot take down a notification in its first 30 seconds. The rest is for its journey.
SAFARI_KEEPS = timedelta(seconds=35)
# In characters. With four bytes to each, a message is still within the 4,096 that all must carry.
LONGEST_TITLE, LONGEST_BODY = 120, 400
# Of those 4,096 bytes, encryption leaves this many (RFC 8291).
MOST_BYTES = 3993
MOST_LATER_ROWS = 100
# Given a player, returns the number that a push puts on the app's icon.
count_waiting_turns: Hook[[Any], int] = Hook()
ENDED = Attempt(False, "The browser's subscription has ended", final=True)
# Microsoft's service answers 406 where others answer 429.
WORTH_RETRYING = (
    HTTPStatus.NOT_ACCEPTABLE,
    HTTPStatus.REQUEST_TIMEOUT,
    HTTPStatus.TOO_MANY_REQUESTS,
)

_LATER = Prepared(
    lambda: (
        Delivery.objects.filter(
            player=Slot("player", UUIDField()),
            subscription_id=Slot("browser", UUIDField()),
            created_at__gte=Slot("since", DateTimeField()),
        )
        .exclude(status__in=(Delivery.Status.DROPPED, Delivery.Status.FAILED))
        .order_by("created_at")[:MOST_LATER_ROWS]
    ),
    delivery=Columns(Delivery),
)


class Hindrance(NamedTuple):
    reason: str
    # When to ask again. With none, the push is dropped.
    until: datetime | None = None


def due_at(kind: NoticeKind, user: User, now: datetime, grace: timedelta) -> datetime | None:
    return now + WAIT if user.wants(Delivery.Channel.PUSH, kind.switch) else None


def prepare(deliveries: Sequence[Delivery]) -> list[Outgoing]:
    signed_in = PushSubscription.objects.signed_in().select_related("player")
    browsers = signed_in.in_bulk({row.subscription_id for row in deliveries})
    watched = {}
    for row in deliveries:
        with attempts.failing_alone(row):
            watched[row] = row.player_id, all_kinds()[row.kind].topic(row)
    attention, now = looks.attention_to(watched.values()), timekeeping.now()
    hindered: defaultdict[Hindrance, list[Delivery]] = defaultdict(list)
    pause_ends = pauses.ends_of(browsers)
    messages, key = [], None
    for row in watched:
        with attempts.failing_alone(row):
            kind, browser = all_kinds()[row.kind], browsers.get(row.subscription_id)
            if browser is None:
                hindered[Hindrance(ENDED.result)].append(row)
                continue
            row.player = browser.player
            hindrance = _hindrance(kind, row, attention[watched[row]], now)
            if not hindrance and browser.id in pause_ends:
                hindrance = Hindrance(results.PAUSED, pause_ends[browser.id])
            if not hindrance and push_services.is_apple(browser):
                hindrance = _apples_hindrance(kind, row, now)
            if hindrance:
                hindered[hindrance].append(row)
                continue
            key = key or push_keys.server_key()
            headers = _headers(kind, row, browser, key, now)
            messages.append(Outgoing([row], partial(_start, browser, _message(kind, row), headers)))
    for (reason, until), its in hindered.items():
        if until:
            attempts.put_off(its, until, reason)
        else:
            attempts.drop(its, reason)
    return messages


def record(outcomes: Sequence[Outcome]) -> None:
    attempts.record(outcome for outcome in outcomes if outcome.attempt != ENDED)
    pauses.record(outcomes)
    # Browsers come and go all the time, so this is no failure for the operator to look into.
    if ended := [rows[0] for rows, attempt in outcomes if attempt == ENDED]:
        attempts.drop(ended, ENDED.result)
        PushSubscription.objects.filter(id__in=[row.subscription_id for row in ended]).delete()
    delivered = (rows[0] for rows, attempt in outcomes if attempt.delivered)
    reached = [row.subscription_id for row in delivered if row.subscription_id]
    PushSubscription.objects.filter(id__in=reached).update(last_delivered_at=timekeeping.now())


def _hindrance(
    kind: NoticeKind, row: Delivery, attention: looks.Attention, now: datetime
) -> Hindrance | None:
    seen = attempts.SEEN if kind.seen_by(attention, row) else None
    if reason := _unwanted(kind, row) or seen or kind.stale(row):
        return Hindrance(reason)
    if until := kind.postponed_until(row):
        return Hindrance(attempts.HELD, until)
    if until := _looking_until(attention, kind, row, now):
        return Hindrance("The player is looking", until)
    return Hindrance("A newer push takes its place") if _replaced(row) else None


def _apples_hindrance(kind: NoticeKind, row: Delivery, now: datetime) -> Hindrance | None:
    if push_services.contact() is None:
        return Hindrance("Apple takes no push until LIARSDICE_CONTACT is set")
    just_shown = Delivery.objects.filter(
        player=row.player_id,
        subscription_id=row.subscription_id,
        status=Delivery.Status.DELIVERED,
        attempted_at__gt=now - SAFARI_KEEPS,
    )
    topic = kind.topic(row)
    for other in just_shown.order_by("-attempted_at"):
        if other.attempted_at and all_kinds()[other.kind].topic(other) == topic:
            until = other.attempted_at + SAFARI_KEEPS
            # With little time to act, two notifications are better than a late one.
            if until - now <= (_expiry(kind, row) - now) / 10:
                return Hindrance("Safari cannot replace the last push yet", until)
            break
    return None


def _unwanted(kind: NoticeKind, row: Delivery) -> str | None:
    if not row.player.reachable:
        return "The account is suspended"
    return None if row.player.wants(row.channel, kind.switch) else "This push is turned off"


def _replaced(row: Delivery) -> bool:
    """Return whether a newer push has this one's topic. A browser shows only one of each."""
    kinds = all_kinds()

    def rank(each: Delivery) -> tuple[datetime, int]:
        return each.created_at, kinds[each.kind].urgency

    later = _LATER.rows(player=row.player_id, browser=row.subscription_id, since=row.created_at)
    topic = kinds[row.kind].topic(row)
    for other in (each["delivery"] for each in later):
        other.player = row.player
        kind = kinds[other.kind]
        newer = kind.topic(other) == topic and rank(other) > rank(row)
        if newer and (
            other.due_at is None or not (kind.stale(other) or kind.postponed_until(other))
        ):
            return True
    return False


def _looking_until(
    attention: looks.Attention, kind: NoticeKind, row: Delivery, now: datetime
) -> datetime | None:
    if attention.looking:
        return now + min(max(RECHECK, (now - row.created_at) / 4), LONGEST_RECHECK)
    if attention.last_at and attention.since(row.created_at):
        # With little time to act, they are told sooner.
        time_left = _expiry(kind, row) - attention.last_at
        gone_at = attention.last_at + min(GONE_FOR, time_left / 3)
        return gone_at if gone_at > now else None
    return None


def _expiry(kind: NoticeKind, row: Delivery) -> datetime:
    return kind.expires(row) or timekeeping.now() + KEPT_FOR


def _message(kind: NoticeKind, row: Delivery) -> bytes:
    with speaking(row.player.notice_language):
        words = kind.words(row)
        body = words.brief or words.body
        shown = {
            "title": Truncator(str(words.title)).chars(LONGEST_TITLE),
            "body": Truncator(paragraph(body)).chars(LONGEST_BODY),
            "lang": language(),
            "tag": kind.topic(row),
            "url": urlsplit(words.link)._replace(scheme="", netloc="").geturl() or "/",
            "waiting": count_waiting_turns(row.player),
        }
    reasons = [] if isinstance(body, str) else [each.as_data() for each in body]
    message = orjson.dumps(shown | reason_of(words.title) | {"body_reasons": reasons})
    if len(message) > MOST_BYTES:
        return orjson.dumps(shown | reason_of(None) | {"body_reasons": []})
    return message


def _headers(
    kind: NoticeKind,
    row: Delivery,
    browser: PushSubscription,
    key: ec.EllipticCurvePrivateKey,
    now: datetime,
) -> dict[str, str]:
    # An origin is in lower case and has no default port, which is how httpx writes it.
    service = outgoing.parse_url(browser.endpoint)
    origin, hour = f"{service.scheme}://{service.netloc.decode()}", int(now.timestamp() // 3600)
    contact = push_services.contact() or push_services.PLACEHOLDER_CONTACT
    ttl = min(max(_expiry(kind, row) - now, SHORTEST_TTL), LONGEST_TTL)
    # The push service can read this, and must not learn the game, or who plays with whom.
    topic = hashlib.sha256(f"{browser.id} {kind.topic(row)}".encode()).hexdigest()[:32]
    return {
        "Authorization": _signature(key, origin, contact, hour),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(ttl.total_seconds())),
        "Topic": topic,
        "Urgency": "high" if kind.urgency > 0 else "normal",
    }


@lru_cache(maxsize=64)
def _signature(key: ec.EllipticCurvePrivateKey, origin: str, contact: str, hour: int) -> str:
    """Sign once an hour for each push service, as the services ask."""
    claims = {"aud": origin, "exp": (hour + 12) * 3600, "sub": contact}
    return str(Vapid02(key, conf={"no-strict": True}).sign(claims)["Authorization"])


def _start(browser: PushSubscription, message: bytes, headers: dict[str, str]) -> Future[Attempt]:
    return outgoing.start(_send(browser, message, headers))


async def _send(browser: PushSubscription, message: bytes, headers: dict[str, str]) -> Attempt:
    # Here, so that only a process that sends pays for loading aiohttp.
    from notices.posting import post

    body = http_ece.encrypt(
        message,
        private_key=ec.generate_private_key(push_keys.CURVE),
        dh=push_keys.decode(browser.p256dh),
        auth_secret=push_keys.decode(browser.auth),
    )
    try:
        answer = await post(browser.endpoint, body, headers)
    except outgoing.Unreachable as cause:
        return Attempt(False, cause.reason)
    if answer.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return ENDED
    passing = answer.status >= 500 or answer.status in WORTH_RETRYING or answer.retry_at
    return Attempt(answer.accepted, results.answered(answer.status), not passing, answer.retry_at)
