"""The options by which `arena` and `bot` are given a program to run."""

from argparse import ArgumentParser
from typing import Any

from games.management.numbers import number


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--seconds", default="10", help="the longest wait for the program's answer (default: 10)")
    add("command", nargs="*", metavar="COMMAND", help="after --, a program and its arguments")


def seconds(options: dict[str, Any]) -> float:
    return number("--seconds", options["seconds"], float, 0.001, 86400)
