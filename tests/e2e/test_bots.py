"""Bots on real processes."""

from tests.support.clients import Game, Player, ok
from tests.support.waiting import wait_until


def hand_the_turn_to_a_bot(url):
    ann = Player.registered(url=url)
    game = Game(ann)
    view = ok(ann.post(f"{game.path}/bots", {"level": "hard"}))
    if view["turn"]["seat"] == 0:
        view = ok(game.bid(1, 2, ann))
    return game, view["turn"]["number"]


def test_a_bot_moves(deployment):
    game, turn = hand_the_turn_to_a_bot(deployment.start().url)
    assert wait_until(lambda: game.view()["turn"]["number"] > turn, 20)


def test_masters_play_a_game_out_and_it_is_reviewed(deployment):
    ann = Player.registered(url=deployment.start().url)
    game = Game(ann, max_seats=3, rules={"dice": 2})
    for _ in range(2):
        ok(ann.post(f"{game.path}/bots", {"level": "master"}))
    ok(game.resign(ann))
    wait_until(lambda: ann.get(f"{game.path}/review").status_code == 200, 60)
    review = ok(ann.get(f"{game.path}/review"))
    assert {move["grade"] for move in review["moves"]} == {"best"}


def test_a_bot_moves_without_waiting_for_a_sweep(full):
    """With no beat there are no sweeps, so only the server's nudge can wake the bot."""
    server = full.serve()
    full.worker()
    wait_until(lambda: "serving" in full.logs, 30)
    game, turn = hand_the_turn_to_a_bot(server.url)
    assert wait_until(lambda: game.view()["turn"]["number"] > turn, 20)


def test_a_crash_cannot_strand_a_bots_turn(full):
    server = full.serve()
    game, turn = hand_the_turn_to_a_bot(server.url)
    server.kill()
    full.redis.stop()
    full.redis.start()
    server.restart()
    full.worker()
    full.beat()
    assert wait_until(lambda: game.view()["turn"]["number"] > turn, 20)
