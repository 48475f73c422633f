"""Unranked games: on any deal or deck, or played on from a past position."""

from collections.abc import Sequence
from datetime import timedelta

from games import clock
from games.engine.cards import parse_deck
from games.engine.deals import deck_of, parse_deal
from games.engine.errors import Conflict, Malformed, quoted
from games.engine.events import Command, Dealt, Event
from games.engine.game import decide, evolve, fold
from games.engine.moves import MOVES
from games.models import Game
from games.runtime import bus, limits
from games.services import deals, veil
from games.services.visitors import Visitor
from games.solver.grades import random_deal
from games.store.games import load
from games.store.games.create import create


def start(
    visitor: Visitor,
    deal: str | None = None,
    deck: str | None = None,
    grade: str | None = None,
    *,
    listed: bool = True,
    against: Game | None = None,
) -> Game:
    game = Game(player=visitor.admitted(), withheld=not listed, against=against)
    if [deal, deck, grade].count(None) < 2:
        raise Malformed('Give only one of "deal", "deck" and "grade".')
    visitor.spend(limits.GAMES)
    if deck is not None:
        return add(game, Dealt(parse_deck(deck)))
    if deal is None:
        deal = deals.winnable(grade).number if grade else random_deal()
    game.deal = parse_deal(deal)
    # A deal that is played again keeps its grade.
    graded = Game.objects.filter(player=game.player, deal=game.deal).exclude(grade="")
    game.grade = grade or graded.values_list("grade", flat=True).first() or ""
    return add(game, Dealt(deck_of(deal)))


def fork(visitor: Visitor, source: Game, seq: int, moves: Sequence[str] = ()) -> Game:
    player = visitor.admitted()
    veil.require_unsealed(source.race)
    veil.require_ended(source, player.id)
    if seq >= source.seq:
        raise Conflict(f"That game ended at event {source.seq}. Choose an earlier position.")
    visitor.spend(limits.GAMES)
    visitor.spend(limits.COPIES, seq + len(moves))
    dealt, events = load.history(source.id)
    game = Game(player=player, race=source.race, deal=source.deal, source=source, source_seq=seq)
    game.grade = source.grade
    # A fork names its source, so listing it would lead to that.
    game.withheld = source.withheld
    dealt = Dealt(dealt.deck)
    return add(game, dealt, _played_on(dealt, events[:seq], moves))


def _played_on(dealt: Dealt, events: Sequence[Event], moves: Sequence[str]) -> list[Event]:
    state, events = fold(dealt, events), list(events)
    for move in moves:
        if move not in MOVES:
            raise Malformed(f'{quoted(move)} is not a move. Give "moves" such as "s" and "cd2".')
        (event,) = decide(state, Command(state.seq, move), state.elapsed_ms)
        state = evolve(state, event)
        events.append(event)
    return events


def add(game: Game, dealt: Dealt, events: Sequence[Event] = ()) -> Game:
    """Store an unranked game, in the open race that is being run on its deck if there is one."""
    game.race = veil.race_on(dealt.deck, game.player_id) or game.race
    if game.race:
        game.deal, game.listed = game.race.deal, game.race.listed
    game.listed = game.listed and not game.withheld
    game.started_at = game.created_at = clock.now()
    if game.source_id and events:
        game.started_at -= timedelta(milliseconds=events[-1].elapsed_ms)
    create(game, dealt, events)
    bus.on_commit(bus.LOBBY)
    return game
