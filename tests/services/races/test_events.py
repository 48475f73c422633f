"""A host's settings and powers, and races that start by themselves."""

from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone

from games.engine.errors import Conflict, Forbidden, Malformed, NotFound, TooLarge
from games.engine.events import Command
from games.messages.requests import NewRace
from games.models import Game, GameEvent, Player, Race
from games.services.play import commands, lobby
from games.services.players import accounts, merging, statistics
from games.services.races import entering, friends, hosting, lifecycle, listing, planning, timeouts
from games.services.standings import ghosts, standings
from games.store.games import cache
from tests.support import seed
from tests.support.acting import act, assert_verified, dealt, guest, race_to, until_home


def scheduled(host, seconds, **settings):
    starts_at = timezone.now() + timedelta(seconds=seconds)
    return friends.create(host, NewRace(starts_at=starts_at, **settings))


def now(race):
    return standings.top(lifecycle.settled(race.id))


def tick(clock, seconds):
    for _ in range(seconds):
        clock.shift(1)
        lifecycle.settle_all()


def test_a_scheduled_race_counts_down_and_deals_by_itself_on_the_stroke(clock):
    host, ada = guest("Host"), guest()
    race = scheduled(host, 3 * 86400, title="  Club \n night ", limit_ms=60_000, host_plays=False)
    friends.join(ada, race)
    clock.shift(3 * 86400 - 6)
    shown = now(race)
    assert (shown["state"], shown["title"], shown["players"]) == ("waiting", "Club night", 1)
    assert shown["starts_at"] == "2027-01-07T12:00:00.000Z"
    tick(clock, 1)
    assert [listing.page(ada.id, state)[0] for state in Race.State] == [[], [race], [], []]
    tick(clock, 5)
    game = Game.objects.get()
    assert (game.player_id, game.started_at) == (ada.id, race.scheduled_at)
    assert game.deadline - game.started_at == timedelta(minutes=1)
    assert [listing.page(ada.id, state)[0] for state in Race.State] == [[], [], [race], []]
    clock.shift(60)
    timeouts.store_overdue()
    lifecycle.settle_all()
    assert [listing.page(ada.id, state)[0] for state in Race.State] == [[], [], [], [race]]


@pytest.mark.parametrize("down_from", [20, 3])
def test_nobody_loses_clock_time_to_a_server_that_was_down_at_the_start(clock, down_from):
    race = scheduled(guest(), 21)
    tick(clock, 21 - down_from)
    clock.shift(120)
    back = timezone.now()
    tick(clock, 15)
    assert not Game.objects.exists()
    tick(clock, 1)
    assert Game.objects.get().started_at == timezone.now() == back + timedelta(seconds=16)
    assert now(race)["state"] == "open"


def test_a_race_whose_start_was_missed_by_hours_waits_for_its_host(clock):
    host = guest()
    race = scheduled(host, 60)
    clock.shift(7200)
    tick(clock, 20)
    assert (now(race)["state"], now(race)["starts_at"]) == ("waiting", None)
    assert hosting.start(host, race).state == "countdown"


def test_a_start_must_be_within_ninety_days_and_a_host_has_a_limit(clock, monkeypatch):
    host = guest()
    for seconds in (0, 90 * 86400 + 1):
        with pytest.raises(Malformed, match="90 days"):
            scheduled(host, seconds)
    monkeypatch.setattr(planning, "MAX_SCHEDULED", 1)
    race = scheduled(host, 90 * 86400)
    with pytest.raises(TooLarge):
        scheduled(host, 60)
    assert hosting.end(host, race, 60).state == "closed"
    assert now(race)["starts_at"] is None
    assert scheduled(host, 3).state == "countdown"


@pytest.mark.parametrize("title", ["x" * 61, "A\0B", "\u202eAB"])
def test_a_title_that_cannot_be_shown_is_refused(clock, title):
    with pytest.raises(Malformed, match="title"):
        friends.create(guest(), NewRace(title=title))


@pytest.mark.parametrize("go", [friends.leave, lambda who, race: accounts.delete(who)])
def test_a_host_who_goes_hands_over_to_the_earliest_person(clock, go):
    host, bot, first, second = guest("Host"), guest("Bot", bot=True), guest(), guest()
    race = friends.create(host)
    for who in (bot, first, second):
        friends.join(who, race)
    go(host, race)
    assert (now(race)["host"]["id"], now(race)["players"]) == (first.id, 3)
    for who in (first, second):
        go(who, race)
    assert now(race)["host"] is None
    assert friends.join(late := guest(), race).host_id == late.id
    assert_verified()


def test_someone_who_left_may_return_but_not_someone_who_was_removed(clock):
    host, ada, account = guest("Host"), guest(), guest("Account")
    race = friends.join(ada, friends.create(host))
    friends.join(ada, friends.leave(ada, race))
    with pytest.raises(Forbidden, match="Only the host"):
        hosting.remove(ada, race, host.id)
    with pytest.raises(NotFound):
        hosting.remove(host, race, "\0")
    hosting.remove(host, race, ada.id)
    with pytest.raises(Forbidden, match="removed you"):
        friends.join(ada, race)
    merging.merge(ada.player, account.player)
    with pytest.raises(Forbidden, match="removed you"):
        friends.join(account, race)
    hosting.start(host, race)
    with pytest.raises(Conflict, match="too late"):
        friends.leave(host, race)
    assert_verified()


