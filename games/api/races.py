"""Routes for races. `race` is `today`, a date or an id."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from ninja import Router

from games.api import auth
from games.api.operations import body, described
from games.messages import games as shapes
from games.messages import requests
from games.messages.races import Races, StandingsPage, Tracks
from games.models import Race
from games.services.play import watch
from games.services.races import entering, friends, hosting, lifecycle, listing
from games.services.standings import ghosts, standings
from games.services.visitors import Visitor
from games.web.errors import json_response

router = Router(tags=["races"])

_STANDINGS = {200: StandingsPage}


@router.post("/races", **described({201: StandingsPage}, requests.NewRace, player=True))
def create_race(request: HttpRequest) -> HttpResponse:
    """Create a friends' race, with you as its host."""
    visitor = auth.player(request)
    race = friends.create(visitor, body(request, requests.NewRace))
    return json_response(standings.page(race, visitor.id), 201)


@router.get("/races", **described({200: Races}))
def list_races(
    request: HttpRequest, state: str = "", league: str = "", cursor: str = ""
) -> HttpResponse:
    """Dailies, listed races and your own, or all of one league's, newest first."""
    viewer = auth.visitor(request).id
    races, following = listing.page(viewer, state, league, cursor)
    headings = [standings.heading_for(race, viewer, league) for race in races]
    return json_response(Races(races=headings, next=following))


@router.get("/races/{race}", **described(_STANDINGS))
def get_standings(
    request: HttpRequest, race: str, cursor: str = "", following: bool = False
) -> HttpResponse:
    """The standings, a hundred rows at a time, or only you and those whom you follow."""
    viewer, row = auth.visitor(request).id, lifecycle.settled(race)
    page = standings.page(row, viewer, cursor)
    if following:
        page["rows"], page["next"] = standings.of_friends(row, viewer), None
    return json_response(page)


@router.patch("/races/{race}", **described(_STANDINGS, requests.RaceChange, player=True))
def change_race(request: HttpRequest, race: str) -> HttpResponse:
    """As its host, retitle a friends' race, or change its other settings until the countdown."""
    visitor = auth.player(request)
    wanted = body(request, requests.RaceChange)
    return _reply(visitor, hosting.change(visitor, lifecycle.settled(race), wanted))


@router.post("/races/{race}/join", **described(_STANDINGS, player=True))
def join_race(request: HttpRequest, race: str) -> HttpResponse:
    """Enter a friends' race. On one clock, a latecomer is dealt a game at once."""
    return _act(request, race, friends.join)


@router.post("/races/{race}/leave", **described(_STANDINGS, player=True))
def leave_race(request: HttpRequest, race: str) -> HttpResponse:
    """Leave a friends' race before its countdown. A host hands over to the earliest entrant."""
    return _act(request, race, friends.leave)


@router.post("/races/{race}/remove", **described(_STANDINGS, requests.Someone, player=True))
def remove_entrant(request: HttpRequest, race: str) -> HttpResponse:
    """As its host, remove an entrant before the countdown. They cannot join again."""
    visitor = auth.player(request)
    player = body(request, requests.Someone).player
    return _reply(visitor, hosting.remove(visitor, lifecycle.settled(race), player))


@router.post("/races/{race}/end", **described(_STANDINGS, requests.Ending, player=True))
def end_race(request: HttpRequest, race: str) -> HttpResponse:
    """As its host, time out the running games after `seconds`, or cancel an unstarted race."""
    visitor = auth.player(request)
    seconds = body(request, requests.Ending).seconds
    return _reply(visitor, hosting.end(visitor, lifecycle.settled(race), seconds))


@router.post("/races/{race}/bot", **described(_STANDINGS, player=True))
def add_bot(request: HttpRequest, race: str) -> HttpResponse:
    """As its host, enter the house bot in a friends' race."""
    return _act(request, race, hosting.add_bot)


@router.post("/races/{race}/start", **described(_STANDINGS, player=True))
def start_race(request: HttpRequest, race: str) -> HttpResponse:
    """As its host, begin the countdown."""
    return _act(request, race, hosting.start)


@router.post("/races/{race}/rematch", **described(_STANDINGS, player=True))
def rematch(request: HttpRequest, race: str) -> HttpResponse:
    """Enter the race that follows one you ran, creating it if need be. Gives its standings."""
    return _act(request, race, friends.rematch)


@router.post("/races/{race}/games", **described({200: shapes.Game, 201: shapes.Game}, player=True))
def enter_race(request: HttpRequest, race: str) -> HttpResponse:
    """Your running game in the race, or a new one, which is ranked if you still can be."""
    visitor = auth.player(request)
    game, new = entering.enter(visitor, lifecycle.settled(race))
    return json_response(watch.show(game, visitor.id), 201 if new else 200)


@router.post("/races/{race}/peek", **described({204: None}, player=True))
def peek(request: HttpRequest, race: str) -> HttpResponse:
    """See the race's cards, and give up being ranked in it."""
    visitor = auth.player(request)
    entering.peek(visitor, lifecycle.settled(race))
    return HttpResponse(status=204)


@router.get("/races/{race}/tracks", **described({200: Tracks}))
def get_tracks(request: HttpRequest, race: str) -> HttpResponse:
    """Cards home over time for the top hundred, and for you."""
    viewer = auth.visitor(request).id
    return json_response(Tracks(tracks=ghosts.leaders(lifecycle.settled(race), viewer)))


@router.get("/races/{race}/ghosts", **described({200: Tracks}))
def get_ghosts(request: HttpRequest, race: str, elapsed_ms: int = 0, home: int = 0) -> HttpResponse:
    """The tracks of the leaders, the house bot and those nearest `home` at `elapsed_ms`."""
    viewer = auth.visitor(request).id
    return json_response(
        Tracks(tracks=ghosts.rivals(lifecycle.settled(race), viewer, elapsed_ms, home))
    )


def _act(request: HttpRequest, race: str, action: Callable[[Visitor, Race], Race]) -> HttpResponse:
    visitor = auth.player(request)
    return _reply(visitor, action(visitor, lifecycle.settled(race)))


def _reply(visitor: Visitor, race: Race) -> HttpResponse:
    return json_response(standings.page(race, visitor.id))
