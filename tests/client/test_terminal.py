"""`liarsdice play`, against a real server."""

import re
import signal

import pytest

from games.engine import faces
from games.engine.rules import OPTIONS, resolve
from games.words.rules import caption, differences
from liarsdice_client.terminal.console import Console
from tests.games.engine.choices import HOUSE_RULES, REFUSED
from tests.support.clients import PASSWORD, Game, Player, ok
from tests.support.matches import existing, queue
from tests.support.terminal import piped, remembered, told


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


def test_every_house_rule_is_listed_and_played_and_every_conflict_is_named(terminal):
    def typed(options):
        return " ".join(f"{name}={value}" for name, value in options.items())

    terminal.answer("guest]> ", "")
    terminal.answer("menu> ", "rules")
    for name, option in OPTIONS.items():
        for value in option.values:
            terminal.expect(f"{name}={value}")
    for options, reason in REFUSED:
        terminal.answer("menu> ", f"new {typed(options)}")
        terminal.expect(re.escape(reason))
    terminal.answer("menu> ", "quick dice=2")
    terminal.expect("only a preset")
    for options in HOUSE_RULES.values():
        terminal.answer("menu> ", f"bots easy {typed({'dice': 1} | options)}")
        shown = " ".join(terminal.expect("(?s)Rules:(.*?)Clock:")[1].split())
        rules = resolve(**{"dice": 1} | options)
        assert all(sentence in shown for sentence in differences(rules))
        wild = faces.ones_are_wild(rules, palifico=False)
        terminal.expect(f"in play. {caption(rules, ones_wild=wild)}")
        while not (found := terminal.expect(r"You may: (.*)\.\r|(.*) wins the game"))[2]:
            terminal.answer("move> ", "liar" if "liar" in found[1] else found[1].split(", ")[-1])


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


def signed_in(terminal, url):
    player = Player.registered(url=url)
    terminal.answer("guest]> ", "sign in")
    terminal.answer("Username: ", player.username)
    terminal.answer("Password: ", PASSWORD)
    return player


def only_game(player, *others):
    [game] = player.everything("/me/games")
    return existing(game["id"], player, *others)


def test_a_table_says_whether_it_is_rated_and_why_not(terminal, url):
    signed_in(terminal, url)
    terminal.answer("menu> ", "bots rated")
    terminal.expect("never rated")
    terminal.answer("menu> ", "new 60s")
    assert "vacation" not in terminal.expect("(?s)Clock:.*Not rated: the host did not ask")[0]
    terminal.answer("seats taken", "leave")
    terminal.answer("menu> ", "new 3 RATED")
    terminal.expect(r"A vacation pauses the clock\.\s+This game is rated")
    terminal.answer("seats taken", "bot")
    terminal.expect("Not rated: a bot has a seat")


def test_a_quick_match_has_our_entropy_and_shows_orders_and_rating_changes(terminal, url):
    me, rival = signed_in(terminal, url), Player.registered(url=url)
    queue(rival, turn_seconds=660)
    terminal.answer("menu> ", "quick 11m")
    terminal.expect("This game is rated")
    game = only_game(me, rival)
    view = game.view()
    assert len(view["fairness"]["entropy"][view["you"]["seat"]]) == 32
    caller = game.waiter
    ok(caller.put(f"{game.path}/standing-order", {"call_at": {"2": 1}}))
    ok(game.bid(1, 2))
    terminal.expect(rf"Called by {caller.username} \(standing order\)")
    seats = ok(game.resign(rival))["seats"]
    changes = ", ".join(f"{s['player']['username']} {s['rating_change']:+}" for s in seats)
    terminal.expect(re.escape(f"Ratings: {changes}."))


@pytest.mark.parametrize("visibility", ["private", "public"])
def test_a_removed_player_is_told_and_goes_back_to_the_menu(terminal, url, visibility):
    me, host = signed_in(terminal, url), Player.registered(url=url)
    game = Game(host, me, max_seats=3, visibility=visibility)
    terminal.answer("menu> ", f"join {game.id}")
    terminal.expect("2 of 3 seats taken: .*\n> ")
    ok(host.delete(f"{game.path}/seats/1"))
    terminal.expect("(?s)The host removed you from this table.*menu> ")


def test_running_out_of_time_against_bots_is_called_that(ann, clock):
    game = Game(ann, clock={"turn_seconds": 60, "max_missed": 1})
    ok(ann.post(f"{game.path}/bots"))
    for _ in range(3):
        clock.skip(seconds=61)
    [cancelled] = game.events("game_cancelled")
    assert told(game, [cancelled]) == ["The game was cancelled. No person had made a move."]


