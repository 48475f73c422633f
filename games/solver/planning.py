"""The honest bot's look ahead. It is given an outline, which holds no hidden card."""

from collections.abc import Callable
from heapq import heappop, heappush
from math import inf

from games.solver.codes import CODE, UNSEEN, needs
from games.solver.judgement import cost
from games.solver.outline import TURN, Outline, Secrets, Step
from games.solver.search import Search

_UNSEEN = CODE[UNSEEN]
_BLIND = Secrets((bytes([_UNSEEN] * 3),) * 10, b"")

# Budgets count outlines, not seconds, so that the same board always gets the same plan.
_LOOK = 60
_LAST_LOOK = 300
_ENDGAME = 1500

Judge = Callable[[Outline], float]


def plan(start: Outline, judge: Judge = cost) -> list[Step]:
    """The steps to the best outline in sight; none if nothing more can be gained."""
    if forced := start.steps_home(needs(start.home).forced):
        return forced[:1]
    if start.stock:
        return _best_steps(start, judge, _LOOK) or [TURN]
    if not any(start.depths):
        search = Search(start, _BLIND)
        if search.run(inf, _ENDGAME) == "won":
            return search.steps
    return _best_steps(start, judge, _LAST_LOOK)


def _best_steps(start: Outline, judge: Judge, budget: int) -> list[Step]:
    # With no stock to turn, standing still is no choice, and a plan has to gain something.
    best: tuple[Step, ...] = ()
    least = judge(start) if start.stock else inf
    seen = {start.key()}
    queue = [(0.0, 0, start, best)]
    while queue and len(seen) < budget:
        _, _, outline, steps = heappop(queue)
        choices = outline.steps_home(needs(outline.home).forced)[:1] or outline.steps()
        for step in choices:
            if step is TURN or step.card == _UNSEEN:
                continue
            after = outline.after(step, _BLIND)
            if (key := after.key()) in seen:
                continue
            seen.add(key)
            value, path = judge(after), (*steps, step)
            heappush(queue, (value, len(seen), after, path))
            if value < least and (
                start.stock or after.home != start.home or after.depths != start.depths
            ):
                best, least = path, value
    return list(best)
