"""What the owner of a league can correct."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from django.db import transaction
from django.db.models import Q, QuerySet

from games.engine.errors import Conflict, Forbidden, NotFound
from games.messages.requests import LeagueChange
from games.models import League, Player, Race
from games.models.races import day_end
from games.runtime import limits
from games.services import lookup
from games.services.leagues import leagues
from games.services.players import memberships
from games.services.visitors import Visitor
from games.store.races import league_results, results


def change(visitor: Visitor, league: League, wanted: LeagueChange) -> League:
    """A later last day brings in the races that have closed since the old one."""
    given = wanted.model_fields_set
    with _as_owner(visitor, league, "change it", _since_last_day(league)) as league:
        old_last_day = league.days[1]
        if "name" in given:
            league.name = leagues.clean_name(wanted.name)
        if "best" in given:
            league.best = wanted.best
        if "joining" in given:
            league.takes_members = wanted.joining == "open"
        if "last_day" in given:
            leagues.check_days(league.first_day, wanted.last_day)
            league.last_day = wanted.last_day
        league.save()
        if league.days[1] > old_last_day:
            _catch_up(league, old_last_day)
    return leagues.find(league.id)


def remove(visitor: Visitor, league: League, player_id: str) -> League:
    with _as_owner(visitor, league, "remove a member", league.races.filter(closed_at=None)):
        if player_id == visitor.id:
            raise Conflict("You cannot remove yourself. Leave the league instead.")
        return memberships.remove(league.id, _member(league, player_id), barred=True)


def readmit(visitor: Visitor, league: League, player_id: str) -> League:
    """Let someone who was removed join again."""
    with _as_owner(visitor, league, "let someone back in") as league:
        barred = league.leavers.filter(barred=True)
        if not (lookup.is_id(player_id) and barred.filter(player=player_id).update(barred=False)):
            raise NotFound("That player was not removed from this league. Look at its page again.")
    return league


def hand_over(visitor: Visitor, league: League, player_id: str) -> League:
    with _as_owner(visitor, league, "hand it over") as league:
        league.owner = heir = _member(league, player_id)
        if heir.bot or not heir.is_active:
            raise Conflict(f"{heir.name} cannot run a league. Choose someone else.")
        league.save(update_fields=["owner"])
    return league


@contextmanager
def _as_owner(
    visitor: Visitor, league: League, to: str, races: QuerySet[Race] | None = None
) -> Iterator[League]:
    """With the league locked, and before it the races that the work depends on."""
    refusal = Forbidden(f"Only the owner of this league can {to}. Ask them to.")
    if visitor.admitted().id != league.owner_id:
        raise refusal
    visitor.spend(limits.CHANGES)
    with transaction.atomic():
        if races is not None:
            list(races.select_for_update(no_key=True).order_by("id").values_list("id"))
        league = memberships.locked(league.id)
        if visitor.id != league.owner_id:
            raise refusal
        yield league


def _member(league: League, player_id: str) -> Player:
    return lookup.by_id(Player.objects.filter(memberships__league=league), player_id, "member")


def _since_last_day(league: League, last_day: date | None = None) -> QuerySet[Race]:
    """The races that the league would have counted, had it gone on."""
    if not (last_day := last_day or league.last_day):
        return Race.objects.none()
    theirs = Q(league=league, dealt=True) | Q(day__gt=last_day if league.dailies else date.max)
    return Race.objects.filter(theirs, closed_at__gte=max(day_end(last_day), league.created_at))


def _catch_up(league: League, old_last_day: date) -> None:
    scored = league.results.values("race")
    for race in _since_last_day(league, old_last_day).exclude(id__in=scored):
        league_results.enrol(race, only=league)
        league_results.correct(results.league_corrections(race))
