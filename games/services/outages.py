"""Heartbeats, the outages found between them, and the time that a turn gets back."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.models import Heartbeat, Outage

BEAT = timedelta(seconds=1)
# An API that has been silent for longer than this may be down.
API_SILENCE = timedelta(seconds=4)


def beat(name: str) -> None:
    """Show that this part is alive, and record an outage if it has not been."""
    beats = Heartbeat.objects.filter(name=name)
    if beats.filter(at__gt=timezone.now() - BEAT).exists():
        return
    with transaction.atomic():
        now = timezone.now()
        last, _ = beats.select_for_update().get_or_create(name=name, defaults={"at": now})
        if now - last.at > timedelta(seconds=settings.OUTAGE_SECONDS):
            Outage.objects.create(cause=name, started_at=last.at, ended_at=now)
        beats.filter(at__lt=now).update(at=now)


def api_beat() -> None:
    beat(Heartbeat.API)


def horizon() -> datetime:
    """The latest deadline that may be enforced now. Call it after the sweep's own beat.

    While the API is silent nobody can move, and nobody knows yet how long that will last, so turns
    that fall due meanwhile wait for it to come back and record the outage.
    """
    now = timezone.now()
    seen = Heartbeat.objects.filter(name=Heartbeat.API).values_list("at", flat=True).first()
    return min(now, seen + API_SILENCE) if seen else now


@dataclass(frozen=True, slots=True)
class Downtime:
    """Past outages, earliest first."""

    spans: list[tuple[datetime, datetime]]

    @classmethod
    def read(cls) -> "Downtime":
        # No turn's clock runs for anything like this long.
        recent = Outage.objects.filter(ended_at__gt=timezone.now() - timedelta(days=365))
        spans = recent.order_by("started_at").values_list("started_at", "ended_at")
        return cls([(start, end) for start, end in spans if end])

    def credit(self, *, since: datetime, deadline: datetime) -> tuple[datetime, datetime]:
        """Move a deadline by the outages that its clock ran through, counting overlaps once.

        Gives the moment up to which outages have now been counted, and the new deadline.
        """
        for start, end in self.spans:
            if end > since and start <= deadline:
                deadline += end - max(start, since)
                since = end
        return since, deadline
