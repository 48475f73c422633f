"""The pages for programmers: the API's OpenAPI description made readable, and writing a bot."""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from games.pages.rendering import page
from games.runtime import limits
from games.web import links

Schema = Mapping[str, Any]


@require_safe
def api(request: HttpRequest, describe: Callable[[], Schema]) -> HttpResponse:
    description = describe()
    groups: dict[str, list[dict[str, Any]]] = {}
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            groups.setdefault(operation["tags"][0], []).append(_route(method, path, operation))
    shapes = [
        {"name": name, "about": _prose(shape.get("description", "")), "fields": _fields(shape)}
        for name, shape in sorted(description["components"]["schemas"].items())
    ]
    return page(
        request,
        "bots/api.html",
        groups=groups,
        shapes=shapes,
        limits=limits,
        site=links.site(request),
    )


@require_safe
def write_a_bot(request: HttpRequest) -> HttpResponse:
    return page(request, "bots/write.html", site=links.site(request))


def _route(method: str, path: str, operation: Schema) -> dict[str, Any]:
    body = operation.get("requestBody", {}).get("content", {})
    query = {
        each["name"]: each["schema"] for each in operation["parameters"] if each["in"] == "query"
    }
    return {
        "id": operation["operationId"],
        "method": method.upper(),
        "path": path.removeprefix("/api/v1"),
        "about": _prose(operation["description"]),
        "token": "security" in operation,
        "query": _fields({"properties": query}),
        "body": _fields(body.get("application/json", {}).get("schema", {}), sent=True),
        "text_body": "text/plain" in body,
        "replies": [
            (status, [(kind, _type(it["schema"])) for kind, it in reply.get("content", {}).items()])
            for status, reply in operation["responses"].items()
            if status < 300
        ],
    }


def _fields(schema: Schema, *, sent: bool = False) -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "type": _type(field),
            "required": sent and name in schema.get("required", ()),
            "default": None
            if field.get("default") in (None, "")
            else str(field["default"]).lower(),
        }
        for name, field in schema.get("properties", {}).items()
    ]


def _type(schema: Schema) -> SafeString:
    if name := schema.get("$ref", "").rpartition("/")[2]:
        return format_html('<a href="#{0}">{0}</a>', name)
    if choices := schema.get("anyOf"):
        return format_html_join(" or ", "{}", ([_type(choice)] for choice in choices))
    if values := schema.get("enum") or ("const" in schema and [schema["const"]]):
        return format_html_join(", ", '<code>"{}"</code>', ([value] for value in values))
    if "items" in schema:
        return format_html("list of {}", _type(schema["items"]))
    if isinstance(each := schema.get("additionalProperties"), dict):
        return format_html("map to {}", _type(each))
    return format_html("{}", schema.get("format") or schema.get("type", "any"))


def _prose(text: str) -> SafeString:
    """A docstring, whose every other part between backticks is code."""
    parts = enumerate(text.split("`"))
    marked = ([format_html("<code>{}</code>", part) if at % 2 else part] for at, part in parts)
    return format_html_join("", "{}", marked)
