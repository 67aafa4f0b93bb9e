"""A page of the season table, in a club of 2,000 whose 52 events each have 1,000 entrants.

The club, the season and its events are made by the product. The evenings' results are written
straight into their rows, and the product's sweep then counts them.
"""

import time
from datetime import UTC, datetime, timedelta
from statistics import median

from benchmarks.copies import copy_rows
from benchmarks.lists import cpu_ms
from benchmarks.rig import full_set_up, report, sql
from benchmarks.tables import guests
from benchmarks.wire import Link
from tests.support.processes import Deployment, Process
from tests.support.services import Postgres

MEMBERS, EVENTS, BEST, ENTRANTS = 2000, 52, 40, 1000
READS, MOST_MS = 100, 50
JOIN = """
    INSERT INTO clubs_membership (id, club_id, player_id, role, joined_at)
    SELECT gen_random_uuid(), %s, id, 'member', now() FROM players_player
    WHERE starts_with(username, 'member')
"""
PLAY = f"""
    INSERT INTO tournaments_entrant (
        id, tournament_id, player_id, number, lot, first_round, withdrawn_because, eliminated,
        score, wins, opponents, finished_ahead_of, played, last_score, last_round, created_at
    )
    SELECT gen_random_uuid(), %s, player_id, row_number() OVER (), 0, 1, '', false,
        1680 * floor(random() * 16), 0, '[]', '[]', true, 0, 5, now()
    FROM (SELECT player_id FROM clubs_membership ORDER BY random() LIMIT {ENTRANTS}) AS present
"""
FINISH = """
    UPDATE tournaments_tournament
    SET status = 'finished', phase = 'over', round = 5, wake_at = NULL, ended_at = now()
    WHERE id = %s
"""
REST = """
    UPDATE tournaments_tournament SET status = 'running', phase = 'resting', round = 5, rounds = 6,
        round_at = now() + interval '1 hour', wake_at = now() + interval '1 hour'
    WHERE id = %s
"""


async def measure(postgres: Postgres) -> None:
    with full_set_up(postgres) as deployment:
        server = deployment.serve()
        link = Link(server.port)
        [token] = await guests(link, 1)
        path = await _season(deployment, link, token)
        for number in range(1, EVENTS + 1):
            evening = (await link.call("GET", path, token))["next_event"]["tournament_id"]
            sql(deployment, PLAY, evening)
            sql(deployment, FINISH if number < EVENTS else REST, evening)
        await _time_pages(deployment, server, path, token, "the last evening running")
        sql(deployment, FINISH, evening)
        link.close()
        link = Link(server.port)
        assert (await link.call("GET", path, token))["winners"]
        link.close()
        await _time_pages(deployment, server, path, token, "all finished")


async def _season(deployment: Deployment, link: Link, token: str) -> str:
    club = (await link.call("POST", "/clubs", token, {"name": "Large"}))["id"]
    owner = "players_player o WHERE o.id IN (SELECT player_id FROM clubs_membership)"
    named = {"id": "gen_random_uuid()", "username": "'member' || n", "name_key": "'member' || n"}
    copy_rows(deployment, "players_player", owner, 2, MEMBERS, **named)
    sql(deployment, JOIN, club)
    plan = {"name": "A year", "time_zone": "UTC", "events": EVENTS, "best": BEST}
    plan["first_at"] = f"{datetime.now(UTC) + timedelta(days=2):%Y-%m-%d} 19:30"
    return f"/seasons/{(await link.call('POST', f'/clubs/{club}/seasons', token, plan))['id']}"


async def _time_pages(
    deployment: Deployment, server: Process, season: str, token: str, when: str
) -> None:
    sql(deployment, "ANALYZE")
    path, link, times = f"{season}/standings", Link(server.port), []
    for _ in range(READS):
        began = time.perf_counter()
        page = await link.call("GET", path, token)
        times.append((time.perf_counter() - began) * 1000)
    link.close()
    assert len(page["results"]) == 50 and len(page["results"][0]["results"]) > EVENTS / 3
    [processor] = await cpu_ms(deployment, server, [(path, token)])
    slow = sorted(times)[READS * 95 // 100]
    figure = f"first {times[0]:.1f} ms, median {median(times):.1f} ms, 95% {slow:.1f} ms"
    figure += f"; processor {processor:.1f} ms"
    report(f"50 rows of the table, {when}", figure, median(times) < MOST_MS)
