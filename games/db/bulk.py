"""Reading thousands of rows without holding up the sockets."""

from collections.abc import Iterable
from typing import Any

import orjson
from django.db import connection
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

_AS_ONE_VALUE = {
    "sqlite": "json_group_array(json_array({}))",
    "postgresql": "CAST(json_agg(json_build_array({})) AS text)",
}
_EACH = {
    "sqlite": "SELECT value FROM json_each(%s)",
    "postgresql": "SELECT json_array_elements_text(CAST(%s AS json))",
}


def among(ids: Iterable[str]) -> RawSQL:
    """For `__in`. Given a list, Django would prepare each id, with the interpreter held."""
    return RawSQL(_EACH[connection.vendor], [orjson.dumps(list(ids)).decode()])


def at_once(rows: QuerySet[Any], *fields: str) -> list[list[Any]]:
    """Like `values_list`, for text and whole numbers. A boolean may come as 0 or 1.

    SQLite's driver gives up the interpreter at each row, and on a busy server queues for it again.
    """
    sql, params = rows.values_list(*fields).query.sql_with_params()
    names = ", ".join(f"field{number}" for number in range(len(fields)))
    whole = _AS_ONE_VALUE[connection.vendor].format(names)
    with connection.cursor() as cursor:
        cursor.execute(f"WITH found ({names}) AS ({sql}) SELECT {whole} FROM found", params)
        found: list[list[Any]] = orjson.loads(cursor.fetchone()[0] or "[]")
    return found
