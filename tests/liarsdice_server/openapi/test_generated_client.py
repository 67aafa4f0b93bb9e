"""A client that openapi-python-client generates from the document plays a whole game."""

import importlib
import subprocess
import sys

from tests.support.checkout import ROOT
from tests.support.clients import PASSWORD

DOCUMENT = ROOT / "docs/openapi.json"


def test_a_generated_client_plays_a_whole_game(embedded, tmp_path, monkeypatch):
    config = tmp_path / "config.json"
    config.write_text('{"post_hooks": []}')
    command = [sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"]
    options = ["--meta=none", f"--path={DOCUMENT}", f"--config={config}"]
    subprocess.run([*command, *options, f"--output-path={tmp_path / 'dice_api'}"], check=True)
    monkeypatch.syspath_prepend(tmp_path)
    package, models = map(importlib.import_module, ["dice_api", "dice_api.models"])
    url = embedded.start().url

    def call(operation, *args, **kwargs):
        answer = importlib.import_module(f"dice_api.api.{operation}").sync(*args, **kwargs)
        assert not isinstance(answer, models.Problem), answer
        return answer

    def register(name):
        body = models.Registration(username=name, password=PASSWORD)
        welcome = call("players.register", client=package.Client(url), body=body)
        return package.AuthenticatedClient(url, token=welcome.token)

    ann, bo = players = [register("ann"), register("bo")]
    view = call("tables.create_game", client=ann, body=models.NewGame(rules="perudo"))
    joining = models.Joining(invite_code=view.invite_code)
    view = call("tables.join_game", view.id, client=bo, body=joining)
    while view.status == "active":
        client, turn = players[view.turn.seat], view.turn.number
        legal = call("play.get_game", view.id, client=client).you.legal
        if legal.call:
            move = models.CallMove(type_=models.CallMoveType.CALL, turn=turn)
        else:
            least = legal.bids[0]
            move = models.BidMove(models.BidMoveType.BID, least.min_, least.face, turn=turn)
        view = call("play.play_move", view.id, client=client, body=move, idempotency_key=str(turn))

    last = call("history.list_events", view.id, client=ann).results[-1]
    assert isinstance(last, models.GameFinishedEvent) and last.data.winner == view.winner
    from_the_future = last.to_dict() | {"type": "confetti", "data": {"colour": "red"}}
    page = models.GameEventPage.from_dict({"results": [from_the_future], "next": None})
    assert page.results[0].type_ == "confetti"
