"""Making two players one, without a second try for anyone or a change to a closed race."""

from dataclasses import dataclass

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Q

from games.models import Player, Race, RaceEvent
from games.runtime import bus
from games.services.players import memberships, players
from games.store import results, roster


@dataclass(frozen=True)
class Holdings:
    """What logging in would bring over from a guest."""

    games: int
    races: int
    peeks: int
    leagues: int

    def __bool__(self) -> bool:
        return any(vars(self).values())


def holdings(guest: Player) -> Holdings:
    peeks = guest.peeks.filter(race__closed_at=None)
    return Holdings(
        guest.games.count(), guest.entries.count(), peeks.count(), guest.memberships.count()
    )


def merge(leaving: Player, staying: Player) -> None:
    """Give all that `leaving` has to `staying`, whose own entries always stand.

    Where both have a result in a closed race, `leaving` lives on as the name beside that one.
    """
    with transaction.atomic():
        kept = [race.id for race in _locked_races(leaving) if not _merge_in(race, leaving, staying)]
        leaving.games.exclude(race__in=kept, ranked=True).update(player=staying)
        memberships.carry_over(leaving, staying)
        seasons = sorted(leaving.totals.values_list("season", flat=True))
        leaving.results.exclude(race__in=kept).update(player=staying)
        for season in seasons:
            results.retotal(season, [leaving.id, staying.id])
        if kept:
            _retire(leaving)
        else:
            Player.objects.filter(id=leaving.id).delete()
        bus.on_commit(bus.ACCESS, bus.LOBBY)


def _locked_races(player: Player) -> list[Race]:
    gathering = Race.objects.filter(closed_at=None, kind=Race.Kind.FRIENDS, dealt=False)
    removals = RaceEvent.objects.filter(race__in=gathering, player=player.id)
    touched = Q(host=player)
    for rows in (player.entries, player.peeks, removals):
        touched |= Q(id__in=rows.values("race"))
    return list(Race.objects.filter(touched).select_for_update(no_key=True).order_by("id"))


def _merge_in(race: Race, leaving: Player, staying: Player) -> bool:
    """False if the race keeps both players."""
    if race.host_id == leaving.id:
        # A deleted player's name can stay on a closed race, but an open one needs somebody.
        handed = not (staying.is_active or race.closed_at)
        race.host_id = roster.earliest_person(race, leaving.id) if handed else staying.id
        race.save(update_fields=["host"])
    bus.on_commit(bus.race_topic(race.id), bus.veil_topic(race.id))

    rows = roster.stored(race, [leaving.id, staying.id])
    if race.closed_at and len(rows.ranked) == 2:
        return False
    events = []
    if leaving.id in rows.entries and not (staying.is_active or race.has_begun or race.closed_at):
        events.append(RaceEvent(kind=RaceEvent.Kind.LEAVE, player=leaving.id))
    elif leaving.id in rows.entries or leaving.id in rows.peeks:
        events.append(
            RaceEvent(kind=RaceEvent.Kind.MERGE, player=leaving.id, merged_into=staying.id)
        )
    elif roster.was_removed(race, leaving.id) and staying.id not in rows.entries:
        events.append(RaceEvent(kind=RaceEvent.Kind.REMOVE, player=staying.id))
    roster.append(race, *events)
    return True


def _retire(guest: Player) -> None:
    """Leave nobody able to act as the guest. A new password hash ends its sessions."""
    Player.objects.filter(id=guest.id).update(password=make_password(None))
    guest.tokens.all().delete()
    players.withdraw_access(guest)
