"""One strategy function plays in the arena and, through the client, on a server."""

import re
import sys
from contextlib import ExitStack

import pytest

from games.arena.guests import strategy_named
from games.arena.matches import Score, play_game
from games.arena.online import for_client
from games.arena.online_command import main
from games.engine.commands import Call, Exact, Pass, PlaceBid
from games.engine.dice import Dealer, salt_from
from games.engine.play import start
from games.engine.rules import PRESETS, resolve
from liarsdice_client import Client, Turn
from tests.support.manual import ADDRESS, examples

PAGE = "docs/contributors/bots.md"


def recording(seen):
    """Return a bot that uses every kind of move, fails when blind, and notes what it is shown."""

    def choose(view, rng):
        seen.add(view)
        legal, lowest = view.legal, min(view.hand)
        if legal.can_pass and view.dice_in_play == 15:
            return Pass()
        spans = legal.pure_bids or legal.bids
        if len(view.bids) == 2 or view.passes or not spans:
            return Call()
        direction = "down" if legal.direction else None
        show = (lowest,) if legal.show and not view.shown(view.seat) else ()
        return PlaceBid(spans[0].min, spans[0].face, bool(legal.pure_bids), direction, show)

    def speak(view, rng):
        seen.add(view)
        return view.legal.others[0] if len(view.bids) == 2 else None

    choose.speak = speak
    return choose


def play_on_the_server(url, rules, choose):
    """Ask the seats one at a time, the mover last, as the arena does. Return the export."""
    with ExitStack() as stack:
        clients = [stack.enter_context(Client.guest(url)) for _ in range(3)]
        game = clients[0].create_game(rules=rules, max_seats=3)
        for client in clients[1:]:
            game = client.join(game.id, game.invite_code)
        while not game.over:
            mover = clients[game.turn.seat]
            for client in sorted(clients, key=lambda each: each is mover):
                you = (view := client.game(game.id)).you
                if you.legal or you.out_of_turn.call or you.out_of_turn.exact:
                    turn = Turn(client, view)
                    if move := choose(turn):
                        assert turn.play(move)
                        break
            game = mover.game(game.id)
        return clients[0].export(game.id)


# What the function must have met under a preset, for the comparison to say anything of it.
MET = {
    "classic": [lambda view: view.locked_face],
    "perudo": [lambda view: view.palifico, lambda view: Exact() in view.legal.others],
    "dudo": [
        lambda view: view.blind,
        lambda view: view.passer is not None,
        lambda view: view.direction == "down",
        lambda view: not view.on_turn,
    ],
    "dahua": [lambda view: view.lives and not view.on_turn and view.standing.pure],
    "boxed": [lambda view: view.bids and view.standing.show],
}


@pytest.mark.parametrize("preset", PRESETS)
def test_a_function_sees_the_same_views_in_both_places(url, preset):
    # A pass and the patterns need five dice.
    options = {"dudo": {}, "dahua": {"lives": 2}}.get(preset, {"dice": 2})
    online, offline = set(), set()
    export = play_on_the_server(url, {"preset": preset, **options}, for_client(recording(online)))
    dealer = Dealer(bytes.fromhex(export.fairness.seed), salt_from(export.fairness.entropy))
    dealt, _ = start(rules=resolve(preset, **options), max_missed=1, dealer=dealer, bots=[True] * 3)
    *_, (end, _) = play_game([recording(offline)] * 3, dealt, "1", [Score() for _ in range(3)])
    assert online == offline
    assert end.winner == export.winner
    assert all(any(map(met, online)) for met in MET.get(preset, []))
    assert any(each.outcome.out_of_turn for each in export.rounds) == (preset in ("dudo", "dahua"))


@pytest.fixture
def mine(tmp_path, monkeypatch):
    """The manual's bot, saved as it says."""
    (tmp_path / "mine.py").write_text(examples(PAGE, "python")[0])
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    monkeypatch.delenv("LIARSDICE_TOKEN", raising=False)
    yield tmp_path / "mine.py"
    strategy_named.cache_clear()
    sys.modules.pop("mine", None)


def test_one_command_seats_the_manuals_bot_as_a_program(url, mine, capsys):
    argv = ["mine.py:choose", "--server", url, "--name", "Minnow", "--against", "Easy"]
    assert main([*argv, "--preset=perudo", "--dice=1"]) == 0
    game_id, code, winner = re.search(
        r"/games/(.+)\?code=(.+)\n(.+) wins", capsys.readouterr().out
    ).groups()
    with Client(url) as reader:
        game = reader.game(game_id, invite_code=code)
    assert (game.rules.preset, game.rules.dice, game.name(game.winner)) == ("perudo", 1, winner)
    assert game.name(0) == "Minnow" and game.seats[0].player.automated


def test_the_manuals_call_plays_the_same_file(url, mine, capsys):
    exec(examples(PAGE, "python")[1].replace(ADDRESS, url), {})
    assert capsys.readouterr().out == "finished\n"


def test_an_account_takes_an_invitation_and_a_fault_is_told_as_in_the_arena(
    url, mine, monkeypatch, capsys
):
    mine.write_text("def choose(view, rng):\n    return 'three fours'\n")
    with Client.guest(url) as bot, Client.guest(url) as host:
        # The host gives way to the bot after two seconds, if the host is to open.
        game = host.create_game(max_seats=2, clock={"turn_seconds": 2})
        host.invite(game.id, bot.account().username)
        monkeypatch.setenv("LIARSDICE_TOKEN", bot.token)
        assert main(["mine.py:choose", "--server", url]) == 1
        out, err = capsys.readouterr()
        assert "not marked as a program" in out and not bot.account().automated
    assert "mine.py:choose gave 'three fours'" in err and "Seat   1" in err


@pytest.mark.parametrize(
    ("argv", "token", "status", "cause"),
    [
        (["gone.py:choose"], "", 2, "there is no file gone.py"),
        (["easy,hard"], "", 2, "name one bot"),
        (["easy", "--against", "honest"], "", 2, "a server has no bot 'honest'"),
        (["easy", "--against", *["easy"] * 10], "", 2, "room for 9 rivals"),
        (["easy", "--dice=2"], "", 2, "rules go with --against"),
        (["easy", "--server", "not an address"], "", 2, "is not an address"),
        (["easy"], "two words", 2, "LIARSDICE_TOKEN: A token is one word"),
        (["easy"], "revoked", 1, "token"),
    ],
)
def test_a_mistake_is_named(url, monkeypatch, capsys, argv, token, status, cause):
    monkeypatch.setenv("LIARSDICE_TOKEN", token)
    assert main(["--server", url, *argv]) == status
    assert cause in capsys.readouterr().err
