"""Sharing deals among processes, each with its own copy of the program."""

import multiprocessing
import os
import signal
from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import cast

from games.arena import playing
from games.arena.playing import Outcome
from games.runner import CannotStart, Program
from games.runtime.children import exit_with_parent

PROGRAM, HOUSE_BOT = "program", "house bot"


@dataclass(frozen=True)
class Contest:
    # Empty when only the house bot plays.
    command: Sequence[str]
    house_bot: bool
    seconds: float
    ranked: bool


def play(
    contest: Contest, deals: Iterable[str], jobs: int
) -> Generator[dict[str, Outcome], None, None]:
    """Each deal's outcomes by player, as they come. Closing this ends every process."""
    context, waiting = multiprocessing.get_context("spawn"), iter(deals)
    workers, busy = [], []
    try:
        for first in islice(waiting, jobs):
            ours, theirs = context.Pipe()
            worker = context.Process(target=_work, args=(contest, theirs))
            worker.start()
            workers.append(worker)
            theirs.close()
            ours.send(first)
            busy.append(ours)
        while busy:
            for pipe in cast(list[Connection], wait(busy)):
                outcomes = pipe.recv()
                if isinstance(outcomes, CannotStart):
                    raise outcomes
                pipe.send(deal := next(waiting, None))
                if deal is None:
                    busy.remove(pipe)
                yield outcomes
    except BaseException:
        for worker in workers:
            worker.terminate()
        raise
    finally:
        for worker in workers:
            worker.join()


def _work(contest: Contest, pipe: Connection) -> None:
    program = Program(contest.command, contest.seconds)

    def leave(*_: object) -> None:
        program.kill()
        os._exit(1)

    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, leave)
    exit_with_parent(leave)
    try:
        while deal := pipe.recv():
            outcomes = {}
            if contest.command:
                outcomes[PROGRAM] = playing.by_program(program, deal, ranked=contest.ranked)
            if contest.house_bot:
                outcomes[HOUSE_BOT] = playing.by_house_bot(deal)
            pipe.send(outcomes)
    except CannotStart as error:
        pipe.send(error)
    except (EOFError, ConnectionError):
        leave()
    finally:
        program.close()
