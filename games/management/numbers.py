"""Numeric options, refused in one line where argparse would print its usage as well."""

from typing import TypeVar

from django.core.management.base import CommandError

from games.engine.errors import quoted

N = TypeVar("N", int, float)


def number(option: str, given: str | float, kind: type[N], least: float, most: float) -> N:
    try:
        if least <= (value := kind(given)) <= most:
            return value
    except ValueError:
        pass
    wanted = "a whole number" if kind is int else "a number"
    raise CommandError(f"{option} takes {wanted} from {least} to {most}, not {quoted(str(given))}.")