def test_drawing_a_rematch_s_seats_shows_nobody_leaving(ann, bo, game):
    for _ in range(30):
        ok(game.resign(ann))
        ok(ann.post(f"{game.path}/rematch"))
        game = existing(ok(bo.post(f"{game.path}/rematch"))["id"], ann, bo)
        if drawn := [event for event in game.events() if event["data"].get("reseated")]:
            break
    assert drawn and told(game, drawn) == []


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


def test_a_bank_and_a_limit_are_set_and_shown_and_next_opens_the_most_urgent_game(url, tmp_path):
    shown = piped(url, tmp_path, "", "next", "quick bank=1m", "new 2h bank=5m limit=1d quiet=off")
    assert "No game waits for your move." in shown and "Quick match takes only the time" in shown
    assert "Time is called 1 day after the start." in shown and "Quiet hours do not stop" in shown
    me = remembered(url, tmp_path)
    me.id = ok(me.get("/me"))["id"]
    [made] = me.everything("/me/games")
    assert list(made["clock"].values()) == [7200, 3, 300, 86400, False]

    for clock in ({"turn_seconds": 7200, "bank_seconds": 600}, {"game_seconds": 1800}):
        game = Game(me, Player.registered(url=url), clock=clock)
        if game.mover is not me:
            ok(game.bid(1, 2))
    shown = piped(url, tmp_path, "next", "3 4", "next", "3 4", "next")
    assert re.search(
        r"(?s)Time is called in \d+ minutes.*Your bank starts in.*Banks as this turn began: \S+ 10"
        r" minutes.*No other game waits",
        shown,
    )


def test_text_cannot_send_control_codes(capsys):
    Console().say("Zoë\x1b[2J\x9b\r\n\x07\u202e李")
    assert capsys.readouterr().out == "Zoë\ufffd[2J" + "\ufffd" * 5 + "李\n"


def test_two_people_talk_leave_an_order_and_play_again(terminal, url):
    me, rival = signed_in(terminal, url), Player.registered(url=url)
    game = Game(rival, me)
    if game.mover is me:
        ok(game.bid(1, 2))
    ok(rival.post(f"{game.path}/messages", {"text": "early"}), 201)
    terminal.answer("menu> ", f"join {game.id}")
    terminal.answer(f"<{rival.username}> early", "SAY  Zoë's 4 3, {0}")
    terminal.expect(re.escape(f"<{me.username}> Zoë's 4 3, {{0}}"))
    ok(rival.post(f"{game.path}/messages", {"text": "you bluff"}), 201)
    terminal.answer(f"<{rival.username}> you bluff", "hint")
    terminal.answer("only for a game in which every other seat is a bot", "order 9 nines")
    terminal.answer("A face runs from 1 to 6", "order two threes, 1x6")
    terminal.answer("call a bid of at least 2 threes or 1 six", "order off")
    terminal.answer("You have no standing order", "order 3 4")
    terminal.expect("at least 3 fours")
    ok(game.bid(3, 4, rival))
    terminal.answer(rf"Called by {me.username} \(standing order\)", "resign")
    terminal.answer("(?s)You can now type: rematch.*menu> ", "say good game")
    terminal.answer(f"<{me.username}> good game", "rematch")
    terminal.expect("1 of 2 seats taken")
    said = [message["text"] for message in rival.everything(f"{game.path}/messages")]
    assert said == ["early", "Zoë's 4 3, {0}", "you bluff", "good game"]
    assert terminal.screen.count("> you bluff") == 1
    assert ok(rival.post(f"{game.path}/rematch"))["status"] == "active"
    terminal.expect("Round 1")


def test_a_master_is_played_by_its_own_hints_and_the_game_is_reviewed(url, tmp_path, terminal):
    terminal.answer("guest]> ", "")
    terminal.answer("menu> ", "review")
    terminal.answer("not finished a game yet", "bots MASTER dice=1")
    while not terminal.expect(r"You may: |(wins the game)")[1]:
        terminal.answer("move> ", "hint")
        terminal.answer("", terminal.expect(r"A master would play: (liar|\d+ \w+)[ .]")[1])
    terminal.answer("menu> ", "review")
    guest = remembered(url, tmp_path)
    name = ok(guest.get("/me"))["username"]
    best, made = terminal.expect(rf"{name} +(\d+) of (\d+) moves like a master's").groups()
    terminal.expect(r"(?s)moments:\s+Round 1, .*the chance of .*menu> ")
    [game] = guest.everything("/me/games")
    assert game["seats"][1]["bot_level"] == "master"
    assert best == made == str(ok(guest.get(f"/games/{game['id']}/review"))["seats"][0]["moves"])
