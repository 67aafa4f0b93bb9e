"""All that a table holds which can change without its game's revision, as a short text.

Every save from a copy compares it again, so it is written for Postgres to work out cheaply.
"""

from uuid import UUID

from liarsdice_server.db.batch import Statement

# Any write to a row changes its `xmin` or its `ctid`. A webhook's row is written as it is used, so
# its values stand for it. Those listed must include all that `recipients.hooks_reaching` finds.
_OF_PLAYERS = """ARRAY(SELECT (SELECT concat(player.xmin, player.ctid, ARRAY(
        SELECT concat(id, events) FROM players_webhook
        WHERE (player_id = player.id OR service_app_id = player.app_id) AND disabled_at IS NULL
    ), ARRAY(SELECT id FROM notices_pushsubscription WHERE player_id = player.id))
    FROM players_player AS player WHERE player.id = one.id) FROM unnest({ids}) AS one (id))::text"""
_PLAYERS_OF_GAME = """ARRAY(SELECT player_id FROM games_seat WHERE game_id = %s
    UNION ALL SELECT manager_id FROM games_game WHERE id = %s AND manager_id IS NOT NULL)"""
_NO_OUTAGE = "NOT EXISTS (SELECT FROM games_outage WHERE ended_at > games_game.clock_from)"


def query(game_id: UUID) -> Statement:
    """One row, of the two texts that `unchanged` takes."""
    stamp = _OF_PLAYERS.format(ids="ids")
    # The offset keeps Postgres from listing the players once for each use of `ids`.
    players = f"SELECT {_PLAYERS_OF_GAME} AS ids OFFSET 0"
    return Statement(f"SELECT ids::text, {stamp} FROM ({players}) AS players", [game_id, game_id])


def unchanged(players: str, stamp: str) -> Statement:
    """A condition on the game's row, for a table that had no outage to allow for."""
    # If the planner could see the array's length, it would plan each save afresh.
    now = _OF_PLAYERS.format(ids="(SELECT %s::uuid[])")
    return Statement(f"{now} = %s AND {_NO_OUTAGE}", [players, stamp])
