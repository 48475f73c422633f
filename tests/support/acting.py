"""Acting through the services, for tests that need no server."""

from datetime import timedelta

from asgiref.sync import async_to_sync
from django.utils import timezone

from games.engine.events import Command
from games.messages.requests import NewRace
from games.services.play import commands
from games.services.players import players
from games.services.races import entering, friends, hosting, lifecycle
from games.services.visitors import Visitor
from games.store.games.audit import audit
from games.store.races.audit import audit_races
from tests.support import seed
from tests.winning import LINE


def guest(name="Ada", *, bot=False):
    return Visitor(players.new_guest(Visitor(), name, bot=bot))


@async_to_sync
async def _send(game_id, actions):
    folded = await commands.fresh(game_id)
    for action in actions:
        outcome = await commands.submit(folded, Command(folded.state.seq, action))
        folded = folded._replace(state=outcome.state)


def act(game, actions):
    """Play actions in a game, and give its row as it then is."""
    _send(game.id, actions)
    game.refresh_from_db()
    return game


def until_home(cards):
    """The start of the winning line, up to the move that sends this many cards home."""
    homes = [index + 1 for index, move in enumerate(LINE) if move.endswith("^")]
    return list(LINE[: [0, *homes][cards]])


def race_to(visitor, race, cards, *, resign=True):
    """Enter a race on the known deal and get this many cards home."""
    game, _ = entering.enter(visitor, race)
    return act(game, until_home(cards) + ["resign"] * (resign and cards < 104))


def dealt(clock, host, *others, bot=False, **settings):
    """A friends' race whose games have just gone out."""
    race = friends.create(host, NewRace(**settings))
    for other in others:
        friends.join(other, race)
    if bot:
        hosting.add_bot(host, race)
    hosting.start(host, race)
    clock.shift(5)
    return lifecycle.settled(race.id)


def run_daily(clock, *runs):
    """Today's daily, raced by each `(visitor, cards)`, and closed by the next day."""
    race = seed.daily(timezone.localdate())
    games = [race_to(who, race, cards) for who, cards in runs]
    clock.shift(timedelta(days=1))
    lifecycle.settle_all()
    return games


def assert_verified():
    assert [each for each in audit(repair=False) if each.broken or each.columns] == []
    assert list(audit_races(repair=False)) == []
