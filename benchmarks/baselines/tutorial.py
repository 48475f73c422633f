"""Fan-out as the Channels tutorial does it, on Redis pub/sub: a group, and `send_json` for each."""

import os
from typing import Any

from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings

settings.configure(
    CHANNEL_LAYERS={
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [os.environ["REDIS_URL"]]},
        }
    }
)


class Room(AsyncJsonWebsocketConsumer):
    groups = ["room"]

    async def receive_json(self, content: Any, **kwargs: Any) -> None:
        await self.channel_layer.group_send("room", {"type": "moved", "frame": content})

    async def moved(self, event: dict[str, Any]) -> None:
        await self.send_json(event["frame"])


application = Room.as_asgi()
