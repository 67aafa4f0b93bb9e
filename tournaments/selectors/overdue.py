"""What waits for an operator: tournaments that the sweep has not moved on, and reports."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.store.loading import open_maintenance
from liarsdice_server import timekeeping
from tournaments.models import Pairing, Phase, Tournament, TournamentReport

# A tournament stays due for as long as its tables are being started.
LATE = timedelta(minutes=1)


def overdue_tournaments() -> QuerySet[Tournament]:
    long_ago = timekeeping.now() - LATE
    tables = Pairing.objects.filter(tournament=OuterRef("id"), round=OuterRef("round"))
    recent = tables.filter(Q(scores__isnull=True) | Q(game__ended_at__gte=long_ago))
    unclosed = Q(~Exists(recent), phase=Phase.PLAYING, round_at__lt=long_ago)
    paused = Q(Exists(open_maintenance()), phase__in=(Phase.ENTERING, Phase.RESTING))
    return Tournament.objects.filter(Q(~paused, wake_at__lt=long_ago) | unclosed)


def open_tournament_reports() -> QuerySet[TournamentReport]:
    return TournamentReport.objects.filter(handled_at=None)
