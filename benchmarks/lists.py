"""What lists cost against a game's view, and a long history against a short one.

The measure is the CPU time of the API and of Postgres together, which a busy machine skews least.
"""

import time
from contextlib import suppress
from statistics import median

import psutil

from benchmarks.copies import age_games, copy_game, copy_id, copy_rows
from benchmarks.rig import full_set_up, report, sql
from benchmarks.tables import deal, guests, play
from benchmarks.wire import Link
from tests.support.processes import Deployment, Process
from tests.support.services import Postgres

OWN_GAMES, OPEN_TABLES = 30, 60
HISTORIES = (100, 10_000)
GAMES_TO_A_TOURNAMENT = 4
TURNS, READS = 11, 30
# What the browser asks for to draw a profile, for the opponent of the player shown.
PROFILE = (
    "/players/{id}",
    "/players/{id}/versus/{other}",
    "/players/{id}/games?limit=20",
    "/players/{id}/tournaments?limit=10",
)
FILTERED = "/me/games?limit=20&opponent={id}&ended_before=2100-01-01"
RATE_EVERY_GAME = """
    INSERT INTO players_ratingchange (player_id, game_id, before, after, at)
    SELECT player_id, game_id, 1000, 1000, game_ended_at FROM games_seat
    WHERE game_ended_at <= now() ORDER BY game_ended_at
"""
BACKENDS = "SELECT pid FROM pg_stat_activity WHERE datname = current_database()"

# A path, and the token to read it with.
Read = tuple[str, str]


async def measure(postgres: Postgres) -> None:
    with full_set_up(postgres) as deployment:
        server = deployment.serve()
        histories = [await _history(deployment, server.port, games) for games in HISTORIES]
        lists = await _lists(server.port)
        sql(deployment, RATE_EVERY_GAME)
        age_games(deployment)

        view, own, lobby, long_lobby = await cpu_ms(deployment, server, lists)
        _compare(f"/me/games with {OWN_GAMES} games, against a view", own, view, 2)
        _compare("The lobby's 20 tables, against a view", lobby, view, 2)
        _compare("The lobby with 50, against a view", long_lobby, view)

        print(f"With {HISTORIES[1]:,} games against {HISTORIES[0]}:")
        costs = {}
        for path in (*PROFILE, FILTERED):
            reads = [(path.format(**ids), token) for ids, token in histories]
            few, many = costs[path] = await cpu_ms(deployment, server, reads)
            _compare(path, many, few)
        few, many = (sum(costs[path][size] for path in PROFILE) for size in (0, 1))
        _compare("A whole profile, which is the first four", many, few, 1.2)


def _compare(name: str, ms: float, base: float, most: float | None = None) -> None:
    met = None if most is None else ms / base <= most
    report(name, f"{ms:.2f} ms against {base:.2f} ms: {ms / base:.2f}×", met)


async def _history(deployment: Deployment, port: int, games: int) -> tuple[dict[str, str], str]:
    """Two players who have played only each other. Gives their ids, and the second's token."""
    link = Link(port)
    table = await deal(link, await guests(link, 2), visibility="public")
    await play(port, [table], 1)
    copy_game(deployment, table.view["id"], games + 1, 2 * games)
    plan = {"name": "Past", "visibility": "public"}
    event = (await link.call("POST", "/tournaments", table.tokens[0], plan))["id"]
    for token in table.tokens:
        await link.call("POST", f"/tournaments/{event}/join", token)
    link.close()
    span, copy = (games + 1, games + games // GAMES_TO_A_TOURNAMENT), copy_id("tournament", "n")
    over = {"status": "'finished'", "phase": "'over'", "ended_at": "now()", "wake_at": "NULL"}
    original = f"tournaments_tournament o WHERE id = '{event}'"
    copy_rows(deployment, "tournaments_tournament", original, *span, id=copy, **over)
    entrants = f"tournaments_entrant o WHERE tournament_id = '{event}'"
    placed = {"id": "gen_random_uuid()", "tournament_id": copy, "final_rank": "number + 1"}
    copy_rows(deployment, "tournaments_entrant", entrants, *span, **placed)
    first, second = (seat["player"]["id"] for seat in table.view["seats"])
    return {"id": first, "other": second}, table.tokens[1]


async def _lists(port: int) -> list[Read]:
    """Every game has an opponent or a host of its own, and the view is three bids into a round."""
    link = Link(port)
    me, *others = await guests(link, 1 + OPEN_TABLES)
    tables = [await deal(link, [me, other]) for other in others[:OWN_GAMES]]
    for host in others:
        await link.call("POST", "/games", host, {"visibility": "public"})
    for _ in range(3):
        await tables[0].move(link)
    link.close()
    paths = ("/me/games", "/games?status=waiting&limit=20", "/games?status=waiting")
    return [(tables[0].path, tables[0].mover), *((path, me) for path in paths)]


async def cpu_ms(deployment: Deployment, server: Process, reads: list[Read]) -> list[float]:
    """For each read, the median of several turns, taken in rotation."""
    link, turns = Link(server.port), []
    for _ in range(TURNS):
        api = psutil.Process(server.pid)
        pids = [api.pid, *(child.pid for child in api.children())]
        pids += [pid for (pid,) in sql(deployment, f"{BACKENDS} AND pid != pg_backend_pid()")]
        costs = []
        for path, token in reads:
            before = _cpu_seconds(pids)
            for _ in range(READS):
                await link.call("GET", path, token)
            after = _cpu_seconds(pids)
            costs.append(sum(after[pid] - before[pid] for pid in after) * 1000 / READS)
        turns.append(costs)
    link.close()
    return [median(costs) for costs in zip(*turns, strict=True)]


def _cpu_seconds(pids: list[int]) -> dict[int, float]:
    """From Linux's clock for each process, since psutil counts only in hundredths of a second."""
    seconds = {}
    for pid in pids:
        with suppress(OSError):
            seconds[pid] = time.clock_gettime(~pid << 3 | 2)
    return seconds
