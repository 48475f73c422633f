"""The pages of what adds up: a season, leagues, and what one race was worth."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Player, Race
from games.models.names import LONGEST_TITLE
from games.pages.rendering import page
from games.services import days
from games.services.leagues import figures, grids, leagues, seasons, tables
from games.services.players import memberships
from games.services.races import calendar, lifecycle, listing, participation
from games.services.study import exports
from games.web import links
from games.web.credentials import visitor
from games.web.downloads import download

_GRID_RACES = 10
# Of the table, the grid and the members, until someone asks for them all.
_ROWS = 15


@require_safe
def season(request: HttpRequest, season: str) -> HttpResponse:
    season, bots = seasons.find(season), request.GET.get("bots") == "true"
    first = seasons.first_day(season)
    last = (first + timedelta(days=31)).replace(day=1) - timedelta(days=1)
    link = reverse("season", args=[season], query={"bots": "true"} if bots else None)
    return page(
        request,
        "league/season.html",
        table=seasons.page(season, visitor(request).id, request.GET.get("cursor", ""), bots=bots),
        bots=bots,
        running=season == seasons.current(),
        earlier=calendar.day_before(first),
        later=calendar.day_after(last),
        link=links.link(request, link),
    )


@never_cache
@require_safe
def mine(request: HttpRequest) -> HttpResponse:
    return page(
        request,
        "league/leagues.html",
        leagues=leagues.of(visitor(request).id),
        today=days.today(),
        longest_name=LONGEST_TITLE,
        most_members=memberships.MAX_MEMBERS,
        most_leagues=memberships.MAX_LEAGUES,
    )


@never_cache
@require_safe
def league(request: HttpRequest, league_id: str) -> HttpResponse:
    asking, league = visitor(request), leagues.find(league_id)
    members, most = leagues.members(league), None if "all" in request.GET else _ROWS
    whole = leagues.tally(asking, league, members)
    table = tables.top(whole, asking.id, most)
    beyond = [you] if (you := table["you"]) and you not in table["rows"] else []
    joined = any(member["id"] == asking.id for member in members)
    owning = joined and asking.id == league.owner_id
    return page(
        request,
        "league/league.html",
        league=league,
        table=table,
        grid=grids.of(whole, table["rows"] + beyond, _GRID_RACES),
        races_run=len(whole.races),
        row_count=len(whole.rows),
        provisional=grids.provisional(league, asking.id, most),
        today=days.today(),
        members=members[:most],
        member_count=len(members),
        joined=joined,
        shut="" if joined else memberships.shut_to(league, asking.id),
        owning=owning,
        barred=leagues.barred(league) if owning else [],
        events=listing.in_league(league),
        link=links.link(request, reverse("league", args=[league.id])),
        most_members=memberships.MAX_MEMBERS,
        longest_name=LONGEST_TITLE,
    )


@require_safe
def league_csv(request: HttpRequest, league_id: str) -> HttpResponse:
    whole = leagues.tally(visitor(request), leagues.find(league_id))
    filename = f"rankfile-league-{days.today()}.csv"
    return download(exports.league_csv(whole), "text/csv; charset=utf-8", filename)


@never_cache
@require_safe
def race_figures(request: HttpRequest, name: str) -> HttpResponse:
    """The part of a result that `result.js` cannot work out from the standings."""
    race, me = lifecycle.settled(name), visitor(request).player
    part = {"knows_league": participation.knows_league(race, me.id if me else None)}
    return page(
        request, "league/figures.html", race=race, part=part, figures=me and figures.of(race, me)
    )


def beside_race(race: Race, me: Player | None) -> dict[str, Any]:
    """What a race's page shows of the rematches that it belongs to."""
    series = tables.series(race)
    return {
        "series": series and tables.top(series, me.id if me else None),
        "series_may_change": series and tables.still_running(race),
    }
