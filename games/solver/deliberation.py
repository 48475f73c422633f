"""The honest bot's choice: that of a deep look, unless rollouts show that another wins more."""

from collections.abc import Iterator

from games.engine.moves import STOCK
from games.solver.core.outline import forced_step, is_open
from games.solver.core.planning import DEEP_LOOK
from games.solver.core.trials import log_odds
from games.solver.layout import Layout, Step
from games.solver.model import bench
from games.solver.planning import plan
from games.solver.trials import Sample

Way = tuple[Step, ...]

# Above these log odds, the plan is good enough.
_SAFE = 3.0
_TURNS, _FIRST_PAIRS, _MOST_PAIRS = 4, 8, 64
# A way must gain this much on the best so far, by so many standard errors.
_WORTHWHILE, _SURE = 0.003, 1.0


def choose(layout: Layout) -> Way:
    """The next step, and those that are meant to follow it. None if nothing more can be gained."""
    seen = layout.as_seen()
    planned = plan(seen, look=DEEP_LOOK)
    if not planned or is_open(seen.outline) or forced_step(*seen):
        return planned
    if log_odds(bench().model, *seen) > _SAFE:
        return planned
    best, gain = planned, 0.0
    for way in _other_ways(seen, planned):
        sample = Sample(seen, way, _until_shown(planned), _TURNS)
        if (sure_gain := _sure_gain(sample, gain)) > gain:
            best, gain = way, sure_gain
    return best


def _other_ways(seen: Layout, planned: Way) -> Iterator[Way]:
    """Each other first step with its own plan, unless that has the steps of an earlier one."""
    made = [sorted(planned)]
    for step in seen.steps():
        if step != planned[0]:
            way = (step, *plan(seen.after(step))) if step.source != STOCK else (step,)
            if sorted(way) not in made:
                made.append(sorted(way))
                yield _until_shown(way)


def _until_shown(way: Way) -> Way:
    return way[: next((at + 1 for at, step in enumerate(way) if step.shows), len(way))]


def _sure_gain(sample: Sample, to_beat: float) -> float:
    while sample.pairs < _MOST_PAIRS:
        sample.extend(sample.pairs or _FIRST_PAIRS)
        if sample.mean + sample.error() <= to_beat + _WORTHWHILE:
            return 0
    return sample.mean - _SURE * sample.error()
