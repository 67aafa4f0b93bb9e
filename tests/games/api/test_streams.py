"""How streams and long polls begin. tests/e2e/test_waiting.py covers the waiting itself."""

from datetime import datetime, timedelta

import pytest
from django.utils import timezone

from games import models
from games.live import game_feed
from games.selectors import history
from liarsdice_server.http import rendering
from liarsdice_server.news import wakeups
from liarsdice_server.problems import Problem
from tests.support.clients import PASSWORD, PREFIX, Game, ok, refused
from tests.support.secrecy import Viewer, compare
from tests.support.streams import messages, messages_in

pytestmark = pytest.mark.sqlite


def ticket_of(player):
    return ok(player.post("/me/stream-tickets"), 201)["ticket"]


def seqs(response):
    return [message.data["seq"] for message in messages_in(response)]


def news(opened):
    """What an open stream would send if it were woken now."""
    return [message.data for message in messages(opened.wait.feed.read().decode().split("\n"))]


def test_a_game_stream_is_the_log_as_unnamed_events(game, ann):
    heard = messages_in(ann.get(f"{game.path}/stream", headers={"Accept": "text/event-stream"}))
    assert heard == [(str(event["seq"]), None, event) for event in game.events()]


def test_last_event_id_comes_before_after(game, ann):
    log = [event["seq"] for event in game.events()]
    path = f"{game.path}/stream?after=1"
    assert seqs(ann.get(path)) == log[1:]
    for given, rest in (("2", log[2:]), (" 2 ", log[2:]), ("0", log), ("", log[1:])):
        assert seqs(ann.get(path, headers={"Last-Event-ID": given})) == rest


@pytest.mark.parametrize("given", ["two", "-1", "1.5", "²", "9" * 5000], ids=lambda s: s[:5])
def test_a_bad_last_event_id_is_named(game, ann, given):
    answer = ann.get(f"{game.path}/stream", headers={"Last-Event-ID": given})
    assert "Last-Event-ID" in str(refused(answer, 400, "invalid_request"))


def test_an_id_from_the_future_still_hears_the_next_event(game, ann):
    opened = ann.get(f"{game.path}/stream", headers={"Last-Event-ID": "9" * 19})
    assert seqs(opened) == []
    ok(game.bid(1, 2))
    assert news(opened) == game.events("bid_placed")


def test_an_ended_game_gives_its_last_event_and_then_204(game, ann, cy):
    ok(game.resign(ann))
    cancelled = Game(cy)
    ok(cy.post(f"{cancelled.path}/leave"))
    for ended in (game, cancelled):
        path = f"{ended.path}/stream?invite_code={ended.code}&after="
        last = models.Game.objects.get(id=ended.id).version
        opened = ann.get(f"{path}{last - 1}")
        assert (seqs(opened), opened.wait.feed.finished) == ([last], True)
        ok(ann.get(f"{path}{last}"), 204)
        ok(ann.get(f"{path}{last + 1}"), 204)


def test_a_long_log_comes_in_several_reads(game, ann, monkeypatch):
    monkeypatch.setattr(game_feed, "EVENTS_PER_READ", 2)
    opened = ann.get(f"{game.path}/stream")
    heard = [message.data for message in messages_in(opened)]
    assert len(heard) == 2
    while opened.wait.feed.behind:
        heard += news(opened)
    assert heard == game.events()


def test_reading_a_move_costs_a_seated_players_stream_two_queries(
    game, ann, django_assert_num_queries
):
    opened = ann.get(f"{game.path}/stream")
    ok(game.bid(1, 2))
    with django_assert_num_queries(2):
        assert news(opened)
    assert not opened.wait.feed.behind


def test_a_wake_ups_events_are_passed_on_only_if_they_come_next(
    game, ann, django_assert_num_queries
):
    feed = ann.get(f"{game.path}/stream").wait.feed
    for quantity in (1, 2, 3):
        ok(game.bid(quantity, 2))
    first, second, third = game.events("bid_placed")

    def passed_on(*events):
        sent = feed.pass_on([history.stream_message(event) for event in events])
        return sent and [message.data for message in messages(sent.decode().split("\n"))]

    with django_assert_num_queries(0):
        assert passed_on(second) is passed_on(first, third) is passed_on(second, first) is None
        assert passed_on(first) == [first]
        assert passed_on(first) == b""
        assert passed_on(first, second, third) == [second, third]
    assert feed.read() == b""


def test_a_player_who_is_up_to_date_is_passed_even_the_first_news(game, ann):
    feed = ann.get(f"{game.path}/stream?after={game.view()['version']}").wait.feed
    ok(game.bid(1, 2))
    assert b"bid_placed" in feed.pass_on([history.stream_message(*game.events("bid_placed"))])


def test_nothing_is_passed_on_to_a_reader_who_could_yet_lose_access(ann, bo):
    game = Game(ann, bo, max_seats=3)
    feed = bo.get(f"{game.path}/stream").wait.feed
    ok(ann.delete(f"{game.path}/seats/1"))
    assert feed.pass_on([history.stream_message(*game.events("player_left"))]) is None


def test_a_wake_up_carries_the_public_log_and_nothing_else(
    game, monkeypatch, django_capture_on_commit_callbacks
):
    heard, version = [], game.view()["version"]
    monkeypatch.setattr(wakeups, "listeners", [lambda sent: heard.extend(sent.values())])
    with django_capture_on_commit_callbacks(execute=True):
        ok(game.bid(1, 2))
        ok(game.call())
    carried = "".join(text for news in heard for _, _, text in news or ())
    assert [each.data for each in messages(carried.split("\n"))] == game.events()[version:]


