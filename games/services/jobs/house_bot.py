"""The house bot, which plays each daily as a par to beat, and practice games on demand."""

import asyncio
import contextlib
import random

from django.db import transaction
from django.db.models import QuerySet

from games import clock
from games.db.prepared import prepared
from games.engine.board import visible_board
from games.engine.deals import deck_of
from games.engine.errors import Conflict, RateLimited, Stale
from games.engine.events import MAX_EVENTS, Command, Dealt
from games.engine.game import State
from games.engine.rules import finishing_moves
from games.models import Entry, Game, Player
from games.runtime import limits, workers
from games.services import days, lookup
from games.services.play import commands, practice
from games.services.players import players
from games.services.races import lifecycle
from games.services.visitors import Visitor
from games.solver.grades import random_deal
from games.solver.tasks import advise

MAX_PRACTICE_GAMES = 4


@prepared
def running() -> QuerySet[Game, str]:
    games = Game.objects.filter(player=Player.HOUSE_BOT_ID, status=Game.Status.PLAYING)
    return games.values_list("id", flat=True)


def enter_daily() -> None:
    today = days.today().isoformat()
    if _entries(today) or not (race := lookup.race(today)):
        return
    with transaction.atomic():
        if lifecycle.locked(race).takes_entries and not _entries(today):
            lifecycle.deal_to(race, players.house_bot())


def start_practice(visitor: Visitor) -> Game:
    visitor.spend_shared(limits.BOT_GAMES)
    with transaction.atomic():
        bot = Player.objects.select_for_update(no_key=True).get(id=players.house_bot().id)
        if bot.games.filter(status=Game.Status.PLAYING, race=None).count() >= MAX_PRACTICE_GAMES:
            raise RateLimited(
                f"The bot is already playing {MAX_PRACTICE_GAMES} games. Watch one of those.", 60
            )
        deal = random_deal()
        return practice.add(Game(player=bot, deal=deal), Dealt(deck_of(deal)))


async def play_out(game_id: str) -> None:
    """Play a game to its end. Every process may: they all choose one move, stored once."""
    while (game := await commands.fresh(game_id)).state.status == "playing":
        action = await _choose(game.state)
        due_ms = game.state.elapsed_ms + _thinking_ms(game_id, game.state.seq, action)
        await asyncio.sleep(due_ms / 1000 - (clock.now() - game.counts_from).total_seconds())
        with contextlib.suppress(Stale, Conflict):
            await commands.submit(game, Command(game.state.seq, action))


@prepared
def _entries(race_id: str) -> QuerySet[Entry, int]:
    entries = Entry.objects.filter(player=Player.HOUSE_BOT_ID, race=race_id)
    return entries.values_list("id", flat=True)


async def _choose(state: State) -> str:
    if state.seq >= MAX_EVENTS // 2:
        return "resign"
    if finishing_moves(state.position):
        return "finish"
    advice = await asyncio.wrap_future(workers.MOVES.submit(advise, visible_board(state.position)))
    return advice.move if advice else "resign"


def _thinking_ms(game_id: str, seq: int, action: str) -> int:
    quickest, slowest = (900, 2200) if action == "s" else (1400, 3600)
    return random.Random(f"{game_id}/{seq}").randint(quickest, slowest)
