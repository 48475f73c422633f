"""A race's report, added up from a digest of each game, which is worked out once and stored."""

from collections.abc import Iterator, Sequence
from statistics import median, quantiles

from django.db.models import QuerySet

from games.broadcast import digests
from games.broadcast.odds import FULL_STOCK
from games.broadcast.turning import turning_point
from games.engine.cards import DECK_SIZE
from games.messages.broadcasts import Outcomes, OwnGame, Report, Split, Spread, TurningPoint
from games.messages.games import Working
from games.models import Digest, Game, Race
from games.runtime import limits, once, workers
from games.runtime.runner import Runner
from games.services import veil
from games.services.standings import standings
from games.services.visitors import Visitor
from games.store.games import load

_SPLITS = (48, 32, 16, 0)
# Reading their events takes the interpreter from the sockets for a few milliseconds.
_GAMES_AT_A_TIME = 8


def report(visitor: Visitor, race: Race) -> Report | Working:
    veil.require_lifted(race, visitor.id)
    rows = list(_reported(race.id).values_list("id", "digest__version"))
    if any(version != digests.VERSION for _, version in rows):
        mine = visitor.id and race.entries.filter(player=visitor.id).exists()
        owner = visitor.id if mine else None
        return _REPORTER.ask(race.id, owner, lambda: visitor.spend(limits.SEARCHES))
    # An ending or a ruling changes who is in it.
    key = "report", race.id, hash(tuple(rows))
    shared = once.shared(key, lambda: _added_up(race), lambda _: 20_000)
    own = Digest.objects.filter(game__in=_reported(race.id).filter(player=visitor.id))
    digest = own.first() if visitor.id else None
    return _with_own(shared, digest) if digest else shared


def _reported(race_id: str) -> QuerySet[Game]:
    return standings.counted(race_id).filter(player__bot=False, deadline=None)


def _added_up(race: Race) -> Report:
    columns = "best_home", "best_ms", "digest__times", "digest__played", "digest__percents"
    rows = list(_reported(race.id).filter(digest__isnull=False).values_list(*columns))
    wins = [(ms, times) for home, ms, times, _, _ in rows if home == DECK_SIZE]
    splits = []
    for stock in _SPLITS:
        clocks = [times[FULL_STOCK - stock - 1] for _, times in wins]
        best = min(clocks, default=None)
        splits.append(Split(stock=stock, median_ms=_median(clocks), best_ms=best, you_ms=None))
    point = None
    if found := turning_point([(played, home == DECK_SIZE) for home, _, _, played, _ in rows]):
        played, buried = (Outcomes(people=it.people, cleared=it.cleared) for it in found[1:])
        card = race.deck.split()[DECK_SIZE - FULL_STOCK + found.turn - 1]
        point = TurningPoint(turn=found.turn, card=card, played=played, buried=buried)
    return {
        "people": len(rows),
        "cleared": len(wins),
        "median_ms": _median([ms for ms, _ in wins]),
        "splits": splits,
        "turning_point": point,
        "chances": list(_spreads([percents for *_, percents in rows])),
        "you": None,
    }


def _median(times: Sequence[int]) -> int | None:
    return round(median(times)) if times else None


def _spreads(games: Sequence[Sequence[int]]) -> Iterator[Spread]:
    for at in range(max(map(len, games), default=0)):
        percents = [each[at] for each in games if at < len(each)]
        # Twice over, since `quantiles` needs two.
        low, middle, high = map(round, quantiles(percents * 2, method="inclusive"))
        stock = FULL_STOCK - at * digests.CHANCE_EVERY
        yield Spread(stock=stock, low=low, median=middle, high=high, you=None)


def _with_own(shared: Report, own: Digest) -> Report:
    clocks, percents = dict(enumerate(own.times, 1)), dict(enumerate(own.percents))
    you = OwnGame(game=own.game_id, seq=None, choice=None)
    if (point := shared["turning_point"]) and point["turn"] <= len(own.seqs):
        you["seq"] = own.seqs[point["turn"] - 1]
        you["choice"] = "played" if own.played[point["turn"] - 1] == "1" else "buried"
    return {
        **shared,
        "splits": [
            {**it, "you_ms": clocks.get(FULL_STOCK - it["stock"])} for it in shared["splits"]
        ],
        "chances": [{**it, "you": percents.get(at)} for at, it in enumerate(shared["chances"])],
        "you": you,
    }


def _digest_all(race_id: str) -> Iterator[int]:
    games = _reported(race_id).exclude(digest__version=digests.VERSION)
    lacking = list(games.values_list("id", flat=True))
    for start in range(0, len(lacking), _GAMES_AT_A_TIME):
        yield 100 * start // len(lacking)
        some = lacking[start : start + _GAMES_AT_A_TIME]
        found = workers.REPORTS.run(digests.digests, [load.history(game) for game in some])
        rows = [
            Digest(game_id=game, version=digests.VERSION, **digest._asdict())
            for game, digest in zip(some, found, strict=True)
        ]
        fields = ["version", *digests.Digest._fields]
        Digest.objects.bulk_create(
            rows, update_conflicts=True, update_fields=fields, unique_fields=["game"]
        )


_REPORTER = Runner("reporter", _digest_all)
