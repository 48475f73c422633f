"""Showing each game of a race to the referee when it ends, and again once the race has closed."""

from collections.abc import Iterator

from cachetools import LRUCache
from django.conf import settings
from django.db.models import Q, QuerySet

from games.engine.cards import parse_deck
from games.engine.errors import Malformed
from games.models import Game, Race
from games.referee.holders import game_holders, line_holders
from games.referee.lines import LINES
from games.referee.verdict import Trace, judge, trace_of
from games.runtime import workers
from games.runtime.runner import Runner
from games.services.races import rulings
from games.store.games import load
from games.store.races import marks

# Then other races get a turn.
_GAMES_A_TURN = 100
_ENDED = [status for status in Game.Status.values if status != Game.Status.PLAYING]

# The `seq` up to which this process has noted each running game.
_noted = LRUCache[str, int](10_000)


def step() -> None:
    """Queue each race that has a game to judge."""
    if settings.RANKFILE_FAIR_PLAY:
        due = Q(awaits=Game.Awaits.FIRST_LOOK, status__in=_ENDED) | Q(race__closed_at__isnull=False)
        # For `distinct`, SQLite would walk every game on the server.
        for race_id in set(_awaiting().filter(due).values_list("race", flat=True)):
            _REFEREE.ask(race_id, None, lambda: None)


def take_turn(race_id: str) -> Iterator[int]:
    if not (race := Race.objects.filter(id=race_id).first()):
        return
    waiting = _awaiting().filter(race=race).select_related("player").order_by("moved_at", "id")
    unseen = waiting.filter(awaits=Game.Awaits.FIRST_LOOK)
    if not race.marks.filter(source__in=LINES).exists():
        lines = workers.REFEREE.run(line_holders, parse_deck(race.deck), race.winning_line.split())
        marks.add(race, lines, {})
    if not race.closed_at:
        # A try that is never ended can be copied too.
        for game in unseen.filter(status=Game.Status.PLAYING, ranked=False, seq__gt=0):
            if _noted.get(game.id) != game.seq:
                _look_at(race, game)
                _noted[game.id] = game.seq
                yield 0
        unseen = unseen.filter(status__in=_ENDED)
    if games := list(unseen[:_GAMES_A_TURN]):
        for game in games:
            _look_at(race, game)
            waiting.filter(id=game.id).update(awaits=Game.Awaits.THE_CLOSE)
            yield 0
    elif race.closed_at:
        for game in waiting[:_GAMES_A_TURN]:
            if _is_judged(game):
                _look_at(race, game)
            waiting.filter(id=game.id).update(awaits=None)
            yield 0
        if not waiting.exists():
            race.marks.all().delete()


def _awaiting() -> QuerySet[Game]:
    return Game.objects.filter(awaits__isnull=False)


def _is_judged(game: Game) -> bool:
    return game.ranked and not game.player.bot


def _look_at(race: Race, game: Game) -> None:
    """Judge it if it is a person's ranked game, and note it for those that come after."""
    try:
        trace = _trace(game)
    except (Malformed, LookupError, TypeError, ValueError):
        # `verify` reports it, and it must not hold up the others.
        return
    holders = marks.holders(race, [mark.key for mark in trace.marks])
    witness = False
    if _is_judged(game):
        verdict = judge(game.id, 0, trace, holders)
        rulings.record_verdict(game, verdict)
        witness = verdict.clear
    marks.add(race, game_holders(game.id, 0, trace.marks, witness), holders)


def _trace(game: Game) -> Trace:
    """With each mark dated by when it was stored: a fork's or an import's clock proves nothing."""
    trace = workers.REFEREE.run(trace_of, *load.history(game.id))
    stored = dict(
        game.events.filter(seq__in=[it.seq for it in trace.marks]).values_list("seq", "at")
    )
    dated = (it._replace(elapsed_ms=int(stored[it.seq].timestamp() * 1000)) for it in trace.marks)
    return trace._replace(marks=tuple(dated))


_REFEREE = Runner("referee", take_turn)
