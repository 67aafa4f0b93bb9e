"""Has a release's own code write the fixtures that the tests beside this file open.

Run it once for each release, from a checkout of that release, into a new folder:

    cd CHECKOUT && PYTHONPATH=. python /path/to/write_fixtures.py /path/to/tests/released/v2

It needs Postgres and its client programs. Use the oldest supported version, since `pg_restore`
cannot read a newer one's dump. The imports are those of the last release written, so bring them up
to date, and add what the new release stores. Never write a release's folder again. The keys and
tokens in it were made for these throwaway databases, and open nothing else.
"""

import json
import lzma
import os
import subprocess
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

# Long past, so that a test which forgets to set the clock fails now and not in a year.
START = datetime(2025, 3, 3, 12, tzinfo=UTC)


class Clock(datetime):
    moment, step = START, timedelta(milliseconds=1)

    @classmethod
    def now(cls, tz=None):
        cls.moment += cls.step
        return cls.moment


def write_all(folder):
    import liarsdice_server
    from tests.support.processes import clean_environment
    from tests.support.services import Postgres

    if Path(liarsdice_server.__file__).parents[1] != Path.cwd():
        sys.exit(f"This would run {liarsdice_server.__file__}. Set PYTHONPATH to the checkout.")
    folder.mkdir()
    (folder / "openapi.json.xz").write_bytes(lzma.compress(Path("docs/openapi.json").read_bytes()))
    with Postgres() as server, tempfile.TemporaryDirectory() as scratch:
        for vendor, url in (("sqlite", ""), ("postgresql", server.create_database())):
            env = clean_environment() | {
                "DJANGO_SETTINGS_MODULE": "liarsdice_server.settings",
                "DATABASE_URL": url,
                "LIARSDICE_DATA_DIR": f"{scratch}/{vendor}",
                "LIARSDICE_LOG_LEVEL": "error",
                "LIARSDICE_RATE_LIMITS": "off",
                "LIARSDICE_WEBHOOKS_ALLOW_PRIVATE": "on",
            }
            subprocess.run([sys.executable, __file__, folder, vendor], env=env, check=True)


def write_one(folder, vendor):
    import django
    from django.core.management import call_command
    from django.test.utils import setup_test_environment
    from django.utils import timezone

    timezone.datetime = Clock
    django.setup()
    setup_test_environment()
    call_command("migrate", verbosity=0)
    record = fill()
    record["commit"] = subprocess.check_output(["git", "rev-parse", "HEAD"], text=True).strip()
    archive = Path(os.environ["LIARSDICE_DATA_DIR"]) / "backup.tar"
    call_command("backup", archive)
    (folder / f"{vendor}.tar.xz").write_bytes(lzma.compress(archive.read_bytes()))
    (folder / f"{vendor}.json.xz").write_bytes(lzma.compress(json.dumps(record).encode()))


