"""Finds where an ended game could last be won, and where it is proved lost."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle
from time import process_time

from games.engine.events import Dealt, Event
from games.engine.game import states
from games.engine.position import Position, deal
from games.solver.burial import Burials
from games.solver.lines import line_of
from games.solver.outline import Key, Outline, Step, secrets_of
from games.solver.search import MAX_OUTLINES, Search, collector_paused

# Shares of the budget: for a first look at one position, and the points by which work on the deal
# itself, on proofs and on anything at all must stop.
_GLANCE = 0.008
_DEAL, _PROOFS, _END = 0.15, 0.6, 0.95

# Late wins are found by digging the waste out early. Searches take turns at how hard they try to,
# since one that is stuck seldom gets free with more time.
_URGES = (30, 80, 15, 50)

# Outlines: for two tries at a win before a proof, and for a search however many are known lost.
_FIRST_TRY, _SECOND_TRY, _SOME_ROOM = 500, 15_000, 100_000


@dataclass(frozen=True)
class Review:
    winnable_until: int | None
    winning_line: tuple[str, ...] | None
    lost_from: int | None


@collector_paused()
def review(dealt: Dealt, events: Sequence[Event], seconds: float = 10.0) -> Review:
    """Review a game within `seconds` of CPU time.

    Resigning and timing out change no position, so their events are never named.
    """
    started = process_time()
    inquiry = _Inquiry(dealt, events)
    deadline = started + _END * seconds
    glance = _GLANCE * seconds
    inquiry.bisect(glance, deadline)
    if not inquiry.wins:
        inquiry.examine(inquiry.keys[0], started + _DEAL * seconds)
    inquiry.work_backwards(started + _PROOFS * seconds)
    while inquiry.open_keys() and process_time() < deadline:
        glance *= 1.5
        inquiry.bisect(glance, deadline)
    return inquiry.findings()


class _Inquiry:
    """What is known of the outlines that a game passed through. Undo makes them a graph."""

    def __init__(self, dealt: Dealt, events: Sequence[Event]) -> None:
        self.secrets = secrets_of(deal(dealt.deck))
        # The outline at each seq; and for each outline, its last seq and the position then.
        self.keys: list[Key] = []
        self.last: dict[Key, tuple[int, Position]] = {}
        self.parents: defaultdict[Key, dict[Key, Step]] = defaultdict(dict)
        self.children: defaultdict[Key, set[Key]] = defaultdict(set)
        self.wins: dict[Key, tuple[Step, ...]] = {}
        self.lost: set[Key] = set()
        self.urges = cycle(_URGES)

        before = None
        for state in states(dealt, events):
            if state.status in ("resigned", "timed_out"):
                break
            outline = Outline(state.position)
            key = outline.key()
            if before and state.action != "undo" and key != self.keys[-1]:
                step = next(s for s in before.steps() if before.after(s, self.secrets).key() == key)
                self.parents[key][self.keys[-1]] = step
                self.children[self.keys[-1]].add(key)
            self.keys.append(key)
            self.last[key] = state.seq, state.position
            before = outline
            if state.status == "won":
                self.wins[key] = ()

    def last_win(self) -> int:
        return max((self.last[key][0] for key in self.wins), default=-1)

    def open_keys(self) -> list[Key]:
        """The undecided outlines that were on the table after the last known win, in order."""
        later = dict.fromkeys(reversed(self.keys[self.last_win() + 1 :]))
        return [key for key in reversed(later) if key not in self.lost]

    def bisect(self, seconds_each: float, deadline: float) -> None:
        """Look for late wins, taking a position that resists for a lost one."""
        keys = self.open_keys()
        while keys and (now := process_time()) < deadline:
            middle = len(keys) // 2
            self.examine(keys[middle], min(now + seconds_each, deadline))
            keys = keys[middle + 1 :] if keys[middle] in self.wins else keys[:middle]

    def work_backwards(self, deadline: float) -> None:
        """Prove positions lost from the end. No work is wasted: each proof is part of the next."""
        for key in reversed(self.open_keys()):
            self.examine(key, deadline, proving=True)
            if key not in self.lost:
                return

    def examine(self, key: Key, deadline: float, *, proving: bool = False) -> None:
        if key in self.wins or key in self.lost:
            return
        start = Outline(self.last[key][1])
        burials = Burials(start, self.secrets)
        search = Search(start, self.secrets, self.lost, next(self.urges))
        most = max(MAX_OUTLINES - len(self.lost), _SOME_ROOM)
        verdict = search.run(deadline, _FIRST_TRY)
        if verdict == "unknown" and process_time() < deadline:
            if burials.hopeless(start):
                verdict = "lost"
            else:
                verdict = search.run(deadline, _SECOND_TRY if proving else most)
                if verdict == "unknown" and proving:
                    verdict = search.exhaust(deadline, most, burials)
        if verdict == "won":
            self._mark_won(key, tuple(search.steps))
        elif verdict == "lost":
            self.lost |= search.seen
            self._mark_lost(key)

    def _mark_won(self, key: Key, steps: tuple[Step, ...]) -> None:
        """Whatever led to a winnable outline was winnable too."""
        pending = [(key, steps)]
        while pending:
            key, steps = pending.pop()
            if key not in self.wins:
                self.wins[key] = steps
                pending += [(parent, (step, *steps)) for parent, step in self.parents[key].items()]

    def _mark_lost(self, key: Key) -> None:
        """Whatever followed a lost outline was lost too."""
        pending = [key]
        while pending:
            key = pending.pop()
            self.lost.add(key)
            pending += self.children.pop(key, ())

    def findings(self) -> Review:
        last_win = self.last_win()
        later = range(last_win + 1, len(self.keys))
        lost_from = next((seq for seq in later if self.keys[seq] in self.lost), None)
        if last_win < 0:
            return Review(None, None, lost_from)
        key = self.keys[last_win]
        return Review(last_win, line_of(self.last[key][1], self.wins[key]), lost_from)
