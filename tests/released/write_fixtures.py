"""Has a release's own code write the fixtures that the tests beside this file open.

Run it once for each release, from a checkout of that release, into a new folder:

    cd CHECKOUT && PYTHONPATH=. python /path/to/write_fixtures.py /path/to/tests/released/v3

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
NIGHT = {"from": "23:00", "to": "07:00"}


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
    from games.models import Heartbeat
    from games.services import activity, deadlines, moderation, outages, reviews
    from notices import claims, courier
    from notices.channels import mail
    from notices.models import Delivery
    from tests.support import oauth
    from tests.support.clients import PASSWORD, Game, Player, ok
    from tests.support.mail import confirm
    from tests.support.operators import operator
    from tests.support.push_service import PushService
    from tests.support.receivers import Receiver
    from tests.support.service_apps import ServiceApp

    ann, bo, cy, zoe, gone = map(Player.registered, ("ann", "bo", "cy", "Zoë", "gone"))
    guest = Player().signed_in(ok(Player().post("/guests"), 201))
    people = [ann, bo, cy, zoe, guest]
    confirm(ann)
    confirm(bo)
    admin = operator("superuser").account
    operator("moderator", "cy")
    operator("viewer")
    games = {}

    def sweep():
        # Or a jump of the clock would be taken for an outage.
        Heartbeat.objects.all().delete()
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

    limited = {"turn_seconds": 3600, "game_seconds": 300}
    timed = games["time called"] = Game(ann, bo, clock=limited)
    ok(timed.bid(1, 2))
    Clock.moment += timedelta(seconds=301)
    sweep()
    assert timed.view()["status"] == "finished"
    ok(ann.get(f"{rated.path}/review"), 202)
    while reviews.advance():
        pass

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
    cookie = oauth.browser_of(ann).cookies["liarsdice_token"].value
    ok(cy.patch("/me", {"email": "cy@example.com"}))
    rude = Player.registered("Rude")
    moderation.reset_name(actor=admin, reason="Rude", player_id=rude.id)
    games["limited"] = Game(cy, guest, clock=limited | {"bank_seconds": 60})
    games["managed"] = Game(bo, sit=False, reserve=["ann", "cy"], metadata={"room": "7"})
    for invited in (ann, cy):
        ok(invited.post(f"{games['managed'].path}/join"))
    room = ServiceApp.approved(cy)
    room.member("irc/7", username="Seven")
    ok(bo.patch("/me", {"time_zone": "America/Santiago", "quiet_hours": NIGHT}))
    ok(bo.patch("/me", {"mail": {"starts": False}, "push": {"turns": False, "results": False}}))
    events = hold_tournaments(ann, bo, cy, zoe)
    with PushService() as service:
        service.subscribe(guest)
    activity.update_totals()

    # As a courier leaves them when its process is killed.
    for row in claims.lease(claims.Search().heads(also=set())):
        if row.channel == "email":
            mail.prepare([row])
    pending = list(Delivery.objects.filter(status="pending").values())
    assert len({row["lease"] for row in pending}) == 3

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
    for event in events.values():
        asked += [(ann, f"{event.path}{part}") for part in ("", "/standings", "/rounds")]
    asked += [(p, f"/players/{p.id}/tournaments") for p in people]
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
        "reset_name": {"id": rude.id, "was": "Rude"},
        "tournaments": {name: event.id for name, event in events.items()},
        "webhook_secret": secret,
        "pending": [
            {name: str(row[name]) for name in ("id", "channel", "kind", "result", "lease")}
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


def hold_tournaments(organiser, *others):
    """One in each state. In the finished Swiss, the leader was removed before the last round."""
    from tests.support.clients import ok
    from tests.support.tournaments import Event

    def event(**plan):
        return Event(organiser, [organiser, *others], table_size=2, break_seconds=0, **plan)

    events = {"open": event(), "cancelled": event().start(), "running": event(rounds=2).start()}
    ok(events["cancelled"].order("cancel"))
    events["running"].play_round()
    events["knockout"] = event(format="knockout").start()
    events["knockout"].play_out()
    swiss = events["swiss"] = event(rounds=3).start()
    for _ in range(2):
        for table in swiss.tables():
            table.end(key=lambda player: player is not others[0])
        swiss.carry_on()
    ok(organiser.delete(f"{swiss.path}/entrants/{others[0].id}"))
    swiss.play_out()
    return events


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
