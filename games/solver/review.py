"""Finds where an ended game could last be won, and where it is proved lost."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle
from time import process_time

from games.engine.events import Dealt, Event
from games.engine.game import states
from games.engine.moves import MOVES
from games.engine.position import Position, deal
from games.solver.core.outline import COLUMNS, Outline
from games.solver.findings import Review
from games.solver.layout import Layout, Step, layout_of, step_of
from games.solver.lines import line_of
from games.solver.search import MOST_OUTLINES, Outcome, Searcher

# Outlines, for a first look for a win. Each later look is so many times longer.
_GLANCE, _LONGER = 6000, 2.2
# The share of the budget that the first proofs get. Each later turn is so many times longer.
_FIRST_PROOFS, _MORE_PROOFS = 0.04, 1.8
# The shares after which no look for a win begins, since one cannot be cut short, and proofs stop.
_LAST_GLANCE, _END = 0.85, 0.97

# Late wins are found by digging the waste out early. Searches take turns at how hard they try to,
# since one that is stuck seldom gets free with more time.
_URGES = (30, 80, 15, 50, 150, 22, 5)


def review(dealt: Dealt, events: Sequence[Event], seconds: float = 3.0) -> Review:
    """Review a game within `seconds` of CPU time, by turns looking for wins and proving losses.

    Resigning and timing out change no position, so their events are never named.
    """
    last_glance, deadline = (process_time() + share * seconds for share in (_LAST_GLANCE, _END))
    inquiry = _Inquiry(dealt, events)
    glance, turn = float(_GLANCE), _FIRST_PROOFS * seconds
    while inquiry.undecided() and process_time() < deadline:
        inquiry.bisect(int(glance), last_glance)
        inquiry.work_backwards(min(process_time() + turn, deadline))
        glance, turn = min(glance * _LONGER, MOST_OUTLINES), turn * _MORE_PROOFS
    return inquiry.findings()


class _Inquiry:
    """What is known of the outlines that a game passed through. Undo makes them a graph."""

    def __init__(self, dealt: Dealt, events: Sequence[Event]) -> None:
        position = deal(dealt.deck)
        trail = [layout_of(position)]
        self.deck = trail[0].deck
        # The outline at each seq; and for each outline, its last seq and the position then.
        self.outlines: list[Outline] = []
        self.last: dict[Outline, tuple[int, Position]] = {}
        self.parents: defaultdict[Outline, dict[Outline, Step]] = defaultdict(dict)
        self.children: defaultdict[Outline, set[Outline]] = defaultdict(set)
        self.wins: dict[Outline, tuple[Step, ...]] = {}
        self.lost: set[Outline] = set()
        self.searcher, self.urges = Searcher(COLUMNS), cycle(_URGES)

        for state in states(dealt, events):
            if state.status in ("resigned", "timed_out"):
                break
            if state.action == "undo":
                trail.pop()
            elif state.action in MOVES:
                before, step = trail[-1], step_of(position, MOVES[state.action])
                trail.append(before.after(step) if step else before)
                if step:
                    self.parents[trail[-1].outline][before.outline] = step
                    self.children[before.outline].add(trail[-1].outline)
            outline, position = trail[-1].outline, state.position
            self.outlines.append(outline)
            self.last[outline] = state.seq, position
            if state.status == "won":
                self.wins[outline] = ()

    def last_win(self) -> int:
        return max((self.last[outline][0] for outline in self.wins), default=-1)

    def undecided(self) -> list[Outline]:
        """Those that were on the table after the last known win, in order."""
        later = dict.fromkeys(reversed(self.outlines[self.last_win() + 1 :]))
        return [outline for outline in reversed(later) if outline not in self.lost]

    def bisect(self, outlines_each: int, deadline: float) -> None:
        """Look for late wins, taking a position that resists for a lost one."""
        open_ = self.undecided()
        while open_ and process_time() < deadline:
            middle = len(open_) // 2
            layout = Layout(open_[middle], self.deck)
            if self.searcher.is_buried(layout):
                self.note(layout.outline, Outcome("lost"))
            else:
                self.note(
                    layout.outline, self.searcher.sweep(layout, outlines_each, next(self.urges))
                )
            open_ = open_[middle + 1 :] if layout.outline in self.wins else open_[:middle]

    def work_backwards(self, deadline: float) -> None:
        """Prove positions lost from the end. No work is wasted: each proof is part of the next."""
        for outline in reversed(self.undecided()):
            layout = Layout(outline, self.deck)
            if outline not in self.lost:
                buried = process_time() < deadline and self.searcher.is_buried(layout)
                self.note(
                    outline, Outcome("lost") if buried else self.searcher.prove(layout, deadline)
                )
            if outline not in self.lost:
                return

    def note(self, outline: Outline, outcome: Outcome) -> None:
        """What led to a winnable outline was winnable, and what followed a lost one was lost."""
        won = [(outline, outcome.steps)] if outcome.verdict == "won" else []
        lost = [outline] if outcome.verdict == "lost" else []
        while won:
            outline, steps = won.pop()
            if outline not in self.wins:
                self.wins[outline] = steps
                won += [(parent, (step, *steps)) for parent, step in self.parents[outline].items()]
        while lost:
            self.lost.add(outline := lost.pop())
            lost += self.children.pop(outline, ())

    def findings(self) -> Review:
        last_win = self.last_win()
        later = range(last_win + 1, len(self.outlines))
        lost_from = next((seq for seq in later if self.outlines[seq] in self.lost), None)
        if last_win < 0:
            return Review(None, None, lost_from)
        outline = self.outlines[last_win]
        return Review(last_win, line_of(self.last[outline][1], self.wins[outline]), lost_from)
