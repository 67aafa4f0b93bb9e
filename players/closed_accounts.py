"""Triggers that refuse any write for a closed account, whatever request is still in flight.

They are made after each migration for every table that points at a player, so a new table is
covered with no further work. On Postgres each takes the lock that a foreign key would, which
closing an account waits for: a write either commits before the closing, and is erased with the
rest, or sees that the account is closed.
"""

from collections.abc import Callable, Iterator
from typing import Any

from django.apps import apps
from django.db import IntegrityError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from languages.messages import because
from liarsdice_server.problems import Problem
from notices.models import Delivery
from players.models import AuditEntry, Player, Rating, RatingChange

PREFIX = "closed_"
REFUSAL = "This account has been closed."
# Written by other players' moves, which must not fail, so these rows are dropped in silence.
DROPPED = (Delivery, Rating, RatingChange)
PLAYERS = Player._meta.db_table


def drop_triggers(*, using: str, plan: Any = (), **signal: Any) -> None:
    """Drop the triggers before a migration, which may rebuild tables or rewrite players."""
    database = connections[using]
    if plan:
        with database.cursor() as cursor:
            for name, table in _installed(database).items():
                on = f' ON "{table}"' if database.vendor == "postgresql" else ""
                cursor.execute(f'DROP TRIGGER "{name}"{on}')


def make_triggers(*, using: str, **signal: Any) -> None:
    database = connections[using]
    executor = MigrationExecutor(database)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    write = _for_postgres if database.vendor == "postgresql" else _for_sqlite
    with transaction.atomic(using), database.cursor() as cursor:
        installed = _installed(database)
        for name, table, column, action in _wanted():
            if name not in installed:
                for statement in write(name, table, column, action):
                    cursor.execute(statement)


def _wanted() -> Iterator[tuple[str, str, str, str]]:
    yield f"{PREFIX}{PLAYERS}", PLAYERS, "id", "freeze"
    for model in apps.get_models(include_auto_created=True):
        for field in model._meta.local_concrete_fields:
            if field.related_model is Player and model is not AuditEntry:
                table, action = model._meta.db_table, "drop" if model in DROPPED else "refuse"
                yield f"{PREFIX}{table}_{field.column}", table, str(field.column), action


def _installed(database: BaseDatabaseWrapper) -> dict[str, str]:
    listing = {
        "postgresql": "SELECT tgname, relname FROM pg_trigger JOIN pg_class c ON c.oid = tgrelid"
        " WHERE pg_table_is_visible(c.oid)",
        "sqlite": "SELECT name, tbl_name FROM sqlite_master WHERE type = 'trigger'",
    }
    with database.cursor() as cursor:
        cursor.execute(listing[database.vendor])
        return {name: table for name, table in cursor.fetchall() if name.startswith(PREFIX)}


def _for_postgres(name: str, table: str, column: str, action: str) -> Iterator[str]:
    refuse = f"RAISE integrity_constraint_violation USING MESSAGE = '{REFUSAL}'"
    closed = f'(SELECT kind FROM {PLAYERS} WHERE id = NEW."{column}" FOR KEY SHARE)'
    yield (
        f'CREATE OR REPLACE FUNCTION "{name}"() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN'
        f" IF {'OLD.kind' if action == 'freeze' else closed} = 'deleted'"
        f" THEN {'RETURN NULL' if action == 'drop' else refuse}; END IF; RETURN NEW; END $$"
    )
    yield (
        f'CREATE TRIGGER "{name}" BEFORE {"UPDATE" if action == "freeze" else "INSERT"}'
        f' ON "{table}" FOR EACH ROW EXECUTE FUNCTION "{name}"()'
    )


def _for_sqlite(name: str, table: str, column: str, action: str) -> Iterator[str]:
    outcome = "IGNORE" if action == "drop" else f"ABORT, '{REFUSAL}'"
    yield (
        f'CREATE TRIGGER "{name}" BEFORE {"UPDATE" if action == "freeze" else "INSERT"}'
        f' ON "{table}" WHEN (SELECT kind FROM {PLAYERS} WHERE id = NEW."{column}") = \'deleted\''
        f" BEGIN SELECT RAISE({outcome}); END"
    )


def explain_refusals(*, connection: BaseDatabaseWrapper, **signal: Any) -> None:
    if _as_problem not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _as_problem)


def _as_problem(execute: Callable[..., Any], *statement: Any) -> Any:
    try:
        return execute(*statement)
    except IntegrityError as error:
        if str(error).startswith(REFUSAL):
            raise Problem(
                "forbidden", because("account_closed", "This account has been closed.")
            ) from None
        raise
