"""Copies every model's rows from one database into an empty Postgres one."""

from collections.abc import Callable, Iterator
from typing import Any

from django.apps import apps
from django.contrib.auth import get_user_model
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.models import JSONField, Model

CHUNK = 2000
# `migrate` fills these, so their rows do not make a database a used one.
MADE_BY_MIGRATE = {
    "auth_group",
    "auth_group_permissions",
    "auth_permission",
    "django_content_type",
    "django_migrations",
    "notices_pushkey",
}


class NotEmpty(Exception):
    """Its message is the name of a table that is in the way."""


def stored_models() -> list[type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]


def require_empty(alias: str) -> None:
    """Raise NotEmpty if the database holds any data, or any table that is not ours."""
    database = connections[alias]
    ours = {model._meta.db_table for model in stored_models()}
    with database.cursor() as cursor:
        for table in sorted(set(database.introspection.table_names()) - MADE_BY_MIGRATE):
            if table in ours:
                cursor.execute(f"SELECT 1 FROM {database.ops.quote_name(table)} LIMIT 1")
            if table not in ours or cursor.fetchone():
                raise NotEmpty(table)


def count_rows(alias: str) -> int:
    return sum(model._base_manager.using(alias).count() for model in stored_models())


def copy_all(*, source: str, target: str, advance: Callable[[str], object]) -> None:
    """Copy all rows in one transaction, and call `advance` with the table of each.

    Foreign keys are checked at the commit, so neither order nor cycles matter. Content types,
    permissions and groups are replaced by the source's, whose ids the other rows refer to.
    """
    database, models = connections[target], stored_models()
    quote = database.ops.quote_name
    tables = ", ".join(quote(model._meta.db_table) for model in models)
    with transaction.atomic(using=target), database.cursor() as cursor:
        cursor.execute(f"LOCK TABLE {tables}")
        require_empty(target)
        cursor.execute(f"TRUNCATE {tables}")
        # Players go last, or the triggers that refuse rows for a closed account would fire.
        for model in sorted(models, key=lambda model: model is get_user_model()):
            table = model._meta.db_table
            columns = ", ".join(quote(field.column) for field in _fields(model))
            statement = f"COPY {quote(table)} ({columns}) FROM STDIN"
            with database.wrap_database_errors, cursor.cursor.copy(statement) as stream:
                for row in _rows(model, source, target):
                    stream.write_row(row)
                    advance(table)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        # Until the planner has figures, it takes every table for a small one.
        cursor.execute(f"ANALYZE {tables}")


def _fields(model: type[Model]) -> list[Any]:
    return [field for field in model._meta.local_concrete_fields if not field.generated]


def _rows(model: type[Model], source: str, target: str) -> Iterator[list[Any]]:
    """Yield a model's rows as values. Saving instances would restamp their `auto_now` fields."""
    fields, database = _fields(model), connections[target]
    # In a JSON column that cannot be NULL, None can only have been JSON's null.
    adapters = [
        field.get_db_prep_value
        if isinstance(field, JSONField) and not field.null
        else field.get_db_prep_save
        for field in fields
    ]
    rows = model._base_manager.using(source).order_by()
    for row in rows.values_list(*(field.attname for field in fields)).iterator(CHUNK):
        yield [adapt(value, database) for adapt, value in zip(adapters, row, strict=True)]
