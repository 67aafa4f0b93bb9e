"""`/metrics`: the counted metrics, and those that are read from the database when asked for."""

import hmac
import math
from collections.abc import Iterator

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from prometheus_client import generate_latest
from prometheus_client.exposition import CONTENT_TYPE_LATEST
from prometheus_client.metrics_core import CounterMetricFamily, GaugeMetricFamily, Metric

from games.selectors import health
from languages.messages import in_english
from liarsdice_server.backups.models import DailyBackup
from liarsdice_server.db.connections import DATABASE_AWAY
from liarsdice_server.http.errors import NO_SUCH_ROUTE
from liarsdice_server.metrics import instruments
from liarsdice_server.metrics.ledger import ledger
from liarsdice_server.problems import Problem
from tournaments.selectors.overdue import overdue_tournaments


def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Problem("not_found", NO_SUCH_ROUTE)
    scheme, _, given = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
    matches = hmac.compare_digest(given.strip().encode(), settings.METRICS_TOKEN.encode())
    if scheme.lower() != "bearer" or not matches:
        raise Problem(
            "not_authenticated", in_english("Send LIARSDICE_METRICS_TOKEN as a bearer token.")
        )
    return HttpResponse(generate_latest(Deployment()), CONTENT_TYPE_LATEST)


class Deployment:
    """What cannot be read is left out: a zero would pass for good news, or for a reset."""

    def collect(self) -> Iterator[Metric]:
        totals = ledger.totals()
        if settings.REDIS_URL:
            yield _gauge("redis_up", "Whether Redis answers.", totals is not None)
        if totals is not None:
            yield from (instrument.family(totals) for instrument in instruments.ALL)
        try:
            stored = _stored()
        except DATABASE_AWAY:
            stored = []
        yield _gauge("database_up", "Whether the database answers.", bool(stored))
        yield from stored


def _stored() -> list[Metric]:
    age = health.seconds_since_sweep()
    overdue, due, failed = (
        health.overdue_turns(),
        health.due_deliveries(),
        health.failed_deliveries(),
    )
    return [
        _gauge("sweep_age_seconds", "Since the last sweep.", math.inf if age is None else age),
        _gauge("overdue_turns", "Turns left past their deadline.", overdue.count()),
        _gauge("overdue_tournaments", "Over a minute late.", overdue_tournaments().count()),
        _gauge("outbox_depth", "Deliveries that are due and unsent.", due.count()),
        _gauge("failed_deliveries", "Deliveries given up on.", failed.count()),
        _gauge("reviews_waiting", "Asked for and not yet done.", health.waiting_reviews().count()),
        *(_backups(DailyBackup.read()) if settings.BACKUP_DIR else ()),
    ]


def _backups(state: DailyBackup) -> list[Metric]:
    age = math.inf if state.age_seconds is None else state.age_seconds
    return [
        _gauge("backup_age_seconds", "Since the last good daily backup.", age),
        _gauge("backup_failing", "Whether the latest attempt failed.", bool(state.trouble)),
        CounterMetricFamily("liarsdice_backup_failures", "Attempts that failed.", state.failures),
    ]


def _gauge(name: str, meaning: str, value: float) -> Metric:
    return GaugeMetricFamily(f"liarsdice_{name}", meaning, value)
