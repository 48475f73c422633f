"""Games in and out as records."""

from collections.abc import Iterator
from itertools import pairwise

from games.engine.events import Dealt, Event
from games.engine.game import BREAK_MS
from games.engine.record import Record, read_record, write_record
from games.models import Game, Player
from games.models.races import day_of
from games.runtime import limits
from games.services import veil
from games.services.play import practice
from games.services.visitors import Visitor
from games.store.games import load


def export(game: Game, viewer: veil.Viewer) -> str:
    veil.require_whole_deck(game, viewer)
    dealt, events = load.history(game.id)
    player: str | None
    if game.imported:
        player, day = game.recorded_player or None, game.recorded_on
    else:
        player, day = game.player.name, day_of(game.created_at)
    deal = veil.public_deal(game)
    record = Record(dealt.deck, tuple(events), deal, player, day, _telling_limit(dealt, events))
    return write_record(record)


def _telling_limit(dealt: Dealt, events: list[Event]) -> int | None:
    """The game's limit, if without it a long think would be read as a break."""
    times = [0, *(event.elapsed_ms for event in events)]
    if dealt.limit_ms is None or all(b - a <= BREAK_MS for a, b in pairwise(times)):
        return None
    return times[-1] if events[-1].action == "timeout" else dealt.limit_ms


def export_all(player: Player) -> Iterator[tuple[Game, str]]:
    """Each of the player's games that they may have a record of, oldest first."""
    ended = player.games.exclude(status=Game.Status.PLAYING).order_by("created_at")
    # A game at a time, with no cursor left open for as long as the download takes.
    for game_id in list(ended.values_list("id", flat=True)):
        game = Game.objects.select_related("player", "race").get(id=game_id)
        if not veil.keeps_deck(game.race):
            yield game, export(game, player.id)


def import_(visitor: Visitor, data: bytes) -> Game:
    player = visitor.admitted()
    visitor.spend(limits.GAMES)
    record = read_record(data)
    visitor.spend(limits.COPIES, len(record.events))
    game = Game(
        player=player,
        deal=record.deal or "",
        imported=True,
        recorded_player=record.player or "",
        recorded_on=record.date,
    )
    return practice.add(game, Dealt(record.deck, record.limit_ms), record.events)
