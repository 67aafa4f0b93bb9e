"""Many games, made by copying a real one with its seats and rounds."""

from benchmarks.rig import sql
from tests.support.processes import Deployment

SPREAD_ENDINGS = """
    WITH spread AS (
        UPDATE games_game SET ended_at = now() - (1 + random() * 365) * interval '1 day'
        WHERE status = 'finished' RETURNING id, ended_at
    )
    UPDATE games_seat SET game_ended_at = ended_at FROM spread WHERE game_id = spread.id
"""
COUNT_CAREERS = "from games.services.careers import count_ended_seats as c; c(seconds=600)"


def copy_id(kind: str, number: str) -> str:
    """SQL for the id of a copy's game or first round."""
    return f"md5('{kind}' || {number})::uuid"


def copy_rows(
    deployment: Deployment, table: str, source: str, first: int, last: int, **changes: str
) -> None:
    """Copy the rows `o` of the source once for each `n`, with these columns changed."""
    listed = "SELECT column_name FROM information_schema.columns WHERE table_name = %s"
    columns = [name for (name,) in sql(deployment, listed, table)]
    values = ", ".join(changes.get(name, f'o."{name}"') for name in columns)
    names = ", ".join(f'"{name}"' for name in columns)
    rows = f"generate_series({first}, {last}) n, {source}"
    sql(deployment, f"INSERT INTO {table} ({names}) SELECT {values} FROM {rows}")


def copy_game(
    deployment: Deployment, game_id: str, first: int, last: int, *, whole: bool = False
) -> None:
    """`whole` copies have their bids and log too."""

    def copy(table: str, source: str, **changes: str) -> None:
        copy_rows(deployment, table, f"{table} o {source} = '{game_id}'", first, last, **changes)

    def round_id(number: str) -> str:
        return copy_id("round", f"n || CASE {number} WHEN 1 THEN '' ELSE ':' || {number} END")

    game = copy_id("game", "n")
    copy("games_game", "WHERE id", id=game)
    copy("games_seat", "WHERE game_id", id="gen_random_uuid()", game_id=game, counted="false")
    copy("games_round", "WHERE game_id", id=round_id("number"), game_id=game)
    if whole:
        of_game = "JOIN games_round r ON r.id = round_id WHERE game_id"
        copy("games_bid", of_game, id="nextval('games_bid_id_seq')", round_id=round_id("r.number"))
        copy("games_event", "WHERE game_id", game_id=game)
    sql(deployment, "VACUUM ANALYZE")


def age_games(deployment: Deployment) -> None:
    """Spread the finished games over the past year, and count them as a worker would have."""
    sql(deployment, SPREAD_ENDINGS)
    deployment.run("shell", "-c", COUNT_CAREERS, timeout=600)
    sql(deployment, "VACUUM ANALYZE")
