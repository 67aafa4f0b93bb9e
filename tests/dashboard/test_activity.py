"""The totals behind the charts, and the demo that gives them something to show."""

import json
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import Sum
from django.utils import timezone

from games import models
from games.engine.notation import move_in
from games.services import activity, deadlines
from games.store.values import passes_in
from players.models import Player as Account
from tests.support.clients import Game, ok
from tournaments.models import Tournament

pytestmark = pytest.mark.sqlite


@pytest.fixture
def noon(clock):
    now = timezone.now()
    clock.ahead += now.replace(hour=12, minute=0, second=0) + timedelta(days=1) - now
    return clock


def total(name):
    return models.Activity.objects.aggregate(sum=Sum(name))["sum"]


def count_up(clock):
    clock.ahead += activity.SETTLING * 2
    activity.update_totals(seconds=60)


def test_each_move_is_counted_once_and_each_player_once_a_day(noon, ann, bo):
    game = Game(ann, bo)
    for _ in range(2):
        ok(game.bid(1, 2))
        ok(game.call())
        count_up(noon)
    count_up(noon)
    assert [total(name) for name in ("moves", "missed", "active_players")] == [4, 0, 2]
    noon.skip(hours=25)
    ok(game.call())
    count_up(noon)
    assert [total(name) for name in ("moves", "missed", "active_players")] == [6, 1, 3]
    assert total("new_players") == 2


def test_a_worker_that_counted_the_same_stretch_adds_nothing(noon, game):
    count_up(noon)
    stale = models.Activity.objects.latest("hour")
    ok(game.bid(1, 2))
    count_up(noon)
    activity._count(stale, timezone.now())
    assert total("moves") == 1


def test_the_home_page_charts_the_totals(noon, game, cy, ann, client):
    Game(ann, cy)
    noon.ahead += timedelta(hours=2)
    view = game.finish()
    count_up(noon)
    client.force_login(Account.objects.create_superuser("root"))
    charts = client.get("/admin/").context["charts"]
    data = {chart["title"]: json.loads(chart["data"])["datasets"][0]["data"] for chart in charts}
    rounds = models.Game.objects.get(id=view["id"]).round_number
    assert data["Active games"][-3:] == [2, 2, 1]
    assert data["Moves an hour"][-3:] == [0, 0, 2 * rounds]
    assert data["Game length in rounds"][-2:] == [None, rounds]
    assert data["Game length in hours"][-1] == 2
    assert data["Players a day"][-1] == 2


def test_the_demo_plays_games_whose_totals_match_their_logs(noon, settings):
    settings.RATE_LIMITS = True
    printed = StringIO()
    call_command("demo", games=8, stdout=printed)
    assert "Dealt 8 of 8 games" in printed.getvalue()
    statuses = list(models.Game.objects.values_list("status", flat=True))
    assert {"waiting", "active", "finished"} <= set(statuses)
    assert models.Game.objects.filter(pairing=None).count() == 8
    held = Tournament.objects.order_by("created_at").values_list("status", flat=True)
    assert list(held) == ["finished", "running", "open"]
    assert not any(player.has_usable_password() for player in Account.objects.all())

    count_up(noon)
    events = list(models.Event.objects.all())
    moves = sum(bool(move_in(event.type, event.data)) for event in events)
    # A pass is counted when its round ends.
    uncounted = sum(len(passes_in(row.extra)) for row in models.Round.objects.filter(ended_at=None))
    assert total("moves") == moves - uncounted
    assert total("missed") == sum(event.type == "turn_missed" for event in events)
    assert total("finished_games") == statuses.count("finished")
    with pytest.raises(CommandError, match="already has games"):
        call_command("demo")


def test_the_demo_refuses_a_database_that_a_server_is_using(db):
    deadlines.sweep()
    with pytest.raises(CommandError, match="Stop it"):
        call_command("demo")
