"""A game's bank, its limit and a called time, as an operator sees them."""

from html import unescape

from django.utils.html import strip_tags

from games.services import outages
from players.models import Player as Account
from tests.support.clients import Game, ok


def test_the_game_page_shows_banks_the_limit_and_why_a_called_game_ended(client, ann, bo, clock):
    client.force_login(Account.objects.create_superuser("the-operator"))
    outages.api_beat()
    game = Game(ann, bo, clock={"turn_seconds": 600, "bank_seconds": 7200, "game_seconds": 10800})

    def words():
        page = client.get(f"/admin/games/game/{game.id}/change/").content.decode()
        return " ".join(unescape(strip_tags(page.replace("<", " <"))).split())

    clock.skip(hours=2)
    ok(game.bid(1, 2))
    shown = words()
    assert "Bank 2 h each Limit on the game 3 h Time is called in" in shown
    assert "0 of 3 2 h to move" in shown.lower()
    assert "0 of 3 10 min" in shown or "0 of 3 9 min" in shown

    clock.skip(minutes=61)
    shown = words()
    assert "Time was called. Places went by dice held" in shown and "Time is called" not in shown
    assert "Place 2 Used 2 h of clock" in shown and "Used 1 h 1 min of clock" in shown
