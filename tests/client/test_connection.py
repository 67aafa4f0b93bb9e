"""The client when the server or the network misbehaves, with scripted answers and no real wait."""

import json
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import httpx
import pytest
from standardwebhooks import Webhook

from liarsdice_client import (
    App,
    BadSignature,
    Bid,
    Call,
    Client,
    Refused,
    SignedOut,
    Unreachable,
    retries,
    verify_webhook,
)
from liarsdice_client._sync import connection, exports, turns
from liarsdice_client.models import PlacedBid, TurnNews
from tests.support.checkout import ROOT

SCHEMAS = json.loads((ROOT / "docs/openapi.json").read_text())["components"]["schemas"]
VIEW = SCHEMAS["GameView"]["examples"][0]
OVER = VIEW | {"status": "finished", "ended_at": VIEW["created_at"], "turn": None}
LOST, DOWN = httpx.ReadError("lost"), httpx.ConnectError("down")
AT = "2027-03-01T09:00:00Z"
SECRET = "whsec_c2VjcmV0IG9mIHRoZSB0ZXN0cw=="


def problem(status, code, **headers):
    body = {"status": status, "title": "No", "code": code, "detail": f"It is {code}."}
    return httpx.Response(status, json=body, headers=headers)


def busy(seconds, status=429):
    return problem(status, "rate_limited", **{"Retry-After": str(seconds)})


def page(*results, next=None):
    return {"results": results, "next": next}


def entry(seq, type="bid_placed", **data):
    data = data or {"seat": 0, "quantity": seq, "face": 2, "auto": False}
    return {"seq": seq, "type": type, "at": AT, "data": data}


def stream(*chunks):
    def content():
        for chunk in chunks:
            if isinstance(chunk, Exception):
                raise chunk
            if isinstance(chunk, dict):
                name = f"id: {chunk['seq']}" if "seq" in chunk else "event: game"
                chunk = f"{name}\ndata: {json.dumps(chunk)}\n\n"
            yield chunk.encode()

    return httpx.Response(200, content=content(), headers={"Content-Type": "text/event-stream"})


class Script:
    """A server that gives these answers in order, on a clock that only pauses move."""

    def __init__(self):
        self.sent, self.pauses = [], []
        self.transport = httpx.MockTransport(self._answer)

    def __call__(self, *answers):
        self.answers = list(answers)
        return Client("dice.example", " token\r\n", transport=self.transport)

    def _answer(self, request):
        self.sent.append(request)
        if isinstance(answer := self.answers.pop(0), Exception):
            raise answer
        return httpx.Response(200, json=answer) if isinstance(answer, dict) else answer

    def header(self, name):
        return [request.headers.get(name) for request in self.sent]


@pytest.fixture
def script(monkeypatch):
    script = Script()
    for module in (connection, exports, turns):
        monkeypatch.setattr(module, "sleep", script.pauses.append)
    monkeypatch.setattr(retries, "monotonic", lambda: sum(script.pauses))
    return script


def test_a_move_is_retried_with_its_key_and_the_next_has_another(script):
    client = script(LOST, busy(7, 503), VIEW, VIEW)
    for _ in range(2):
        client.move("g", Bid(4, 3), turn=2)
    first, second, third, following = script.header("Idempotency-Key")
    assert first == second == third != following
    assert script.pauses[0] <= 0.5 and script.pauses[1] == 7
    assert set(script.header("Authorization")) == {"Bearer token"}
    bodies = [json.loads(request.content) for request in script.sent]
    assert bodies == [{"type": "bid", "quantity": 4, "face": 3, "turn": 2}] * 4


def test_retry_after_may_be_a_date(script):
    date = format_datetime(datetime.now(UTC) + timedelta(seconds=50), usegmt=True)
    script(httpx.Response(503, headers={"Retry-After": date}), VIEW).game("g")
    assert 20 < script.pauses[0] <= 50


