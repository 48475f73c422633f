"""Finding a race, and moving it on: from waiting to countdown, to open, to closed.

Every step, and every change to who is ranked, is made with the race's row locked.
"""

from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Q, QuerySet

from games import clock
from games.engine.cards import parse_deck
from games.engine.events import Dealt
from games.models import Game, Player, Race, RaceEvent
from games.models.races import day_end
from games.runtime import bus
from games.services import days, lookup
from games.services.races import dailies, timeouts
from games.store.games.create import create_all, start_clocks
from games.store.outages import pulse
from games.store.races import league_results, results, roster

COUNTDOWN = timedelta(seconds=5)
# A deal that is noticed later than this has been missed: the scheduler looks once a second. A
# server that was only busy, and kept its sockets, may be later.
_PUNCTUAL, _BUSY = timedelta(seconds=2), timedelta(minutes=1)
# After a missed start, pages get this long to reconnect before a new countdown.
_RECONNECTING = timedelta(seconds=10)
# By now the entrants will have gone, so the race waits for its host instead.
_PATIENCE = timedelta(minutes=15)


def find(name: str) -> Race:
    """The race as it is stored, by `today`, a date or an id."""
    race = lookup.race(days.today().isoformat() if name == "today" else name)
    if race is None or (race.day and race.day > days.today() and not race.entries.exists()):
        raise lookup.missing("race")
    return race


def settled(name: str) -> Race:
    """The race, after doing what is due: the scheduler may be up to a second behind."""
    if name in ("today", days.today().isoformat()):
        return settle(dailies.ensure_today())
    return settle(find(name))


def locked(race: Race) -> Race:
    return lookup.by_id(Race.objects.select_for_update(no_key=True), race.id, "race")


def settle(race: Race) -> Race:
    """Take the steps that are due. Of several processes that try, one takes each."""
    for due, step in (
        (_window_moved, _move_window),
        (_start_is_to_come, _restore_start),
        (_due_to_count_down, _count_down_on_schedule),
        (_due_to_deal, _deal),
        (_only_bots_run, _stop_bots),
    ):
        race = _take(race, due, step)
    if not race.closed_at and race.ends_at and race.ends_at <= clock.now():
        timeouts.store_overdue(race)
    return _take(race, _due_to_close, close)


def settle_all() -> None:
    now = clock.now()
    due = Q(entries_end_at__lte=now) | Q(missed_start__gt=now) | Q(dealt=True, open_ms=None)
    for race in lookup.races().filter(due, closed_at=None):
        settle(race)
    # These closed for want of a start, by a clock that was ahead.
    expired = Race.objects.filter(closed_at__gt=now, entries_end_at__range=(now, F("closed_at")))
    if (unstarted := expired.filter(kind=Race.Kind.FRIENDS, dealt=False)).exists():
        unstarted.update(closed_at=None)


def schedule(race: Race, starts_at: datetime) -> None:
    """Have the race deal by itself at this instant. The caller saves it."""
    race.scheduled_at, race.entries_end_at = starts_at, starts_at - COUNTDOWN


def count_down(race: Race, deals_at: datetime | None = None) -> None:
    """Nothing after this depends on the host."""
    race.entries_end_at = min(race.entries_end_at, clock.now())
    race.deals_at = deals_at or clock.now() + COUNTDOWN
    _save(race)


def close(race: Race) -> None:
    if not race.has_begun:
        race.deals_at = race.scheduled_at = None
    race.closed_at, race.limit_ms = clock.now(), race.time_limit_ms
    if race.dealt:
        race.entries_end_at = min(race.entries_end_at, race.closed_at)
    _save(race)
    league_results.enrol(race)
    results.rewrite(race)


def unsaved_game(race: Race, player: Player, started_at: datetime) -> Game:
    return Game(player=player, race=race, deal=race.deal, listed=race.listed, started_at=started_at)


def deal_to(race: Race, player: Player) -> Game:
    """Start the player's one ranked game in an open race that the caller has locked."""
    started_at = clock.now()
    if race.is_sealed and race.deals_at:
        started_at = min(started_at, race.deals_at + timedelta(milliseconds=race.paused_ms))
    (game,) = _ranked_games(race, [player], started_at)
    roster.append(race, RaceEvent(kind=RaceEvent.Kind.ENTER, player=player.id, game=game))
    bus.on_commit(bus.score_topic(race.id, game.id), bus.LOBBY)
    return game


