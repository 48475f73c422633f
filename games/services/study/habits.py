"""Which of the five points of good play a player's analysed games break most often."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from games.models import Game
from games.services import lookup, veil

# Only so many of the latest analysed games count, and a habit shows so many of its mistakes.
RECENT_GAMES, EXAMPLES = 50, 5

POINTS = {
    1: "Do not rush to the foundations: get cards into the columns",
    2: "Raise the foundations evenly, or low cards get buried",
    3: "Empty columns win games: spend them well",
    4: "Split a run when that frees a card",
    5: "An empty stock is not the end",
}


@dataclass(frozen=True)
class Slip:
    """The position to link to is the game's event `mistake["seq"] - 1`."""

    game: Game
    mistake: dict[str, Any]


@dataclass(frozen=True)
class Habit:
    point: int
    title: str
    times: int
    # Newest first.
    examples: list[Slip]


@dataclass(frozen=True)
class Habits:
    analysed: int
    # Commonest first. A point that was never broken is left out.
    broken: list[Habit]


def of(player_id: str) -> Habits:
    """To be shown to that player alone. An imported game may be someone else's."""
    recent = lookup.games().filter(player=player_id, imported=False, analysis__isnull=False)
    recent = recent.select_related("analysis").order_by("-created_at", "-id")
    games = list(recent[:RECENT_GAMES])
    # An analysis names cards, so it goes by the veil even in a game of one's own.
    hidden = {race for race in {game.race for game in games} if veil.hides_race(race, player_id)}
    games = [game for game in games if game.race not in hidden]

    slips = defaultdict[int, list[Slip]](list)
    for game in games:
        for mistake in game.analysis.mistakes:
            # A fork begins with moves that were made in another game.
            if mistake["seq"] > (game.source_seq or 0):
                slips[mistake["point"]].append(Slip(game, mistake))
    broken = [Habit(at, POINTS[at], len(found), found[:EXAMPLES]) for at, found in slips.items()]
    return Habits(len(games), sorted(broken, key=lambda habit: (-habit.times, habit.point)))
