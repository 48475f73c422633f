"""How services say that something was committed, without knowing who listens."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.db import transaction

from games.engine.game import State
from games.store.games.derived import scored


class Moved(NamedTuple):
    game_id: str
    states: Sequence[State]


class Scored(NamedTuple):
    """A race's game has another count of cards home, or has ended."""

    race_id: str
    game_id: str
    state: State


class Changed(NamedTuple):
    """A topic is worth reading again."""

    topic: str


News = Moved | Scored | Changed

LOBBY = "lobby"
# Someone's credentials were withdrawn.
ACCESS = "access"

listeners: list[Callable[[News], None]] = []


def game_topic(game_id: str) -> str:
    return f"game:{game_id}"


def race_topic(race_id: str) -> str:
    return f"race:{race_id}"


def score_topic(race_id: str, game_id: str) -> str:
    return f"score:{race_id}:{game_id}"


def cheer_topic(game_id: str) -> str:
    return f"cheer:{game_id}"


def veil_topic(race_id: str) -> str:
    return f"veil:{race_id}"


def publish(news: News) -> None:
    for listener in listeners:
        listener(news)


def publish_move(game_id: str, race_id: str | None, before: State, states: Sequence[State]) -> None:
    publish(Moved(game_id, states))
    if race_id and scored(before, states[-1]):
        publish(Scored(race_id, game_id, states[-1]))
        if states[-1].status != "playing":
            publish(Changed(veil_topic(race_id)))


def on_commit(*topics: str) -> None:
    def announce() -> None:
        for topic in topics:
            publish(Changed(topic))

    transaction.on_commit(announce)
