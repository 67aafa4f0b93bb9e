"""examples/chat_room.py runs whole games in a mock room, through a real server's webhook."""

import queue
import re
import runpy

import pytest

from liarsdice_client import App
from liarsdice_client.models import LogNews, SeatedMember
from tests.support.checkout import ROOT
from tests.support.clients import http_client

DiceBot = runpy.run_path(ROOT / "examples/chat_room.py")["DiceBot"]


class Room:
    def __init__(self, app):
        self.app, self.said, self.whispers = app, [], []
        self._unread = queue.Queue()
        self.start_bot()

    def start_bot(self):
        self.bot = DiceBot(self.app, self._say, lambda *whisper: self.whispers.append(whisper))
        self.server = self.bot.listen(0)

    def stop_bot(self):
        self.server.shutdown()
        self.server.server_close()

    def _say(self, room, text):
        assert room == "#lounge"
        self.said.append(text)
        self._unread.put(text)

    def write(self, name, text, then):
        """Gives the match of the next thing said that fits `then`."""
        self.bot.hear("#lounge", f"id-{name}", name, text)
        while not (found := re.search(then, self._unread.get(timeout=30))):
            pass
        return found


@pytest.fixture
def room(url, approved):
    _, card = approved
    with App(url, card.client_id, card.client_secret) as app:
        room = Room(app)
        yield room
        room.stop_bot()


def test_a_room_plays_a_whole_game_with_hands_in_private_and_can_start_another(room):
    room.write("Amy", "!liar", "Say !new")
    room.write("Amy", "!new chess", "Amy: rules")
    room.write("Amy", " !NEW ", "Amy opens a table")
    room.write("Ben", "!new", "A table is open")
    room.write("Ben", "!join", "2 are seated")
    mover = room.write("Ben", "!start", r"(\w+) to move")[1]
    room.write("Cat", "!bid 1 2", "Cat: ")
    room.write(mover, "!bid 99 2", f"{mover}: ")
    while mover:
        caller = room.write(mover, "!bid 2x4", r"(\w+) to move")[1]
        mover, winner = room.write(caller, "!liar", r"(\w+) to move|(\w+) wins!").groups()

    manager = room.app.acting_as("room:#lounge")
    [game] = manager.my_exports(role="manager")
    assert winner == game.name(game.winner)
    hands = [(game.name(hand.seat), hand.dice) for each in game.rounds for hand in each.hands]
    assert sorted(room.whispers) == sorted((f"id-{n}", f"Your dice: {d}") for n, d in hands)
    # In the room, dice appear only once the cups are up.
    told = [line.split()[0] for line in room.said if "[" in line and "Say" not in line]
    assert told == ["Cups"] * len(game.rounds)
    assert sum("bids 2 × 4" in line for line in room.said) == len(game.rounds)

    heard = len(room.said)
    members = [SeatedMember(player_id="", external_id="room:#lounge", seat=None)]
    room.bot.tell(LogNews(game_id=game.id, event=game.events[-2], members=members))
    with http_client() as forger:
        assert forger.post(f"http://127.0.0.1:{room.server.server_port}").status_code == 401
    assert len(room.said) == heard

    room.write("Ben", "!new perudo", "Ben opens a table")
    room.write("Ben", "!bot easy", "2 are seated")
    room.write("Ben", "!start", "Ben to move")
    room.stop_bot()
    room.start_bot()
    room.write("Ben", "!resign", "wins!")
