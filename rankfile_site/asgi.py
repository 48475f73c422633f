"""The ASGI application: static files, Django and the sockets."""

import os
from typing import Any

import django
from django.conf import settings

from rankfile_site import static
from rankfile_site.environment import make_data_dir

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rankfile_site.settings")
make_data_dir(settings.RANKFILE_DATA_DIR)
django.setup(set_prefix=False)

from channels.routing import URLRouter  # noqa: E402

from games.live.consumers import routes  # noqa: E402
from rankfile_site import background  # noqa: E402
from rankfile_site.handler import Handler  # noqa: E402

_django = Handler()


def _came_by_https(scope: Any) -> bool:
    """A proxy or a tunnel ends TLS, so only the settings and the headers can tell."""
    headers = dict(scope["headers"])
    forwarded = headers.get(b"x-forwarded-proto")
    if settings.RANKFILE_URL:
        return bool(settings.SECURE_SSL_REDIRECT) and forwarded != b"http"
    if scope["method"] in ("GET", "HEAD"):
        return bool(forwarded == b"https")
    # Django still checks that the origin's host is this one.
    return bool(headers.get(b"origin", b"").startswith(b"https:"))


async def _pages(scope: Any, receive: Any, send: Any) -> None:
    if _came_by_https(scope):
        scope["scheme"] = "https"
    await _django(scope, receive, send)


_by_type = {"http": static.serving(_pages), "websocket": URLRouter(routes)}


async def application(scope: Any, receive: Any, send: Any) -> None:
    # Daphne has no lifespan events, so under plain `daphne` the first request starts these.
    background.start()
    # Daphne takes this from a header that any client can send. The site is always at the root.
    scope["root_path"] = ""
    if handler := _by_type.get(scope["type"]):
        await handler(scope, receive, send)
