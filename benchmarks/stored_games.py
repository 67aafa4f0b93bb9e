"""Fills a throwaway Postgres database with games: a few really played, and copies of their rows.

A copy has its own ids, players and times, and the dice of its original, so it can be played on.
"""

import tempfile

import psycopg

from tests.support.processes import Deployment

ORIGINALS = 60
GAMES_PER_PLAYER = 10
ACTIVE_PERCENT, WAITING_PERCENT = 15, 2
HISTORY_DAYS = 180
BATCH = 10_000
NEVER = "now() + interval '10 years'"
RECOUNT = (
    "from games.services import activity, careers;"
    " activity.update_totals(seconds=3600); careers.count_ended_seats(seconds=3600)"
)


def store_games(database_url: str, games: int) -> None:
    """Migrate, and grow the database to so many games. The URL's user must be a superuser.

    The first call needs a database that has no games and no server running.
    """
    with (
        tempfile.TemporaryDirectory() as folder,
        Deployment(folder, database_url) as deployment,
        psycopg.connect(database_url, autocommit=True) as db,
    ):
        if not _one(db, "SELECT to_regclass('stock.original')"):
            deployment.run("demo", "--games", ORIGINALS, timeout=600)
            _note_originals(db)
        # Checking millions of foreign keys would take longer than writing the rows.
        db.execute("SET session_replication_role = replica; SET work_mem = '128MB'; SET jit = off")
        players = max(games // GAMES_PER_PLAYER, 100)
        _add_players(db, players)
        while (missing := games - _one(db, "SELECT count(*) FROM games_game")) > 0:
            with db.transaction():
                _add_games(db, min(missing, BATCH), players)
        db.execute("TRUNCATE games_activity, games_activeplayer")
        db.execute("VACUUM ANALYZE")
        deployment.run("shell", "-c", RECOUNT, timeout=3600)


def _one(db: psycopg.Connection, query: str):
    return db.execute(query).fetchone()[0]


def _millis(moment: str) -> str:
    return f"(extract(epoch FROM {moment}) * 1000)::bigint"


def _ordered_id(moment: str, salt: str) -> str:
    return f"(lpad(to_hex({_millis(moment)}), 12, '0') || left(md5({salt}), 20))::uuid"


def _note_originals(db: psycopg.Connection) -> None:
    """Also gives their bids and rounds ids that follow from the time, as the copies' will."""
    db.execute(f"""
        SET session_replication_role = replica;
        CREATE SCHEMA stock;
        CREATE SEQUENCE stock.copies;
        CREATE TABLE stock.original AS
            SELECT id, ended_at IS NOT NULL AS over, kind,
                row_number() OVER (PARTITION BY kind ORDER BY created_at) - 1 AS place,
                count(*) OVER (PARTITION BY kind) AS among
            FROM games_game,
                LATERAL (SELECT CASE WHEN ended_at IS NULL THEN status ELSE 'ended' END) k(kind);
        UPDATE games_bid b SET id = {_millis("b.at")} * 1000000 + b.id,
            round_id = {_ordered_id("r.started_at", "r.id::text")}
            FROM games_round r WHERE r.id = b.round_id;
        UPDATE games_round SET id = {_ordered_id("started_at", "id::text")};
        SELECT setval(pg_get_serial_sequence('games_bid', 'id'), {_millis("now()")} * 1000000);
        UPDATE games_game SET wake_at = {NEVER}, deadline = deadline + interval '10 years'
            WHERE ended_at IS NULL;
        -- Left to chance, the only waiting original may be private, and the lobby empty.
        UPDATE games_game SET visibility = 'public' WHERE status = 'waiting';
        CREATE TABLE stock.game AS SELECT * FROM games_game;
        CREATE TABLE stock.seat AS SELECT s.*, p.kind = 'bot' AS bot
            FROM games_seat s JOIN players_player p ON p.id = s.player_id;
        CREATE TABLE stock.round AS SELECT * FROM games_round;
        CREATE TABLE stock.bid AS SELECT b.*, r.game_id, r.started_at, r.number AS round_number
            FROM games_bid b JOIN games_round r ON r.id = b.round_id;
        CREATE TABLE stock.event AS SELECT e.*, s.number AS seat_named FROM games_event e
            LEFT JOIN stock.seat s ON s.game_id = e.game_id AND NOT s.bot
                AND s.player_id::text = e.data ->> 'player_id';
        ANALYZE;
    """)


def _copy(db: psycopg.Connection, table: str, source: str, **changed: str) -> None:
    """Insert the rows `o` of the source, with these columns changed and the rest as they are."""
    names = [column.name for column in db.execute(f"SELECT * FROM {table} LIMIT 0").description]
    columns = ", ".join(f'"{name}"' for name in names)
    values = ", ".join(changed.get(name, f'o."{name}"') for name in names)
    db.execute(f"INSERT INTO {table} ({columns}) SELECT {values} FROM {source}")


def _add_players(db: psycopg.Connection, players: int) -> None:
    have = _one(db, "SELECT count(*) FROM players_player WHERE username LIKE 'stock%'")
    numbers = f"generate_series({have}, {players - 1}) n"
    name_key = "encode(sha256(('stock' || n)::bytea), 'hex')"
    _copy(
        db,
        "players_player",
        f"{numbers}, (SELECT * FROM players_player WHERE username = 'sample_otter') o",
        id="md5('player' || n)::uuid",
        username="'stock' || n",
        name_key=name_key,
        created_at=f"now() - random() * interval '{HISTORY_DAYS} days'",
    )
    db.execute(f"""
        INSERT INTO players_nameclaim (key) SELECT {name_key} FROM {numbers};
        INSERT INTO players_rating (player_id, mu, sigma, points, games)
            SELECT md5('player' || n)::uuid, mu, 5, 1000 + round(40 * (mu - 15)), 10
            FROM (SELECT n, 15 + 10 * (random() + random()) AS mu FROM {numbers}) drawn
    """)


def _add_games(db: psycopg.Connection, count: int, players: int) -> None:
    db.execute(f"""
        CREATE TEMPORARY TABLE copy ON COMMIT DROP AS
            SELECT n, gen_random_uuid() AS id, o.id AS original,
                floor(random() * {players})::int AS host,
                random() * interval '1 day' * CASE WHEN over THEN {HISTORY_DAYS} ELSE 2 END AS ago
            FROM (SELECT nextval('stock.copies') n FROM generate_series(1, {count})) numbers
            JOIN stock.original o ON o.place = (n + n / 100) % o.among AND o.kind = CASE
                WHEN n % 100 < {ACTIVE_PERCENT} THEN 'active'
                WHEN n % 100 < {ACTIVE_PERCENT + WAITING_PERCENT} THEN 'waiting'
                ELSE 'ended' END;
        ANALYZE copy;
    """)

    def rows(name: str, key: str = "game_id") -> str:
        return f"copy c JOIN stock.{name} o ON o.{key} = c.original"

    def earlier(*columns: str) -> dict[str, str]:
        return {column: f"o.{column} - c.ago" for column in columns}

    def player(seat: str) -> str:
        return f"md5('player' || (c.host + {seat} * (1 + c.n % 9)) % {players})::uuid"

    def round_id(number: str) -> str:
        return _ordered_id("o.started_at - c.ago", f"c.id::text || {number}")

    _copy(
        db,
        "games_game",
        rows("game", "id"),
        id="c.id",
        invite_code="left(md5(random()::text), 16)",
        message_count="0",
        tournament="NULL",
        **earlier("created_at", "started_at", "ended_at", "clock_from"),
    )
    _copy(
        db,
        "games_seat",
        f"{rows('seat')} JOIN stock.game g ON g.id = c.original",
        id=_ordered_id("g.created_at - c.ago", "c.id::text || o.number"),
        game_id="c.id",
        player_id=f"CASE WHEN o.bot THEN o.player_id ELSE {player('o.number')} END",
        game_ended_at="coalesce(g.ended_at - c.ago, o.game_ended_at)",
        notified_at="NULL",
        counted="false",
    )
    _copy(
        db,
        "games_round",
        f"{rows('round')} ORDER BY o.started_at - c.ago",
        id=round_id("o.number"),
        game_id="c.id",
        **earlier("started_at", "ended_at"),
    )
    _copy(
        db,
        "games_bid",
        f"{rows('bid')} ORDER BY o.at - c.ago",
        id=f"{_millis('o.at - c.ago')} * 1000000 + c.n % 1000000",
        round_id=round_id("o.round_number"),
        **earlier("at"),
    )
    renamed = f"o.data || jsonb_build_object('player_id', {player('o.seat_named')})"
    _copy(
        db,
        "games_event",
        f"{rows('event')} ORDER BY c.id, o.seq",
        game_id="c.id",
        data=f"CASE WHEN o.seat_named IS NULL THEN o.data ELSE {renamed} END",
        **earlier("at"),
    )
