"""New options and moves need only the engine: the rest of the product follows from it.

The server runs on a changed engine, with today's database schema and today's client.
"""

import json
import os
import subprocess

import pytest

from liarsdice_client import Client, OtherMove
from tests.games import made_up_rules
from tests.support.clients import Game, Player, ok, refused
from tests.support.processes import LIARSDICE, Deployment
from tests.support.terminal import Terminal
from tests.support.waiting import wait_until

RULES = {"knocking": "on", "penalty": "double", "dice": 4}
KNOCK = {"type": "knock"}
KNOCKER = """
from games.engine.commands import Knock

def choose(view, rng):
    return Knock() if Knock() in view.legal.others else next(view.legal.moves())

def always(view, rng):
    return Knock()
"""


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("changed")
    made_up_rules.write_copy(folder)
    with Deployment(folder / "data", env={"PYTHONPATH": str(folder)}) as deployment:
        yield deployment


@pytest.fixture(scope="module")
def url(changed):
    return changed.serve().url


def run(changed, *command, given=""):
    options = {"env": changed.env, "cwd": changed.cwd, "capture_output": True, "text": True}
    done = subprocess.run([*LIARSDICE, *command], input=given, **options)
    return done.returncode, done.stdout + done.stderr


def test_the_api_describes_them(url):
    options = {each["name"]: each for each in ok(Player(url).get("/rules"))["options"]}
    assert [each["value"] for each in options["knocking"]["values"]] == ["off", "on"]
    turns = {each["value"]: each["turns"] for each in options["penalty"]["values"]}
    assert turns["double"] == turns["one"]
    schemas = ok(Player(url).get("/openapi.json"))["components"]["schemas"]
    assert {"knock", "fold"} < schemas["Move"]["discriminator"]["mapping"].keys()
    assert {"knock", "fold"} < schemas["LegalMoves"]["properties"].keys()
    assert schemas["BidMove"]["properties"]["loud"] == {"type": "boolean"}


def test_they_are_played_stored_logged_exported_verified_and_reviewed(changed, url):
    game = Game(Player.registered(url=url), Player.registered(url=url), rules=RULES)
    first, second = game.mover, game.waiter
    seat = game.view(second)["you"]["seat"]

    def why_no_knock():
        return refused(game.move(KNOCK, second), 422, "illegal_move")["detail"]

    ok(game.move({"type": "bid", "quantity": 1, "face": 2, "loud": True}, first))
    refused(game.move(KNOCK | {"loud": True}, second), 400, "invalid_request")
    with Client(url, second.token) as client:
        turn = next(client.turns(game.id))
        assert (turn.game.rules.knocking, turn.legal.others["knock"]) == ("on", True)
        assert turn.play(OtherMove("knock"))
    assert [bid["loud"] for bid in ok(game.bid(2, 2, first))["round"]["bids"]] == [True, False]
    assert "in this round" in why_no_knock()
    ok(game.bid(3, 2, second))
    ok(game.move({"type": "fold"}, first))

    ok(game.bid(1, 2, first))
    ok(game.move(KNOCK, second))
    ok(game.move({"type": "fold"}, first))

    ok(game.bid(6, 6, first))
    assert "no knocks left" in why_no_knock()
    assert ok(game.call(second))["last_round"]["changes"][0]["delta"] == -2
    game.finish()

    knocks = [event["data"] for event in game.events("move_made")]
    assert knocks == [{"seat": seat, "move": KNOCK, "auto": False}] * 2
    export = ok(first.get(f"{game.path}/export"))
    assert export["rounds"] == first.everything(f"{game.path}/rounds")
    status, said = run(changed, "verify", "-", given=json.dumps(export))
    assert status == 0, said
    assert "knocking on" in said.split("Not verified")[0]

    export["rules"]["knocking"] = "off"
    export["house_rules"].remove("Knock or fold.")
    del export["changed_rules"]["knocking"]
    status, said = run(changed, "verify", "-", given=json.dumps(export))
    assert (status, "You cannot knock now." in said) == (1, True)

    wait_until(lambda: first.get(f"{game.path}/review").status_code == 200)
    moves = [each["move"] for each in ok(first.get(f"{game.path}/review"))["moves"]]
    assert moves[:2] == [{"type": "bid", "quantity": 1, "face": 2, "loud": True}, KNOCK]
    assert moves[4] == {"type": "fold"}


def test_the_arena_plays_them_and_refuses_them_where_they_are_illegal(changed):
    (changed.cwd / "knocker.py").write_text(KNOCKER)
    options = ("--knocking", "on", "--penalty", "double", "--dice", "2", "--games", "2")
    status, said = run(changed, "arena", "knocker.py:choose", "easy", "hard", "master", *options)
    assert (status, "knocking on" in said) == (0, True), said
    status, said = run(changed, "arena", "knocker.py:always", "normal", *options)
    assert (status, "illegal move, Knock()" in said, "fold" in said) == (1, True, True), said


def test_the_terminal_offers_them_takes_them_and_tells_of_them(url, tmp_path):
    host = Player.registered(url=url)
    game = Game(host, rules=RULES)
    terminal = Terminal(url, tmp_path)
    try:
        terminal.answer("guest]> ", "")
        terminal.answer("menu> ", f"join {game.id} {game.code}")
        terminal.answer(r"\[Y/n\]", "")
        terminal.expect("Round 1")
        if game.view()["turn"]["seat"] == 1:
            terminal.answer("move> ", "1 2")
            terminal.expect("bids 1 two")
        ok(game.bid(2, 2, host))
        terminal.answer("You may: .*; or liar; or knock; or fold", "Knock")
        terminal.expect("says knock")
    finally:
        terminal.process.kill()
        terminal.process.wait()
        os.close(terminal.fd)