def test_calling_time_ends_games_on_the_stroke_even_for_a_process_that_was_not_told(clock):
    host, ada, mo = guest("Host"), guest(), guest("Mo")
    race = dealt(clock, host, ada, mo)
    with pytest.raises(Conflict, match="Your own game"):
        hosting.end(host, race, 60)
    race_to(host, race, 1)
    hosting.end(host, race, 30)
    hosting.end(host, race, 600)
    clock.shift(29)
    game = race_to(ada, race, 2, resign=False)
    untold = cache.get(game.id)._replace(deadline=game.started_at + timedelta(hours=1))
    clock.shift(2)
    with pytest.raises(Conflict, match="Time ran out"):
        async_to_sync(commands.submit)(untold, Command(game.seq, "s"))
    shown = now(race)
    assert (shown["state"], shown["ends_at"]) == ("closed", "2027-01-04T12:00:35.000Z")
    ended = Game.objects.filter(status="timed_out").values_list("elapsed_ms", flat=True)
    assert list(ended) == [30_000, 30_000]
    assert_verified()


def test_a_bot_cannot_climb_once_the_people_are_done(clock):
    host, bot = guest("Host"), guest("Bot", bot=True)
    race = dealt(clock, host, bot)
    game = race_to(bot, race, 1, resign=False)
    race_to(host, race, 2)
    closed = now(race)
    with pytest.raises(Conflict):
        act(game, until_home(9)[game.seq :])
    assert now(race) == closed
    assert (closed["state"], closed["players"], closed["people"]) == ("closed", 2, 1)
    assert [row["status"] for row in closed["rows"]] == ["resigned", "timed_out"]
    assert_verified()


def test_a_race_among_bots_runs_its_course(clock):
    bot = guest("Bot", bot=True)
    race = dealt(clock, bot)
    assert race.state == "open"
    assert race_to(bot, race, 3).ranked
    assert now(race)["state"] == "closed"


def test_one_unreadable_game_holds_up_no_other_and_no_race(clock, monkeypatch):
    host, ada = guest("Host"), guest()
    race = dealt(clock, host, ada)
    broken, sound = (race_to(who, race, 1, resign=False) for who in (host, ada))
    GameEvent.objects.filter(game=broken, seq=1).update(payload={"v": 1})
    monkeypatch.setattr(cache, "get", lambda game_id: None)
    clock.shift(3600)
    timeouts.store_overdue()
    assert Game.objects.get(id=sound.id).status == "timed_out"
    assert now(race)["state"] == "closed"


def test_a_friends_race_needs_a_second_person_to_count_on_a_profile(clock):
    host = guest("Host")
    race_to(host, dealt(clock, host, bot=True), 104)
    assert statistics.of(host.player) == statistics.Statistics(0, 0, None, 0, 0)
    race_to(host, dealt(clock, host, guest()), 104)
    assert statistics.of(host.player) == statistics.Statistics(1, 1, 0, 0, 0)


def test_a_rematch_keeps_the_settings_and_a_host_who_did_not_play_stays_out(clock):
    host, ada = guest("Host"), guest()
    settings = {"title": "Cup", "grade": "hard", "limit_ms": 90_000, "listed": True}
    race = dealt(clock, host, ada, host_plays=False, **settings)
    following = friends.rematch(host, race)
    kept = following.title, following.asked_grade, following.limit_ms, following.listed
    assert (kept, following.host_id) == (tuple(settings.values()), host.id)
    assert not following.entries.exists()


def test_lists_hold_dailies_listed_races_and_ones_own(clock, monkeypatch):
    host, ada = guest("Host"), guest()
    seed.daily(timezone.localdate() + timedelta(days=1), "2")
    made = [seed.daily(timezone.localdate(), "3")]
    for settings in ({"listed": True}, {"host_plays": False}, {}):
        clock.shift(1)
        made.insert(0, friends.create(host, NewRace(**settings)))
    friends.join(ada, made[0])
    assert listing.page(None)[0] == made[2:]
    assert listing.page(ada.id, "waiting")[0] == [made[0], made[2]]
    assert [entry["race"] for entry in listing.awaited(host.id)] == [made[2].id, made[0].id]
    assert listing.coming(ada.id) == [made[0], made[2]]
    monkeypatch.setattr(listing, "PAGE_SIZE", 3)
    first, cursor = listing.page(host.id)
    assert (first, listing.page(host.id, cursor=cursor)) == (made[:3], (made[3:], None))


def test_games_with_no_move_do_not_crowd_others_out_of_the_lobby(clock, monkeypatch):
    host = guest("Host")
    moved = race_to(host, dealt(clock, host, listed=True), 1, resign=False)
    dealt(clock, guest(), guest(), listed=True)
    monkeypatch.setattr(lobby, "SIZE", 2)
    first, second = lobby.games()
    assert (first, second.seq) == (moved, 0)


def test_the_house_bot_is_the_only_bot_among_the_ghosts(clock):
    host, ada = guest("Host"), guest()
    race = dealt(clock, host, ada, guest("Bot", bot=True), bot=True)
    chosen = {track["player"]["id"] for track in ghosts.rivals(race, host.id, 0, 0)}
    assert chosen == {ada.id, Player.HOUSE_BOT_ID}


def test_a_host_who_does_not_play_may_join_like_anyone_else(clock):
    host = guest("Host")
    race = friends.create(host, NewRace(host_plays=False))
    with pytest.raises(Conflict, match="Nobody has joined"):
        hosting.start(host, race)
    hosting.start(host, friends.join(host, race))
    clock.shift(5)
    assert entering.enter(host, lifecycle.settled(race.id))[0].ranked
