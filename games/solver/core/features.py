"""What the win chance is judged by: numbers that describe an outline, and so no hidden card."""

from math import sqrt

from games.solver.codes import BLANK
from games.solver.core import bits, tallies
from games.solver.core.compiling import Floats, Ints, compiled, inner
from games.solver.core.crowding import columns_enough
from games.solver.core.judgement import table_cost, waste_cost
from games.solver.core.outline import (
    COLUMNS,
    Outline,
    anchor,
    depth,
    face_down,
    host,
    loose,
    reaches,
    room,
    steps_home,
    with_card,
)
from games.solver.core.tallies import KING, Tally, added, digit, of_kind

# How deep into the waste each reading of `_digging` goes.
_DEPTHS = (1, 2, 4, 7, 11, 64)

# Where each group starts in a row.
_TABLE, _ANCHORS, _HOSTS, _HOME, _WASTE, _DIGGING = 0, 8, 16, 24, 36, 48
# These have a number for each rank.
_HOMELESS, _BURIED, _UNSEEN = 58, 58 + KING, 58 + 2 * KING
FEATURES = _UNSEEN + KING


@compiled
def describe(outline: Outline, seen: Ints, row: Floats) -> None:
    for at in range(FEATURES):
        row[at] = 0
    shown = _waste(outline, seen, row)
    for column in range(COLUMNS):
        if anchor(outline, seen, column) != BLANK:
            shown = added(shown, anchor(outline, seen, column), 1)
    unseen = tallies.missing(shown, loose(outline), outline.home)
    hidden = max(outline.stock + face_down(outline), 1)
    _table(outline, row[_TABLE:])
    _anchors(outline, seen, unseen, hidden, row[_ANCHORS:])
    _hosts(outline, unseen, hidden, row)
    _home(outline, seen, unseen, hidden, row[_HOME:])
    _digging(outline, seen, row[_DIGGING:])


@inner
def _table(outline: Outline, row: Floats) -> None:
    row[0], row[1] = outline.stock, sqrt(outline.stock)
    row[2], row[3] = face_down(outline), sqrt(face_down(outline))
    row[4], row[5], row[6] = outline.spare, outline.spare > 0, outline.spare > 1
    row[7] = table_cost(outline)


@inner
def _anchors(outline: Outline, seen: Ints, unseen: Tally, hidden: int, row: Floats) -> None:
    for column in range(COLUMNS):
        card, height = anchor(outline, seen, column), depth(outline.depths, column)
        if height:
            coming = of_kind(unseen, host(card))
            row[0] += 1
            row[1] += height == 1
            row[2] += card >> 2 == KING
            row[3] += height * (card >> 2 == KING)
            row[4] += card != BLANK and reaches(outline, host(card))
            row[5] += coming / hidden
            row[6] += coming / hidden / height
            row[7] += coming == 0


@inner
def _hosts(outline: Outline, unseen: Tally, hidden: int, row: Floats) -> None:
    """The cards that are free to take another, and the runs that take a column for want of one."""
    for kind in range(4, 2 * KING + 4):
        free, short = max(room(outline, kind), 0), max(-room(outline, kind), 0)
        takes, coming = of_kind(unseen, kind - 2 ^ 1), of_kind(unseen, kind)
        row[_HOSTS] += (free > 0) & (kind >= 6)
        row[_HOSTS + 1] += (free > 0) * takes / hidden
        row[_HOSTS + 2] += min(free, takes)
        row[_HOSTS + 3] += (short > 0) * coming / hidden
        row[_HOSTS + 4] += max(short - coming, 0)
        # The unseen cards that have no host, on the table or still to come.
        row[_HOSTS + 5] += max(takes - free - coming, 0)
        row[_HOSTS + 6] += short
        row[_HOMELESS + (kind >> 1) - 2] += short
        row[_UNSEEN + (kind >> 1) - 2] += takes


@inner
def _home(outline: Outline, seen: Ints, unseen: Tally, hidden: int, row: Floats) -> None:
    home = outline.home
    row[2] = row[3] = KING
    for foundation in range(8):
        height, is_low = digit(home, foundation), foundation & 1
        coming = tallies.copies_of(unseen, tallies.next_card(home, foundation))
        row[is_low] += height
        row[2 + is_low] = min(row[2 + is_low], height)
        row[4 + is_low] = max(row[4 + is_low], height)
        row[6] += height if foundation < 4 else -height
        row[7] += coming / hidden
        row[8] += coming == 0 and height < KING
    row[6] = abs(row[6])
    row[9] = bits.count(steps_home(outline, seen, tallies.wanted(home)))


@inner
def _waste(outline: Outline, seen: Ints, row: Floats) -> Tally:
    """Goes through it from the bottom up, and returns its cards."""
    waste, wanted = outline.waste, tallies.wanted(outline.home)
    cards, below, its = Tally(0, 0), BLANK, row[_WASTE:]
    its[0], its[1], its[2] = bits.count(waste), sqrt(bits.count(waste)), waste_cost(waste, seen)
    while waste:
        card, waste = seen[bits.lowest(waste)], waste & waste - 1
        its[3] += tallies.copies_of(cards, card)
        cards = added(cards, card, 1)
        # The columns that are needed while the waste is out of reach up to here.
        its[4] = columns_enough(cards, outline.home, Tally(0, 0))
        its[5] = max(its[5], its[4])
        its[6] += its[4] ** 2
        its[7] += host(below) == card >> 1
        if wanted >> card & 1:
            its[8] += 1
            its[9] += bits.count(waste)
            its[10] = max(its[10], bits.count(waste))
        its[11] += (KING - (card >> 2)) * bits.count(waste)
        row[_BURIED + (card >> 2) - 1] += 1
        below = card
    its[6], its[11] = sqrt(its[6]), sqrt(its[11])
    return cards


@inner
def _digging(outline: Outline, seen: Ints, row: Floats) -> None:
    """Take the waste down onto the table as it stands: the columns short, and how far it gets."""
    waste, home, table = outline.waste, outline.home, outline
    short = dug = reached = 0
    for reading, deepest in enumerate(_DEPTHS):
        while waste and dug < deepest:
            card, dug = seen[bits.highest(waste)], dug + 1
            waste ^= 1 << bits.highest(waste)
            if tallies.wanted(home) >> card & 1:
                home = tallies.raised(home, card)
            else:
                short = max(short, (room(table, host(card)) <= 0) - table.spare)
                table = with_card(table, card, 1, 1)
            reached += short == 0
        row[reading] = short
    row[6], row[7], row[8] = sqrt(reached), sqrt(dug - reached), table.spare
    row[9] = tallies.total(home) - tallies.total(outline.home)
