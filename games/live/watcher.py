"""One socket as the topics know it, and the close codes that it can be given."""

from collections.abc import Callable
from dataclasses import dataclass

from games.live.outlet import Outlet

# The credentials it opened with have changed; the client should connect again.
RECONNECT = 4001


@dataclass(slots=True, eq=False)
class Watcher:
    outlet: Outlet
    player_id: str | None
    access_version: int
    close: Callable[[int], None]
