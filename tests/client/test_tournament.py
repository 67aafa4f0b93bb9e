"""Tournaments in `liarsdice play`, against a real server."""

import re

from tests.support.clients import Player, ok
from tests.support.terminal import remembered
from tests.support.tournaments import Event

PLAN = {"rules": {"dice": 1}, "clock": {"turn_seconds": 600}}


def test_a_guest_joins_by_link_and_is_taken_through_each_round(url, tmp_path, terminal):
    organiser = Player.registered(url=url)
    event = Event(organiser, name="Zoë's {0} %s night", rounds=2, break_seconds=2, **PLAN)
    ok(event.order("bots", {"level": "easy"}))
    terminal.answer("guest]> ", "")
    terminal.answer("menu> ", f"join {url}/#{event.path}")
    terminal.expect("There is no such tournament")
    terminal.answer("menu> ", f" {url}/#{event.path}?code={event.code.upper()} ")
    terminal.expect(r"Tournament: Zoë's \{0\} %s night")
    terminal.answer(r"(?s)Swiss: 2 rounds.*Enter\? ", "")
    terminal.expect("It starts when the organiser says")
    event.start()
    for number in (1, 2):
        terminal.expect(f"Round {number} of the tournament Zoë")
        while not (found := terminal.expect(r"You may: (.*)\.\r|(.*) wins the game"))[2]:
            terminal.answer("move> ", "liar" if "liar" in found[1] else "one six")
        terminal.expect("Rank  Points  Player")
    place = terminal.expect(r"The tournament is over\. You placed (\d) of 2")[1]

    guest = ok(remembered(url, tmp_path).get("/me"))["id"]
    rows = event.standings()
    assert rows[int(place) - 1]["player"]["id"] == guest
    last_shown = terminal.screen.rpartition("Rank  Points")[2]
    shown = re.findall(r"(\d\.\d\d)  ([\w -]*\w)(?= \(you\)|\r)", last_shown)
    assert shown == [(f"{row['points']:.2f}", row["player"]["username"]) for row in rows]


def test_they_are_listed_entered_by_number_or_code_and_left(url, tmp_path, terminal):
    organiser = Player.registered(url=url)
    public = Event(organiser, name="Open", visibility="public", **PLAN)
    private, asked = Event(organiser, [organiser], **PLAN), Event(organiser, name="Asked")
    terminal.answer("guest]> ", "")
    terminal.answer("menu> ", "Tournaments")
    terminal.answer(r"1  tournament, open for entries: Open", "1")
    terminal.answer(r"Enter\? ", "y")
    terminal.answer("tournament> ", "withdraw")
    terminal.answer(r"Withdraw.*\? ", "yes")
    terminal.expect("menu> ")
    assert public.view()["entrants"] == 0

    name = ok(remembered(url, tmp_path).get("/me"))["username"]
    ok(asked.order("invitations", {"usernames": name}))
    terminal.answer("", "games")
    terminal.answer("1  tournament, INVITED, open for entries: Asked", "decline 1")
    terminal.answer("You have no games yet", f"join {private.id} {private.code}")
    terminal.answer(r"Enter\? ", "")
    terminal.answer("tournament> ", "menu")
    terminal.expect("ENTERED, open for entries: Friday night")
    private.start()
    terminal.answer("menu> ", "games")
    terminal.answer(r"1  (YOUR TURN|their turn)", "1")
    terminal.answer("Round 1 of the tournament", "standings")
    terminal.answer(rf"0\.00  {name} \(you\)", "withdraw")
    terminal.answer(r"Withdraw.*\? ", "y")
    terminal.expect(f"{organiser.username} wins the game")
    terminal.expect(rf"{name} \(you\), withdrawn")
    terminal.expect("The tournament is over")