def _ranked_games(race: Race, players: Iterable[Player], started_at: datetime) -> list[Game]:
    games = [unsaved_game(race, player, started_at) for player in players]
    for game in games:
        game.ranked = True
    create_all(games, Dealt(parse_deck(race.deck), race.limit_from(started_at), undo_reveals=False))
    return games


def _take(race: Race, due: Callable[[Race], bool], step: Callable[[Race], None]) -> Race:
    if not race.closed_at and due(race):
        pulse.keep()
        with transaction.atomic():
            race = locked(race)
            if not race.closed_at and due(race):
                step(race)
    return race


def _save(race: Race) -> None:
    race.save()
    bus.on_commit(bus.race_topic(race.id), bus.veil_topic(race.id))


def _window_moved(race: Race) -> bool:
    """A daily is made ahead, and the server's time zone may have been changed since."""
    if race.day is None or race.is_superseded:
        return False
    later_by = day_end(race.day).timestamp() - race.entries_end_at.timestamp()
    # A past day's cards may have been shown, so its entries never open again.
    return later_by < 0 or (later_by > 0 and race.day >= days.today())


def _move_window(race: Race) -> None:
    race.entries_end_at = day_end(race.day) if race.day else race.entries_end_at
    _save(race)


def _start_is_to_come(race: Race) -> bool:
    """It was missed only by a clock that was ahead."""
    return race.missed_start is not None and race.missed_start > clock.now() and race.is_gathering


def _restore_start(race: Race) -> None:
    schedule(race, race.missed_start or clock.now())
    race.missed_start = None
    _save(race)


def _due_to_count_down(race: Race) -> bool:
    return bool(race.scheduled_at) and not race.deals_at and not race.is_gathering


def _count_down_on_schedule(race: Race) -> None:
    now = clock.now()
    starts_at = race.scheduled_at or now
    if now < starts_at or race.own_clocks:
        count_down(race, starts_at)
    else:
        _put_off(race, starts_at)


def _due_to_deal(race: Race) -> bool:
    return not race.dealt and race.deals_at is not None and race.deals_at <= clock.now()


def _deal(race: Race) -> None:
    due = race.deals_at or clock.now()
    late = clock.now() - due
    missed = late > _PUNCTUAL and (late > _BUSY or not pulse.was_unbroken_since(due))
    if missed and not race.own_clocks:
        _put_off(race, due)
        return
    entries = race.entries.select_related("player")
    if race.own_clocks:
        entries = entries.filter(player=Player.HOUSE_BOT_ID)
    games = _ranked_games(race, [entry.player for entry in entries], due)
    deal = RaceEvent.Kind.DEAL
    roster.append(race, *(RaceEvent(kind=deal, player=it.player_id, game=it) for it in games))
    # Last of all, so that the time it takes to store a hundred games is nobody's.
    now = clock.now()
    start_clocks(games, now)
    race.dealt, race.deals_at = True, due if race.own_clocks else now
    race.entries_end_at = race.deals_at + race.entry_span
    _save(race)


def _put_off(race: Race, missed: datetime) -> None:
    """The server was down at the start, and no clock may run while nobody can play."""
    now, race.deals_at, race.missed_start = clock.now(), None, race.missed_start or missed
    if now - missed < _PATIENCE:
        schedule(race, now + _RECONNECTING + COUNTDOWN)
    else:
        race.scheduled_at, race.entries_end_at = None, now + Race.UNSTARTED_LIFE
    _save(race)


def _only_bots_run(race: Race) -> bool:
    """Bots and banned players keep nobody waiting, but a race among bots runs its course."""
    if not race.has_begun or _awaits_entrants(race):
        return False
    if race.ends_at and race.ends_at <= clock.now():
        return False
    running = set(_running(race).values_list("player__bot", "player__is_active").distinct())
    if not running or (False, True) in running:
        return False
    return race.is_daily or race.entries.filter(player__bot=False).exists()


def _stop_bots(race: Race) -> None:
    timeouts.call_time(race, clock.now())


def _due_to_close(race: Race) -> bool:
    return not (_awaits_entrants(race) or _running(race).exists())


def _awaits_entrants(race: Race) -> bool:
    """Those who have run a race on one clock are not kept waiting for a latecomer."""
    return race.takes_entries and not (race.dealt and race.is_sealed and race.entries.exists())


def _running(race: Race) -> QuerySet[Game]:
    games = Game.objects.filter(race=race, ranked=True, deadline__isnull=False)
    return games.exclude(id__in=list(timeouts.unreadable))