def fill():
    """Use the product, and give what a test needs to know of the result."""
    from games.notifications import courier, mail

    from games.services import deadlines, outages, tally
    from players.models import Delivery
    from tests.support import oauth
    from tests.support.clients import PASSWORD, Game, Player, ok
    from tests.support.mail import confirm
    from tests.support.operators import operator
    from tests.support.receivers import Receiver

    ann, bo, cy, zoe, gone = map(Player.registered, ("ann", "bo", "cy", "Zoë", "gone"))
    guest = Player().signed_in(ok(Player().post("/guests"), 201))
    people = [ann, bo, cy, zoe, guest]
    confirm(ann)
    confirm(bo)
    operator("superuser")
    operator("moderator", "cy")
    operator("viewer")
    games = {}

    def sweep():
        outages.api_beat()
        deadlines.sweep()

    with Receiver() as receiver:
        secret = receiver.subscribe(ann).secret
        tickets = [ok(player.post("/matchmaking"), 201) for player in (ann, bo)]
        rated = games["rated"] = Game.__new__(Game)
        rated.id = ok(bo.get(f"/matchmaking/{tickets[1]['id']}"))["game"]
        rated.path, rated.players = f"/games/{rated.id}", [ann, bo]
        assert rated.finish()["rated"]
        courier.deliver()
        courier.drain()

    games["finished"] = Game(ann, guest, gone, rules="perudo", visibility="public")
    ok(games["finished"].players[2].post(f"{games['finished'].path}/messages", {"text": "Hi"}), 201)
    games["finished"].finish()
    ok(gone.delete("/me", {"password": PASSWORD}), 204)
    games["cancelled"] = Game(cy, visibility="public")
    ok(cy.post(f"{games['cancelled'].path}/leave"))

    missed = games["missed a turn"] = Game(bo, cy, clock={"turn_seconds": 30})
    Clock.moment += timedelta(seconds=31)
    sweep()
    assert missed.events("turn_missed")

    for preset in ok(ann.get("/rules"))["presets"]:
        game = games[preset["name"]] = Game(ann, bo, rules=preset["name"], visibility="public")
        ok(game.bid(1, 2))
        ok(game.call())
        ok(game.bid(2, 3))
    house = games["house rules"] = Game(bo, guest, rules={"preset": "perudo", "dice": 2})
    ok(house.bid(1, 4))

    against_bot = games["bot"] = Game(ann)
    ok(ann.post(f"{against_bot.path}/bots", {"level": "hard"}))
    sweep()
    ok(ann.post(f"{against_bot.path}/moves", next_move(against_bot.view())))

    ordered = games["standing order"] = Game(ann, cy)
    retry = {"player": ordered.mover.id, "path": f"{ordered.path}/moves", "key": "opening"}
    retry["body"] = {"type": "bid", "quantity": 1, "face": 2}
    opener = ordered.mover
    ok(opener.post(retry["path"], retry["body"], key=retry["key"]))
    ok(opener.put(f"{ordered.path}/standing-order", {"call_at": {"5": 4}}))

    paused = games["paused"] = Game(zoe, guest)
    if paused.mover is guest:
        ok(paused.bid(1, 2))
    ok(zoe.put("/me/vacation", {"days": 3}))
    sweep()
    assert paused.view()["turn"]["deadline"] is None

    waiting = games["waiting"] = Game(cy, guest, max_seats=4)
    for invited in (ann, bo):
        ok(cy.post(f"{waiting.path}/invitations", {"username": invited.username}), 201)
    talk = f"{games['classic'].path}/messages"
    said = ok(bo.post(talk, {"text": "Trois cinq, déjà? 🎲 <b>"}), 201)
    ok(ann.post(f"{talk}/{said['id']}/report", {"reason": "Gloating"}), 204)
    ok(zoe.post("/me/blocks", {"username": "bo"}), 201)
    ok(cy.post("/matchmaking", {"max_seats": 3}), 201)
    reader = {"username": "ann", "password": PASSWORD, "name": "Wall display", "scopes": ["read"]}
    ok(ann.post("/tokens", reader), 201)
    app = oauth.App(bo)
    signed_in = {"client_id": app.id, "player": ann.id, **app.tokens_for(ann)}
    cookie = oauth.browser_of(ann).cookies["sessionid"].value
    ok(cy.patch("/me", {"email": "cy@example.com"}))
    tally.tally()

    # As a courier leaves them when its process is killed.
    for row in courier._claim(set()):
        if row.channel == "email":
            mail.prepare(row)
    pending = list(Delivery.objects.filter(status="pending").values())
    assert {"Under way", "Sending", ""} <= {row["result"] for row in pending}

    Clock.step = timedelta()
    own = ("", "/games", "/invitations", "/blocks", "/vacation", "/webhooks", "/apps", "/export")
    asked = [(player, f"/me{path}") for player in people for path in own]
    asked += [(p, path) for p in people for path in ("/tokens", "/matchmaking", "/apps")]
    asked += [(ann, f"{receiver.path}/deliveries"), (ann, "/leaderboard"), (ann, "/games")]
    for player in (*people, gone):
        asked += [(ann, f"/players/{player.id}{path}") for path in ("", "/games", "/ratings")]
    for game in games.values():
        asked += [(player, game.path) for player in game.players if player is not gone]
        parts = ("events", "rounds", "messages")
        asked += [(game.players[0], f"{game.path}/{part}") for part in parts]
    answers = [(player.id, path, player.get(path)) for player, path in asked]
    over = [game for game in games.values() if game.view()["status"] == "finished"]
    return {
        "at": Clock.moment.isoformat(),
        "password": PASSWORD,
        "tokens": {player.id: player.token for player in people},
        "closed_token": gone.token,
        "oauth": signed_in,
        "session": {"username": ann.username, "cookie": cookie},
        "retry": retry,
        "webhook_secret": secret,
        "pending": [
            {name: str(row[name]) for name in ("id", "channel", "kind", "result")}
            for row in pending
        ],
        "games": {
            name: {"id": game.id, "host": game.players[0].id, "status": game.view()["status"]}
            for name, game in games.items()
        },
        "answers": [
            {"player": player, "path": path, "status": got.status_code, "body": got.json()}
            for player, path, got in answers
        ],
        "exports": [game.players[0].get(f"{game.path}/export").content.decode() for game in over],
        "tables": primary_keys(),
    }


def next_move(view):
    return {"type": "call"} if view["round"]["bids"] else {"type": "bid", "quantity": 1, "face": 2}


def primary_keys():
    from django.db import connection

    tables = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            columns = connection.introspection.get_primary_key_columns(cursor, table)
            listed = ", ".join(map(connection.ops.quote_name, columns))
            cursor.execute(f"SELECT {listed} FROM {table}")
            tables[table] = {"columns": columns, "keys": [[*map(str, row)] for row in cursor]}
    return tables


if __name__ == "__main__":
    if len(sys.argv) == 2:
        write_all(Path(sys.argv[1]).resolve())
    else:
        write_one(Path(sys.argv[1]), sys.argv[2])
