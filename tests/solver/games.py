"""Games for the solver's tests."""

from functools import cache

from games.engine.board import visible_board
from games.engine.deals import deck_of
from games.engine.events import MAX_EVENTS
from games.engine.moves import HOME, MOVES, STOCK, WASTE
from games.engine.position import deal, play
from games.engine.rules import legal_moves
from games.solver.bot import advise

LOST_BY_THE_BOT = "40000000000000000023"

# Good play that wins deal 16. At move 126 the K♠ needs an empty column.
_DEAL_16 = """
    ef eg ef ed ce cj ca s wd fd3 s s s s wb s wc s s wg s s s s w^ s s s s s s s s s w^ g^ bi
    b^ c^ g^ g^ s s s s s s wg s wa s wd s s w^ s wf s s wa s wb db7 dg b^ d^ s s wb s wc s wb
    cb2 wc dc bd5 b^ w^ wb db5 bd12 ba bf wb wa s s w^ d^ s wg jg2 jd j^ j^ d^ wj w^ s s wh ch2
    hc4 gh6 hj7 he h^ i^ dh d^ f^ dj d^ fb f^ fe a^ g^ fa af6 g^ h^ ag ae wh wg wb we wd wc fe6
    if bi3 ib4 gh2 wg wj fj wf w^ j^ c^ ef7 e^ fe8 wf w^ w^ s dh5 d^ hc4 h^ w^ d^ ea10 e^ we be4
    ib j^ w^ w^ a^ e^ a^ i^ d^ wd wd j^ e^ j^ f^ g^ e^ d^ jd2 j^ s w^ s s wb wf s wd c^ s wd s
    wa s w^ s w^ s w^ s w^ s wh s w^ dc2 d^ ae4 a^ cd3 c^ ea5 e^ s wb s w^ j^ dc4 d^ hj h^ j^ b^
    h^ bf b^ af8 a^ h^ s wa s w^ s w^ j^ fa8 f^ j^ cj8 c^ f^ s wb s w^ b^ a^ a^ j^ a^ j^ a^ j^
    a^ j^ a^ j^ a^ j^ a^ j^ a^ j^ a^ j^
"""
DEAL_16 = _DEAL_16.split()


def follow_advice(position):
    """Each position from this one on, with the advice on it, which is None on the last."""
    seen = set()
    for _ in range(MAX_EVENTS):
        assert position not in seen
        seen.add(position)
        advice = advise(visible_board(position))
        yield position, advice
        if advice is None:
            return
        assert advice.move in legal_moves(position)
        position, _ = play(position, MOVES[advice.move])
    raise AssertionError("The bot played on for ever")


@cache
def bot_game(number):
    return list(follow_advice(deal(deck_of(number))))


def bot_positions(number):
    return [position for position, _ in bot_game(number)]


def bot_moves(number, count):
    return [advice.move for _, advice in bot_game(number)[:count]]


def buried_king():
    """On deal 16, good play until the K♠ needs an empty column, and then a turn instead."""
    return [*DEAL_16[:125], "s", "resign"]


def positions(number, moves):
    position = deal(deck_of(number))
    return [position, *(position := play(position, MOVES[move])[0] for move in moves)]


def example_bots_loss(number):
    """The moves of the bot in docs/bots.md."""

    def worth(action):
        source, target, count = MOVES[action]
        if source in (STOCK, WASTE) or target == HOME:
            return 1 if source == STOCK else 4 if target == HOME else 2
        down, up = position.columns[source]
        return 3 if count == len(up) and (down or position.columns[target].up) else 0

    position, moves = deal(deck_of(number)), []
    while (move := max(legal_moves(position), key=worth, default=None)) and worth(move):
        moves.append(move)
        position, _ = play(position, MOVES[move])
    return [*moves, "resign"]
