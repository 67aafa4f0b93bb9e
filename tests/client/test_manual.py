"""The examples in the pages for client authors, run as written against a real server."""

import inspect
import json
import re
import runpy
import sys

import pytest

from liarsdice_client import Client
from tests.client.test_connection import AT, SECRET, signed
from tests.support.checkout import ROOT
from tests.support.clients import Player
from tests.support.manual import ADDRESS, examples, run_script
from tests.support.programs import need, not_tested

PAGE, GUIDE = "docs/clients/python.md", "docs/clients/guide.md"
# tests/e2e/test_packaging.py runs the first, from an install of the client alone.
_, EVERY_GAME, ASYNC, APP, WEBHOOK = examples(PAGE, "python")


@pytest.fixture
def printed_by(url, capsys):
    def run(source):
        exec(source.replace(ADDRESS, url), {})
        return capsys.readouterr().out

    return run


def test_one_call_plays_both_games(printed_by):
    assert printed_by(EVERY_GAME) == "2 games played\n"


def test_the_async_client_watches_a_game_to_its_end(printed_by):
    assert re.fullmatch(r"(.+ bids \d of face \d\n)+.+ wins\n", printed_by(ASYNC))


def test_an_app_deals_its_player_in(printed_by, approved, monkeypatch):
    _, card = approved
    monkeypatch.setenv("CLIENT_ID", card.client_id)
    monkeypatch.setenv("CLIENT_SECRET", card.client_secret)
    assert re.fullmatch(r"Ann\S* holds \[\d(, \d){4}\]\n", printed_by(APP))


def test_the_receiver_takes_only_what_is_signed(capsys):
    exec(WEBHOOK, page := {})
    news = {"game_id": "g", "version": 1, "status": "active", "player_id": "p", "seat": 0}
    news |= {"turn": 3, "deadline": None}
    body, headers = signed({"type": "your_turn", "timestamp": AT, "data": news})
    assert [page["receive"](SECRET, sent, headers) for sent in (body, body + b" ")] == [204, 401]
    assert capsys.readouterr().out == "Your move in g\n"


def test_the_page_lists_every_method():
    table = re.search(r"\| For \| Methods \|.*?\n\n", (ROOT / PAGE).read_text(), re.DOTALL)[0]
    methods = {name for name, _ in inspect.getmembers(Client, inspect.isfunction) if name[0] != "_"}
    assert set(re.findall(r"`(\w+)`", table)) - {"raw"} == methods - {"close"}


def test_the_example_bot_plays_to_the_end(url, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["bot.py", url])
    runpy.run_path(ROOT / "examples/bot.py", run_name="__main__")
    found = re.fullmatch(r".*/games/(.+)\?code=(.+) (won|lost)\n", capsys.readouterr().out)
    with Client(url) as reader:
        game = reader.game(found[1], invite_code=found[2])
    assert (game.status, game.winner) == ("finished", ["won", "lost"].index(found[3]))


def test_the_guide_makes_a_move_with_curl_and_its_retry_is_not_played_again(url):
    need("curl", "python3")
    script = "".join(examples(GUIDE, "bash")).replace(ADDRESS, url) + 'echo "$TOKEN $GAME"'
    *_, token, game = run_script(script).split()
    log = Player(url, token).everything(f"{game}/events")
    # Either seat may open, so the guide's one move is a bid or a call.
    bids = [event["data"] for event in log if event["type"] == "bid_placed"]
    own = [(bid["quantity"], bid["face"]) for bid in bids if bid["seat"] == 0]
    callers = [event["data"]["by"] for event in log if event["type"] == "round_ended"]
    assert (own, callers.count(0)) == (([(1, 2)], 0) if bids[0]["seat"] == 0 else ([], 1))


def test_a_service_app_registers_and_opens_a_table_with_curl(shared, url):
    need("curl")
    register, sign_in, act = examples("docs/clients/service-apps.md", "sh")
    card = json.loads(run_script(register, SERVER=url, MINE=Player.registered(url=url).token))
    shared.run("approve_app", card["client_id"])
    keys = {"CLIENT_ID": card["client_id"], "CLIENT_SECRET": card["client_secret"]}
    token = json.loads(run_script(sign_in, SERVER=url, **keys))["access_token"]
    made, game = (json.loads(run_script(c, SERVER=url, TOKEN=token)) for c in act.splitlines())
    assert [seat["player"]["id"] for seat in game["seats"]] == [made["player"]["id"]]


def test_a_generated_typescript_client_compiles_strictly_and_plays_a_game(url, tmp_path):
    need("node", "npx")
    if not (ROOT / "node_modules/openapi-typescript").exists():
        not_tested("TypeScript is not installed: run `make node_modules`")
    source = (ROOT / "examples/typescript/bot.mts").read_text()
    (tmp_path / "bot.mts").write_text(source.replace(ADDRESS, url))
    (tmp_path / "events.mts").write_text((ROOT / "examples/typescript/events.mts").read_text())
    (tmp_path / "openapi.json").symlink_to(ROOT / "docs/openapi.json")
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    [commands] = examples(GUIDE, "sh")
    # The lock file has already given us what the first command would download.
    _, script = commands.split("\n", 1)
    assert "--strict" in script and "events.mts" in script
    assert re.search(r"\n(guest\S*|Easy bot 1) wins\n$", run_script(script, cwd=tmp_path), re.I)
