"""The games being watched in this process, and their frames going out.

A topic advances in two ways: `moved` brings the states that this process has just committed, and
`catch_up` reads all else from the database. `changed` asks for a `catch_up` soon.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Mapping

from games.broadcast.remarks import remarks
from games.db.connections import in_thread
from games.engine.board import visible_board
from games.engine.game import State, evolve
from games.live.chance_feed import chance_of
from games.live.outlet import Wire
from games.live.throttle import Throttle
from games.live.watcher import Watcher
from games.messages.broadcasts import Remark
from games.messages.frames import frame
from games.services import veil
from games.services.broadcast import cheers
from games.services.play import watch
from games.store.games.cache import Folded


class GameTopic:
    def __init__(self, game: Folded) -> None:
        self.id, self.race_id, self.player_id = game.id, game.race_id, game.player_id
        self.state = game.state
        self.seeing: set[Watcher] = set()
        self.veiled: set[Watcher] = set()
        self.crowd = 0
        # Those who asked for the win chance, and whether this is their own ranked game.
        self.askers: dict[Watcher, bool] = {}
        # The site's pages that show cheers, and those of them that show this game's remarks too.
        self.audience: set[Watcher] = set()
        self.listening: set[Watcher] = set()

    def advance(self, state: State) -> None:
        """Send a frame, unless it is one that the watchers have had."""
        if state.seq <= self.state.seq:
            return
        before, self.state = self.state, state
        for watchers, veiled in ((self.seeing, False), (self.veiled, True)):
            if watchers:
                wire = Wire(frame(self.id, state, veiled=veiled))
                for watcher in watchers:
                    watcher.outlet.send(wire)
        if self.askers:
            self.send_chance(self.askers)
        if self.listening:
            self._remark(before)

    def _remark(self, before: State) -> None:
        seq, ms = self.state.seq, self.state.elapsed_ms
        for code, card, depth in remarks(before, self.state, set()):
            said = Remark(code=code, game=self.id, seq=seq, elapsed_ms=ms, card=card, figure=depth)
            wire = Wire({"type": "remark", **said})
            for watcher in self._spectators(self.listening):
                watcher.outlet.send(wire)

    def send_cheers(self, counts: Mapping[str, int]) -> None:
        wire = Wire({"type": "cheers", "game": self.id, "cheers": counts})
        for watcher in self._spectators(self.audience):
            watcher.outlet.send(wire)

    def _spectators(self, watchers: set[Watcher]) -> list[Watcher]:
        """Those who see the cards, and are not playing them."""
        playing = self.state.status == "playing"
        return [
            it for it in watchers & self.seeing if not playing or it.player_id != self.player_id
        ]

    def send_latest(self, watcher: Watcher) -> None:
        watcher.outlet.send(Wire(frame(self.id, self.state, veiled=watcher not in self.seeing)))
        if watcher in self.askers:
            self.send_chance([watcher])

    def send_chance(self, askers: Iterable[Watcher]) -> None:
        """That of the latest frame, once it is known. A racer's waits until the game has ended."""
        seq, running = self.state.seq, self.state.status == "playing"
        allowed = [it for it in askers if it in self.seeing and not (running and self.askers[it])]

        def send(chance: asyncio.Future[int]) -> None:
            wire = Wire({"type": "chance", "game": self.id, "seq": seq, "percent": chance.result()})
            for watcher in self.askers.keys() & allowed:
                watcher.outlet.send(wire)

        if allowed:
            chance_of(self.id, seq, visible_board(self.state.position)).add_done_callback(send)

    def send_crowd(self, watchers: Iterable[Watcher]) -> None:
        wire = Wire({"type": "crowd", "watching": self.crowd})
        for watcher in watchers:
            watcher.outlet.send(wire)


