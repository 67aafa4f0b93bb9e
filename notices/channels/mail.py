"""The mail channel. A person's due notices go out together, and only if they are still true."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from email.utils import formataddr, parseaddr
from functools import partial

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import QuerySet

from languages.current import language, speaking
from languages.messages import t, tn
from liarsdice_server import timekeeping
from liarsdice_server.models import Site
from liarsdice_server.network import outgoing, own_address
from notices import attempts, looks, smtp
from notices.attempts import Outcome, Outgoing
from notices.kinds import NoticeKind, Words, all_kinds, paragraph
from notices.models import Delivery
from notices.recipients import User

EMAIL = Delivery.Channel.EMAIL
SENDING_LASTS = timedelta(seconds=30)
MOST_ROWS = 200


def due_at(kind: NoticeKind, user: User, now: datetime, grace: timedelta) -> datetime | None:
    wanted = kind.switch is None or (user.email_confirmed and user.wants(EMAIL, kind.switch))
    if not (wanted and settings.SENDS_MAIL):
        return None
    return now + min(grace, timedelta(seconds=settings.MAIL_WAIT_SECONDS))


def prepare(deliveries: Sequence[Delivery]) -> list[Outgoing]:
    messages = []
    for row in deliveries:
        with attempts.failing_alone(row):
            if message := _gather(row):
                messages.append(message)
            else:
                claimed = Delivery.objects.filter(id=row.id, lease=Delivery.Lease.CLAIMED)
                claimed.update(lease=Delivery.Lease.NONE)
    return messages


def record(outcomes: Sequence[Outcome]) -> None:
    attempts.record(outcomes)


@transaction.atomic
def _gather(delivery: Delivery) -> Outgoing | None:
    # Workers that hold different rows of one person take turns here.
    users = get_user_model().objects.select_for_update(no_key=True)
    user = users.filter(id=delivery.player_id).first()
    if user is None:
        return None
    now, mail = timekeeping.now(), user.deliveries.filter(channel=EMAIL)
    free = mail.filter(status=Delivery.Status.PENDING).exclude(attempts.being_sent(now))
    row = free.filter(id=delivery.id).first()
    if row is None:
        return None
    kind, due = all_kinds()[row.kind], [row]
    if kind.switch:
        optional = [name for name, each in all_kinds().items() if each.switch]
        due += free.filter(kind__in=optional).exclude(id=row.id).order_by("created_at")[:MOST_ROWS]
    due = _worth_sending(due)
    if row not in due:
        return None
    if kind.frequent and (until := _gap_ends(mail.filter(kind=row.kind), now)):
        free.filter(id=row.id).update(due_at=until)
        return None
    with speaking(user.notice_language):
        message = _message(due)
    free.filter(id__in=[each.id for each in due]).update(
        lease=Delivery.Lease.SENDING, attempted_at=now, due_at=now + SENDING_LASTS
    )
    return Outgoing(due, partial(smtp.start, message))


def _worth_sending(due: Sequence[Delivery]) -> list[Delivery]:
    """Return one row for each topic, the most urgent first. Drop or put off the rest."""
    kinds = all_kinds()
    by_topic: dict[str, Delivery] = {}
    for row in sorted(due, key=lambda row: -kinds[row.kind].urgency):
        kind = kinds[row.kind]
        if reason := _unwanted(kind, row) or kind.stale(row) or _seen(kind, row):
            attempts.drop([row], reason)
        elif until := kind.postponed_until(row):
            attempts.put_off([row], until, attempts.HELD)
        elif kind.topic(row) in by_topic:
            attempts.drop([row], "Other mail says the same")
        else:
            by_topic[kind.topic(row)] = row
    return list(by_topic.values())


def _unwanted(kind: NoticeKind, row: Delivery) -> str | None:
    if not settings.SENDS_MAIL:
        return "This server sends no mail"
    if not row.player.reachable:
        return "The account is suspended"
    if not kind.address(row):
        return "The address is not confirmed"
    return None if row.player.wants(EMAIL, kind.switch) else "This mail is turned off"


def _seen(kind: NoticeKind, row: Delivery) -> str | None:
    attention = looks.attention(row.player_id, kind.topic(row))
    return attempts.SEEN if kind.seen_by(attention, row) else None


def _gap_ends(alike: QuerySet[Delivery], now: datetime) -> datetime | None:
    gap = timedelta(seconds=settings.MAIL_GAP_SECONDS)
    recent = alike.filter(attempts.sent_or_sending(now), attempted_at__gt=now - gap)
    last = recent.order_by("attempted_at").values_list("attempted_at", flat=True).last()
    return last + gap if last else None


def _message(due: Sequence[Delivery]) -> smtp.Message:
    first, kind = due[0], all_kinds()[due[0].kind]
    told = [all_kinds()[row.kind].words(row) for row in due]
    site = Site.current()
    words = _digest(site, first.player.username, told) if kind.switch else told[0]
    headers = {
        # The same on a retry, so that a mailbox can discard a second copy.
        "Message-ID": f"<{first.id.hex}@{outgoing.parse_url(own_address.url()).raw_host.decode()}>",
        "Auto-Submitted": "auto-generated",
        "Content-Language": language(),
    }
    if words.unsubscribe:
        # httpx writes the URL in ASCII, as a header needs it.
        link = outgoing.parse_url(words.unsubscribe)
        headers["List-Unsubscribe"] = f"<{link}>"
        # RFC 8058 allows one click only over HTTPS.
        if link.scheme == "https":
            headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    body = f"{paragraph(words.body).strip()}\n{words.link}".strip() + "\n"
    to = [kind.address(first) or ""]
    return smtp.Message(str(words.title), body, _sender(site), to, headers=headers)


def _sender(site: Site) -> str:
    if settings.MAIL_FROM_IS_SET or not site.name:
        return settings.DEFAULT_FROM_EMAIL
    return formataddr((site.name, parseaddr(settings.DEFAULT_FROM_EMAIL)[1]))


def _digest(site: Site, username: str, told: Sequence[Words]) -> Words:
    title, unsubscribe = told[0].title, told[0].unsubscribe
    subject = t("{site}: {title}", site=site.shown_name, title=title)
    if len(told) > 1:
        subject = tn(
            "{site}: {title}, and {count} more",
            "{site}: {title}, and {count} more",
            site=site.shown_name,
            title=title,
            count=len(told) - 1,
        )
    parts = [
        t("Hello {username},", username=username),
        *map(_item, told),
        t("To stop all mail about your games:") + f"\n{unsubscribe}",
    ]
    return Words(subject, "\n\n".join(parts), unsubscribe=unsubscribe)


def _item(words: Words) -> str:
    # Translators: a notice's title, ended as a sentence.
    title = t("{title}.", title=words.title)
    return "\n".join(filter(None, [title, paragraph(words.body), words.link]))
