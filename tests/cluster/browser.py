"""A client that behaves as the site's pages do: a cookie, a CSRF token and an `Origin`."""

import httpx

from tests.support.client import Socket, session_cookie


class Browser:
    def __init__(self, url, trusting=None):
        """`trusting` is an SSL context, for an https address."""
        self.url, self._tls = url, {"ssl": trusting} if trusting else {}
        self.http = httpx.Client(
            base_url=url, verify=trusting or False, trust_env=False, timeout=30
        )
        self.http.get("/login").raise_for_status()
        self.id = self.post("/api/v1/session").raise_for_status().json()["id"]

    def post(self, path, *, origin=None, token=True, **body):
        headers = {"Origin": origin or self.url}
        if token:
            headers["X-CSRFToken"] = self.http.cookies["csrftoken"]
        return self.http.post(path, headers=headers, **body)

    def socket(self, path, origin):
        cookie = {"Cookie": session_cookie(self.http.cookies)}
        return Socket(f"ws{self.url[4:]}/ws/v1{path}", cookie, origin=origin, **self._tls)
