"""Describing an operation for OpenAPI, and reading its body.

Views answer with ready JSON rather than through django-ninja's schemas, which would cost more
than the rest of a request; the Schemathesis test holds the answers to these descriptions.
"""

from typing import Any, TypeVar

from django.http import HttpRequest
from ninja import Schema

from games.messages import requests
from games.messages.errors import Error

R = TypeVar("R", bound=requests.Request)

# Added to the description when it is asked for: django-ninja would build a model for each of these
# on each route at start-up.
ERROR_STATUSES = (400, 401, 403, 404, 409, 413, 422, 429, 503)
# The other replies' models wait until then too, which saves a tenth of a second at each start.
Schema.model_config["defer_build"] = True


def described(
    replies: dict[int, Any],
    body: type[requests.Request] | None = None,
    *,
    player: bool = False,
    extra: dict[str, Any] | None = None,
) -> dict[str, Any]:
    """The keyword arguments of a route. `player` marks one that needs credentials."""
    extra = dict(extra or {})
    if body:
        content = {"application/json": {"schema": body.model_json_schema()}}
        extra["requestBody"] = {"required": True, "content": content}
    if player:
        extra["security"] = [{"token": []}]
    return {"response": {**replies, ERROR_STATUSES[0]: Error}, "openapi_extra": extra}


def body(request: HttpRequest, shape: type[R]) -> R:
    return requests.parse(shape, request.body or b"{}")
