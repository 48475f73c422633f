"""Leagues: tables that anyone can make, and share by their link."""

from datetime import date

from django.db import transaction
from django.db.models import Count, Max, Q, QuerySet

from games.engine.errors import Malformed
from games.messages.requests import NewLeague
from games.models import League, Player, Race, Result
from games.models.names import clean_title
from games.models.races import day_end, midnight
from games.runtime import limits, once
from games.services import lookup, veil
from games.services.leagues import tables
from games.services.players import memberships
from games.services.visitors import Visitor


def find(league_id: str) -> League:
    return lookup.by_id(League.objects.select_related("owner"), league_id, "league")


def of(viewer: veil.Viewer) -> QuerySet[League]:
    if viewer is None:
        return League.objects.none()
    return League.objects.filter(memberships__player=viewer).order_by("-memberships__created_at")


def create(visitor: Visitor, wanted: NewLeague) -> League:
    owner, name = visitor.admitted(), clean_title(wanted.name, "name")
    if not name:
        raise Malformed("Give the league a name.")
    days = [day for day in (wanted.first_day, wanted.last_day) if day]
    if not all(1970 < day.year < 9999 for day in days):
        raise Malformed("Choose days between the years 1971 and 9998.")
    if days != sorted(days):
        raise Malformed("The last day is before the first. Choose a later one.")
    visitor.spend(limits.LEAGUES)
    with transaction.atomic():
        league = League.objects.create(**wanted.model_dump() | {"name": name}, owner=owner)
        return memberships.add(league.id, owner)


def join(visitor: Visitor, league: League) -> League:
    return memberships.add(league.id, visitor.admitted())


def leave(visitor: Visitor, league: League) -> League:
    return memberships.remove(league.id, visitor.admitted())


def members(league: League) -> QuerySet[Player]:
    return Player.objects.filter(memberships__league=league).order_by("memberships__created_at")


def races(league: League) -> QuerySet[Race]:
    """The closed races that the league counts."""
    # Without both bounds, SQLite would read every race on the server to find the dailies.
    dailies = Q(day__range=(league.first_day or date.min, league.last_day or date.max))
    own = Q(league=league, dealt=True)
    if league.first_day:
        own &= Q(deals_at__gte=midnight(league.first_day))
    if league.last_day:
        own &= Q(deals_at__lt=day_end(league.last_day))
    return lookup.races().filter(own | dailies if league.dailies else own).exclude(closed_at=None)


def tally(visitor: Visitor, league: League) -> tables.Tally:
    """Added up once for each set of members and results."""

    counted = Result.objects.filter(player__in=members(league), race__in=races(league))
    # Whatever rewrites a result gives it a new id.
    results = counted.aggregate(count=Count("id"), last=Max("id"))

    def add_up() -> tables.Tally:
        visitor.spend_shared(limits.TABLES, results["count"])
        return tables.tally(league.id, league.name, league.best, races(league), members(league))

    people = members(league).values_list("id", "name", "access_version")
    key = league.id, league.name, league.best, *people, *results.values()
    return once.shared(key, add_up, lambda whole: 1000 * len(whole.rows) + 200 * results["count"])
