"""Dudo, the bar game and the boxed game, in the library and in the terminal."""

import re
import runpy
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from liarsdice_client import Bid, Call, Client, Refused
from liarsdice_client.models import GameView, Outcome
from liarsdice_client.terminal import reveals, situation, table, wording
from liarsdice_client.terminal.console import Console
from tests.support.checkout import ROOT
from tests.support.clients import Game, ok
from tests.support.terminal import view_of

example_bot = runpy.run_path(ROOT / "examples/bot.py")["choose"]


@pytest.fixture
def seated(url):
    """Start a game of three. Give its id, and the clients in order from the opener."""
    with ExitStack() as stack:

        def start(**rules):
            clients = [stack.enter_context(Client.guest(url)) for _ in range(3)]
            view = clients[0].create_game(rules=rules, max_seats=3)
            for client in clients[1:]:
                view = client.join(view.id, view.invite_code)
            return view.id, clients[view.turn.seat :] + clients[: view.turn.seat]

        yield start


class Screen(Console):
    """Sits one client at a table, and types for it."""

    def __init__(self, client, game_id):
        super().__init__()
        self.is_terminal, self.lines = True, []
        self.table = table.Table(client, self, game_id)

    def say(self, *lines):
        self.lines += lines

    def look(self):
        self.lines = []
        self.table._refresh()
        return "\n".join(self.lines)

    def type(self, line):
        self.lines = []
        self.table._obey(line)
        return "\n".join(self.lines)


def test_the_example_bot_finishes_a_game_with_a_blind_round(seated):
    game_id, clients = seated(preset="dudo", dice=2)
    blind_hands = []

    def play(client):
        for turn in client.turns(game_id):
            blind_hands.extend([turn.dice] if turn.blind else [])
            turn.play(example_bot(turn))

    with ThreadPoolExecutor() as pool:
        list(pool.map(play, clients, timeout=60))
    assert clients[0].game(game_id).status == "finished"
    assert blind_hands and not any(blind_hands)


def test_a_call_out_of_turn_beats_a_slower_move_and_both_loops_go_on(seated):
    game_id, (opener, slow, quick) = seated(preset="dahua")
    assert next(opener.turns(game_id)).bid(4, 2, pure=True)
    slow_turns = slow.turns(game_id)
    late, chance = next(slow_turns), next(quick.turns(game_id, out_of_turn=True))
    assert (late.out_of_turn, chance.out_of_turn, chance.legal.bids) == (False, True, [])
    with pytest.raises(Refused) as refusal:
        chance.bid(9, 2)
    assert refusal.value.code == "not_your_turn"
    assert chance.call() and not late.call()
    outcome = slow.game(game_id).last_round
    assert outcome.out_of_turn and outcome.bid.pure and outcome.changes[0].delta == -2
    opener.resign(game_id)
    quick.resign(game_id)
    assert list(slow_turns) == []


def test_a_strategy_is_asked_out_of_turn_if_it_opts_in_and_may_stay_silent(seated):
    game_id, (opener, second, third) = seated(preset="dahua", lives=1)
    next(opener.turns(game_id)).bid(5, 2)
    asked = []

    def strategy(turn):
        asked.append((turn.out_of_turn, turn.standing_bid.quantity))
        if len(asked) == 1:
            next(second.turns(game_id)).bid(6, 2)
            return None
        if len(asked) == 2:
            turn.bid(7, 2)
            next(opener.turns(game_id)).bid(8, 2)
            return None
        turn.call()
        for client in (opener, second):
            view = client.game(game_id)
            if not view.over and view.you.dice:
                client.resign(game_id)
        return None

    third.play(strategy, forever=False, out_of_turn=True)
    assert asked == [(True, 5), (False, 6), (True, 8)]
    assert next(third.rounds(game_id)).outcome.out_of_turn


def test_the_terminal_turns_the_round_passes_and_doubts_a_pass(seated):
    game_id, clients = seated(preset="dudo")
    opener, up, down = (Screen(client, game_id) for client in clients)
    first, second, third = (client.account().username for client in clients)
    assert (
        f"{second} moves next. Add down to your bid to send the turn to {third}." in opener.look()
    )
    assert f"{first} sends the turn down the seats." in opener.type("3 5 down")
    assert "Type exact now to claim that 3 fives is spot on." in up.look()
    shown = down.look()
    assert f"in this order: {third}, {second}, {first}." in shown
    assert "; or liar; or exact; or pass." in shown
    assert f"{third} passes" in down.type("paso")
    assert f"liar to doubt the pass by {third}" in up.look()
    assert clients[1].move(game_id, Call(), turn=up.table.view.turn.number).last_round.doubted_pass
    assert re.search("The pass was (true|a bluff)", up.look())


def test_the_terminal_calls_out_of_turn_only_the_bid_that_could_be_read(seated, monkeypatch):
    monkeypatch.setattr(table, "READING_SECONDS", 3600)
    game_id, (opener, second, third) = seated(preset="dahua")
    next(opener.turns(game_id)).bid(5, 2)
    screen = Screen(third, game_id)
    assert "Type liar now to call 5 twos out of turn, at double stakes." in screen.look()
    next(second.turns(game_id)).bid(5, 3, pure=True)
    shown = screen.type("liar")
    assert "Play had moved on" in shown and "bids 5 threes pure" in shown and "Lives left" in shown
    screen.type("5 4 zhai")
    next(opener.turns(game_id)).bid(6, 4, pure=True)
    screen.look()
    next(second.turns(game_id)).bid(7, 4, pure=True)
    screen.look()
    assert "Play moved on as you typed" in screen.type("liar")
    assert "The bid was pure, so ones do not count." in screen.type("liar")


def test_the_terminal_bids_stars_and_shows_dice(seated):
    game_id, (opener, second, _) = seated(preset="boxed")
    screen = Screen(opener, game_id)
    die = re.search(r"Your dice: (\S)", screen.look())[1]
    assert f"shows {die} and rolls the rest again" in screen.type(f"2 stars show {die}")
    shown = Screen(second, game_id).look()
    assert "bids 2 stars." in shown and f"Dice shown: {opener.account().username} {die}." in shown
    assert next(second.turns(game_id)).play(Bid(4, 2))


def test_a_reveal_says_why_patterns_changed_the_count(ann, bo):
    game = Game(ann, bo, rules="dahua")
    ok(game.bid(4, 3))
    outcome = ok(game.call())["last_round"] | {"count": 6, "changes": [{"seat": 0, "delta": -1}]}
    outcome["hands"] = [
        {"seat": 0, "dice": [1, 2, 3, 4, 6], "counts": 0},
        {"seat": 1, "dice": [1, 3, 3, 3, 3], "counts": 6},
    ]
    _, straight, alike, *why = reveals.reveal(view_of(game), Outcome(**outcome))
    assert "[" not in straight and alike.endswith("[1][3][3][3][3]")
    assert why == [
        f"{ann.username} holds five different faces, which count as none.",
        f"{bo.username} holds five dice that all match, which count as six.",
        "The bid was 4 threes; the count is 6.",
        f"{ann.username} loses 1 life.",
    ]


def test_a_blind_player_is_told_why_they_see_no_dice(ann, bo):
    view = Game(ann, bo, rules="dudo").view()
    view["you"] |= {"blind": True, "dice": []}
    assert "You cannot see your dice" in situation.describe(GameView(**view))[0]
    assert "obligar" in " ".join(wording.terms(GameView(**view)))
