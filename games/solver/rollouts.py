"""The honest bot playing on from an outline, as fast as it can."""

from collections.abc import Iterator
from math import inf

from games.engine.moves import STOCK
from games.solver.codes import needs
from games.solver.judgement import cost
from games.solver.outline import TURN, Outline, Secrets
from games.solver.planning import Judge, plan
from games.solver.search import Search, Verdict

# Outlines. Nearly every ending is decided within a hundred.
_SHORT_SEARCH = 500


def is_open(outline: Outline) -> bool:
    """Whether every card can be seen."""
    return not outline.stock and not any(outline.depths)


def ending(outline: Outline) -> Verdict:
    return searched(outline)[0]


def searched(outline: Outline) -> tuple[Verdict, int]:
    """What a short search makes of an outline with no hidden card, and how many it looked at."""
    search = Search(outline, Secrets((), b""))
    return search.run(inf, _SHORT_SEARCH), len(search.seen)


def play_on(outline: Outline, secrets: Secrets, judge: Judge = cost) -> Iterator[Outline]:
    """The outline after each step, until every card can be seen or nothing more can be gained.

    It follows each plan to its end and then turns a card, where the bot would look again first.
    """
    planned = False
    while not is_open(outline):
        if forced := outline.steps_home(needs(outline.home).forced):
            steps, planned = forced[:1], False
        elif planned and outline.stock:
            steps = [TURN]
        elif steps := plan(outline, judge):
            planned = True
        else:
            return
        for step in steps:
            yield (outline := outline.after(step, secrets))
            if step.source <= STOCK:
                planned = False
                break


def wins(outline: Outline, secrets: Secrets) -> bool:
    *_, last = outline, *play_on(outline, secrets)
    return is_open(last) and ending(last) == "won"
