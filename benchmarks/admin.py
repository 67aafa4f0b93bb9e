"""How long each admin page takes to open with many games stored."""

import statistics
import tempfile
import time

import httpx
import psycopg

from tests.support.processes import Deployment

LOADS = 5
SIGN_IN = """
from django.test import Client
from players.models import Player
client = Client()
client.force_login(Player.objects.named("timer") or Player.objects.create_superuser("timer"))
print(client.cookies["sessionid"].value)
"""
LISTS = {
    "games/game": [
        *("p=200", "o=8", "status__exact=active", "status__exact=finished", "rated__exact=1"),
        *("status__exact=cancelled", "visibility__exact=public", "clock=overdue", "clock=paused"),
        *("preset=perudo", "created=last_month", "status__exact=finished&preset=common&p=50"),
        *("q=stock7", "q=easy bot 1", "q=abcd", "q=nobody"),
    ],
    "players/player": ["p=200", "o=1", "q=ock12", "q=nobody", "standing=suspended"],
    "games/round": ["p=200", "o=3"],
    "games/bid": ["p=200", "o=4"],
    "games/report": ["state=handled"],
    "players/delivery": ["state=pending"],
    "players/auditentry": ["q=stock7"],
}
# The heaviest row of each kind.
ROWS = {
    "longest game": ("games/game", "SELECT id FROM games_game ORDER BY version DESC"),
    "live game": (
        "games/game",
        "SELECT id FROM games_game WHERE status = 'active' ORDER BY version DESC",
    ),
    "busiest player": (
        "players/player",
        "SELECT player_id FROM games_seat GROUP BY 1 ORDER BY count(*) DESC",
    ),
    "round": ("games/round", "SELECT id FROM games_round"),
    "bid": ("games/bid", "SELECT id FROM games_bid"),
    "report": ("games/report", "SELECT id FROM games_report"),
    "delivery": ("players/delivery", "SELECT id FROM players_delivery"),
}


def pages(db: psycopg.Connection) -> dict[str, str]:
    found = {"home": "/admin/"}
    for page, queries in LISTS.items():
        found |= {f"{page} {query}": f"/admin/{page}/?{query}" for query in ("", *queries)}
    for name, (page, query) in ROWS.items():
        found[name] = f"/admin/{page}/{db.execute(f'{query} LIMIT 1').fetchone()[0]}/change/"
    return found


def load_ms(browser: httpx.Client, path: str) -> float:
    began = time.perf_counter()
    browser.get(path).raise_for_status()
    return (time.perf_counter() - began) * 1000


def time_pages(database_url: str) -> float:
    """Print each page's times, and give the slowest load of all."""
    with psycopg.connect(database_url) as db:
        for table in ("games_game", "games_round", "games_bid", "games_event", "players_player"):
            print(f"{table:16}{db.execute(f'SELECT count(*) FROM {table}').fetchone()[0]:>12,}")
        paths = pages(db)
    with tempfile.TemporaryDirectory() as folder, Deployment(folder, database_url) as deployment:
        server = deployment.serve()
        cookies = {"sessionid": deployment.run("shell", "-c", SIGN_IN).stdout.split()[-1]}
        with httpx.Client(base_url=server.url, cookies=cookies, trust_env=False) as browser:
            # A new process compiles its templates once.
            load_ms(browser, "/admin/games/report/")
            print(f"\n{'page':56}{'median ms':>10}{'slowest':>10}")
            slowest = 0.0
            for name, path in paths.items():
                times = [load_ms(browser, path) for _ in range(LOADS)]
                print(f"{name:56}{statistics.median(times):10.0f}{max(times):10.0f}", flush=True)
                slowest = max(slowest, *times)
    return slowest
