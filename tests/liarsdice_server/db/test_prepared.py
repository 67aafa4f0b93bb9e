"""A query that is compiled once gives what the ORM would."""

from uuid import UUID, uuid4

import pytest
from django.db import connection
from django.db.models import CharField, F, OuterRef, UUIDField

from games.models import Game, Seat
from liarsdice_server.db.prepared import Columns, JsonRows, Prepared, Slot
from players.models import Player

pytestmark = pytest.mark.sqlite


def by_id(model):
    return lambda: model.objects.filter(id=Slot("id", UUIDField()))


def values_of(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_instances_hold_what_the_orm_reads(game, django_assert_num_queries):
    Seat.objects.filter(number=0).update(standing_order={"5": 4})
    query = Prepared(
        lambda: by_id(Game)().order_by("seats__number"),
        game=Columns(Game),
        seat=Columns(Seat, "seats"),
        player=Columns(Player, "seats__player"),
    )
    with django_assert_num_queries(1):
        rows = query.rows(id=UUID(game.id))
        read = [[values_of(row[part]) for part in ("game", "seat", "player")] for row in rows]
    seats = Seat.objects.order_by("number")
    assert repr(read) == repr([[*map(values_of, (s.game, s, s.player))] for s in seats])


def test_the_query_is_built_once_and_takes_new_values_each_time(ann, bo):
    built = []

    def named():
        built.append(True)
        return Player.objects.filter(username=Slot("name", CharField()), kind="person")

    query = Prepared(named, id=lambda: F("id"))
    for player in (ann, bo, ann):
        assert [row["id"] for row in query.rows(name=player.username)] == [UUID(player.id)]
    assert query.rows(name="' OR 1=1 -- %s") == []
    assert len(built) == 1


def test_a_relation_that_is_empty_reads_as_none(game):
    query = Prepared(by_id(Game), rematch=Columns(Game, "rematch"))
    assert [row["rematch"] for row in query.rows(id=UUID(game.id))] == [None]
    assert query.rows(id=uuid4()) == []


def test_columns_left_out_are_deferred_and_a_save_spares_them(ann):
    query = Prepared(by_id(Player), player=Columns(Player, only=["is_staff"]))
    [row] = query.rows(id=UUID(ann.id))
    player = row["player"]
    assert {"password", "username"} <= player.get_deferred_fields()
    player.is_staff = True
    player.save()
    assert Player.objects.values_list("username", "is_staff").get(id=ann.id) == ("ann", True)


def test_json_rows_hold_a_whole_subquery_or_an_empty_list(game):
    def seats(**only):
        rows = Seat.objects.filter(game=OuterRef("id"), **only)
        return lambda: JsonRows(rows, "number", "dice_count", "place")

    [row] = Prepared(by_id(Game), all=seats(), none=seats(number=9)).rows(id=UUID(game.id))
    assert sorted(row["all"]) == [[0, 5, None], [1, 5, None]]
    assert row["none"] == []


@pytest.mark.django_db(transaction=True)
def test_a_query_outlasts_its_connection(ann):
    query = Prepared(by_id(Player), name=lambda: F("username"))
    names = [query.rows(id=UUID(ann.id))[0]["name"]]
    connection.close()
    names.append(query.rows(id=UUID(ann.id))[0]["name"])
    assert names == ["ann"] * 2
