"""The ASGI application: static files, Django and the sockets."""

import asyncio
import os
from typing import Any

from django.conf import settings
from django.core.asgi import get_asgi_application

from rankfile_site import static
from rankfile_site.environment import make_data_dir

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rankfile_site.settings")
make_data_dir(settings.RANKFILE_DATA_DIR)
_django = get_asgi_application()

from channels.routing import URLRouter  # noqa: E402

from games.live.consumers import routes  # noqa: E402
from games.live.hub import hub  # noqa: E402

# Django gives each request a thread and a connection; past this many, requests queue.
_requests = asyncio.Semaphore(48)


async def _pages(scope: Any, receive: Any, send: Any) -> None:
    # The proxy ends TLS, so a request came by https unless the proxy says that it did not.
    plain = (b"x-forwarded-proto", b"http") in scope["headers"]
    if settings.SECURE_SSL_REDIRECT and not plain:
        scope["scheme"] = "https"
    async with _requests:
        await _django(scope, receive, send)


_by_type = {"http": static.serving(_pages), "websocket": URLRouter(routes)}


async def application(scope: Any, receive: Any, send: Any) -> None:
    hub()
    if handler := _by_type.get(scope["type"]):
        await handler(scope, receive, send)
