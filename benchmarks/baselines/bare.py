"""The floor for fan-out: `websockets.broadcast` of whatever the player sends, and nothing else."""

import asyncio
import contextlib
import sys

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

sockets: set[ServerConnection] = set()


async def handle(socket: ServerConnection) -> None:
    sockets.add(socket)
    with contextlib.suppress(ConnectionClosed):
        async for message in socket:
            broadcast(sockets, message)
    sockets.remove(socket)


async def main(port: int) -> None:
    async with serve(handle, "127.0.0.1", port, compression=None, backlog=4096) as server:
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1])))
