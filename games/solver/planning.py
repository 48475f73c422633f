"""The quick player, who looks ahead only as far as the cards that show."""

from games.solver.core import planning, rollouts
from games.solver.core.outline import is_open
from games.solver.findings import Verdict
from games.solver.layout import Layout, Step
from games.solver.model import bench
from games.solver.search import VERDICTS


def plan(
    layout: Layout, whim: float = 0.0, seed: int = 0, look: int = planning.LOOK
) -> tuple[Step, ...]:
    """The steps to the best outline in sight, each misjudged by up to `whim`, if any gains."""
    scratch, seen = bench().scratch, layout.as_seen()
    length = planning.plan(scratch, *seen, look, float(whim), seed)
    return seen.along(scratch.tree.path[:length])


def ending(layout: Layout) -> Verdict:
    """What a short search makes of an outline, once every card can be seen."""
    if not is_open(layout.outline):
        return "unknown"
    return VERDICTS[rollouts.ending(bench().scratch, *layout)]


def wins(layout: Layout) -> bool:
    """One rollout, on the cards as they lie."""
    return rollouts.wins(bench().scratch, *layout, bench().seen)


def wins_on_a_whim(layout: Layout, whim: float, seed: int) -> bool:
    return rollouts.wins_on_a_whim(bench().scratch, *layout, bench().seen, whim, seed)
