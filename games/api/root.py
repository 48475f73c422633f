"""The API as a whole: its routes, its errors and its OpenAPI description."""

from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import ValidationError

from games.api import broadcasts, exports, games, players, races, study, tables
from games.api.operations import ERROR_STATUSES
from games.engine.errors import Malformed
from games.web import errors


class Api(NinjaAPI):
    def get_openapi_schema(self, *args: Any, **kwargs: Any) -> Any:
        schema = super().get_openapi_schema(*args, **kwargs)
        schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        for operation in (each for path in schema["paths"].values() for each in path.values()):
            replies = operation["responses"]
            # django-ninja takes every reply that has a shape for one JSON document.
            if kind := operation.pop("x-reply-type", None):
                replies[200]["content"] = {kind: replies[200]["content"]["application/json"]}
            for status in ERROR_STATUSES:
                description = {"description": HTTPStatus(status).phrase}
                replies[status] = replies[ERROR_STATUSES[0]] | description
        return schema

    def get_openapi_operation_id(self, operation: Any) -> str:
        return str(operation.view_func.__name__)

    def on_exception(self, request: HttpRequest, exc: Any) -> HttpResponse:
        if isinstance(exc, ValidationError):
            fault = exc.errors[0]
            exc = Malformed(f'"{fault["loc"][-1]}": {fault["msg"]}. Correct it and try again.')
        if refusal := errors.as_refusal(exc):
            return errors.respond(request, refusal)
        raise exc


# django-ninja's documentation page would load its scripts from another host. Ours is at /api.
api = Api(title="Rankfile", version="1", urls_namespace="api", docs_url=None)
for module in (players, games, study, races, broadcasts, tables, exports):
    api.add_router("", module.router)
