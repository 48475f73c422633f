"""Checking, and repairing, what is derived from the events."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Sum

from games.engine.errors import Refusal
from games.engine.events import Command, Dealt, Event
from games.engine.game import State, begin, decide, evolve, time_out
from games.models import Entry, Game, GameEvent, Void
from games.store.games.derived import cut_short, summarise
from games.store.games.load import history


@dataclass(frozen=True)
class Finding:
    """What is wrong with one game: its events, or else the listed columns."""

    game_id: str
    broken: str = ""
    columns: tuple[str, ...] = ()


class _Broken(Exception):
    pass


def audit(*, repair: bool) -> Iterator[Finding]:
    """One finding for every game, empty where all is well. Safe while the server runs."""
    last = ""
    rows = Game.objects.annotate(ends_at=F("race__ends_at"))
    while games := list(rows.filter(id__gt=last).order_by("id")[:500]):
        for game in games:
            finding = _examine(game, game.ends_at, repair=False)
            if finding.broken or finding.columns:
                # A move may have landed between the reads, so look again with the row locked.
                with transaction.atomic():
                    locked = rows.select_for_update(of=["self"], no_key=True).get(id=game.id)
                    finding = _examine(locked, locked.ends_at, repair=repair)
            yield finding
        last = games[-1].id


def _examine(game: Game, ends_at: datetime | None, *, repair: bool) -> Finding:
    paused_ms = game.pauses.aggregate(ms=Sum("ms"))["ms"] or 0
    counts_from = game.started_at + timedelta(milliseconds=paused_ms)
    try:
        state = _judged_fold(*history(game.id), counts_from, ends_at)
    except (_Broken, Refusal, LookupError, TypeError, ValueError) as error:
        return Finding(game.id, broken=str(error))
    moved_at = GameEvent.objects.values_list("at", flat=True).get(game=game, seq=state.seq)
    void = Void.objects.filter(game=game).first()
    right: dict[str, Any] = {
        **summarise(state, counts_from, moved_at, ends_at)._asdict(),
        "paused_ms": paused_ms,
        "ranked": Entry.objects.filter(game=game).exists(),
        "voided": void is not None,
        "set_aside": void.set_aside if void else "",
    }
    wrong = {column: value for column, value in right.items() if getattr(game, column) != value}
    if wrong and repair:
        Game.objects.filter(id=game.id).update(**wrong)
    return Finding(game.id, columns=tuple(wrong))


def _judged_fold(
    dealt: Dealt, events: list[Event], counts_from: datetime, ends_at: datetime | None
) -> State:
    """Fold, asking of each event whether the rules would have allowed it."""
    state = begin(dealt)
    for event in events:
        if event.seq != state.seq + 1:
            raise _Broken(f"event {state.seq + 1} is missing")
        try:
            if event.action != "timeout":
                allowed = decide(state, Command(state.seq, event.action), event.elapsed_ms)
            elif dealt.limit_ms is not None:
                allowed = time_out(cut_short(state, counts_from, ends_at), event.elapsed_ms)
            else:
                # An imported game can end in a time-out without having a limit.
                allowed = (event,) if state.status == "playing" else ()
        except Refusal as refusal:
            raise _Broken(f"event {event.seq} breaks the rules: {refusal}") from None
        if [(each.action, each.elapsed_ms) for each in allowed] != [event[1:3]]:
            raise _Broken(f"event {event.seq} is at an impossible time")
        state = evolve(state, event)
    return state
