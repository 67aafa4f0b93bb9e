"""Push from real processes, to a push service that checks the signature and decrypts."""

from tests.support.clients import Game, Player, ok
from tests.support.push_service import PushService
from tests.support.streams import listening
from tests.support.waiting import wait_until


def test_a_player_is_told_of_every_table_but_the_one_they_look_at(deployment):
    deployment.env["LIARSDICE_WEBHOOKS_ALLOW_PRIVATE"] = "on"
    url = deployment.start().url
    # In the full set-up, moves, the stream and the courier each have a process of their own.
    elsewhere = deployment.serve().url if deployment.redis_url else url
    ann, bo = Player.registered("ann", url), Player.registered("bo", url)
    watched, other = Game(ann, bo), Game(ann, bo)
    ok(ann.patch("/me", {"push": {"turns": False, "starts": False}}))
    with PushService() as service:
        phone = service.subscribe(ann)
        with listening(ann, f"{watched.path}/stream", url=elsewhere) as stream:
            ok(watched.resign(bo))
            stream.rest()
        ok(other.resign(bo))
        wait_until(lambda: len(settled_pushes(ann)) == 2, timeout=60)
    assert settled_pushes(ann) == ["dropped", "delivered"]
    assert [(data["url"], data["body"]) for data in phone.shown] == [
        (f"/#/games/{other.id}", "You won.")
    ]


def settled_pushes(player):
    rows = ok(player.get("/me/export"))["deliveries"]
    return [row["status"] for row in rows if row["status"] != "pending"]
