"""The app works in Firefox too."""

from tests.support.clients import Game, Player, ok
from tests.support.firefox import firefox, wait_for


def test_a_guest_plays_a_whole_game_in_firefox(site, tmp_path):
    host = Player.registered(url=site)
    game = Game(host, rules={"dice": 2}, visibility="public")

    def play_on():
        # Looked for first, since pressing the button again takes the answer away for a moment.
        if "your own randomness went into every roll" in window.text():
            return True
        view = ok(host.get(game.path))
        if legal := view["you"]["legal"]:
            move = {"type": "call"} if legal["call"] else {"type": "bid", "quantity": 1, "face": 2}
            ok(host.post(f"{game.path}/moves", move | {"turn": view["turn"]["number"]}))
        # A press misses if the page changes just then, so each round of this loop tries afresh.
        window.press("^(Sit down|Bid |Skip ahead|Verify these dice)")
        return False

    with firefox(tmp_path) as window:
        window.visit(f"{site}/#{game.path}")
        wait_for(play_on, "the game to end and its dice to be verified")
        assert "won the game" in window.text()
    assert window.errors == []
    bids = [event["data"] for event in game.events("bid_placed")]
    assert any(bid["seat"] == 1 and not bid.get("auto") for bid in bids)
