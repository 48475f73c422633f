"""The pages that show a board: a game, two games side by side, the lesson, and how to play."""

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from games import clock
from games.messages.games import instant
from games.models import Game, Player
from games.pages.rendering import page
from games.services import veil
from games.services.play import dares, watch
from games.services.races import lifecycle, participation
from games.services.study import analyses, comparison, lesson
from games.web.credentials import visitor


@require_safe
@never_cache
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    row = watch.settled(game_id)
    mine = row.player_id == request.user.pk
    shown, past = watch.show_with_past(row, request.user.pk)
    veiled = shown["frame"]["board"] is None
    playing = mine and shown["frame"]["status"] == "playing"
    grade = row.race.grade if row.race else row.grade
    context = {
        "game": row,
        "deal": shown["deal"],
        "mine": mine,
        "part": participation.of(row.race, request.user.pk) if row.race and veiled else None,
        "playing": playing,
        "own_game": None if veiled else comparison.own_game_like(row, request.user.pk),
        "analysed": shown["frame"]["status"] == "won" and analyses.is_stored(row),
        "grade": grade,
        "deck_kept": veil.keeps_deck(row.race),
        "data": {
            "game": shown,
            "mine": mine,
            **past,
            "grade": grade,
            "ghost": dares.ghost(visitor(request), row.against) if mine and row.against else None,
            "now": instant(clock.now()),
        },
    }
    return page(request, "table/game.html", **context)


@require_safe
@cache_control(private=True, max_age=86400)
def ready_table(request: HttpRequest, name: str) -> HttpResponse:
    """A ranked table with no game and no viewer, which a browser fetches before its clock starts.

    `js/table/take-over.js` fills it in.
    """
    race = lifecycle.find(name)
    # A race on one clock will have been dealt by the time this is shown.
    race.deals_at = race.deals_at or clock.now()
    game = Game(id="dealt", race=race, ranked=True, player=Player(name=""))
    request.user = AnonymousUser()
    context = {"request": request, "game": game, "grade": race.grade, "ready": True}
    context |= dict.fromkeys(("mine", "playing", "deck_kept"), True)
    return HttpResponse(render_to_string("table/game.html", context))


# Any site may frame it, because it is the same for everyone and takes no moves.
@xframe_options_exempt
@require_safe
def embed(request: HttpRequest, game_id: str) -> HttpResponse:
    row = watch.settled(game_id)
    context = {"game": row, "data": watch.show(row, None)}
    return HttpResponse(render_to_string("table/embed.html", context))


@require_safe
@never_cache
def compare(request: HttpRequest, first_id: str, second_id: str) -> HttpResponse:
    rows = comparison.pair(first_id, second_id, request.user.pk)
    shown = watch.show_all(rows, request.user.pk)
    context = {"games": rows, "game": rows[0], "deal": shown[0]["deal"], "data": shown}
    return render(request, "table/compare.html", context)


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    return page(request, "table/learn.html", lesson=lesson.lesson())


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    return render(request, "table/how-to-play.html")
