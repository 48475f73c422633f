"""The coach's analyses and the solver's reviews, which are worked out once and stored."""

from collections.abc import Generator, Iterator
from concurrent.futures import Future, wait
from dataclasses import asdict
from typing import Any, TypeVar

from games.db.connections import waiting
from games.messages import games as shapes
from games.messages import reasons
from games.models import Analysis, Game, Review
from games.runtime import limits, workers
from games.runtime.runner import Runner
from games.services import veil
from games.services.visitors import Visitor
from games.solver import tasks
from games.solver.findings import COACH_VERSION, Unfinished
from games.store.games import load

T = TypeVar("T")


def analysis(visitor: Visitor, game: Game) -> shapes.Analysis | shapes.Working:
    veil.require_ended(game, visitor.id)
    if row := Analysis.objects.filter(game=game, version__gte=COACH_VERSION).first():
        return shapes.Analysis(
            mistakes=[*map(_shown, row.mistakes)], sound=row.sound, version=row.version
        )
    return _ask(_COACH, visitor, game)


def review(visitor: Visitor, game: Game) -> shapes.Review | shapes.Working:
    veil.require_ended(game, visitor.id)
    if not (row := Review.objects.filter(game=game).first()):
        return _ask(_SOLVER, visitor, game)
    line = None if veil.keeps_deck(game.race) else row.winning_line
    return {"winnable_until": row.winnable_until, "winning_line": line, "lost_from": row.lost_from}


def offer(game_id: str, *, analyse: bool, review: bool) -> None:
    """Work them out when nobody is waiting for another game's."""
    if analyse:
        _COACH.offer(game_id)
    if review:
        _SOLVER.offer(game_id)


def is_stored(game: Game) -> bool:
    return Analysis.objects.filter(game=game).exists()


def _shown(stored: dict[str, Any]) -> shapes.Mistake:
    return shapes.Mistake(
        seq=stored["seq"],
        played=stored["played"],
        better=stored["better"],
        cost=stored["cost"],
        point=stored["point"],
        reason=reasons.worded(stored["why"]),
        goal=reasons.goal(stored["why"]),
    )


def _ask(runner: Runner, visitor: Visitor, game: Game) -> shapes.Working:
    owner = visitor.id if game.player_id == visitor.id else None
    return runner.ask(game.id, owner, lambda: visitor.spend(limits.SEARCHES))


def _analyse(game_id: str) -> Iterator[int]:
    if not Analysis.objects.filter(game=game_id, version__gte=COACH_VERSION).exists():
        found = yield from _awaited(workers.COACH.submit(tasks.analyse, load.history(game_id)))
        while isinstance(found, Unfinished):
            yield found.progress
            found = workers.COACH.run(tasks.analyse, found)
        fields = {**asdict(found), "version": COACH_VERSION}
        Analysis.objects.update_or_create(fields, game_id=game_id)


def _review(game_id: str) -> Iterator[int]:
    if not Review.objects.filter(game=game_id).exists():
        found = yield from _awaited(workers.BACKGROUND.submit(tasks.review, *load.history(game_id)))
        Review.objects.get_or_create(asdict(found), game_id=game_id)


def _awaited(work: Future[T]) -> Generator[int, None, T]:
    """Yields now and then, so that the runner keeps its claim."""
    while not waiting(wait, [work], 5).done:
        yield 0
    return workers.wait(work)


_COACH, _SOLVER = Runner("coach", _analyse), Runner("solver", _review)
