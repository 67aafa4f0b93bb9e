"""A limit on the game: who wins when it is up, and the one deadline that players are given."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from games.models import Game as Row
from games.notices.turns import StallWarning
from games.services import outages, refereeing
from games.verify.export import verify
from games.verify.faults import Wrong
from liarsdice_client.models import GameView
from liarsdice_client.terminal import clocks
from notices.models import Delivery
from players.models import Player as Account
from tests.support.clients import Game, ok

HOUR, DAY = 3600, 86400
SHORT_LIMIT = {"turn_seconds": DAY, "game_seconds": HOUR}


@pytest.fixture(autouse=True)
def at_noon(clock):
    clock.ahead = datetime(clock.now().year + 1, 6, 1, 12, tzinfo=UTC) - clock.now()
    outages.api_beat()


@pytest.fixture
def hooked(ann, bo):
    for player in (ann, bo):
        ok(player.post("/me/webhooks", {"url": "https://bot.example/"}), 201)
    return ann, bo


@pytest.fixture
def operator():
    return {"actor": Account.objects.create_superuser("the-operator"), "reason": "Asked to"}


def sent(kind):
    return [row.data for row in Delivery.objects.filter(kind=kind).order_by("created_at")]


def deadline(game):
    return datetime.fromisoformat(game.view()["turn"]["deadline"])


def exported(game, player):
    return ok(player.get(f"{game.path}/export"))


def extend(game, operator, by):
    turn = game.view()["turn"]["number"]
    refereeing.extend_deadline(**operator, game_id=game.id, turn=turn, by=by)


def leader_to_move(players):
    """One player is a die ahead, and it is their turn."""
    game = Game(*players, clock=SHORT_LIMIT)
    ok(game.bid(10, 6))
    ok(game.call())
    ok(game.bid(1, 2))
    view = game.view()
    leader = view["turn"]["seat"]
    assert view["seats"][leader]["dice_count"] > view["seats"][1 - leader]["dice_count"]
    return game, leader


def test_time_called_before_any_move_cancels_the_game_and_rates_nobody(ann, bo, clock):
    game = Game(ann, bo, clock=SHORT_LIMIT, rated=True)
    clock.skip(minutes=61)
    view, export = game.view(), exported(game, ann)
    assert (view["status"], view["winner"], view["rated"]) == ("cancelled", None, False)
    assert [seat["rating_change"] for seat in view["seats"]] == [None, None]
    assert verify(export).winner is None
    with pytest.raises(Wrong, match="not yet up"):
        verify(export | {"clock": export["clock"] | {"game_seconds": DAY}})


def test_stand_ins_cannot_play_a_game_out_between_them(ann, bo, clock):
    game = Game(ann, bo, rules={"dice": 1}, clock={"turn_seconds": 60, "max_missed": 5})
    while game.view()["status"] == "active":
        clock.skip(seconds=61)
    assert game.view()["status"] == "cancelled"
    assert verify(exported(game, ann)).winner is None


def test_a_leader_who_sits_out_the_clock_is_warned_once_and_loses(hooked, clock):
    game, leader = leader_to_move(hooked)
    clock.skip(minutes=23)
    assert not sent("stall_warning")
    for _ in range(3):
        clock.skip(minutes=2)
        (warning,) = sent("stall_warning")
    assert warning["seat"] == leader
    assert warning["stalls_at"] == game.view()["turn"]["stalls_at"]
    words = StallWarning().words(Delivery.objects.get(kind="stall_warning"))
    assert str(words.body[0]).startswith("If your clock runs until ")
    assert "stalling" in str(words.brief[0])
    view = GameView.model_validate(game.view(game.mover))
    assert "you would count as stalling" in clocks.notes(view, view.turn)[-1]
    clock.skip(minutes=32)
    assert game.events("time_called")[0]["data"]["stalled"] == [leader]
    assert verify(exported(game, hooked[0])).winner == 1 - leader


def test_a_game_in_play_at_the_upgrade_ends_and_verifies_by_its_own_rule(hooked, clock):
    game, leader = leader_to_move(hooked)
    Row.objects.update(rules_version=1)
    for _ in range(2):
        clock.skip(minutes=31)
    export = exported(game, hooked[0])
    assert verify(export).winner == leader and not sent("stall_warning")
    with pytest.raises(Wrong):
        verify(export | {"rules_version": 2})


def test_the_limit_is_the_deadline_everywhere_and_a_reminder_comes_first(hooked, clock):
    ann = hooked[0]
    game = Game(*hooked, clock=SHORT_LIMIT)
    view = game.view()
    (listed,) = ok(ann.get("/me/games"))["results"]
    (told,) = sent("your_turn")
    assert view["turn"]["deadline"] == listed["deadline"] == told["deadline"] == view["ends_at"]
    clock.skip(minutes=47)
    assert not sent("deadline_near")
    clock.skip(minutes=2)
    assert [each["deadline"] for each in sent("deadline_near")] == [view["ends_at"]]


def test_your_games_are_sorted_by_the_time_that_you_really_have(ann, bo):
    clocks = (SHORT_LIMIT, {"turn_seconds": 2 * HOUR})
    games = [Game(ann, bo, clock=each) for each in clocks]
    for game in games:
        if game.mover is not ann:
            ok(game.bid(1, 2))
    assert [each["id"] for each in ok(ann.get("/me/games"))["results"]] == [g.id for g in games]


@pytest.mark.parametrize("seed", range(6))
def test_a_turn_ends_at_the_deadline_shown_whatever_came_before(ann, bo, clock, operator, seed):
    random = Random(seed)
    turn, limit = random.choice([(DAY, HOUR), (HOUR, HOUR), (HOUR, 2 * HOUR)])
    game = Game(ann, bo, clock={"turn_seconds": turn, "game_seconds": limit})
    for quantity in range(1, 7):
        clock.skip(seconds=(deadline(game) - clock.now()).total_seconds() * random.random() / 2)
        before, by = deadline(game), timedelta(minutes=random.randint(1, 90))
        match random.choice(["move", "extend", "extend in a pause"]):
            case "move":
                ok(game.bid(quantity, 2))
                continue
            case "extend":
                extend(game, operator, by)
            case _:
                refereeing.pause_clocks(**operator)
                clock.skip(minutes=10)
                extend(game, operator, by)
                refereeing.resume_clocks(**operator)
                clock.skip(seconds=0)
                by += timedelta(minutes=10)
        assert abs(deadline(game) - before - by) < timedelta(seconds=30)
        shown = game.events("deadline_extended")[-1]["data"]["deadline"]
        assert shown == game.view()["turn"]["deadline"]
    playing = game.view()["turn"]
    clock.skip(seconds=(deadline(game) - clock.now()).total_seconds() - 30)
    assert game.view()["turn"] == playing
    clock.skip(seconds=31)
    assert (game.view()["turn"] or {}).get("number") != playing["number"]


def test_a_turn_that_an_operator_ends_is_marked_as_theirs(ann, bo, operator):
    game = Game(ann, bo)
    refereeing.resolve_turn(**operator, game_id=game.id, turn=1)
    assert game.events("turn_missed")[0]["data"]["by_operator"] is True
    ok(game.resign(ann))
    assert verify(exported(game, ann)).winner is not None
