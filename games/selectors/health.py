"""Whether the server's background work is being done."""

from django.utils import timezone

from games.models import Heartbeat


def seconds_since_sweep() -> float | None:
    beat = Heartbeat.objects.filter(name=Heartbeat.SWEEP).first()
    return (timezone.now() - beat.at).total_seconds() if beat else None
