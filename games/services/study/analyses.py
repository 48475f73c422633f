"""The coach's analyses and the solver's reviews, which are worked out once and stored."""

from collections.abc import Iterator
from concurrent.futures import wait
from dataclasses import asdict

from games.db.connections import waiting
from games.messages import games as shapes
from games.models import Analysis, Game, Review
from games.runtime import limits, workers
from games.runtime.runner import Runner
from games.services import veil
from games.services.visitors import Visitor
from games.solver.coach.inquiry import VERSION, Inquiry
from games.solver.review import review as prove
from games.store.games import load


def analysis(visitor: Visitor, game: Game) -> shapes.Analysis | shapes.Working:
    veil.require_ended(game, visitor.id)
    if row := Analysis.objects.filter(game=game, version__gte=VERSION).first():
        return shapes.Analysis(mistakes=row.mistakes, sound=row.sound, version=row.version)
    return _ask(_COACH, visitor, game)


def review(visitor: Visitor, game: Game) -> shapes.Review | shapes.Working:
    veil.require_ended(game, visitor.id)
    if not (row := Review.objects.filter(game=game).first()):
        return _ask(_SOLVER, visitor, game)
    line = None if veil.keeps_deck(game.race) else row.winning_line
    return {"winnable_until": row.winnable_until, "winning_line": line, "lost_from": row.lost_from}


def is_stored(game: Game) -> bool:
    return Analysis.objects.filter(game=game).exists()


def _ask(runner: Runner, visitor: Visitor, game: Game) -> shapes.Working:
    owner = visitor.id if game.player_id == visitor.id else None
    return runner.ask(game.id, owner, lambda: visitor.spend(limits.SEARCHES))


def _analyse(game_id: str) -> Iterator[int]:
    if not Analysis.objects.filter(game=game_id, version__gte=VERSION).exists():
        inquiry = workers.COACH.run(Inquiry, *load.history(game_id))
        while not inquiry.done:
            yield inquiry.progress
            inquiry = workers.COACH.run(Inquiry.advanced, inquiry)
        found = {**asdict(inquiry.analysis()), "version": VERSION}
        Analysis.objects.update_or_create(found, game_id=game_id)


def _review(game_id: str) -> Iterator[int]:
    if not Review.objects.filter(game=game_id).exists():
        search = workers.BACKGROUND.submit(prove, *load.history(game_id))
        while not waiting(wait, [search], 5).done:
            yield 0
        Review.objects.get_or_create(asdict(workers.wait(search)), game_id=game_id)


_COACH, _SOLVER = Runner("coach", _analyse), Runner("solver", _review)
