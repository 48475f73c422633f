"""Joining and leaving leagues. Each change is made with the league's row locked."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from games.engine.errors import Forbidden, TooLarge
from games.models import FormerMember, League, LeagueResult, Membership, Player, Race, RaceEvent
from games.runtime import bus
from games.store.races import league_results, roster

MAX_MEMBERS = 200
MAX_LEAGUES = 50
# Members, and those who have left with points or were removed.
MAX_EVER = 1000


def add(league_id: str, player: Player) -> League:
    with transaction.atomic():
        league = locked(league_id)
        if is_member(league.id, player.id):
            return league
        if why := shut_to(league, player.id):
            raise Forbidden(why)
        if (count := league.memberships.count()) >= MAX_MEMBERS:
            raise TooLarge(f"This league is full, at {MAX_MEMBERS} members. Start another.")
        if count + league.leavers.exclude(player=player).count() >= MAX_EVER:
            raise TooLarge(f"This league has had {MAX_EVER:,} members. Start another.")
        if player.memberships.count() >= MAX_LEAGUES:
            raise TooLarge(f"You are in {MAX_LEAGUES} leagues. Leave one before you join another.")
        league.leavers.filter(player=player).delete()
        Membership.objects.create(league=league, player=player)
        if league.owner_id is None:
            _hand_over(league)
    return league


def is_member(league_id: str | None, viewer: str | None) -> bool:
    rows = Membership.objects.filter(league=league_id, player=viewer)
    return bool(league_id and viewer) and rows.exists()


def shut_to(league: League, viewer: str | None) -> str:
    """Why someone who is not a member may not join, if they may not."""
    if viewer and league.leavers.filter(player=viewer, barred=True).exists():
        return "The owner removed you from this league. Ask them to let you back in."
    if league.owner_id and not league.takes_members:
        return "This league is not taking new members. Ask its owner to open it."
    return ""


def remove(league_id: str, player: Player, *, barred: bool = False) -> League:
    """The league's races that they host pass to its owner. One who is barred is out of the rest."""
    with transaction.atomic():
        races = _locked_events(league_id)
        league = locked(league_id)
        if league.memberships.filter(player=player).delete()[0]:
            _note_leaving(league.id, player, barred=barred)
        if league.owner_id == player.id:
            _hand_over(league)
        for race in races:
            if race.host_id == player.id:
                race.host_id = league.owner_id
                race.save(update_fields=["host"])
            if barred and race.entries.filter(player=player, game=None).exists():
                roster.append(race, RaceEvent(kind=RaceEvent.Kind.REMOVE, player=player.id))
            bus.on_commit(bus.race_topic(race.id))
    return league


def carry_over(leaving: Player, staying: Player) -> None:
    """Give a player another's leagues and points. Where both ran a race, each keeps theirs."""
    league_results.revise(_leagues_of(leaving))
    theirs = Q(league__in=staying.memberships.values("league"))
    barred = Q(league__in=staying.leavings.filter(barred=True).values("league"))
    owned = Q(league__owner=leaving)
    for held in leaving.memberships.exclude(theirs | (barred & ~owned)):
        staying.leavings.filter(league=held.league_id).delete()
        Membership.objects.create(
            league_id=held.league_id, player=staying, created_at=held.created_at
        )
    League.objects.filter(owner=leaving).update(owner=staying)

    own = staying.league_results.filter(league=OuterRef("league"), race=OuterRef("race"))
    leaving.league_results.exclude(Exists(own)).update(player=staying)
    for league_id, was_barred in leaving.leavings.exclude(theirs).values_list("league", "barred"):
        _note_leaving(league_id, staying, barred=was_barred)
    for league_id in leaving.memberships.exclude(theirs).values_list("league", flat=True):
        _note_leaving(league_id, staying, barred=True)


def hand_over_all(owner: Player) -> None:
    for league in League.objects.filter(owner=owner).select_for_update(no_key=True).order_by("id"):
        _hand_over(league)


def leave_all(player: Player) -> None:
    """For one who owns none of them."""
    for league_id in player.memberships.values_list("league", flat=True):
        _note_leaving(league_id, player, barred=False)
    player.memberships.all().delete()


def take_up_ownerless(player: Player) -> None:
    League.objects.filter(owner=None, memberships__player=player).update(owner=player)


def locked(league_id: str) -> League:
    return League.objects.select_for_update(no_key=True).get(id=league_id)


def _locked_events(league_id: str) -> list[Race]:
    """A league's unclosed races, which are locked before the league is."""
    races = Race.objects.filter(league=league_id, closed_at=None)
    return list(races.select_for_update(no_key=True).order_by("id"))


def _leagues_of(player: Player) -> Collection[str]:
    rows = (player.memberships, player.leavings)
    return {id for each in rows for id in each.values_list("league", flat=True)}


def _note_leaving(league_id: str, player: Player, *, barred: bool) -> None:
    if barred:
        FormerMember.objects.update_or_create({"barred": True}, league_id=league_id, player=player)
    elif LeagueResult.objects.filter(league=league_id, player=player).exists():
        FormerMember.objects.get_or_create(league_id=league_id, player=player)


def _hand_over(league: League) -> None:
    """Give the league to the person who has been in it longest, if there is one."""
    people = league.memberships.filter(player__bot=False, player__is_active=True)
    others = people.exclude(player=league.owner_id or "").order_by("created_at", "id")
    league.owner_id = others.values_list("player", flat=True).first()
    league.save(update_fields=["owner"])
