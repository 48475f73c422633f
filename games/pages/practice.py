"""The pages that lead to an unranked game: practice, a numbered deal, and importing a record."""

from operator import attrgetter

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine.deals import parse_deal
from games.engine.errors import Malformed, NotFound
from games.engine.record import MAX_RECORD_BYTES
from games.pages.rendering import page, refused
from games.services.play import browse, dares, watch
from games.services.races import participation
from games.services.study import comparison
from games.web.credentials import visitor

_UNFINISHED_SHOWN = 8


@never_cache
@require_safe
def practice(request: HttpRequest) -> HttpResponse:
    typed, fault = request.GET.get("deal"), None
    if typed is not None:
        try:
            return redirect("deal", parse_deal(typed))
        except Malformed as refusal:
            fault = refusal
    viewer = visitor(request).id
    games = list(participation.unfinished(viewer)[: _UNFINISHED_SHOWN + 1])
    context = {
        "unfinished": watch.show_all(games[:_UNFINISHED_SHOWN], viewer),
        "more": len(games) > _UNFINISHED_SHOWN,
        "typed": typed or "",
    }
    if fault:
        return refused(request, fault, "site/practice.html", **context)
    return page(request, "site/practice.html", **context)


@require_safe
def deal(request: HttpRequest, number: str) -> HttpResponse:
    try:
        number = parse_deal(number)
    except Malformed as refusal:
        raise NotFound(str(refusal)) from None
    if against_id := request.GET.get("against"):
        return page(request, "site/dare.html", deal=number, dare=dares.game(against_id, number))
    viewer = visitor(request).id
    games, more = browse.page(browse.Search(deal=number), viewer, size=10)
    best = max(games, key=attrgetter("home"), default=None)
    against = comparison.own_game_of(number, viewer) or best
    return page(request, "site/deal.html", deal=number, games=games, more=more, against=against)


@require_safe
def import_record(request: HttpRequest) -> HttpResponse:
    return page(request, "site/import.html", most_bytes=MAX_RECORD_BYTES)
