"""A batch is written whole, or not at all."""

from datetime import UTC, datetime

import pytest
from django.db import IntegrityError, connection, transaction

from games.models import Event, Game, Heartbeat, Outage, Seat
from liarsdice_server.db.batch import Batch

pytestmark = pytest.mark.sqlite

NOON = datetime(2030, 1, 1, 12, 0, 0, 123456, tzinfo=UTC)


@pytest.fixture
def row(game):
    return Game.objects.get()


@pytest.fixture(params=["without a delete", "with a delete"])
def batch(request, row):
    """A delete makes Postgres run the writes one by one, as SQLite always does."""
    batch, doomed = Batch(), Heartbeat.objects.create(name="doomed", at=NOON)
    if request.param == "with a delete":
        batch.delete(doomed)
    return batch


def advance(batch, row):
    row.revision += 1
    batch.guard(row, ["revision"], expected={"revision": row.revision - 1})


def stored():
    return [list(model.objects.order_by("pk").values()) for model in (Game, Seat, Event, Heartbeat)]


def test_every_write_lands_when_the_guard_holds(batch, row):
    seat = row.seats.get(number=1)
    seat.missed, seat.entropy = 2, "not named, so not saved"
    advance(batch, row)
    batch.update(seat, ["missed"])
    batch.insert(Heartbeat(name="100%s'; --", at=NOON))
    assert batch.commit() is True
    assert Game.objects.get().revision == row.revision
    assert [*row.seats.order_by("number").values_list("missed", flat=True)] == [0, 2]
    assert not Seat.objects.filter(entropy=seat.entropy)
    assert Heartbeat.objects.get(name="100%s'; --").at == NOON


def test_nothing_lands_when_another_writer_came_first(batch, row):
    Game.objects.update(revision=row.revision + 1)
    before, seat = stored(), row.seats.first()
    seat.missed = 2
    advance(batch, row)
    batch.update(seat, ["missed"])
    batch.insert(Heartbeat(name="new", at=NOON))
    assert batch.commit() is False
    assert stored() == before


def test_a_refused_write_undoes_the_rest_and_spares_the_wider_transaction(batch, row):
    before = stored()
    advance(batch, row)
    batch.insert(Heartbeat(name="new", at=NOON))
    batch.insert(Event(game=row, seq=1, type="twice", data={}, at=NOON))
    with transaction.atomic():
        with pytest.raises(IntegrityError):
            batch.commit()
        assert stored() == before


@pytest.mark.parametrize("data", [{"5": 4, "é": [None]}, [], "text", 7, True])
def test_json_is_stored_as_json(row, data):
    batch = Batch()
    batch.insert(Event(game=row, seq=99, type="any", data=data, at=NOON))
    batch.commit()
    assert repr(Event.objects.get(seq=99).data) == repr(data)


def test_none_is_stored_as_null(row):
    Seat.objects.update(standing_order={"5": 4})
    batch = Batch()
    for seat in row.seats.all():
        seat.standing_order = None
        batch.update(seat, ["standing_order"])
    batch.commit()
    assert Seat.objects.filter(standing_order__isnull=True).count() == 2


def test_a_delete_frees_its_unique_value_for_a_later_write(db):
    batch, first = Batch(), Outage.objects.create(cause="api", started_at=NOON)
    batch.delete(first)
    batch.insert(Outage(cause="api", started_at=NOON))
    assert batch.commit()
    assert Outage.objects.get().id != first.id


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_on_postgres_a_batch_is_one_statement(row, django_assert_num_queries):
    batch = Batch()
    advance(batch, row)
    batch.insert(Heartbeat(name="new", at=NOON))
    assert not connection.in_atomic_block
    with django_assert_num_queries(1):
        assert batch.commit()
    assert Heartbeat.objects.filter(name="new")
