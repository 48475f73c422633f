"""Static files, served from memory under an address that changes whenever they do."""

import gzip
import hashlib
import mimetypes
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import django

# Under this address the files come straight from the source, so an edit shows at once.
SOURCE_URL = "/static/"
_VERSION_LENGTH = 10
# Python's own table, since the machine's may call a script anything.
_TYPES = mimetypes.MimeTypes().types_map[True] | {".js": "text/javascript"}
_HEADERS = {
    b"Cache-Control": b"max-age=315360000, public, immutable",
    b"Access-Control-Allow-Origin": b"*",
    b"Vary": b"Accept-Encoding",
}


def _folder(package: str, *parts: str) -> Path:
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(package)
    return Path(spec.origin).parent.joinpath(*parts)


SOURCES = (_folder("frontend", "static"), _folder("django", "contrib", "admin", "static"))


@cache
def _read(source: Path) -> dict[str, bytes]:
    """Read once, so that an upgrade under a running server changes nothing at its addresses."""
    files = filter(Path.is_file, sorted(source.rglob("*")))
    return {path.relative_to(source).as_posix(): path.read_bytes() for path in files}


def version() -> str:
    """One digest for all the files, since modules import each other by relative path."""
    digest = hashlib.sha256(django.__version__.encode())
    for name, content in _read(SOURCES[0]).items():
        digest.update(name.encode() + content)
    return digest.hexdigest()[:_VERSION_LENGTH]


def serving(application: Any) -> Any:
    """Wrap an ASGI application so that it answers for the static files."""
    if not stored():
        from servestatic import ServeStaticASGI

        server = ServeStaticASGI(application, autorefresh=True, max_age=0, mimetypes=_TYPES)
        for source in SOURCES:
            server.add_files(source, SOURCE_URL)
        return server

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        if scope["path"] not in stored() or scope["method"] not in ("GET", "HEAD"):
            await application(scope, receive, send)
            return
        asked = dict(scope["headers"])
        headers, body = reply(scope["path"], b"gzip" in asked.get(b"accept-encoding", b""))
        status = 304 if headers[b"ETag"] in asked.get(b"if-none-match", b"") else 200
        if status == 304 or scope["method"] == "HEAD":
            body = b""
        await send({"type": "http.response.start", "status": status, "headers": headers.items()})
        await send({"type": "http.response.body", "body": body})

    return serve


@cache
def stored() -> dict[str, bytes]:
    """By path. ServeStatic would start a thread for each, and a first visit asks for dozens."""
    from django.conf import settings

    if (prefix := str(settings.STATIC_URL)) == SOURCE_URL:
        return {}
    return {prefix + name: data for source in SOURCES for name, data in _read(source).items()}


@cache
def reply(path: str, compressed: bool) -> tuple[dict[bytes, bytes], bytes]:
    """The headers and body of a stored file."""
    body, kind = stored()[path], _TYPES.get(Path(path).suffix, "application/octet-stream")
    charset = "; charset=utf-8" if kind.startswith("text/") else ""
    headers = _HEADERS | {b"Content-Type": f"{kind}{charset}".encode()}
    if compressed and len(smaller := gzip.compress(body, 6, mtime=0)) < len(body):
        body, headers[b"Content-Encoding"] = smaller, b"gzip"
    headers[b"ETag"] = f'"{hashlib.sha256(body).hexdigest()[:_VERSION_LENGTH]}"'.encode()
    headers[b"Content-Length"] = b"%d" % len(body)
    return headers, body
