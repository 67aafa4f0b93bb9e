"""A claim reads no more of a large outbox than of a small one, and still overlooks no lane."""

from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.utils import timezone

from notices import claims
from notices.models import Delivery
from tests.support import backlog

pytestmark = pytest.mark.sqlite

HANGING, IN_SERIES, SPREAD, LATER = backlog.SHAPES


def analyze():
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE players_delivery")


@pytest.mark.parametrize("shape", backlog.SHAPES)
def test_a_claim_reads_no_more_of_a_large_backlog(ann, clock, shape):
    if connection.vendor == "postgresql":
        # Or the pages that earlier tests left empty would skew the planner's estimates.
        connection.connection.execute("TRUNCATE players_delivery")
    backlog.add(SPREAD, range(600), ann.id)
    backlog.add(shape, range(600, 1000), ann.id)
    analyze()
    small = backlog.work_of_a_claim()
    backlog.add(shape, range(1000, 30_000), ann.id)
    unforeseen = backlog.work_of_a_claim()
    analyze()
    assert 0 < max(unforeseen, backlog.work_of_a_claim()) < 1.5 * small


def test_a_row_in_the_midst_of_a_backlog_is_found(ann, clock):
    def add(**due):
        due_at = timezone.now() - timedelta(**due)
        return Delivery.objects.create(player_id=ann.id, webhook_id=uuid4(), due_at=due_at)

    backlog.add(HANGING, range(600), ann.id)
    clock.skip(seconds=4)
    buried = add(days=1, seconds=2)
    backlog.add(HANGING, range(600, 1200), ann.id)
    backlog.add(LATER, range(1200, 2400), ann.id)
    fresh, search = add(seconds=0), claims.Search()
    found = [{head.id for head in search.heads()} for _ in range(3)]
    assert set.intersection(*found) == {fresh.id}
    assert set.union(*found) == {fresh.id, buried.id}
