"""The settings that an organiser can give, read strictly from the environment."""

import contextlib
import os
import re
import secrets
import tempfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote, urlsplit
from zoneinfo import ZoneInfo

import environ
from django.http.request import host_validation_re

T = TypeVar("T")


class BadSetting(Exception):
    """Not Django's ImproperlyConfigured, which its command line swallows and reports later."""


def read(name: str, parse: Callable[[str], T], default: T, expected: str) -> T:
    text = os.environ.get(name, "").strip()
    try:
        return parse(text) if text else default
    except (ValueError, LookupError, OSError, RuntimeError):
        # The value is left out: it may hold a password.
        raise BadSetting(f"{name} must be {expected}.") from None


def switch(name: str, default: bool) -> bool:
    words = dict.fromkeys(("on", "true", "yes", "1"), True)
    words |= dict.fromkeys(("off", "false", "no", "0"), False)
    return read(name, lambda text: words[text.lower()], default, "on or off")


def race_seconds(text: str) -> int:
    if not 1 <= (seconds := int(text)) <= 7 * 86400:
        raise ValueError
    return seconds


def deal_stock(text: str) -> int:
    if not 0 <= (count := int(text)) <= 1000:
        raise ValueError
    return count


def time_zone(text: str) -> str:
    return ZoneInfo(text).key


def origin(text: str) -> str:
    """The address as a browser writes it in `Origin`."""
    url = urlsplit(text.lower())
    usual = {"http": 80, "https": 443}[url.scheme]
    if not url.hostname or url.path.strip("/") or url.query or url.fragment or url.username:
        raise ValueError
    host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname.encode("idna").decode()
    if not host_validation_re.fullmatch(host):
        raise ValueError
    return f"{url.scheme}://{host}" + ("" if url.port in (None, usual) else f":{url.port}")


def site_name(text: str) -> str:
    return _line(text, 24)


def contact(text: str) -> str:
    return _line(text, 200)


def _line(text: str, longest: int) -> str:
    if len(text) > longest or "\n" in text:
        raise ValueError
    return text


def header_name(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9-]+", text):
        raise ValueError
    return text.lower()


def redis_url(text: str) -> str:
    from redis.asyncio import ConnectionPool

    # Making a connection object opens nothing, but refuses an option that Redis's client lacks.
    try:
        ConnectionPool.from_url(text).make_connection()  # type: ignore[no-untyped-call]
    except TypeError:
        raise ValueError from None
    return text


def database(text: str) -> dict[str, Any]:
    scheme = urlsplit(text).scheme
    if scheme not in ("postgres", "postgresql", "sqlite"):
        raise ValueError
    if scheme != "sqlite" and not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise BadSetting("DATABASE_URL names PostgreSQL: install Rankfile's postgres extra.")
    config: dict[str, Any] = environ.Env.db_url_config(text)
    # An option for SQLite could only break it, or undo the settings that make a move durable.
    if config["NAME"] in ("", ":memory:") or (scheme == "sqlite" and config.get("OPTIONS")):
        raise ValueError
    # A socket's folder is written as a host with its slashes escaped.
    config["HOST"] = unquote(config["HOST"])
    # The pool keeps connections open, and a move must not be wrapped in a request's transaction.
    return config | {"CONN_MAX_AGE": 0, "ATOMIC_REQUESTS": False, "AUTOCOMMIT": True}


def make_data_dir(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadSetting(f"RANKFILE_DATA_DIR: cannot use {folder}: {error.strerror}.") from None
    if not os.access(folder, os.W_OK):
        raise BadSetting(f"RANKFILE_DATA_DIR: {folder} is not writable.")


def stored_secret(folder: Path) -> str:
    path = folder / "secret_key"
    try:
        if not path.exists():
            make_data_dir(folder)
            _generate_secret(path)
        secret = path.read_text(errors="replace").strip()
    except OSError as error:
        raise BadSetting(f"RANKFILE_DATA_DIR: cannot use {path}: {error.strerror}.") from None
    if not secret:
        raise BadSetting(f"RANKFILE_DATA_DIR: {path} is empty. Restore it, or delete it.")
    return secret


def _generate_secret(path: Path) -> None:
    """Of several processes that make one at once, the first to link it wins."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_urlsafe(48))
        draft.flush()
        os.fsync(draft.fileno())
        with contextlib.suppress(FileExistsError):
            os.link(draft.name, path)
