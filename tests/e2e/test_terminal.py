"""`liarsdice play`, the example bot and the client guide, against a real server."""

import os
import pty
import re
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.clients import PASSWORD, Game, Player, ok
from tests.support.processes import LIARSDICE, Deployment, clean_environment

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("terminal")) as deployment:
        yield deployment.serve().url


def launch(url, config):
    env = clean_environment() | {"XDG_CONFIG_HOME": str(config)}
    return {"args": [*LIARSDICE, "play", "--server", url], "env": env}


def piped(url, config, *lines, status=0):
    text = "".join(f"{line}\r\n" for line in lines).encode()
    done = subprocess.run(**launch(url, config), input=text, capture_output=True, timeout=60)
    assert done.returncode == status and b"Traceback" not in done.stderr, done
    return (done.stdout + done.stderr).decode()


def remembered(url, config):
    [path] = (config / "liarsdice" / "tokens").iterdir()
    assert path.stat().st_mode & 0o777 == 0o600
    return Player(url, path.read_text())


class Terminal:
    def __init__(self, url, config):
        self.fd, far = pty.openpty()
        self.process = subprocess.Popen(
            **launch(url, config), stdin=far, stdout=far, stderr=far, start_new_session=True
        )
        os.close(far)
        self.screen, self._read_to = "", 0

    def expect(self, pattern):
        while not (found := re.compile(pattern).search(self.screen, self._read_to)):
            assert select.select([self.fd], [], [], 30)[0], self.screen
            self.screen += os.read(self.fd, 65536).decode()
        self._read_to = found.end()
        return found

    def answer(self, pattern, line):
        self.expect(pattern)
        os.write(self.fd, f"{line}\n".encode())


@pytest.fixture
def terminal(url, tmp_path):
    terminal = Terminal(url, tmp_path)
    yield terminal
    terminal.process.kill()
    terminal.process.wait()
    os.close(terminal.fd)


def test_a_guest_plays_a_bot_to_the_end_and_is_shown_every_bid(url, tmp_path, terminal):
    terminal.answer("guest]> ", "")
    terminal.answer("menu> ", "bots easy")
    while not (found := terminal.expect(r"You may: (.*)\.\r|(.*) wins the game"))[2]:
        terminal.answer("move> ", "LIAR" if "liar" in found[1] else "one six")
    terminal.answer("menu> ", "quit")
    assert terminal.process.wait(30) == 0

    guest = remembered(url, tmp_path)
    [game] = guest.everything("/me/games")
    record = ok(guest.get(f"/games/{game['id']}/export"))
    assert found[2] == record["seats"][record["winner"]]["player"]["username"]
    assert len(record["fairness"]["entropy"][0]) == 32
    bids = [str(bid["quantity"]) for each in record["rounds"] for bid in each["bids"]]
    assert re.findall(r" bids (\d+)", terminal.screen) == bids
    counts = [str(each["outcome"]["count"]) for each in record["rounds"]]
    assert re.findall(r"the count is (\d+)", terminal.screen) == counts


def test_two_people_meet_by_link_and_finish(url, tmp_path, terminal):
    host = Player.registered(url=url)
    terminal.answer("guest]> ", "sign in")
    terminal.answer("Username: ", host.username)
    terminal.answer("Password: ", PASSWORD)
    terminal.answer("menu> ", "new perudo")
    link = terminal.expect(r"Invite link: (\S+)\r")[1]
    [game] = host.everything("/me/games")
    code = ok(host.get(f"/games/{game['id']}"))["invite_code"]
    assert link == f"{url}/#/games/{game['id']}?code={code}"

    shown = piped(url, tmp_path / "friend", "guest", f"join {link}", "y")
    shown = " ".join(shown.split())
    assert game["house_rules"]
    assert all(shown.index(rule) < shown.index("Sit down?") for rule in game["house_rules"])
    terminal.answer("Round 1", "resign")
    terminal.expect("wins the game")
    assert PASSWORD not in terminal.screen
    assert "1  won by" in piped(url, tmp_path / "friend")


def test_piped_moves_wait_for_their_turn(url, tmp_path):
    shown = piped(url, tmp_path, "guest", "bots", "what", "11x6", "10×6", "resign")
    assert "That is not clear" in shown and "bids 11" not in shown
    assert shown.index("bids 10 sixes") < shown.index("Liar! Called by") < shown.index("resigned")


