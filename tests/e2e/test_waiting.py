"""Long polls and streams, on real processes in both set-ups."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager

import pytest
import redis

from liarsdice_server.news import wakeups
from tests.support.clients import PASSWORD, Game, Player, ok, refused
from tests.support.databases import MIGRATED
from tests.support.processes import CHEAP_PASSWORDS, Deployment
from tests.support.programs import running
from tests.support.services import Redis, free_port
from tests.support.streams import listening
from tests.support.waiting import wait_until

CAP = 3
LIMITS = {
    "LIARSDICE_RATE_LIMITS": "on",
    "LIARSDICE_RATE_REGISTRATION": "1000/hour",
    "LIARSDICE_MAX_WAITING_CONNECTIONS": str(CAP),
}


def be_patient_with_redis(deployment):
    """Keep a busy machine from passing for a dead Redis, which loses wake-ups."""
    deployment.override("liarsdice_server.db.redis_link.TIMEOUT_SECONDS", 10)


def serve_without_patrol(deployment):
    """A server whose waiters never look again unasked, so whatever they hear was a wake-up."""
    deployment.override("liarsdice_server.http.hub.PATROL_SECONDS", 3600)
    be_patient_with_redis(deployment)
    return deployment.serve()


def await_subscribers(redis_url, count):
    with redis.Redis.from_url(redis_url) as client:
        wait_until(lambda: client.pubsub_numsub(wakeups.CHANNEL)[0][1] == count, timeout=30)


@pytest.fixture(
    scope="module", params=["embedded", pytest.param("full", marks=pytest.mark.postgres)]
)
def urls(request, tmp_path_factory):
    """Where to move and where to wait: two processes in the full set-up, else the same one."""
    with ExitStack() as stack:
        stores = []
        if request.param == "full":
            postgres = request.getfixturevalue("postgres_server").start()
            database_url = postgres.create_database(like=MIGRATED)
            stores = [database_url, stack.enter_context(running(Redis())).url]
        data_dir = tmp_path_factory.mktemp("waiting")
        deployment = stack.enter_context(Deployment(data_dir, *stores, env=LIMITS))
        deployment.prelude = CHEAP_PASSWORDS
        moving = waiting = serve_without_patrol(deployment)
        if stores:
            waiting = serve_without_patrol(deployment)
            await_subscribers(deployment.redis_url, 2)
        yield moving.url, waiting.url
        assert "Traceback" not in deployment.logs, deployment.logs


@pytest.fixture
def far(urls):
    """The same player, talking to the process that waits."""
    return lambda player: Player(urls[1], player.token)


@pytest.fixture
def game(urls):
    return deal(urls[0])


def deal(url, **setup):
    return Game(*(Player.registered(url=url) for _ in range(2)), **setup)


@contextmanager
def held_polls(player, path):
    """Gives a function for their answers. The refusal of one too many shows that they are held."""
    with ThreadPoolExecutor(CAP + 1) as pool:
        polls = as_completed([pool.submit(player.get, path) for _ in range(CAP + 1)])
        refused(next(polls).result(), 429, "rate_limited")
        yield lambda: [poll.result() for poll in polls]


def news_of(game):
    return f"{game.path}/events?after={game.view()['version']}&wait=60"


def stream_of(game):
    return f"{game.path}/stream?after={game.view()['version']}"


def of_type(name):
    return lambda event: event["type"] == name


@pytest.mark.postgres
def test_a_process_listens_only_for_what_its_own_clients_wait_on(full):
    moving, waiting = (serve_without_patrol(full) for _ in range(2))
    await_subscribers(full.redis_url, 2)
    watched, other = deal(moving.url), deal(moving.url)
    player = Player(waiting.url, watched.waiter.token)
    channel = wakeups.channel_of(wakeups.game_topic(watched.id))

    with redis.Redis.from_url(full.redis_url, decode_responses=True) as client:
        with listening(player, stream_of(watched)) as stream:
            wait_until(lambda: client.pubsub_numsub(channel) == [(channel, 1)])
            assert client.pubsub_channels(f"*{other.id}*") == [] and not client.pubsub_numpat()
            # Redis forgets who listens, and the move is made before the process is back.
            client.client_kill_filter(_type="pubsub")
            ok(watched.bid(1, 2))
            assert stream.next().data["type"] == "bid_placed"
        wait_until(lambda: client.pubsub_channels() == [wakeups.CHANNEL], timeout=30)


def test_a_move_answers_a_poll_for_events(game, far):
    with held_polls(far(game.waiter), news_of(game)) as answers:
        ok(game.bid(1, 2))
        assert [ok(each)["results"] for each in answers()] == [game.events("bid_placed")] * CAP


def test_a_move_answers_a_poll_for_my_games(game, far):
    player = far(game.waiter)
    before = ok(player.get("/me/games?turn=mine"))
    assert before["results"] == []
    with held_polls(player, f"/me/games?turn=mine&since={before['since']}&wait=60") as answers:
        ok(game.bid(1, 2))
        assert [ok(each)["results"][0]["id"] for each in answers()] == [game.id] * CAP


def test_a_poll_with_no_news_ends_with_nothing_new(game, far):
    player = far(game.waiter)
    assert ok(player.get(news_of(game).replace("wait=60", "wait=1")))["results"] == []
    before = ok(player.get("/me/games"))
    assert ok(player.get(f"/me/games?since={before['since']}&wait=1")) == before


def test_a_game_stream_follows_play_and_closes_after_the_last_event(game, far):
    player = far(game.waiter)
    with listening(player, f"{game.path}/stream") as stream:
        last = game.finish()["version"]
        heard = stream.rest()
    assert heard == game.events()
    assert heard[-1]["type"] == "game_finished"
    ok(player.get(f"{game.path}/stream", headers={"Last-Event-ID": str(last)}), 204)


def test_a_client_that_drops_and_resumes_gets_each_event_once_in_order(game, urls):
    heard, player = [], game.waiter
    with ThreadPoolExecutor(1) as pool:
        playing = pool.submit(game.finish)
        while not heard or heard[-1].data["type"] != "game_finished":
            url, last_id = urls[len(heard) % 2], heard[-1].id if heard else None
            with listening(player, f"{game.path}/stream", url=url, last_id=last_id) as stream:
                heard.append(stream.next())
        playing.result()
    assert [message.data for message in heard] == game.events()


def test_my_stream_gives_each_game_and_then_each_change(game, far, urls):
    player = game.waiter
    ticket = ok(player.post("/me/stream-tickets"), 201)["ticket"]
    with listening(Player(urls[1]), f"/me/stream?ticket={ticket}") as stream:
        first = stream.next()
        assert (first.event, first.data["id"], first.data["your_turn"]) == ("game", game.id, False)
        ok(game.bid(1, 2))
        assert stream.next().data["your_turn"]
        another = Game(player)
        assert stream.next().data["id"] == another.id
        ok(game.resign(player))
        assert stream.next().data["status"] == "finished"


def test_a_revoked_token_ends_its_streams_and_no_others(game, far, urls):
    player = game.waiter
    credentials = {"username": player.username, "password": PASSWORD}
    spare = ok(Player(urls[0]).post("/tokens", credentials), 201)
    doomed = Player(urls[1], spare["token"])
    ticket = ok(doomed.post("/me/stream-tickets"), 201)["ticket"]
    with (
        listening(doomed, stream_of(game)) as by_token,
        listening(Player(urls[1]), f"/me/stream?ticket={ticket}") as by_ticket,
        listening(far(player), stream_of(game)) as kept,
    ):
        by_ticket.next()
        ok(player.delete(f"/tokens/{spare['id']}"), 204)
        assert by_token.rest() == by_ticket.rest() == []
        ok(game.bid(1, 2))
        assert kept.next().data["type"] == "bid_placed"


def test_a_player_removed_from_a_private_table_stops_hearing_it(urls, far):
    game = deal(urls[0], max_seats=4)
    host, guest = game.players
    with (
        listening(far(guest), stream_of(game)) as table,
        listening(far(guest), "/me/stream") as mine,
        listening(far(host), stream_of(game)) as hosts,
    ):
        assert len(mine.next().data["seats"]) == 2
        ok(host.delete(f"{game.path}/seats/1"))
        assert table.rest() == []
        assert len(mine.next().data["seats"]) == 1
        assert mine.next()[1:] == ("removed", {"game_id": game.id})
        ok(host.post(f"{game.path}/bots", {}))
        assert [hosts.next().data["type"] for _ in range(2)] == ["player_left", "player_joined"]
        own = Game(guest)
        assert mine.next().data["id"] == own.id


def test_waiting_connections_are_capped_until_one_is_dropped(game, far):
    player, other = far(game.waiter), far(game.mover)
    poll = news_of(game).replace("wait=60", "wait=1")
    with ExitStack() as stack:
        streams = [stack.enter_context(listening(player, "/me/stream")) for _ in range(CAP)]
        for path in (news_of(game), "/me/stream", stream_of(game)):
            headers = {"X-Request-ID": "one-too-many"}
            answer = player.get(path, headers=headers)
            refused(answer, 429, "rate_limited")
            assert answer.headers["Retry-After"]
            assert answer.headers["X-Request-ID"] == "one-too-many"
        with listening(other, "/me/stream") as stream:
            assert stream.next().data["id"] == game.id
        streams[0].response.close()
        wait_until(lambda: player.get(poll).status_code == 200)


@pytest.mark.postgres
def test_stopping_the_server_closes_streams_and_answers_polls(full):
    full.env |= LIMITS
    server = full.serve()
    game = deal(server.url)
    mover = game.mover
    with (
        listening(mover, stream_of(game)) as table,
        listening(mover, "/me/stream") as mine,
        held_polls(game.waiter, news_of(game)) as answers,
    ):
        mine.next()
        server.stop()
        assert table.rest() == mine.rest() == []
        assert [ok(each)["results"] for each in answers()] == [[]] * CAP
    assert "Traceback" not in server.log


@pytest.mark.postgres
def test_waiters_catch_up_without_redis_and_are_woken_again_once_it_is_back(full):
    full.env |= LIMITS
    be_patient_with_redis(full)
    moving, unpatrolled = full.start(), serve_without_patrol(full)
    game = deal(unpatrolled.url)
    watcher, poller = Player(moving.url, game.mover.token), Player(moving.url, game.waiter.token)
    with listening(watcher, stream_of(game)) as stream, held_polls(poller, news_of(game)) as polls:
        full.redis.stop("immediate")
        ok(game.bid(1, 2))
        assert [stream.next().data] == game.events("bid_placed")
        assert [ok(each)["results"] for each in polls()] == [game.events("bid_placed")] * CAP

    full.redis.start()
    await_subscribers(full.redis_url, 2)
    wait_until(lambda: watcher.get(f"{moving.url}/readyz").json()["redis"] == "ok")
    with listening(game.mover, stream_of(game)) as stream:
        ok(game.bid(2, 2, poller))
        assert stream.next().data["data"]["quantity"] == 2
    stalled = deal(unpatrolled.url, clock={"turn_seconds": 2})
    with listening(stalled.players[0], f"{stalled.path}/stream") as stream:
        assert stream.until(of_type("turn_missed"))[-1] == stalled.events("turn_missed")[0]


@pytest.mark.postgres
def test_a_wake_up_is_made_good_if_its_sender_cannot_reach_redis_or_dies(full):
    """Beside so many other waiters, a turn in the idle patrol would come far too late."""
    waiting = full.serve()
    full.override("liarsdice_server.news.wakeups.GATHER_SECONDS", 1)
    dying = full.serve()
    full.env["REDIS_URL"] = f"redis://127.0.0.1:{free_port()}"
    cut_off = full.serve()
    game = deal(waiting.url)
    with ExitStack() as stack:
        for _ in range(60):
            stream = stack.enter_context(listening(game.mover, stream_of(game)))
        ok(game.bid(1, 2, Player(cut_off.url, game.mover.token)))
        assert stream.next().data["data"]["quantity"] == 1
        ok(game.bid(2, 2, Player(dying.url, game.mover.token)))
        dying.kill()
        assert stream.next().data["data"]["quantity"] == 2