def test_a_server_that_stays_away_is_given_up_on_and_a_wrong_address_at_once(script):
    client = script(DOWN, VIEW, *[DOWN] * 30)
    with pytest.raises(Unreachable, match="Cannot reach"):
        client.game("g")
    assert script.pauses == []
    client.game("g")
    with pytest.raises(Unreachable, match="Cannot reach"):
        client.game("g")
    assert 45 <= sum(script.pauses) <= 60


@pytest.mark.parametrize("ask", [Client.create_guest, lambda client: client.clear_seat("g", 1)])
def test_what_is_unsafe_to_repeat_is_sent_again_only_if_it_was_not_done(script, ask):
    with pytest.raises(Unreachable):
        ask(script(busy(1), DOWN, LOST, VIEW))
    assert script.answers == [VIEW]


def test_a_deletion_whose_answer_was_lost_is_not_refused_for_being_done(script):
    client = script(LOST, problem(404, "not_found"), problem(404, "not_found"))
    client.decline("g")
    with pytest.raises(Refused):
        client.decline("g")


def test_a_long_wait_or_a_lasting_fault_is_explained_at_once(script):
    client = script(busy(300), *[problem(500, "server_error")] * 3, problem(401, "revoked"))
    with pytest.raises(Refused, match="It is rate_limited") as refusal:
        client.start("g")
    assert (refusal.value.status, refusal.value.retry_after, script.pauses) == (429, 300, [])
    with pytest.raises(Refused, match="server_error"):
        client.start("g")
    with pytest.raises(SignedOut):
        client.start("g")


@pytest.mark.parametrize(
    "answer",
    [httpx.Response(200, text="<html>"), httpx.Response(404, json=[]), httpx.Response(301), {}],
)
def test_another_site_is_not_taken_for_the_server(script, answer):
    with pytest.raises(Unreachable, match="does not answer as"):
        script(answer).account()


def test_pages_are_followed_at_this_server_alone(script):
    client = script(page(entry(1), next="https://else.example/x?after=1&wait=9"), page(entry(2)))
    assert [event.seq for event in client.events("g", wait=9)] == [1, 2]
    assert script.sent[1].url == "http://dice.example/api/v1/games/g/events?after=1"


def test_an_id_cannot_name_another_route(script):
    client = script(VIEW)
    client.game("../me?x#")
    assert script.sent[0].url.raw_path == b"/api/v1/games/..%2Fme%3Fx%23"
    with pytest.raises(ValueError, match="not an id"):
        client.game("..")


def test_new_fields_values_and_events_are_let_by(script):
    client = script(
        VIEW | {"status": "adjourned", "confetti": 1, "clock": VIEW["clock"] | {"bell": 1}},
        page(entry(1, "confetti", colour="red"), entry(2)),
    )
    assert client.game("g").status == "adjourned"
    new, known = client.events("g")
    assert new.data == {"colour": "red"} and isinstance(known.data, PlacedBid)
    assert known.model_dump(mode="json", exclude_unset=True) == entry(2)


def test_a_stream_resumes_after_its_last_whole_event(script):
    client = script(
        stream(entry(1), ": quiet\n\n", 'id: 2\ndata: {"se', LOST),
        *[DOWN] * 20,
        stream(": quiet\n\n"),
        stream(entry(2), entry(3, "game_finished", winner=0)),
    )
    assert [event.seq for event in client.watch("g")] == [1, 2, 3]
    assert script.header("Last-Event-ID") == [None] + ["1"] * 22


def test_turns_outlast_an_outage_and_a_move_that_came_too_late(script):
    client = script(VIEW, *[DOWN] * 20, problem(409, "stale_turn"), OVER)
    assert [turn.call() for turn in client.turns("g")] == [False]
    assert json.loads(script.sent[1].content)["turn"] == VIEW["turn"]["number"]
    assert sum(script.pauses) > client.patience


def test_a_turn_that_is_let_pass_is_waited_out(script):
    assert len(list(script(VIEW, VIEW, page(), OVER).turns("g"))) == 1
    assert script.sent[2].url.params["after"] == str(VIEW["version"])