def test_invitations_the_lobby_and_quick_match_lead_to_seats(url, tmp_path):
    other = Player.registered(url=url)
    piped(url, tmp_path, "register", "Zoë", PASSWORD)
    private, public = Game(other), Game(other, visibility="public")
    ok(other.post(f"{private.path}/invitations", {"username": "zoë"}), 201)
    assert f"INVITED by {other.username}" in piped(url, tmp_path, "1", "no")
    assert private.view()["status"] == "waiting"

    ticket = ok(other.post("/matchmaking", {"turn_seconds": 600}), 201)
    piped(url, tmp_path, "1", "", "menu", "lobby", "1", "", "menu", "quick 10m", "menu", "quick 3")
    assert private.view()["status"] == public.view()["status"] == "active"
    assert ok(other.get(f"/matchmaking/{ticket['id']}"))["status"] == "matched"
    tickets = remembered(url, tmp_path).everything("/matchmaking")
    assert [each["status"] for each in tickets] == ["matched"]


def test_a_host_invites_seats_a_bot_and_starts_or_leaves(url, tmp_path):
    friend = Player.registered(url=url)
    piped(url, tmp_path, "guest", "new 4", f"invite {friend.username}", "start", "menu")
    assert len(friend.everything("/me/invitations")) == 1
    piped(url, tmp_path, "1", "bot HARD", "start", "menu", "new", "leave")
    [game] = remembered(url, tmp_path).everything("/me/games")
    assert game["status"] == "active"
    assert [seat["bot_level"] for seat in game["seats"]] == [None, "hard"]


def test_an_invitation_is_declined(url, tmp_path):
    host = Player.registered(url=url)
    piped(url, tmp_path, "register", "picky", PASSWORD)
    ok(host.post(f"{Game(host).path}/invitations", {"username": "picky"}), 201)
    assert "INVITED" in piped(url, tmp_path, "decline 1")
    assert remembered(url, tmp_path).everything("/me/invitations") == []


def test_a_revoked_token_leads_back_to_signing_in(url, tmp_path):
    piped(url, tmp_path, "guest", "register", "kept", PASSWORD)
    player = remembered(url, tmp_path)
    ok(player.delete(f"/tokens/{player.everything('/tokens')[0]['id']}"), 204)
    shown = piped(url, tmp_path, "2", "kept", "wrong", "2", "kept", PASSWORD)
    assert shown.index("no longer valid") < shown.index("You are kept")
    assert PASSWORD not in shown

    player = remembered(url, tmp_path)
    piped(url, tmp_path, "sign out")
    assert player.get("/me").status_code == 401


def test_ctrl_c_during_a_long_poll_ends_plainly(terminal):
    terminal.answer("guest]> ", "guest")
    terminal.answer("menu> ", "new")
    terminal.expect(r"seats taken.*\n> ")
    terminal.process.send_signal(signal.SIGINT)
    terminal.expect("Bye")
    assert terminal.process.wait(20) == 130


def test_a_stopped_server_is_named(embedded, tmp_path):
    server = embedded.serve()
    server.kill()
    assert f"Cannot reach {server.url}" in piped(server.url, tmp_path, status=1)


def test_the_example_bot_finishes_a_game(url):
    done = subprocess.run(
        [sys.executable, "-S", ROOT / "examples" / "bot.py", url],
        env=clean_environment() | {"no_proxy": "*"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (0, "")
    path, code, result = re.search(r"#(\S+)\?code=(\S+) (\w+)", done.stdout).groups()
    view = ok(Player(url).get(f"{path}?invite_code={code}"))
    assert (view["status"], result) == ("finished", "won" if view["winner"] == 0 else "lost")


def test_the_client_guide_plays_one_move_though_it_sends_two(url):
    guide = (ROOT / "docs" / "clients.md").read_text().replace("http://127.0.0.1:8000", url)
    script = "".join(re.findall(r"```bash\n(.*?)```", guide, re.DOTALL))
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script + 'echo "$TOKEN" "$GAME"'],
        env=clean_environment() | {"no_proxy": "*"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, done.stderr) == (0, "")
    _, _, token, path = done.stdout.split()
    events = Player(url, token).everything(f"{path}/events")
    moves = [e["data"] for e in events if e["type"] in ("bid_placed", "round_ended")]
    assert [move.get("seat", move.get("by")) for move in moves].count(0) == 1
