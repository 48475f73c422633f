"""What a closed race is worth in each league: scored for good among those who were members then."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from django.db.models import F, Q

from games.models import League, LeagueResult, Membership, Race
from games.store.races import points
from games.store.races.points import Run

_SCORE = ("place", "home", "points")


def enrol(race: Race, only: League | None = None) -> None:
    """Note the members who ran it, with no score yet, in each league that counts the race.

    `only` is a league that has come to count it since it closed.
    """
    day = race.league_day
    if race.is_daily:
        counts = Q(league__dailies=True)
    elif race.league_id:
        counts = Q(league=race.league_id)
    else:
        return
    if only:
        counts &= Q(league=only, created_at__lte=race.closed_at)
    members = Membership.objects.filter(
        counts & ~Q(league__first_day__gt=day) & ~Q(league__last_day__lt=day),
        player__bot=False,
        player__entries__race=race,
    )
    ran = members.values_list("league", "player", "player__entries__game")
    LeagueResult.objects.bulk_create(
        LeagueResult(league_id=league, race=race, player_id=player, game_id=game, day=day)
        for league, player, game in ran
        if game
    )


def corrections(race: Race, runs: Mapping[str, Run]) -> list[LeagueResult]:
    """The rows whose scores differ from what these games are worth, as they should be."""
    leagues = defaultdict[str, list[LeagueResult]](list)
    for row in race.league_results.all():
        leagues[row.league_id].append(row)
    wrong = []
    for rows in leagues.values():
        scores = points.scores({it.game_id: runs[it.game_id] for it in rows if it.game_id in runs})
        for row in rows:
            score = scores.get(row.game_id, (None, 0, 0))
            if (row.place, row.home, row.points) != score:
                row.place, row.home, row.points = score
                wrong.append(row)
    return wrong


def correct(rows: Collection[LeagueResult]) -> None:
    if rows:
        revise({row.league_id for row in rows})
        LeagueResult.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["id"], update_fields=_SCORE
        )


def revise(league_ids: Iterable[str]) -> None:
    """Lock these leagues, which comes after races and before players, and outdate their tables."""
    leagues = League.objects.filter(id__in=list(league_ids))
    list(leagues.select_for_update(no_key=True).order_by("id").values_list("id"))
    leagues.update(revision=F("revision") + 1)
