"""Queries that are compiled once, since Django takes longer to build one than SQL to run it.

This relies on how Django's `QuerySet` finds its compiler.
"""

from collections.abc import Callable, Collection
from copy import copy
from functools import cache
from typing import Any, ParamSpec, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

P = ParamSpec("P")
Row = TypeVar("Row")

# Each length of a list of ids is compiled apart, and a longer one is built afresh.
_MOST_IDS = 4


def prepared(build: Callable[P, QuerySet[Any, Row]]) -> Callable[P, list[Row]]:
    """Decorates a function whose arguments are ids and collections of ids, given by position.

    It must only match them exactly, and read nothing else that changes, such as the time. A query
    that alters or drops one raises `TypeError`.
    """

    @cache
    def compiled(*lengths: int | None) -> Callable[[list[str]], list[Row]]:
        marks = [
            _mark(at) if length is None else [_mark(at, each) for each in range(length)]
            for at, length in enumerate(lengths)
        ]
        return _compile(unchecked(*marks), _flat(marks), some_empty=0 in lengths)

    def run(*ids: Any) -> list[Row]:
        lengths = [None if isinstance(each, str) else len(each) for each in ids]
        if any(length and length > _MOST_IDS for length in lengths):
            return list(unchecked(*ids))
        return compiled(*lengths)(_flat(ids))

    unchecked: Any = build
    return run  # type: ignore[return-value]


def _mark(*place: int) -> str:
    """Stands for an id. A pattern would escape it, and folding would change its case."""
    return f"<Argument_{place}>"


def _flat(ids: Collection[str | list[str]]) -> list[str]:
    return [id for each in ids for id in ([each] if isinstance(each, str) else each)]


def _compile(
    rows: QuerySet[Any, Row], marks: list[str], *, some_empty: bool
) -> Callable[[list[str]], list[Row]]:
    ready = rows.query.get_compiler(DEFAULT_DB_ALIAS)
    try:
        sql, params = ready.as_sql()
    except EmptyResultSet:
        sql, params = "", ()
    others = [sql, *(param for param in params if param not in marks)]
    # An empty collection can take other conditions with it.
    dropped = not some_empty and any(mark not in params for mark in marks)
    if dropped or any("<argument" in str(each).lower() for each in others):
        raise TypeError(f"This query does not match its arguments exactly: {sql}")
    if not sql:
        return lambda _: []

    def run(ids: list[str]) -> list[Row]:
        given = dict[object, str](zip(marks, ids, strict=True))
        compiler: Any = copy(ready)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (sql, [given.get(param, param) for param in params])
        fresh: Any = rows.all()
        fresh.query.get_compiler = lambda *_, **__: compiler
        return list(fresh)

    return run
