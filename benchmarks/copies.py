"""Many games, made by copying a real one with its seats and rounds."""

from benchmarks.rig import sql
from tests.support.processes import Deployment


def copy_id(kind: str, number: str) -> str:
    """SQL for the id of a copy's game or first round."""
    return f"md5('{kind}' || {number})::uuid"


def copy_game(deployment: Deployment, game_id: str, first: int, last: int) -> None:
    game = copy_id("game", "n")
    each_round = f"CASE number WHEN 1 THEN {copy_id('round', 'n')} ELSE gen_random_uuid() END"
    for table, link, changes in (
        ("games_game", "id", {"id": game}),
        ("games_seat", "game_id", {"id": "gen_random_uuid()", "game_id": game}),
        ("games_round", "game_id", {"id": each_round, "game_id": game}),
    ):
        listed = "SELECT column_name FROM information_schema.columns WHERE table_name = %s"
        columns = [name for (name,) in sql(deployment, listed, table)]
        values = ", ".join(changes.get(name, f'"{name}"') for name in columns)
        names = ", ".join(f'"{name}"' for name in columns)
        source = f"{table}, generate_series({first}, {last}) n WHERE {link} = %s"
        sql(deployment, f"INSERT INTO {table} ({names}) SELECT {values} FROM {source}", game_id)
    sql(deployment, "VACUUM ANALYZE")
