"""The one-file runner that a bot's author downloads."""

from importlib.resources import files

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe


@require_safe
def source(request: HttpRequest) -> HttpResponse:
    text = files("games").joinpath("runner.py").read_bytes()
    return HttpResponse(text, content_type="text/plain; charset=utf-8")
