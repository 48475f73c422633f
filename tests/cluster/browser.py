"""A client that behaves as the site's pages do: a cookie, a CSRF token and an `Origin`."""

import httpx

from tests.support.client import Socket
from tests.support.waiting import PATIENCE


class Browser:
    def __init__(self, url, trusting=None, cookie=None):
        """`trusting` is an SSL context, for an https address."""
        self.url, self._tls = url, {"ssl": trusting} if trusting else {}
        self.http = httpx.Client(
            base_url=url, verify=trusting or False, trust_env=False, timeout=PATIENCE
        )
        if cookie:
            self.http.cookies.set(*cookie.split("="))
        self.http.get("/login").raise_for_status()
        self.id = self.post("/api/v1/session").raise_for_status().json()["id"]

    def post(self, path, *, origin=None, token=True, **body):
        headers = {"Origin": origin or self.url}
        if token:
            headers["X-CSRFToken"] = self.http.cookies["csrftoken"]
        return self.http.post(path, headers=headers, **body)

    def sign_up(self, name, password):
        form = {"name": name, "password": password, "again": password}
        assert self.post("/signup", data=form).status_code == 302

    def log_in(self, name, password, **fields):
        return self.post("/login", data={"name": name, "password": password, **fields})

    def socket(self, path, origin):
        cookie = {"Cookie": "; ".join(f"{c.name}={c.value}" for c in self.http.cookies.jar)}
        return Socket(f"ws{self.url[4:]}/ws/v1{path}", cookie, origin=origin, **self._tls)
