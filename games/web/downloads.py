"""A response that the browser saves as a file."""

from collections.abc import Iterator

from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header


def download(data: bytes | str, content_type: str, filename: str) -> HttpResponse:
    return HttpResponse(data, content_type, headers=_saved_as(filename))


def stream(parts: Iterator[bytes], content_type: str, filename: str) -> StreamingHttpResponse:
    return StreamingHttpResponse(parts, content_type, headers=_saved_as(filename))


def _saved_as(filename: str) -> dict[str, str]:
    return {"Content-Disposition": str(content_disposition_header(True, filename))}
