"""How yesterday's daily ended for a player, their friends and their leagues."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby
from operator import attrgetter

from games.messages.races import Standing
from games.models import League, LeagueResult, Player, Race
from games.services import days, lookup
from games.services.standings import standings

_FRIENDS, _LEAGUES = 3, 3


@dataclass(frozen=True)
class InLeague:
    league: League
    # None for a member who did not race.
    place: int | None
    people: int
    first: Player


@dataclass(frozen=True)
class Yesterday:
    race: Race
    people: int
    you: Standing | None
    friends: list[Standing]
    leagues: list[InLeague]


def of(player: Player) -> Yesterday | None:
    """None if it holds nothing for them."""
    if not (race := lookup.race((days.today() - timedelta(days=1)).isoformat())):
        return None
    rows = standings.of_friends(race, player.id)
    you = next((row for row in rows if row["player"]["id"] == player.id), None)
    friends, leagues = [row for row in rows if row is not you], _leagues(race, player)
    if not (rows or leagues):
        return None
    people = standings.heading(race)["people"]
    return Yesterday(race, people, you, friends[:_FRIENDS], leagues[:_LEAGUES])


def _leagues(race: Race, player: Player) -> list[InLeague]:
    scored = LeagueResult.objects.filter(
        race=race, league__in=player.memberships.values("league"), place__isnull=False
    )
    rows = scored.select_related("league", "player").order_by("league", "place", "id")
    found = []
    for league, group in groupby(rows, attrgetter("league")):
        field = list(group)
        if league.covers(race.league_day):
            place = next((row.place for row in field if row.player_id == player.id), None)
            found.append(InLeague(league, place, len(field), field[0].player))
    return found
