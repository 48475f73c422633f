"""A race's entries, peeks and voids, as a fold of its events.

The caller holds the lock on the race's row, which puts the events in order.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.db.prepared import prepared
from games.models import Entry, Game, Peek, Race, RaceEvent, Void

Kind = RaceEvent.Kind


class Entered(NamedTuple):
    game_id: str | None
    created_at: datetime


class Peeked(NamedTuple):
    created_at: datetime


class Voided(NamedTuple):
    reason: str
    created_at: datetime
    set_aside: str = ""


@dataclass
class Roster:
    """Entries and peeks by player, and voids by game."""

    entries: dict[str, Entered] = field(default_factory=dict)
    peeks: dict[str, Peeked] = field(default_factory=dict)
    voids: dict[str, Voided] = field(default_factory=dict)

    @property
    def ranked(self) -> set[str]:
        return {entry.game_id for entry in self.entries.values() if entry.game_id}


def fold(roster: Roster, events: Iterable[RaceEvent]) -> Roster:
    entries, peeks, voids = dict(roster.entries), dict(roster.peeks), dict(roster.voids)
    for event in events:
        match event.kind:
            case Kind.ENTER | Kind.DEAL:
                earlier = entries.get(event.player)
                at = earlier.created_at if earlier else event.at
                entries[event.player] = Entered(event.game_id, at)
            case Kind.LEAVE | Kind.REMOVE:
                entries.pop(event.player, None)
            case Kind.PEEK:
                peeks[event.player] = Peeked(event.at)
            case Kind.MERGE:
                # What the account has stands. What it lacks, it takes over.
                if entry := entries.pop(event.player, None):
                    entries.setdefault(event.merged_into, entry)
                if peek := peeks.pop(event.player, None):
                    peeks.setdefault(event.merged_into, peek)
            case Kind.VOID:
                voids[str(event.game_id)] = Voided(event.reason, event.at)
            case Kind.ASIDE:
                voids[str(event.game_id)] = Voided("", event.at, event.reason)
            case Kind.RESTORE | Kind.CLEAR:
                voids.pop(str(event.game_id), None)
            case _:
                raise ValueError(f"Race event {event.id} is a {event.kind}. Upgrade Rankfile.")
    return Roster(entries, peeks, voids)


def append(race: Race, *events: RaceEvent) -> None:
    """Store events, and bring the rows of the players and games that they name up to date."""
    for event in events:
        event.race = race
    RaceEvent.objects.bulk_create(events)
    before = stored(race, _named(events))
    write(race, before, fold(before, events))


def stored(race: Race, only: Collection[str] | None = None) -> Roster:
    """The rows as they are: all of them, or those of some players' and games' ids."""
    if only is None:
        entries, peeks = list(race.entries.all()), list(race.peeks.all())
        voids = list(Void.objects.filter(game__race=race))
    else:
        entries, peeks, voids = _entries(race.id, only), _peeks(race.id, only), _voids(only)
    return Roster(
        {row.player_id: Entered(row.game_id, row.created_at) for row in entries},
        {row.player_id: Peeked(row.created_at) for row in peeks},
        {row.game_id: Voided(row.reason, row.created_at, row.set_aside) for row in voids},
    )


def write(race: Race, before: Roster, after: Roster) -> None:
    _write(race.entries.all(), "player_id", before.entries, after.entries, race=race)
    _write(race.peeks.all(), "player_id", before.peeks, after.peeks, race=race)
    _write(Void.objects.all(), "game_id", before.voids, after.voids)
    Game.objects.filter(id__in=before.ranked - after.ranked).update(ranked=False)
    Game.objects.filter(id__in=after.ranked - before.ranked).update(ranked=True)
    for game in dict(before.voids.items() ^ after.voids.items()):
        void = after.voids.get(game)
        set_aside = void.set_aside if void else ""
        Game.objects.filter(id=game).update(voided=void is not None, set_aside=set_aside)


def was_removed(race: Race, player_id: str) -> bool:
    return race.events.filter(kind=Kind.REMOVE, player=player_id).exists()


def earliest_person(race: Race, besides: str) -> str | None:
    """Who takes over from a host."""
    people = Entry.objects.filter(race=race, player__bot=False, player__is_active=True)
    in_order = people.exclude(player=besides).order_by("created_at", "id")
    return in_order.values_list("player", flat=True).first()


@prepared
def _entries(race_id: str, players: Collection[str]) -> QuerySet[Entry]:
    return Entry.objects.filter(race=race_id, player__in=players)


@prepared
def _peeks(race_id: str, players: Collection[str]) -> QuerySet[Peek]:
    return Peek.objects.filter(race=race_id, player__in=players)


@prepared
def _voids(games: Collection[str]) -> QuerySet[Void]:
    return Void.objects.filter(game__in=games)


def _named(events: Iterable[RaceEvent]) -> set[str]:
    ids = (id for event in events for id in (event.player, event.merged_into, event.game_id))
    return set(filter(None, ids))


def _write(
    rows: QuerySet[Entry] | QuerySet[Peek] | QuerySet[Void],
    key: str,
    before: Mapping[str, Any],
    after: Mapping[str, Any],
    **shared: Race,
) -> None:
    if outdated := [id for id, values in before.items() if after.get(id) != values]:
        rows.filter(**{f"{key}__in": outdated}).delete()
    model: Any = rows.model
    model.objects.bulk_create(
        model(**{key: id}, **values._asdict(), **shared)
        for id, values in after.items()
        if before.get(id) != values
    )
