"""Leagues: tables that anyone can make, and share by their link."""

from collections import defaultdict
from datetime import date

from django.db import transaction
from django.db.models import QuerySet

from games.engine.errors import Malformed
from games.messages import games as shapes
from games.messages.requests import NewLeague
from games.messages.tables import Terms
from games.models import FormerMember, League, Membership
from games.models.names import clean_title
from games.runtime import limits, once
from games.services import days, lookup, veil
from games.services.leagues import tables
from games.services.players import memberships
from games.services.visitors import Visitor
from games.store.races.points import Score


def find(league_id: str) -> League:
    return lookup.by_id(League.objects.select_related("owner"), league_id, "league")


def of(viewer: veil.Viewer) -> QuerySet[League]:
    if viewer is None:
        return League.objects.none()
    return League.objects.filter(memberships__player=viewer).order_by("-memberships__created_at")


def create(visitor: Visitor, wanted: NewLeague) -> League:
    owner, name = visitor.admitted(), clean_name(wanted.name)
    check_days(wanted.first_day, wanted.last_day)
    visitor.spend(limits.LEAGUES)
    with transaction.atomic():
        league = League.objects.create(**wanted.model_dump() | {"name": name}, owner=owner)
        return memberships.add(league.id, owner)


def clean_name(text: str) -> str:
    if name := clean_title(text, "name"):
        return name
    raise Malformed("Give the league a name.")


def check_days(first: date | None, last: date | None) -> None:
    if not all(1970 < day.year < 9999 for day in (first, last) if day):
        raise Malformed("Choose days between the years 1971 and 9998.")
    if first and last and last < first:
        raise Malformed("The last day is before the first. Choose a later one.")


def join(visitor: Visitor, league: League) -> League:
    return memberships.add(league.id, visitor.admitted())


def leave(visitor: Visitor, league: League) -> League:
    return memberships.remove(league.id, visitor.admitted())


def members(league: League) -> list[shapes.Player]:
    """Earliest first."""
    return _players(league.memberships.order_by("created_at", "id"))


def barred(league: League) -> list[shapes.Player]:
    return _players(league.leavers.filter(barred=True).order_by("id"))


def has_ended(league: League) -> bool:
    return league.days[1] < days.today()


def tally(
    visitor: Visitor, league: League, present: list[shapes.Player] | None = None
) -> tables.Tally:
    """Added up once, until a result, a term or a name changes. `present` is its `members`."""
    leavers = _players(league.leavers.order_by("id"))
    everyone = (members(league) if present is None else present) + leavers
    terms = Terms(
        id=league.id,
        name=league.name,
        best=league.best,
        joining="open" if league.takes_members else "closed",
        ended=has_ended(league),
    )

    def add_up() -> tables.Tally:
        counted = league.results.filter(day__range=league.days, place__isnull=False)
        visitor.spend_shared(limits.TABLES, counted.count())
        scores = defaultdict[str, dict[str, Score]](dict)
        # A year has 73,000 rows, so each race's id and each score is kept once.
        races, known = dict[str, str](), dict[Score, Score]()
        for player, race, *score in counted.values_list(
            "player", "race", *Score._fields
        ).iterator():
            scores[player][races.setdefault(race, race)] = known.setdefault(it := Score(*score), it)
        run = lookup.races().filter(id__in=counted.values("race")).order_by("-entries_end_at", "id")
        order = list(run.values_list("id", flat=True))
        return tables.tally(terms, order, dict(scores), everyone, {it["id"] for it in leavers})

    names = tuple((player["id"], player["name"]) for player in everyone)
    key = *terms.values(), league.revision, league.last_day, len(leavers), names
    return once.shared(key, add_up, _bytes)


def _bytes(whole: tables.Tally) -> int:
    return 1500 * len(whole.rows) + 100 * sum(map(len, whole.scores.values()))


def _players(rows: QuerySet[Membership] | QuerySet[FormerMember]) -> list[shapes.Player]:
    found = rows.values_list("player", "player__name", "player__bot")
    return [shapes.Player(id=id, name=name, bot=bot) for id, name, bot in found]
