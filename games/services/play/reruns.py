"""A game for the watch room to play back while nobody is playing."""

import random
from collections.abc import Sequence
from functools import cache
from typing import TypedDict

from django.db.models import Q

from games.engine.deals import deck_of
from games.engine.events import Dealt, Event
from games.engine.game import states
from games.messages import games as shapes
from games.messages.frames import Frame, frame
from games.models import Game, Player
from games.runtime import workers
from games.services import lookup, veil
from games.services.play import watch
from games.services.players import players
from games.services.visitors import Visitor
from games.solver import tasks

# It is chosen among so many of the latest wins, and is not one that dithers for longer than this.
_RECENT, _LONGEST = 20, 600
# What a new server shows.
EXAMPLE, _EXAMPLE_DEAL, _MS_A_MOVE = "example", "1", 1500


class Rerun(TypedDict):
    """`id` is `EXAMPLE` for a game that is stored nowhere."""

    id: str
    player: shapes.Player
    race: str | None
    deal: str | None
    frames: Sequence[Frame]


def choose(visitor: Visitor) -> Rerun:
    """A recent win, and a person's in a race if there is one. No deal of an open race is shown."""
    wins = lookup.games().filter(
        Q(race=None) | Q(race__closed_at__isnull=False),
        status=Game.Status.WON,
        listed=True,
        imported=False,
        voided=False,
        source=None,
        seq__lte=_LONGEST,
    )
    recent = list(wins.order_by("-created_at", "-id")[:_RECENT])
    if not recent:
        return _example()
    best = max((game.ranked, not game.player.bot) for game in recent)
    game = random.choice([game for game in recent if (game.ranked, not game.player.bot) == best])
    return {
        "id": game.id,
        "player": shapes.player(game.player),
        "race": game.race_id,
        "deal": veil.public_deal(game),
        "frames": watch.frames(visitor, game, veiled=veil.hides(game, visitor.id))["frames"],
    }


def _example() -> Rerun:
    bot = shapes.Player(id=Player.HOUSE_BOT_ID, name=players.HOUSE_BOT_NAME, bot=True)
    return {"id": EXAMPLE, "player": bot, "race": None, "deal": _EXAMPLE_DEAL, "frames": _frames()}


@cache
def _frames() -> list[Frame]:
    dealt = Dealt(deck_of(_EXAMPLE_DEAL))
    line = workers.DEALS.run(tasks.bot_line, dealt.deck)
    events = [Event(seq, move, seq * _MS_A_MOVE, move) for seq, move in enumerate(line, 1)]
    return [frame(EXAMPLE, state) for state in states(dealt, events)]
