"""Joining and leaving leagues. Each change is made with the league's row locked."""

from django.db import transaction

from games.engine.errors import TooLarge
from games.models import League, Membership, Player

MAX_MEMBERS = 200
MAX_LEAGUES = 50


def add(league_id: str, player: Player) -> League:
    with transaction.atomic():
        league = _locked(league_id)
        if league.memberships.filter(player=player).exists():
            return league
        if league.memberships.count() >= MAX_MEMBERS:
            raise TooLarge(f"This league is full, at {MAX_MEMBERS} members. Start another.")
        if player.memberships.count() >= MAX_LEAGUES:
            raise TooLarge(f"You are in {MAX_LEAGUES} leagues. Leave one before you join another.")
        Membership.objects.create(league=league, player=player)
        if league.owner_id is None:
            _hand_over(league)
    return league


def remove(league_id: str, player: Player) -> League:
    with transaction.atomic():
        league = _locked(league_id)
        league.memberships.filter(player=player).delete()
        if league.owner_id == player.id:
            _hand_over(league)
    return league


def carry_over(leaving: Player, staying: Player) -> None:
    """Put a player in another's leagues, and over those that the other owned."""
    held = leaving.memberships.exclude(league__in=staying.memberships.values("league"))
    Membership.objects.bulk_create(
        [Membership(league_id=m.league_id, player=staying, created_at=m.created_at) for m in held],
        ignore_conflicts=True,
    )
    League.objects.filter(owner=leaving).update(owner=staying)


def hand_over_all(owner: Player) -> None:
    for league in League.objects.filter(owner=owner).select_for_update(no_key=True).order_by("id"):
        _hand_over(league)


def leave_all(player: Player) -> None:
    """For one who owns none of them."""
    player.memberships.all().delete()


def take_up_ownerless(player: Player) -> None:
    League.objects.filter(owner=None, memberships__player=player).update(owner=player)


def _hand_over(league: League) -> None:
    """Give the league to the person who has been in it longest, if there is one."""
    people = league.memberships.filter(player__bot=False, player__is_active=True)
    others = people.exclude(player=league.owner_id or "").order_by("created_at", "id")
    league.owner_id = others.values_list("player", flat=True).first()
    league.save(update_fields=["owner"])


def _locked(league_id: str) -> League:
    return League.objects.select_for_update(no_key=True).get(id=league_id)
