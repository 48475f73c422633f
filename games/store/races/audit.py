"""Checking, and repairing, what is derived from races' events: rosters, results and points."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db import transaction

from games.db.batches import batches
from games.models import Race, Result, SeasonTotal
from games.store.races import results, roster


class Difference(NamedTuple):
    subject: str
    parts: list[str]


def audit_races(*, repair: bool) -> Iterator[Difference]:
    """Each race and season that is wrong. Audit the games first: results rest on their columns."""
    seasons = set(SeasonTotal.objects.values_list("season", flat=True).distinct())
    for race_id in list(Race.objects.order_by("id").values_list("id", flat=True)):
        race = Race.objects.get(id=race_id)
        if season := results.season_of(race):
            seasons.add(season)
        if _examine_race(race, repair=False):
            # The server may have written between the reads, so look again with the row locked.
            with transaction.atomic():
                race = Race.objects.select_for_update(no_key=True).get(id=race_id)
                parts = _examine_race(race, repair=repair)
            if parts:
                yield Difference(f"Race {race_id}", parts)
    for season in sorted(seasons):
        if _examine_season(season, repair=False):
            with transaction.atomic():
                list(results.dailies_of(season).select_for_update(no_key=True).order_by("id"))
                wrong = _examine_season(season, repair=repair)
            if wrong:
                yield Difference(f"Season {season}", ["points"])


def _examine_race(race: Race, *, repair: bool) -> list[str]:
    rows = roster.stored(race)
    right = roster.fold(roster.Roster(), race.events.order_by("id"))
    wrong = [part for part, value in vars(rows).items() if value != getattr(right, part)]
    if wrong and repair:
        roster.write(race, rows, right)
    if race.paused_ms != (paused_ms := race.longest_pause()):
        wrong.append("pause")
        if repair:
            Race.objects.filter(id=race.id).update(paused_ms=paused_ms)
    if results.stored(race) != results.derive(race) or results.league_corrections(race):
        wrong.append("results")
        if repair:
            results.rewrite(race)
    return wrong


def _examine_season(season: str, *, repair: bool) -> bool:
    scored = Result.objects.filter(race__in=results.dailies_of(season)).values_list("player")
    totalled = SeasonTotal.objects.filter(season=season).values_list("player")
    wrong = False
    for some in batches([player for (player,) in scored.union(totalled)]):
        if results.stored_totals(season, some) != results.derive_totals(season, some):
            wrong = True
            if repair:
                results.retotal(season, some)
    return wrong
