"""Play behind PgBouncer, on a primary that turns read-only, and through a failover."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psycopg
import pytest

from tests.support.clients import Game, Player, http_client, ok, refused
from tests.support.databases import MIGRATED
from tests.support.pooler import PgBouncer
from tests.support.processes import Deployment
from tests.support.programs import running
from tests.support.services import Postgres
from tests.support.standby import Standby
from tests.support.waiting import wait_until

pytestmark = pytest.mark.postgres


def new_game(server, **setup):
    return Game(*(Player.registered(url=server.url) for _ in range(2)), **setup)


def readyz(server):
    with http_client(timeout=30) as client:
        return client.get(f"{server.url}/readyz").status_code


def test_games_are_played_behind_pgbouncer(postgres_server, tmp_path):
    direct = postgres_server.start().create_database(like=MIGRATED)
    with psycopg.connect(direct) as link:
        # This leaves one migration for two processes to make.
        link.execute("DROP TABLE django_session")
        link.execute("DELETE FROM django_migrations WHERE app = 'sessions'")
    with (
        running(PgBouncer(postgres_server, pool_size=3)) as pooler,
        Deployment(tmp_path, pooler.in_front_of(direct)) as deployment,
        ThreadPoolExecutor() as pool,
    ):
        migrating = pool.submit(deployment.run, "migrate")
        server = deployment.serve()
        migrating.result()
        games = [new_game(server) for _ in range(3)]
        assert {view["status"] for view in pool.map(Game.finish, games)} == {"finished"}

        held = new_game(server)
        backup = pool.submit(deployment.run, "backup", tmp_path / "dice.tar", check=False)
        with psycopg.connect(direct) as frozen:
            frozen.execute("SELECT FROM games_game WHERE id = %s FOR UPDATE", [held.id])
            answer = held.bid(1, 2)
            assert "Other work holds" in refused(answer, 503, "unavailable")["detail"]
            assert answer.headers["Retry-After"] == "1"
        ok(held.bid(1, 2))
        assert "point it at Postgres itself" in backup.result().stderr
        assert "Traceback" not in deployment.logs


def test_a_read_only_primary_gives_503_until_it_takes_writes_again(primary, tmp_path):
    with Deployment(tmp_path, primary.url_of("migrated")) as deployment:
        server = deployment.serve()
        game = new_game(server)
        primary.configure("default_transaction_read_only", "on")
        wait_until(lambda: readyz(server) == 503)
        assert "read-only" in refused(game.bid(1, 2), 503, "unavailable")["detail"]
        primary.configure("default_transaction_read_only", "off")
        wait_until(lambda: readyz(server) == 200)
        ok(game.bid(1, 2))
        assert "Traceback" not in deployment.logs


def until_answered(request):
    def answer():
        response = request()
        return response.status_code != 503 and [ok(response)]

    return wait_until(answer, timeout=30)[0]


def bid_on(game, acknowledged, enough):
    """Raise the face, calling when the faces run out, with each move under one key."""
    view = game.view()
    while not enough.is_set() and view["status"] == "active":
        seated = view["seats"][view["turn"]["seat"]]["player"]["id"]
        mover = next(player for player in game.players if player.id == seated)
        bids = len(view["round"]["bids"])
        move = {"type": "bid", "quantity": 1, "face": bids + 2} if bids < 5 else {"type": "call"}
        view = until_answered(partial(game.move, move, mover, key=f"move-{len(acknowledged)}"))
        acknowledged.append(move)


def test_play_goes_on_through_a_promotion_with_nothing_lost(primary, tmp_path):
    with (
        running(Standby(primary)) as standby,
        Deployment(tmp_path, standby.either(primary.url_of("migrated"))) as deployment,
        ThreadPoolExecutor() as pool,
    ):
        server, enough = deployment.serve(), threading.Event()
        moves = {new_game(server): [] for _ in range(3)}
        players = [pool.submit(bid_on, game, made, enough) for game, made in moves.items()]
        try:
            wait_until(lambda: min(map(len, moves.values())) >= 3)
            primary.stop("immediate")
            assert readyz(server) == 503
            before = sum(map(len, moves.values()))
            standby.promote()
            wait_until(lambda: sum(map(len, moves.values())) >= before + 12)
        finally:
            enough.set()
            for player in players:
                player.result()
        for game, made in moves.items():
            logged = [event["data"]["face"] for event in game.events("bid_placed")]
            assert logged == [move["face"] for move in made if move["type"] == "bid"]
        deployment.env["PATH"] = f"{Postgres.binaries()}{os.pathsep}{deployment.env['PATH']}"
        assert "Wrote" in deployment.run("backup", tmp_path / "dice.tar").stdout
        assert "Traceback" not in deployment.logs
