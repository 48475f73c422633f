"""The referee's notes on a race: who got to each point of play first, and who else did."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db import transaction

from games.models import Mark, Race
from games.referee.holders import Holder, kept


def holders(race: Race, keys: Collection[int]) -> dict[Holder, int]:
    """With each one's row. A key has only a few, however big the field."""
    rows = race.marks.filter(key__in=keys).values_list("id", *Holder._fields)
    return {Holder(*holder): id for id, *holder in rows}


def add(race: Race, new: Iterable[Holder], stored: dict[Holder, int]) -> None:
    """`stored` is what `holders` has just given for their keys."""
    by_key = defaultdict[int, list[Holder]](list)
    for holder in (*stored, *new):
        by_key[holder.key].append(holder)
    keeping = {holder for each in by_key.values() for holder in kept(each)}
    rows = [Mark(race=race, **holder._asdict()) for holder in keeping - stored.keys()]
    with transaction.atomic():
        if dropped := [stored[holder] for holder in stored.keys() - keeping]:
            Mark.objects.filter(id__in=dropped).delete()
        Mark.objects.bulk_create(rows)
