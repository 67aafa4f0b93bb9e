"""Table talk."""

import pytest

from games.live.player_feed import PlayerFeed
from games.models import Report
from liarsdice_server.config.environment import Rate
from liarsdice_server.http.scopes import Credential
from players.models import Token
from tests.support.clients import Game, ok, refused


def say(game, player, text, **options):
    return player.post(f"{game.path}/messages", {"text": text}, **options)


def heard(game, player, query=""):
    return [message["text"] for message in player.everything(f"{game.path}/messages?{query}")]


def test_talk_is_paged_in_order_and_never_makes_a_move_stale(game, ann, bo):
    before = game.view()
    texts = ["<b>hi</b>", "=1+1", "🎲 six"]
    numbers = [ok(say(game, ann, text), 201)["number"] for text in texts]
    assert heard(game, bo, "limit=2") == texts
    assert heard(game, bo, f"after={numbers[1]}") == texts[2:]
    assert game.view() == before
    ok(game.move({"type": "bid", "quantity": 1, "face": 2, "turn": before["turn"]["number"]}))


def test_talk_is_for_seated_players_after_the_game_too(ann, bo, cy):
    game = Game(ann, bo, visibility="public")
    ok(game.resign(bo))
    ok(say(game, bo, "next\r\ntime"), 201)
    assert heard(game, ann) == ["next time"]
    refused(say(game, cy, "hello"), 403, "not_a_player")
    refused(cy.get(f"{game.path}/messages"), 403, "not_a_player")


@pytest.mark.parametrize("text", ["", "   ", "x" * 501, "\x1b[2J", 4])
def test_a_message_is_short_plain_text(game, ann, text):
    assert "text" in refused(say(game, ann, text), 400, "invalid_request")["errors"]


def test_a_retry_says_it_once_even_past_the_rate(game, ann, limited):
    limited.RATES["message"] = Rate(1, 60)
    assert ok(say(game, ann, "hi", key="k"), 201) == ok(say(game, ann, "hi", key="k"), 201)
    refused(say(game, ann, "again"), 429, "rate_limited")
    assert heard(game, ann) == ["hi"]


def test_a_stream_tells_of_each_new_message_once_even_in_an_old_game(game, ann, bo, clock):
    ok(say(game, ann, "before"), 201)
    ok(game.resign(ann))
    clock.skip(days=2)
    feed = PlayerFeed(Credential(Token.objects.get(player=bo.id).id, frozenset(["read"])))
    assert feed.read() == b""
    ok(say(game, ann, "after"), 201)
    news = feed.read()
    assert news.count(b"event: message\n") == 1 and b'"after"' in news
    assert feed.read() == b""


def test_a_message_is_reported_once_and_a_blocked_player_is_not_heard(game, ann, bo):
    message = ok(say(game, ann, "rude"), 201)
    for _ in range(2):
        ok(bo.post(f"{game.path}/messages/{message['id']}/report", {"reason": "rude"}), 204)
    assert Report.objects.get().reason == "rude"
    ok(bo.post("/me/blocks", {"username": "ann"}), 201)
    assert (heard(game, ann), heard(game, bo)) == (["rude"], [])
