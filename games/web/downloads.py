"""A response that the browser saves as a file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header


def download(data: bytes | str, content_type: str, filename: str) -> HttpResponse:
    disposition = str(content_disposition_header(True, filename))
    return HttpResponse(data, content_type, headers={"Content-Disposition": disposition})
