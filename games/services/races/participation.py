"""What a viewer has to do with a race, and what they have left unfinished."""

from dataclasses import dataclass

from django.db.models import QuerySet

from games.db.prepared import prepared
from games.models import Game, Race
from games.services import lookup, veil
from games.services.players import memberships
from games.store.races import roster


@dataclass(frozen=True)
class Participation:
    entered: bool
    # As its host, or as the owner of its league.
    hosting: bool
    removed: bool
    ranked_game: Game | None
    running_game: Game | None
    rankable: bool
    veiled: bool
    knows_league: bool
    joins_league: bool


def of(race: Race, viewer: veil.Viewer) -> Participation:
    entry = race.entries.filter(player=viewer).select_related("game").first() if viewer else None
    rankable = bool(veil.rankable(race, [viewer]))
    return Participation(
        entered=entry is not None,
        hosting=runs(race, viewer),
        removed=viewer is not None and not (entry or race.day) and roster.was_removed(race, viewer),
        ranked_game=entry.game if entry else None,
        running_game=next(iter(running_in(race.id, viewer)), None) if viewer else None,
        rankable=rankable,
        veiled=rankable or veil.hides_race(race, viewer),
        knows_league=knows_league(race, viewer),
        joins_league=joins_league(race, viewer),
    )


def runs(race: Race, viewer: veil.Viewer) -> bool:
    return viewer is not None and viewer in (race.host_id, race.league and race.league.owner_id)


def knows_league(race: Race, viewer: veil.Viewer) -> bool:
    """Whether the viewer may be given the id of the race's league, which is its invitation."""
    return race.league_id is not None and (
        race.invites or memberships.is_member(race.league_id, viewer)
    )


def joins_league(race: Race, viewer: veil.Viewer) -> bool:
    """Whether entering the race would make the viewer a member of its league."""
    if not (race.invites and race.league) or memberships.is_member(race.league_id, viewer):
        return False
    return not memberships.shut_to(race.league, viewer)


def is_newcomer(viewer: veil.Viewer) -> bool:
    """Whether the viewer has yet to play a ranked game."""
    return viewer is None or not Game.objects.filter(player=viewer, ranked=True).exists()


def left_elsewhere(race: Race, viewer: veil.Viewer) -> Game | None:
    """A running game outside this race, of which the viewer should be reminded."""
    return next(iter(_running_outside(race.id, viewer)), None) if viewer else None


def unfinished(viewer: veil.Viewer) -> QuerySet[Game]:
    """The viewer's running games: ranked ones first, since their clocks do not wait."""
    if viewer is None:
        return Game.objects.none()
    # The subquery keeps SQLite on the player's index, whatever else a caller filters by.
    running = Game.objects.filter(player=viewer, status=Game.Status.PLAYING)
    return lookup.games().filter(id__in=running.values("id")).order_by("-ranked", "-moved_at")


@prepared
def running_in(race_id: str, player_id: str) -> QuerySet[Game]:
    return unfinished(player_id).filter(race=race_id)[:1]


@prepared
def _running_outside(race_id: str, player_id: str) -> QuerySet[Game]:
    # Every page already tells of a clock that is running in a friends' race.
    games = unfinished(player_id).exclude(ranked=True, race__kind=Race.Kind.FRIENDS)
    return games.exclude(race=race_id)[:1]