class GameTopics:
    def __init__(self) -> None:
        self.topics: dict[str, GameTopic] = {}
        self._behind: set[str] = set()
        self._unsure: set[str] = set()
        self._reader = Throttle(self._read_behind, rest=0.005)
        self._cheered: set[str] = set()
        self._cheering = Throttle(self._send_cheers, rest=0.5)
        self._unveiler = Throttle(self._lift_veils, rest=0.1)

    async def join(self, watcher: Watcher, game: Folded, *, veiled: bool) -> GameTopic:
        if (known := self.topics.get(game.id)) and known.state.seq < game.state.seq:
            await self.catch_up([known])
        if game.id not in self.topics:
            self.topics[game.id] = GameTopic(game)
            # Whatever was published while the game was being read found no topic.
            self.changed(game.id)
        topic = self.topics[game.id]
        topic.player_id = game.player_id
        (topic.veiled if veiled else topic.seeing).add(watcher)
        topic.send_latest(watcher)
        return topic

    def leave(self, watcher: Watcher, topic: GameTopic) -> None:
        topic.seeing.discard(watcher)
        topic.veiled.discard(watcher)
        topic.askers.pop(watcher, None)
        topic.audience.discard(watcher)
        topic.listening.discard(watcher)
        if not topic.seeing and not topic.veiled:
            del self.topics[topic.id]

    def moved(self, game_id: str, states: Iterable[State]) -> None:
        if topic := self.topics.get(game_id):
            for state in states:
                if state.seq > topic.state.seq + 1:
                    self.changed(game_id)
                    return
                topic.advance(state)

    async def catch_up(self, topics: list[GameTopic]) -> None:
        """Return once their watchers have been sent every frame that is stored."""
        found = await in_thread(watch.events_after, {each.id: each.state.seq for each in topics})
        for topic in topics:
            for event in found.get(topic.id, ()):
                if event.seq == topic.state.seq + 1:
                    topic.advance(evolve(topic.state, event))

    def changed(self, game_id: str) -> None:
        if (topic := self.topics.get(game_id)) and topic.state.status == "playing":
            self._behind.add(game_id)
            self._reader.nudge()

    def cheered(self, game_id: str) -> None:
        self._cheered.add(game_id)
        self._cheering.nudge()

    def veil_changed(self, race_id: str) -> None:
        self._unsure.add(race_id)
        self._unveiler.nudge()

    def crowds(self) -> dict[str, int]:
        """How many of this process's sockets watch each game, its player's aside."""
        counts = {
            topic.id: len(topic.veiled) + sum(w.player_id != topic.player_id for w in topic.seeing)
            for topic in self.topics.values()
        }
        return {game_id: count for game_id, count in counts.items() if count}

    def show_crowds(self, crowds: Mapping[str, int]) -> None:
        for topic in self.topics.values():
            if topic.crowd != (crowd := crowds.get(topic.id, 0)):
                topic.crowd = crowd
                topic.send_crowd(topic.seeing | topic.veiled)

    async def _read_behind(self) -> None:
        behind, self._behind = self._behind, set()
        await self.catch_up([self.topics[game_id] for game_id in behind & self.topics.keys()])

    async def _send_cheers(self) -> None:
        cheered, self._cheered = self._cheered, set()
        for topic in [self.topics[game_id] for game_id in cheered & self.topics.keys()]:
            if topic.audience and (counts := await in_thread(cheers.counts, topic.id)):
                topic.send_cheers(counts)

    async def _lift_veils(self) -> None:
        unsure, self._unsure = self._unsure, set()
        by_race = defaultdict[str, list[tuple[GameTopic, Watcher]]](list)
        for topic in self.topics.values():
            if topic.race_id in unsure:
                by_race[topic.race_id] += [(topic, watcher) for watcher in topic.veiled]
        for race_id, veiled in by_race.items():
            viewers = {watcher.player_id for _, watcher in veiled}
            still = await in_thread(veil.veiled_in, race_id, viewers) if viewers else viewers
            for topic, watcher in veiled:
                if watcher.player_id not in still and watcher in topic.veiled:
                    topic.veiled.remove(watcher)
                    topic.seeing.add(watcher)
                    topic.send_latest(watcher)
                    self.cheered(topic.id)
