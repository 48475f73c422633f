"""The home page, a race's page with its replay and standings file, and the calendar."""

from datetime import timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import clock
from games.messages.games import instant
from games.models import Race
from games.models.names import LONGEST_TITLE
from games.models.races import midnight
from games.pages import events, leagues
from games.pages.rendering import page
from games.services import days, veil
from games.services.leagues import figures, yesterday
from games.services.players import following
from games.services.races import calendar, friends, lifecycle, listing, participation
from games.services.standings import ghosts, standings
from games.services.study import exports
from games.web.credentials import visitor
from games.web.downloads import download


# Not cached, so that the Back button never offers a Start that has been used.
@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    race, me, viewer = lifecycle.settled("today"), visitor(request).player, visitor(request).id
    coming, last_run = listing.coming(viewer), listing.last_run(viewer) if viewer else []
    racing, returning = _racing(request, race), not participation.is_newcomer(viewer)
    if racing["data"]["followed"] and (rows := standings.of_friends(race, viewer)):
        racing["data"]["friends"] = (
            rows if any(it["player"]["id"] != viewer for it in rows) else None
        )
    return page(
        request,
        "site/home.html",
        **racing,
        returning=returning,
        yesterday=yesterday.of(me) if me else None,
        # Called only where the page has no result, which would ask for them itself.
        figures=me and partial(figures.of, race, me),
        unfinished=participation.left_elsewhere(race, viewer),
        events=coming,
        last_run=last_run,
        just_run=viewer and listing.awaiting_rematch(coming + last_run),
    )


@never_cache
@require_safe
def race(request: HttpRequest, name: str) -> HttpResponse:
    race = lifecycle.settled(name)
    racing = _racing(request, race)
    return page(
        request,
        "race/race.html",
        **racing,
        winners=standings.winners(racing["data"]["standings"]),
        **leagues.beside_race(race, visitor(request).player),
        deal=veil.race_deal(race),
        link=events.link(request, race),
        most_entrants=friends.MAX_ENTRANTS,
        before=race.is_called_off and friends.last_run_before(race),
        longest_title=LONGEST_TITLE,
        same_day=calendar.other_deals(race),
        day_before=race.day and calendar.day_before(race.day),
        day_after=race.day and calendar.day_after(race.day),
    )


@require_safe
def replay(request: HttpRequest, name: str) -> HttpResponse:
    race, viewer = lifecycle.settled(name), visitor(request).id
    if not race.has_begun:
        return redirect("race", race.id)
    veiled = veil.hides_race(race, viewer)
    data = {"viewer": viewer, "veiled": veiled, "tracks": ghosts.leaders(race, viewer)}
    data |= {"race": race.id, "has_odds": not race.own_clocks}
    return page(request, "race/replay.html", race=race, data=data)


@require_safe
def report(request: HttpRequest, name: str) -> HttpResponse:
    race = lifecycle.settled(name)
    if not race.has_begun:
        return redirect("race", race.id)
    return page(
        request, "race/report.html", race=race, part=participation.of(race, visitor(request).id)
    )


@require_safe
def standings_csv(request: HttpRequest, name: str) -> HttpResponse:
    race = lifecycle.settled(name)
    filename = f"rankfile-{race.id}.csv"
    return download(exports.standings_csv(race), "text/csv; charset=utf-8", filename)


@require_safe
def dailies(request: HttpRequest) -> HttpResponse:
    month = calendar.month(request.GET.get("month", ""), visitor(request).id)
    return page(request, "race/calendar.html", month=month, today=days.today())


def _racing(request: HttpRequest, race: Race) -> dict[str, Any]:
    viewer = visitor(request).id
    part, now = participation.of(race, viewer), instant(clock.now())
    followed = sorted(following.ids(viewer)) if viewer else None
    return {
        "race": race,
        "part": part,
        "until_midnight": race.day and settings.RANKFILE_DAILY_UNTIL_MIDNIGHT,
        "newcomer": part.rankable and participation.is_newcomer(viewer),
        "next_daily": instant(midnight(days.today() + timedelta(days=1))),
        "data": {"now": now, "standings": standings.page(race, viewer), "followed": followed},
    }
