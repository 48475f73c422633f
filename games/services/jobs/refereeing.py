"""Showing each game of a race to the referee when it ends, and again once the race has closed."""

from collections.abc import Iterator

from cachetools import LRUCache
from django.conf import settings
from django.db.models import Q, QuerySet

from games.engine.cards import parse_deck
from games.engine.errors import Malformed
from games.models import Game, GameEvent, Race
from games.referee.comparison import MOST_GAMES
from games.referee.holders import game_holders, line_holders
from games.referee.lines import LINES
from games.referee.plays import Play
from games.referee.verdict import Field, Trace, judge, trace_of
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
    if not (trace := _trace(game.id)):
        return
    holders = marks.holders(race, [mark.key for mark in trace.marks])
    witness = False
    if _is_judged(game):
        others = race.games.filter(created_at__lte=game.moved_at).exclude(id=game.id)
        verdict = judge(game.id, trace, Field(holders, others[:MOST_GAMES].count(), _plays))
        rulings.record_verdict(game, verdict)
        witness = verdict.clear
    marks.add(race, game_holders(game.id, trace.marks, witness), holders)


def _plays(game_id: str) -> tuple[Play, ...]:
    return trace.plays if (trace := _trace(game_id)) else ()


def _trace(game_id: str) -> Trace | None:
    """With each play dated by when it was stored: a fork's or an import's clock proves nothing."""
    try:
        trace = workers.REFEREE.run(trace_of, *load.history(game_id))
    except (Malformed, LookupError, TypeError, ValueError):
        # `verify` reports it, and it must not hold up the others.
        return None
    stored = dict(GameEvent.objects.filter(game=game_id).values_list("seq", "at"))
    return trace.dated(lambda play: int(stored[play.seq].timestamp() * 1000))


_REFEREE = Runner("referee", take_turn)
