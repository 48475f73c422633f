"""Hands over what banned players own or host, and withdraws them from races not yet dealt."""

from typing import Any

from django.db import migrations


def stand_down(apps: Any, editor: Any) -> None:
    leagues, races, entries, events = (
        apps.get_model("games", name).objects.using(editor.connection.alias)
        for name in ("League", "Race", "Entry", "RaceEvent")
    )

    def earliest(rows: Any) -> Any:
        people = rows.filter(player__bot=False, player__is_active=True)
        return people.order_by("created_at", "id").values_list("player", flat=True).first()

    for league in leagues.filter(owner__is_active=False):
        leagues.filter(id=league.id).update(owner=earliest(league.memberships))
    unclosed = races.filter(closed_at=None, kind="friends")
    for race in unclosed.filter(host__is_active=False):
        races.filter(id=race.id).update(host=earliest(race.entries))
    for entry in entries.filter(race__in=unclosed.filter(dealt=False), player__is_active=False):
        events.create(race_id=entry.race_id, kind="leave", player=entry.player_id)
        entry.delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0012_sessions_by_digest")]

    operations = [migrations.RunPython(stand_down)]
