"""What a process tells the database of its waiting clients."""

from uuid import UUID

import pytest
from django.db import OperationalError

from notices.looks import LINGER, Watchers, attention
from notices.models import Look

pytestmark = pytest.mark.django_db


def test_a_look_is_one_row_through_other_reports_and_a_reconnection(ann, clock):
    process, player = Watchers(), UUID(ann.id)
    for topic in ("first", "second", "first"):
        with process.watching(player, topic):
            process.report()
    assert sorted(Look.objects.values_list("topic", "ended_at")) == [
        ("first", None),
        ("second", None),
    ]
    clock.ahead += LINGER
    process.report()
    assert [look.ended_at is not None for look in Look.objects.all()] == [True, True]


def test_a_report_that_fails_is_made_whole_by_the_next(ann, monkeypatch):
    def fail(*rows, **options):
        raise OperationalError

    process, player = Watchers(), UUID(ann.id)
    with process.watching(player, "first"):
        process.report()
        with process.watching(player, "second"):
            with monkeypatch.context() as patch, pytest.raises(OperationalError):
                patch.setattr(Look.objects, "bulk_create", fail)
                process.report()
            assert not attention(player, "second").looking
            process.report()
            assert attention(player, "first").looking and attention(player, "second").looking
