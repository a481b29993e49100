"""The three statements of every move, written out: building them took the ORM a tenth of a move."""

from datetime import datetime

from django.db import connection


def raise_revision(key: str, revision: int) -> bool:
    """Only if the table is still at `revision`."""
    with connection.cursor() as cursor:
        cursor.execute(
            'UPDATE games_table SET revision = revision + 1 WHERE "key" = %s AND revision = %s',
            [key, revision],
        )
        return bool(cursor.rowcount)


def store_move(
    table_id: int, status: str, game_id: int, number: int, text: str, by: str, at: datetime
) -> None:
    when = connection.ops.adapt_datetimefield_value(at)
    with connection.cursor() as cursor:
        cursor.execute(
            'INSERT INTO games_move (game_id, number, text, "by", made_at) '
            "VALUES (%s, %s, %s, %s, %s)",
            [game_id, number, text, str(by), when],
        )
        cursor.execute(
            "UPDATE games_table SET version = version + 1, status = %s, turn_started_at = %s "
            "WHERE id = %s",
            [str(status), when, table_id],
        )
