"""Lists of games, newest first."""

from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Count, Q

from games.engine.deals import parse_deal
from games.engine.errors import Malformed, quoted
from games.models import Entry, Game, Player, Race
from games.models.races import midnight
from games.services import cursors, lookup, veil

PAGE_SIZE = 25
_BEFORE_EVERY_ID = "0"


@dataclass(frozen=True)
class Search:
    player: str | None = None
    race: Race | None = None
    status: str | None = None
    day: date | None = None
    deal: str | None = None


def page(
    search: Search, viewer: veil.Viewer, cursor: str | None = None, size: int = PAGE_SIZE
) -> tuple[list[Game], str | None]:
    """Some games, and the cursor for those after them."""
    games = lookup.games().filter(_matching(search))
    # Naming a friends' race shows that one has its link.
    games = games.filter(
        Q(withheld=False) | Q(player=viewer) if search.race else _listed_for(viewer)
    )
    return cursors.newest_first(games, cursor, size)


def history(
    player: Player, viewer: veil.Viewer, cursor: str | None = None
) -> tuple[list[Game], str | None]:
    """A profile's games, with every ranked one, since its figures count them.

    One that is not listed for the viewer is marked `private`: show nothing that leads to it.
    """
    listed = _listed_for(viewer)
    games = lookup.games().filter(listed | Q(ranked=True), player=player).annotate(private=~listed)
    found, following = cursors.newest_first(games, cursor, PAGE_SIZE)
    if following and not found[-1].listed:
        # A cursor names its last game. The id only orders games begun in one microsecond.
        following = following.replace(found[-1].id, _BEFORE_EVERY_ID)
    return list(found), following


def with_counts(namesakes: list[Player]) -> list[Player]:
    """Each with its `listed_games`, by which to tell them apart."""
    rows = Player.objects.filter(id__in=[each.id for each in namesakes])
    counted = rows.annotate(listed_games=Count("games", filter=Q(games__listed=True))).in_bulk()
    return [counted[each.id] for each in namesakes if each.id in counted]


def _listed_for(viewer: veil.Viewer) -> Q:
    if viewer is None:
        return Q(listed=True)
    entered = Q(race__in=Entry.objects.filter(player=viewer).values("race"), withheld=False)
    return Q(listed=True) | Q(player=viewer) | entered


def _matching(search: Search) -> Q:
    match = Q()
    if search.player:
        match &= Q(player=search.player) if lookup.is_id(search.player) else Q(pk__in=[])
    if search.race:
        match &= Q(race=search.race)
    if search.status:
        if search.status not in Game.Status.values:
            choices = ", ".join(Game.Status.values)
            raise Malformed(f"{quoted(search.status)} is not a status. Use one of {choices}.")
        if search.player or search.race or search.deal:
            # Put this way round, or SQLite would walk every game of that status on the server.
            match &= ~Q(status__in=set(Game.Status.values) - {search.status})
        else:
            match &= Q(status=search.status)
    if search.day:
        if not 1970 < search.day.year < 9999:
            raise Malformed("Choose a day between the years 1971 and 9998.")
        begins, ends = midnight(search.day), midnight(search.day + timedelta(days=1))
        match &= Q(created_at__gte=begins, created_at__lt=ends)
    if search.deal:
        # A search must not confirm a guess at a secret number.
        public = Q(race=None) | Q(race__closed_at__isnull=False)
        match &= Q(public, deal=parse_deal(search.deal))
    return match
