"""The HTTP requests of a first visit, from the home page to the table, with an empty cache."""

import gzip
import json
import re
from contextlib import closing
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urljoin

READY_TABLE = re.compile(r'name="ready-table" content="([^"]+)"')
_IN_A_PAGE = re.compile(r'"(/static/[^"]+\.(?:js|css|svg))"')
_IN_A_MODULE = re.compile(r'(?:from |import\()"(\.[^"]+\.js)"')


def look(port: int, files: list[str]) -> str:
    """Load the home page. Gives the visitor's cookies."""
    jar = SimpleCookie()
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as link:
        home = gzip.decompress(_ask(link, jar, "GET", "/", encoding="gzip")).decode()
        for path in [*files, *READY_TABLE.findall(home)]:
            _ask(link, jar, "GET", path, encoding="gzip")
    return _cookies(jar)


def start(port: int, cookies: str) -> tuple[str, str]:
    """Press Start. Gives the new guest's cookies and ranked game."""
    jar = SimpleCookie(cookies)
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as link:
        _ask(link, jar, "POST", "/api/v1/session")
        game = json.loads(_ask(link, jar, "POST", "/api/v1/races/today/games"))["id"]
    return _cookies(jar), game


def static_files(port: int, game: str) -> list[str]:
    """Every file that the home page and a table name, and every module that those import."""
    jar, found = SimpleCookie(), set[str]()
    with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as link:
        pages = b"".join(_ask(link, jar, "GET", path) for path in ("/", f"/games/{game}"))
        wanted = set(_IN_A_PAGE.findall(pages.decode()))
        while wanted - found:
            found.add(path := min(wanted - found))
            text = _ask(link, jar, "GET", path).decode()
            wanted |= {urljoin(path, each) for each in _IN_A_MODULE.findall(text)}
    return sorted(found)


def _ask(
    link: HTTPConnection, jar: SimpleCookie, method: str, path: str, encoding: str = "identity"
) -> bytes:
    headers = {"Cookie": _cookies(jar), "Accept-Encoding": encoding}
    if method == "POST":
        headers["X-CSRFToken"] = jar["csrftoken"].value
    link.request(method, path, headers=headers)
    reply = link.getresponse()
    for cookie in reply.headers.get_all("Set-Cookie", []):
        jar.load(cookie)
    if reply.status >= 400:
        raise RuntimeError(f"{path}: {reply.status}")
    return reply.read()


def _cookies(jar: SimpleCookie) -> str:
    return "; ".join(f"{name}={morsel.value}" for name, morsel in jar.items())
