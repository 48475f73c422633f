"""Taking a player who can no longer act out of everyone else's way."""

from django.db import transaction
from django.db.models import Q

from games.models import Player, Race, RaceEvent
from games.runtime import bus
from games.services.players import memberships
from games.store.races import roster


def stand_down(player: Player) -> None:
    """Hand over their open races and their leagues, and withdraw them where they have no game."""
    theirs = Q(host=player) | Q(id__in=player.entries.values("race"))
    races = Race.objects.filter(theirs, closed_at=None, kind=Race.Kind.FRIENDS)
    with transaction.atomic():
        for race in races.select_for_update(no_key=True).order_by("id"):
            if race.host_id == player.id:
                race.host_id = roster.earliest_person(race, besides=player.id)
                race.save(update_fields=["host"])
            if race.entries.filter(player=player, game=None).exists():
                roster.append(race, RaceEvent(kind=RaceEvent.Kind.LEAVE, player=player.id))
            bus.on_commit(bus.race_topic(race.id))
        memberships.hand_over_all(player)
