"""Whatever people do, a closed race's results and points change only by a ruling."""

import contextlib
import random
from collections import Counter
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from games import models
from games.engine.errors import Refusal
from games.messages.requests import NewLeague, NewRace
from games.models import Game, LeagueResult, Player, Race, RaceEvent, Result
from games.services.leagues import leagues, owning
from games.services.players import accounts, organiser
from games.services.races import entering, friends, hosting, lifecycle, timeouts
from games.services.standings import standings
from games.services.visitors import Visitor
from tests.support import seed
from tests.support.acting import act, assert_verified, guest, until_home

PASSWORD = "quince-marmalade"
STEPS = 150


class World:
    """A few people who act at random. What they are refused is part of the test."""

    def __init__(self, clock, chance):
        self.clock, self.chance = clock, chance
        self.accounts = [Visitor(accounts.sign_up(Visitor(), n, PASSWORD)) for n in ("Ann", "Bo")]
        self.guests = [guest(), guest(), guest("Bot", bot=True)]
        self.races = [seed.daily(timezone.localdate())]
        self.league_id = leagues.create(self.accounts[0], NewLeague(name="All", dailies=True)).id
        for _ in range(4):
            self.join()

    @property
    def league(self):
        return leagues.find(self.league_id)

    def owner(self):
        return Visitor(self.league.owner or self.anyone().player)

    def join(self):
        leagues.join(self.anyone(), self.league)

    def leave(self):
        leagues.leave(self.anyone(), self.league)

    def remove(self):
        owning.remove(self.owner(), self.league, self.anyone().id)

    def readmit(self):
        for player in leagues.barred(self.league):
            owning.readmit(self.owner(), self.league, player["id"])

    def anyone(self):
        return self.chance.choice(self.accounts + self.guests)

    def recent(self):
        return lifecycle.settled(self.chance.choice(self.races[-2:]).id)

    def enter(self):
        game, _ = entering.enter(self.anyone(), self.recent())
        ending = ["resign"] * (self.chance.random() < 0.7)
        act(game, until_home(self.chance.randrange(3))[game.seq :] + ending)

    def peek(self):
        entering.peek(self.anyone(), self.recent())

    def gather(self):
        host, open_ms = self.owner(), self.chance.choice([None, None, 600_000])
        self.races.append(
            race := friends.create(host, NewRace(league=self.league_id, open_ms=open_ms))
        )
        for _ in range(4):
            friends.join(self.anyone(), race)
        friends.leave(self.chance.choice([w for w in self.guests if w != host]), race)
        if self.chance.random() < 0.8:
            hosting.start(host, race)
            self.clock.shift(5)

    def call_time(self):
        race = self.recent()
        hosting.end(Visitor(race.host or self.anyone().player), race, self.chance.choice([0, 60]))

    def log_in(self):
        index = self.chance.randrange(2)
        account = self.chance.choice(self.accounts)
        accounts.log_in(self.guests[index], account.player.name, PASSWORD)
        self.guests[index] = guest()

    def delete(self):
        index = self.chance.randrange(2)
        accounts.delete(self.accounts[index], PASSWORD)
        name = self.accounts[index].player.name
        self.accounts[index] = Visitor(accounts.sign_up(Visitor(), name, PASSWORD))

    def rule(self):
        if games := list(Game.objects.filter(ranked=True).order_by("created_at", "player__name")):
            game = self.chance.choice(games)
            organiser.set_voided(game, voided=not game.voided)
            return game.race_id
        return None

    def next_day(self):
        self.clock.shift(timedelta(days=1))
        timeouts.store_overdue()
        self.races.append(seed.daily(timezone.localdate()))

    def step(self):
        """Gives the id of the race that was ruled on, if one was."""
        weights = {self.enter: 12, self.log_in: 4, self.rule: 3, self.peek: 2, self.gather: 2}
        weights |= {self.next_day: 2, self.call_time: 1, self.delete: 1}
        weights |= {self.join: 4, self.leave: 1, self.remove: 1, self.readmit: 1}
        (action,) = self.chance.choices(list(weights), list(weights.values()))
        self.clock.shift(1)
        ruled = None
        with contextlib.suppress(Refusal):
            ruled = action()
        lifecycle.settle_all()
        return ruled


def results():
    """By closed race, each game's row and points, but not its player, who may log in."""
    points = {(r.race_id, r.player_id): r.points for r in Result.objects.all()}
    found = {race: [] for race in Race.objects.exclude(closed_at=None).values_list("id", flat=True)}
    for race in found:
        for row in standings.everyone(Race(id=race, dealt=True)):
            found[race].append((points.get((race, row.pop("player")["id"])), row))
    for race, *score in LeagueResult.objects.order_by("id").values_list("race", "game", "points"):
        found[race].append(score)
    return found


def assert_table_holds_every_point(world):
    """Each game has a row, which is marked if its player is no longer a member."""
    league = world.league
    rows = leagues.tally(Visitor(), league).rows
    assert sum(row["points"] for row in rows) == sum(
        league.results.values_list("points", flat=True)
    )
    members = {member["id"] for member in leagues.members(league)}
    assert [row["left"] for row in rows] == [row["player"]["id"] not in members for row in rows]
    return any(row["left"] for row in rows)


def everything():
    tables = [getattr(models, name) for name in models.__all__ if name != "GameEvent"]
    return [list(table.objects.order_by("pk").values()) for table in tables]


@pytest.mark.parametrize("number", [2, 3])
def test_nobody_counts_twice_and_only_rulings_change_closed_results(clock, number):
    world, closed, events, reversals = World(clock, random.Random(number)), {}, [], 0
    leavers = 0
    for _ in range(STEPS):
        ruled, before, earlier = world.step(), closed, events
        closed, events = results(), list(RaceEvent.objects.order_by("id").values_list())
        assert {id: closed[id] for id in before if id != ruled} == {
            id: rows for id, rows in before.items() if id != ruled
        }
        assert events[: len(earlier)] == earlier
        counted = Counter(Game.objects.filter(ranked=True).values_list("race", "player"))
        assert max(counted.values(), default=1) == 1
        leavers += assert_table_holds_every_point(world)
        reversals += ruled in before and closed[ruled] != before[ruled]

    # The walk went where it was meant to.
    assert {"deal", "leave", "merge", "peek", "void"} <= {event[2] for event in events}
    assert reversals
    assert leavers
    assert Player.objects.filter(username=None, is_active=True).count() > len(world.guests)

    assert_verified()
    stored = everything()
    call_command("rebuild")
    assert everything() == stored
