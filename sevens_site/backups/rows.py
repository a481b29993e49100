"""Rows out of PostgreSQL into a file, and out of a file into either database."""

import sqlite3
from datetime import date, datetime, time, timedelta
from typing import Any
from uuid import UUID

from django.core.management.color import no_style
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from sevens_site.backups.databases import tables

ROWS_ONLY = 7  # the `user_version` of a file with no types, keys or indexes


def export(source: Database, copy: sqlite3.Connection) -> None:
    """It uses no models, so it can copy an older or a newer version's database too."""
    copy.execute(f"PRAGMA user_version={ROWS_ONLY}")
    with transaction.atomic(source.alias), source.cursor() as cursor, copy:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")  # all from one moment
        for table in tables(source):
            with source.chunked_cursor() as rows:
                rows.execute(f'SELECT * FROM "{table}"')
                columns = [f'"{column.name}"' for column in rows.description]
                copy.execute(f'CREATE TABLE "{table}" ({", ".join(columns)})')
                copy.executemany(
                    f'INSERT INTO "{table}" VALUES ({", ".join("?" * len(columns))})',
                    ([_for_sqlite(value) for value in row] for row in rows),
                )


def _for_sqlite(value: object) -> object:
    """As Django stores it there. Times are in UTC, and JSON arrives as text."""
    match value:
        case datetime():
            return str(value.replace(tzinfo=None))
        case date() | time():
            return str(value)
        case timedelta():
            return value // timedelta(microseconds=1)
        case UUID():
            return value.hex
    return value


def load(source: Database, target: Database) -> None:
    """Replace the target's tables with the source's, at the source's version. All or nothing."""
    loader = MigrationLoader(source)
    applied = [node for node in loader.graph.nodes if node in loader.applied_migrations]
    apps = loader.graph.make_state(applied).apps
    models = [MigrationRecorder.Migration, *apps.get_models(include_auto_created=True)]
    models = [model for model in models if not model._meta.proxy]
    # Indexes and foreign keys come last, so the tables can be filled in any order.
    with target.schema_editor() as editor:
        for table in tables(target):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
        for model in models:
            if not model._meta.auto_created:
                editor.create_model(model)
        for model in models:
            _fill(model, source, target)
        # Left to the editor's exit, a statement that failed would not be rolled back.
        last, editor.deferred_sql = editor.deferred_sql, []
        for statement in *last, *target.ops.sequence_reset_sql(no_style(), models):
            editor.execute(statement, None)


def _fill(model: type[Model], source: Database, target: Database) -> None:
    """Not `bulk_create`, which would set every `auto_now` field to now."""
    fields: Any = model._meta.local_concrete_fields
    stored = model._base_manager.using(source.alias).order_by()
    rows: Any = (
        [
            None if value is None and field.null else field.get_db_prep_value(value, target)
            for field, value in zip(fields, row, strict=True)
        ]
        for row in stored.values_list(*(field.attname for field in fields)).iterator()
    )
    columns = ", ".join(f'"{field.column}"' for field in fields)
    into = f'"{model._meta.db_table}" ({columns})'
    with target.cursor() as cursor:
        if target.vendor == "sqlite":
            cursor.executemany(
                f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(fields))})", rows
            )
            return
        with target.wrap_database_errors, cursor.copy(f"COPY {into} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
