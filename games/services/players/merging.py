"""Making two players one, without a second try for anyone or a change to a closed race."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Q

from games.models import DeviceLink, Game, Player, Race, RaceEvent
from games.runtime import bus
from games.services.players import following, memberships, players
from games.store import locks
from games.store.races import results, roster


@dataclass(frozen=True)
class Holdings:
    """What logging in would bring over from a guest."""

    games: int
    races: int
    peeks: int
    leagues: int
    # Afterwards, of the open races that both had entered: where each one's try stands.
    guests_stand: int = 0
    accounts_stand: int = 0

    def __bool__(self) -> bool:
        return any(vars(self).values())


def holdings(guest: Player) -> Holdings:
    peeks = guest.peeks.filter(race__closed_at=None)
    return Holdings(
        guest.games.count(), guest.entries.count(), peeks.count(), guest.memberships.count()
    )


def merge(leaving: Player, staying: Player) -> Holdings:
    """Give all that `leaving` has to `staying`, and say what that was.

    Where both have a result in a closed race, `leaving` lives on as the name beside that one.
    """
    with transaction.atomic():
        races, held = locked_races(leaving), holdings(leaving)
        locks.lock_running(Game.objects.filter(player__in=[leaving, staying]))
        outcomes = {race.id: _merge_in(race, leaving, staying) for race in races}
        kept = [race for race, stands in outcomes.items() if stands == "both"]
        leaving.games.exclude(race__in=kept, ranked=True).update(player=staying)
        memberships.carry_over(leaving, staying)
        following.carry_over(leaving, staying)
        seasons = sorted(leaving.totals.values_list("season", flat=True))
        leaving.results.exclude(race__in=kept).update(player=staying)
        for season in seasons:
            results.retotal(season, [leaving.id, staying.id])
        if kept or leaving.league_results.exists():
            _retire(leaving)
        else:
            Player.objects.filter(id=leaving.id).delete()
        players.withdraw_access(staying)
        bus.on_commit(bus.LOBBY)
    counts = Counter(outcomes.values())
    return replace(
        held,
        games=held.games - len(kept),
        guests_stand=counts["leaving"],
        accounts_stand=counts["staying"],
    )


def locked_races(player: Player) -> list[Race]:
    unclosed = Race.objects.filter(closed_at=None, kind=Race.Kind.FRIENDS)
    removals = RaceEvent.objects.filter(race__in=unclosed, player=player.id)
    touched = Q(host=player)
    for rows in (player.entries, player.peeks, removals):
        touched |= Q(id__in=rows.values("race"))
    return list(Race.objects.filter(touched).select_for_update(no_key=True).order_by("id"))


def _merge_in(
    race: Race, leaving: Player, staying: Player
) -> Literal["both", "leaving", "staying"] | None:
    """Whose try stands, where each has had one."""
    if race.host_id == leaving.id:
        race.host = staying
        race.save(update_fields=["host"])
    bus.on_commit(bus.race_topic(race.id), bus.veil_topic(race.id))

    rows = roster.stored(race, [leaving.id, staying.id])
    tries = {game.player_id: game for game in Game.objects.filter(id__in=rows.ranked)}
    if race.closed_at and len(tries) == 2:
        return "both"
    replaces = len(tries) == 2 and _replaces(tries[leaving.id], tries[staying.id])
    # An entry whose clock has not started gives way to a game.
    yields = replaces or (staying.id in rows.entries and set(tries) == {leaving.id})
    events = [RaceEvent(kind=RaceEvent.Kind.LEAVE, player=staying.id)] if yields else []
    if leaving.id in rows.entries or leaving.id in rows.peeks:
        events.append(
            RaceEvent(kind=RaceEvent.Kind.MERGE, player=leaving.id, merged_into=staying.id)
        )
    elif roster.was_removed(race, leaving.id) and staying.id not in rows.entries:
        events.append(RaceEvent(kind=RaceEvent.Kind.REMOVE, player=staying.id))
    roster.append(race, *events)
    if len(tries) < 2:
        return None
    return "leaving" if replaces else "staying"


def _replaces(guests: Game, accounts: Game) -> bool:
    """A try that was begun first owed nothing to the other. No login escapes an organiser."""
    if guests.voided or guests.started_at >= accounts.started_at:
        return False
    better = (guests.best_home, -guests.best_ms) > (accounts.best_home, -accounts.best_ms)
    return bool(accounts.set_aside) or (better and not accounts.voided)


def _retire(guest: Player) -> None:
    """Leave nobody able to act as the guest. A new password hash ends its sessions."""
    Player.objects.filter(id=guest.id).update(password=make_password(None))
    guest.tokens.all().delete()
    DeviceLink.objects.filter(player=guest).delete()
    memberships.leave_all(guest)
    players.withdraw_access(guest)
