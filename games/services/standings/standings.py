"""A race's standings: most cards home, then soonest there."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from django.db.models import Count, Q, QuerySet

from games.db.prepared import prepared
from games.engine.cards import DECK_SIZE
from games.messages import games as shapes
from games.messages.races import Heading, Standing, Standings, StandingsPage
from games.messages.requests import MAX_INTEGER
from games.models import Entry, Game, Race
from games.services import cursors, veil
from games.services.players import following
from games.services.races import participation
from games.store.races import results
from games.store.races.points import Places, points

TOP = 100


def counted(race: Race | str) -> QuerySet[Game]:
    """The games that stand in the race, best first."""
    games = Game.objects.filter(race=race, ranked=True, voided=False)
    return games.order_by("-best_home", "best_ms", "id")


def heading_for(race: Race, viewer: veil.Viewer, asked_league: str) -> Heading:
    known = race.league_id == asked_league or participation.knows_league(race, viewer)
    return {**heading(race), "league": race.league_id if known else None}


def heading(race: Race) -> Heading:
    """A race's standings without their rows."""
    counts = dict(_runners(race.id) if race.has_begun else _by_kind(race.entries.all()))
    return heading_of(race, players=sum(counts.values()), people=counts.get(False, 0))


def heading_of(race: Race, players: int, people: int) -> Heading:
    return {
        "type": "standings",
        "race": race.id,
        "kind": race.kind,
        "state": race.state,
        "title": race.title or None,
        "host": shapes.player(race.host) if race.host else None,
        "league": race.league_id if race.invites else None,
        "listed": race.listed,
        "limit_ms": race.time_limit_ms,
        "starts_at": shapes.instant(race.starts_at) if race.starts_at else None,
        "entries_end_at": shapes.instant(race.last_entry_at) if race.last_entry_at else None,
        "own_clocks": race.own_clocks,
        "ends_at": shapes.instant(race.ends_at) if race.ends_at else None,
        "paused_ms": race.paused_ms,
        "players": players,
        "people": people,
    }


def top(race: Race) -> Standings:
    rows = _placed(_top(race.id)) if race.has_begun else entrants(race)
    return {**heading(race), "rows": rows}


def page(race: Race, viewer: veil.Viewer, cursor: str | None = None) -> StandingsPage:
    standings = top(race)
    if participation.knows_league(race, viewer):
        standings["league"] = race.league_id
    if not race.has_begun:
        you = next((row for row in standings["rows"] if row["player"]["id"] == viewer), None)
        return {**standings, "next": None, "you": you}

    more = standings["players"] > TOP
    if cursor:
        rows = _after(race, *cursors.read(cursor, (DECK_SIZE, MAX_INTEGER)))
        standings["rows"], more = rows[:TOP], len(rows) > TOP
    onward = None
    if more and (last := standings["rows"][-1]):
        onward = cursors.write(last["home"], last["time_ms"], str(last["game"]))
    return {**standings, "next": onward, "you": row_of(race, viewer)}


def everyone(race: Race) -> Iterator[Standing]:
    yield from _placed(_rows(counted(race))) if race.has_begun else entrants(race)


def row_of(race: Race, viewer: veil.Viewer) -> Standing | None:
    if viewer and (mine := _rows(counted(race).filter(entry__race=race, entry__player=viewer))):
        better = counted(race).filter(_beats(*mine[0][-2:]), player__bot=False)
        return _placed(mine, better.count())[0]
    return None


def of_friends(race: Race, viewer: veil.Viewer) -> list[Standing]:
    """The rows of the viewer and those whom they follow, each with its place in the whole field."""
    players = following.ids(viewer) | {viewer or ""}
    if not race.has_begun:
        return [row for row in entrants(race) if row["player"]["id"] in players]
    rows = list(_rows(counted(race).filter(player__in=players)))
    others = counted(race).filter(player__bot=False).exclude(player__in=players)
    return _placed(
        rows, 0, ((-home, ms) for home, ms in others.values_list("best_home", "best_ms"))
    )


def winners(standings: Standings) -> list[Standing]:
    """Those first in a closed race. It takes a rival, and a card home, to win."""
    if standings["state"] != Race.State.CLOSED or standings["people"] < 2:
        return []
    first = [row for row in standings["rows"] if row["place"] == 1 and row["home"]]
    return sorted(first, key=lambda row: row["player"]["name"])


def points_of(race: Race, you: Standing, among: Q | None = None) -> int:
    """What a row is worth if the race closes as it stands. Bots are scored among bots."""
    field = results.scoring(race).filter(among or Q(), player__bot=you["player"]["bot"])
    home, time_ms = you["home"], you["time_ms"]
    lower = Q(best_home__lt=home) | Q(best_home=home, best_ms__gt=time_ms)
    counts = field.aggregate(size=Count("id"), beaten=Count("id", filter=lower))
    return points(home, counts["beaten"], counts["size"])


@prepared
def _top(race_id: str) -> QuerySet[Game, Any]:
    return _rows(counted(race_id))[:TOP]


@prepared
def _runners(race_id: str) -> QuerySet[Any, tuple[bool, int]]:
    return _by_kind(counted(race_id))


def _by_kind(field: QuerySet[Game] | QuerySet[Entry]) -> QuerySet[Any, Any]:
    """How many are bots, and how many not."""
    return field.order_by().values_list("player__bot").annotate(Count("id"))


def _rows(games: QuerySet[Game]) -> QuerySet[Game, Any]:
    who = "player_id", "player__name", "player__bot"
    return games.values_list(*who, "id", "status", "moved_at", "best_home", "best_ms")


def _placed(rows: Collection[Any], ahead: int = 0, level: Iterable[Any] = ()) -> list[Standing]:
    """Of the people on earlier pages, `ahead` beat the last, and `level` has the others' keys."""
    people = ((-home, ms) for _, _, bot, *_, home, ms in rows if not bot)
    places, placed = Places([*level, *people], ahead), []
    for player_id, name, bot, game_id, status, moved_at, home, time_ms in rows:
        row: Standing = {
            "place": None if bot else places.of((-home, time_ms)),
            "player": {"id": player_id, "name": name, "bot": bot},
            "game": game_id,
            "status": status,
            "home": home,
            "time_ms": time_ms,
        }
        placed.append(marked(row, away=Game.away(status, moved_at)))
    return placed


def marked(row: Standing, *, away: bool) -> Standing:
    return {**row, "away": True} if away else row


def _after(race: Race, home: int, time_ms: int, game_id: str) -> list[Standing]:
    better = _beats(home, time_ms)
    shown = better | Q(best_home=home, best_ms=time_ms, id__lte=game_id)
    people = counted(race).filter(shown, player__bot=False)
    counts = people.aggregate(level=Count("id", filter=~better), better=Count("id", filter=better))
    rows = _rows(counted(race).exclude(shown))[: TOP + 1]
    return _placed(rows, counts["better"], [(-home, time_ms)] * counts["level"])


def _beats(home: int, time_ms: int) -> Q:
    return Q(best_home__gt=home) | Q(best_home=home, best_ms__lt=time_ms)


def entrants(race: Race) -> list[Standing]:
    return [
        {
            "place": None,
            "player": shapes.player(entry.player),
            "game": None,
            "status": None,
            "home": 0,
            "time_ms": 0,
        }
        for entry in race.entries.select_related("player").order_by("created_at", "id")
    ]
