"""The big screen: a race for a projector or a stream."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from games import clock
from games.messages.games import instant
from games.pages.events import link
from games.services.races import friends, lifecycle
from games.services.standings import standings


# Any site may frame it, because it is the same for everyone and has nothing to press.
@xframe_options_exempt
@require_safe
def screen(request: HttpRequest, name: str) -> HttpResponse:
    race = lifecycle.settled(name)
    data = {
        "now": instant(clock.now()),
        "standings": standings.top(race),
        "before": friends.last_run_before(race),
        "follows_today": name == "today",
    }
    context = {"race": race, "link": link(request, race), "data": data}
    return render(request, "race/screen.html", context)
