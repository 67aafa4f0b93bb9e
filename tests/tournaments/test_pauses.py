"""Nothing that goes by time expires, starts or closes in a pause, and each gets its time back."""

import random
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from games.live.snapshot import take_snapshot
from games.models import Game as GameRow
from games.models import Heartbeat, Origin, Outage, Seat, Ticket
from games.services import deadlines, matchmaking, no_shows, outages, refereeing
from players.models import Player as Account
from tests.support.clients import Game, Player, ok
from tests.support.tournaments import Event, crowd
from tournaments.selectors.overdue import overdue_tournaments
from tournaments.services import sweep


class Server:
    """Its time moves only when told to, and `ran` counts the seconds in which clocks ran."""

    def __init__(self):
        self.now, self.ran, self.paused = datetime.now(UTC).replace(microsecond=0), 0, False
        self.operator = Account.objects.create_superuser("the-operator")

    def work(self):
        deadlines.sweep()
        matchmaking.match_all()
        sweep.sweep()

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)
        self.ran += 0 if self.paused else seconds
        Heartbeat.objects.update(at=self.now)
        self.work()

    def toggle(self):
        act = refereeing.resume_clocks if self.paused else refereeing.pause_clocks
        act(actor=self.operator, reason="Upgrade")
        self.paused = not self.paused
        self.work()

    def pause_for(self, seconds):
        self.toggle()
        self.wait(seconds)
        self.toggle()

    def go_down(self, seconds):
        """The workers stay up, or are back first."""
        self.now += timedelta(seconds=seconds)
        self.work()
        outages.api_beat()
        self.work()

    def after(self, seconds):
        return self.now + timedelta(seconds=seconds)


@pytest.fixture
def server(db, monkeypatch):
    server = Server()
    monkeypatch.setattr(timezone, "now", lambda: server.now)
    outages.api_beat()
    deadlines.sweep()
    return server


def search(player):
    ticket = ok(player.post("/matchmaking", {"turn_seconds": 60}), 201)
    return lambda: ok(player.get(f"/matchmaking/{ticket['id']}"))


def moment(text):
    return datetime.fromisoformat(text)


@pytest.mark.parametrize("seed", range(4))
def test_everything_happens_after_its_running_time_whatever_the_pauses(server, seed):
    chance, (ann, bo, cy) = random.Random(seed), crowd(3)
    ticket = search(cy)
    scheduled = Event(ann, [ann, bo], starts_at=server.after(200).isoformat())
    too_few = Event(ann, [ann], starts_at=server.after(250).isoformat())
    resting = Event(ann, [ann, bo], break_seconds=120).start()
    resting.play_round()
    table = Game(ann, clock={"turn_seconds": 60})
    turn = Game(ann, bo, clock={"turn_seconds": 400})
    limited = Game(ann, bo, clock={"turn_seconds": 600, "game_seconds": 500})
    ok(limited.bid(1, 2))
    happened_by = {
        120: lambda: resting.view()["round"] > 1,
        200: lambda: scheduled.view()["status"] != "open",
        250: lambda: too_few.view()["status"] == "cancelled",
        300: lambda: ticket()["status"] == "expired",
        400: lambda: bool(turn.events("turn_missed")),
        500: lambda: limited.view()["status"] != "active",
        1800: lambda: table.view()["status"] == "cancelled",
    }
    for due in happened_by:
        # Up to the last second before it, with pauses and outages on the way.
        for step in (chance.randrange(due - server.ran), None):
            if chance.random() < 0.6:
                server.toggle()
                server.wait(chance.randint(1, 4000))
            if chance.random() < 0.5:
                server.go_down(chance.randint(3, 4000))
            if server.paused:
                assert not happened_by[due]()
                server.toggle()
            server.wait(due - server.ran - 1 if step is None else step)
        assert not happened_by[due](), due
        server.wait(4)
        assert happened_by[due](), due


def test_searches_are_matched_only_after_the_pause(server):
    ann, bo = crowd(2)
    first = search(ann)
    server.toggle()
    second = search(bo)
    server.wait(360)
    assert [(t()["status"], t()["paused"]) for t in (first, second)] == [("waiting", True)] * 2
    server.toggle()
    assert first()["game_id"] and first()["game_id"] == second()["game_id"]


def test_a_search_is_no_wider_for_a_pause(server):
    ann, bo = crowd(2)
    first = search(ann)
    Ticket.objects.update(skill=Ticket.objects.get().skill + 1000)
    search(bo)
    server.pause_for(360)
    assert moment(first()["expires_at"]) == server.after(300)
    server.wait(59)
    assert first()["status"] == "waiting"
    server.wait(2)
    assert first()["status"] == "matched"


def test_a_start_time_is_kept_unless_its_last_minutes_are_lost(server):
    ann, bo = crowd(2)
    planned = server.after(3600)
    event = Event(ann, [ann, bo], starts_at=planned.isoformat())
    ends_by = moment(event.view()["ends_by"])
    server.pause_for(600)
    assert moment(event.view()["starts_at"]) == planned
    server.toggle()
    server.wait(7200)
    assert event.view()["paused"] and not overdue_tournaments()
    server.toggle()
    view = event.view()
    assert (view["status"], view["paused"]) == ("open", False)
    assert moment(view["starts_at"]) == server.after(300)
    assert moment(view["ends_by"]) - ends_by == server.after(300) - planned


def test_a_round_that_ends_in_a_pause_has_its_whole_break_afterwards(server):
    ann, bo = crowd(2)
    event = Event(ann, [ann, bo], break_seconds=30).start()
    server.toggle()
    event.play_round()
    server.wait(360)
    server.toggle()
    assert moment(event.view()["next_round_at"]) == server.after(30)


def test_a_pause_puts_off_the_promised_end_of_a_round_in_play(server):
    ann, bo = crowd(2)
    event = Event(ann, [ann, bo]).start()
    before = moment(event.view()["ends_by"])
    server.pause_for(360)
    assert moment(event.view()["ends_by"]) == before + timedelta(seconds=360)


def test_a_tournament_that_nobody_starts_has_ninety_running_days(server):
    event, day = Event(*crowd(1)), 86400
    server.pause_for(2 * day)
    server.wait(89 * day)
    assert event.view()["status"] == "open"
    server.wait(day)
    assert event.view()["cancelled_because"] == "expired"


def test_a_pause_is_no_part_of_the_wait_after_leaving_quick_matches(server):
    ann, bo = crowd(2)
    for _ in range(2):
        Game(ann, bo)
    GameRow.objects.update(origin=Origin.QUICK_MATCH)
    Seat.objects.filter(player=ann.id).update(no_show_at=server.now)
    server.wait(100)
    server.pause_for(360)
    assert list(no_shows.barred_until([ann.id], server.now).values()) == [server.after(200)]


def test_anyone_can_see_that_there_is_a_pause(server):
    assert ok(Player().get("/maintenance")) == {"paused": False, "since": None}
    server.toggle()
    shown = ok(Player().get("/maintenance"))
    assert shown["paused"] and moment(shown["since"]) == Outage.objects.get().started_at
    assert take_snapshot(server.operator, server.now).maintenance_since == server.now