def test_play_goes_on_past_a_table_that_closed_and_a_fault_until_signed_out(script):
    mine = VIEW | {"your_turn": True, "deadline": None}
    player = VIEW["seats"][0]["player"]
    invitation = {"game_id": "shut", "game": mine, "inviter": player, "player": player}
    client = script(
        stream(f"event: invitation\ndata: {json.dumps(invitation)}\n\n", mine),
        problem(409, "game_not_open"),
        *[problem(500, "server_error")] * 3,
        stream("event: confetti\ndata: {}\n\n", mine),
        VIEW,
        OVER,
        problem(401, "not_authenticated"),
    )
    with pytest.raises(SignedOut):
        client.play(lambda turn: Call())
    posts = [request.url.path for request in script.sent if request.method == "POST"]
    assert posts == ["/api/v1/games/shut/join", f"/api/v1/games/{VIEW['id']}/moves"]


def test_an_app_gets_a_new_token_once_its_old_one_has_expired(script):
    expired = problem(401, "not_authenticated")
    tokens = [{"access_token": name} for name in "abc"]
    script(tokens[0], VIEW, expired, tokens[1], VIEW, expired, tokens[2], expired)
    member = App("dice.example", "id", "secret", transport=script.transport).acting_as("é 1")
    member.game("g")
    member.start("g")
    assert script.header("Authorization") == [None, "Bearer a", "Bearer a", None, "Bearer b"]
    assert script.header("Act-As")[-1] == "%C3%A9%201"
    assert script.header("Idempotency-Key")[2] == script.header("Idempotency-Key")[4]
    with pytest.raises(SignedOut):
        member.game("g")


def test_a_download_that_is_cut_short_goes_on_with_no_game_lost_or_repeated(script):
    def line(game_id):
        fields = {"id": game_id, "format": "\u2028", "format_version": 1, "rules_version": 1}
        game = OVER | fields | {"ended_at": AT, "changed_rules": {}, "rounds": [], "events": []}
        return json.dumps(game, ensure_ascii=False) + "\n"

    def download(*chunks):
        response = stream(*chunks)
        response.headers["X-Total-Count"] = "3"
        return response

    a, b, c = map(line, "abc")
    client = script(download(a, b[:50], LOST), download(a, b), download(a + b[:9], b[9:] + c))
    assert [game.raw.decode() + "\n" for game in client.my_exports(rated=True)] == [a, b, c]
    assert dict(script.sent[2].url.params) == {
        "rated": "true",
        "ended_after": "2027-03-01T08:59:59Z",
    }
    with pytest.raises(Unreachable, match="cut short"):
        list(script(*[download(LOST) for _ in range(3)]).my_exports())


def test_a_review_is_waited_for(script):
    pending = httpx.Response(202, json={}, headers={"Retry-After": "2"})
    done = {"moves": [], "chances": [], "seats": [], "moments": []}
    assert script(pending, pending, done).review("g").moves == []
    assert script.pauses == [2, 2]


def signed(message, minutes_ago=0):
    body, at = json.dumps(message), datetime.now(UTC) - timedelta(minutes=minutes_ago)
    return body.encode(), {
        "Webhook-Id": "m1",
        "Webhook-Timestamp": str(int(at.timestamp())),
        "Webhook-Signature": Webhook(SECRET).sign("m1", at, body),
    }


def test_a_webhook_is_read_only_if_it_is_signed_and_fresh():
    news = TurnNews(
        game_id="g", version=1, status="active", player_id="p", seat=0, turn=3, deadline=None
    )
    message = {"type": "your_turn", "timestamp": AT, "data": news.model_dump()}
    body, headers = signed(message)
    notice = verify_webhook(f"{SECRET}\n", body, headers)
    assert (notice.id, notice.data) == ("m1", news)
    assert verify_webhook(SECRET, *signed(message | {"type": "new"})).data == message["data"]
    for bad in [
        (body.replace(b'"g"', b'"h"'), headers),
        (body, {}),
        (body, headers | {"Webhook-Signature": "é"}),
        signed(message, minutes_ago=6),
    ]:
        with pytest.raises(BadSignature):
            verify_webhook(SECRET, *bad)