def test_a_private_stream_needs_a_seat_or_the_code(game, cy, anyone):
    for outsider in (cy, anyone):
        refused(outsider.get(f"{game.path}/stream"), 404, "not_found")
        assert seqs(outsider.get(f"{game.path}/stream?invite_code={game.code}"))


def test_a_removed_player_goes_on_hearing_only_what_they_could_ask_for(ann, bo):
    game = Game(ann, bo, max_seats=3)
    by_seat, by_code = (bo.get(f"{game.path}/stream?invite_code={c}") for c in ("x", game.code))
    ok(ann.delete(f"{game.path}/seats/1"))
    with pytest.raises(Problem, match="You were removed"):
        news(by_seat)
    assert (
        news(by_code) == ok(bo.get(f"{game.path}/events?invite_code={game.code}"))["results"][-1:]
    )


def test_access_lost_with_no_event_in_the_log_ends_a_stream_too(ann, bo):
    game = Game(ann, max_seats=3)
    opened = bo.get(f"{game.path}/stream?invite_code={game.code}")
    models.Game.objects.filter(id=game.id).update(invite_code="another")
    ok(ann.post(f"{game.path}/bots", {}))
    with pytest.raises(Problem, match="no such game"):
        news(opened)


def test_anyone_may_follow_a_public_game(ann, bo, anyone):
    game = Game(ann, bo, visibility="public")
    opened = anyone.get(f"{game.path}/stream")
    ok(game.bid(1, 2))
    assert news(opened) == game.events("bid_placed")


def test_my_stream_opens_with_live_and_just_ended_games(game, ann, bo, cy, clock):
    ok(game.resign(ann))
    opened = ann.get("/me/stream")
    clock.ahead += timedelta(hours=2)
    assert news(opened) == []
    ended, waiting, _others = Game(ann, bo), Game(ann), Game(bo, cy)
    ok(ended.resign(bo))
    heard = messages_in(ann.get("/me/stream"))
    assert {message.event for message in heard} == {"game"}
    assert {message.data["id"] for message in heard} == {ended.id, waiting.id}


def test_a_ticket_opens_both_streams_again_and_again(game, ann, anyone):
    ticket = ticket_of(ann)
    for path in ("/me/stream", f"{game.path}/stream") * 2:
        assert messages_in(anyone.get(f"{path}?ticket={ticket}")) == messages_in(ann.get(path))


def test_a_ticket_opens_nothing_else(game, ann, anyone):
    query = f"?ticket={ticket_of(ann)}"
    for path in ("/me", "/me/games", "/tokens"):
        refused(anyone.get(path + query), 401, "not_authenticated")
    for path in ("/me/stream-tickets", f"{game.path}/moves"):
        refused(anyone.post(path + query), 401, "not_authenticated")
    for path in (game.path, f"{game.path}/events"):
        assert anyone.get(path + query).status_code in (400, 404)
    anyone.token = ticket_of(ann)
    refused(anyone.get("/me"), 401, "not_authenticated")


def test_a_ticket_lasts_twelve_hours(ann, anyone, clock):
    issued = ok(ann.post("/me/stream-tickets"), 201)
    lasts = datetime.fromisoformat(issued["expires_at"]) - clock.now()
    assert round(lasts / timedelta(hours=1), 1) == 12
    path = f"/me/stream?ticket={issued['ticket']}"
    clock.ahead += timedelta(hours=11, minutes=59)
    assert anyone.get(path).status_code == 200
    clock.ahead += timedelta(minutes=1)
    refused(anyone.get(path), 401, "not_authenticated")


def test_a_ticket_dies_with_its_own_token(ann, anyone):
    kept = ticket_of(ann)
    spare = ok(anyone.post("/tokens", {"username": "ann", "password": PASSWORD}), 201)
    ann.token = spare["token"]
    doomed = ticket_of(ann)
    ok(ann.delete(f"/tokens/{spare['id']}"), 204)
    refused(anyone.get(f"/me/stream?ticket={doomed}"), 401, "not_authenticated")
    assert anyone.get(f"/me/stream?ticket={kept}").status_code == 200


def test_an_altered_ticket_is_refused(ann, anyone):
    ticket = ticket_of(ann)
    for altered in (ticket[:-1], ticket.replace(".", ".9", 1), ann.token, "%C3%A9.~%C3%A9", ".~"):
        refused(anyone.get(f"/me/stream?ticket={altered}"), 401, "not_authenticated")


def test_since_holds_a_poll_only_while_the_list_is_the_same(game, ann, bo, cy):
    since = ok(ann.get("/me/games"))["since"]
    poll = f"/me/games?since={since}&wait=600"
    Game(bo, cy)
    assert ann.get(poll).wait.seconds == 60
    for at_once in ("/me/games?wait=5", "/me/games?since=x&wait=5", f"/me/games?since={since}"):
        assert not hasattr(ann.get(at_once), "wait")
    ok(game.bid(1, 2))
    changed = ann.get(poll)
    assert not hasattr(changed, "wait")
    assert ok(changed)["since"] != since


@pytest.mark.parametrize("feed", [history, rendering], ids=["game", "mine"])
def test_the_secrecy_comparison_finds_a_leak_in_a_stream(game, ann, monkeypatch, feed):
    now, honest = timezone.now(), feed.to_json
    monkeypatch.setattr(timezone, "now", lambda: now)
    assert compare(game, Viewer(ann), only="/stream")[1] == []

    def leaky(data):
        return honest([data, models.Round.objects.get(game=game.id).hands])

    monkeypatch.setattr(feed, "to_json", leaky)
    path = f"{game.path}/stream" if feed is history else "/me/stream"
    assert f"GET {PREFIX}{path}" in compare(game, Viewer(ann), only="/stream")[1]
