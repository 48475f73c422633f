"""Turning the referee's verdict into a ruling in the race's log."""

from django.db import transaction

from games import models
from games.models import Game, Race, RaceEvent
from games.referee.verdict import Verdict
from games.runtime import bus
from games.store.races import results, roster

Kind = RaceEvent.Kind


def record_verdict(game: Game, verdict: Verdict) -> None:
    """The referee may change its own mind, but never an organiser's."""
    stored = models.Verdict.objects.filter(game=game)
    if verdict.clear and not stored.exists():
        return
    with transaction.atomic():
        race = Race.objects.select_for_update(of=["self"], no_key=True).get(games=game)
        game.refresh_from_db(fields=["set_aside"])
        reason, source = verdict.reason or "", verdict.source or ""
        ruled = game.race_events.filter(kind__in=[Kind.VOID, Kind.RESTORE])
        if verdict.clear:
            stored.delete()
        else:
            found = {"reason": reason, "source": source, "evidence": verdict.evidence._asdict()}
            models.Verdict.objects.update_or_create(found, game=game)
        if reason != game.set_aside and not ruled.exists():
            kind = Kind.ASIDE if reason else Kind.CLEAR
            roster.append(race, RaceEvent(kind=kind, game=game, reason=reason))
            results.rewrite(race)
            bus.on_commit(bus.race_topic(race.id))
