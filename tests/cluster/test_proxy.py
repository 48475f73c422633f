"""The hosting page's proxies and settings, run as they are printed."""

import re
import socket
import ssl
import subprocess

import httpx
import pytest

from tests.cluster.browser import Browser
from tests.support import needs
from tests.support.server import ROOT
from tests.support.waiting import PATIENCE, free_port, until

PAGE = (ROOT / "docs" / "hosting.md").read_text()


def example(language):
    (block,) = re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)
    return block


def _as_run(language, swaps):
    config = example(language)
    for printed, ours in swaps.items():
        assert printed in config
        config = config.replace(printed, ours)
    return config


def _nginx(folder, server, secure, plain):
    program = needs.program("nginx", "apt-get install nginx", "nginx", folders=["/usr/sbin"])
    swaps = {
        "127.0.0.1:8000": f"127.0.0.1:{server.port}",
        "listen 80": f"listen {plain}",
        "listen 443": f"listen {secure}",
        "/etc/letsencrypt/live/cards.example.org": str(folder),
        "https://cards.example.org": f"https://{secure}",
    }
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}"
        f"http {{ access_log off; {folders} {_as_run('nginx', swaps)} }}"
    )
    return [program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]


def _caddy(folder, server, secure, plain):
    """With our certificate, so that it asks nobody for one."""
    program = needs.program("Caddy", "apt-get install caddy", "caddy")
    tls = "tls fullchain.pem privkey.pem"
    swaps = {
        "127.0.0.1:8000": f"127.0.0.1:{server.port}",
        "cards.example.org {": f"https://{secure} {{\nbind 127.0.0.1\n{tls}",
    }
    options = "{\nadmin off\nauto_https off\nocsp_stapling off\n}\n"
    (folder / "Caddyfile").write_text(options + _as_run("caddyfile", swaps))
    return [program, "run", "--config", "Caddyfile"]


@pytest.fixture(params=[_nginx, _caddy])
def site(request, serve, tmp_path):
    """The https address, the plain one, and an SSL context that trusts the certificate."""
    openssl = needs.program("OpenSSL", "apt-get install openssl", "openssl")
    signing = (
        "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem "
        "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run([openssl, *signing.split()], cwd=tmp_path, check=True, capture_output=True)

    port = free_port()
    secure, plain = f"127.0.0.1:{port}", f"127.0.0.1:{free_port()}"
    settings = example("properties").replace("https://cards.example.org", f"https://{secure}")
    settings = dict(line.split("=") for line in settings.splitlines())
    del settings["RANKFILE_DATA_DIR"]
    server = serve(RANKFILE_RATE_LIMITS="on", **settings)

    command = request.param(tmp_path, server, secure, plain)
    with subprocess.Popen(command, cwd=tmp_path, env={"HOME": str(tmp_path)}) as proxy:
        try:
            until(lambda: proxy.poll() is not None or _listens(port))
            trusting = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
            yield f"https://{secure}", f"http://{plain}", trusting
        finally:
            proxy.terminate()


def _listens(port):
    with socket.socket() as link:
        return link.connect_ex(("127.0.0.1", port)) == 0


@pytest.mark.parametrize("site", [_nginx], indirect=True)
def test_nginx_sends_plain_requests_to_the_secure_address(site):
    url, plain, _ = site
    assert httpx.get(f"{plain}/watch", trust_env=False).headers["Location"] == f"{url}/watch"


def test_each_visitor_behind_the_proxy_has_limits_of_their_own(site):
    url, _, trusting = site

    def visitor(address):
        transport = httpx.HTTPTransport(local_address=address, verify=trusting)
        return httpx.Client(transport=transport, base_url=url, timeout=PATIENCE, trust_env=False)

    def sign_up(client, claiming):
        headers = {"X-Forwarded-For": f"192.0.2.{claiming % 256}"}
        return client.post("/api/v1/players", json={"name": "Ada"}, headers=headers).status_code

    with visitor("127.0.0.2") as greedy, visitor("127.0.0.3") as other:
        assert 429 in (sign_up(greedy, claiming) for claiming in range(300))
        assert sign_up(other, 0) == 201


def test_a_browser_plays_through_the_proxy_over_tls(site):
    url, plain, trusting = site
    browser = Browser(url, trusting)
    assert {
        (cookie.name.partition("_")[0], cookie.secure) for cookie in browser.http.cookies.jar
    } == {
        ("csrftoken", True),
        ("rankfile", True),
    }
    home = browser.http.get("/")
    assert "max-age=" in home.headers["Strict-Transport-Security"]
    style = browser.http.get(re.search(r'"(/static/[^"]+/base\.css)"', home.text)[1])
    assert style.headers["Content-Encoding"] == "gzip"
    assert "immutable" in style.headers["Cache-Control"]

    game = browser.post("/api/v1/races/today/games").json()["id"]
    path, command = f"/api/v1/games/{game}/commands", {"seq": 0, "action": "s"}
    assert browser.post(path, json=command, token=False).status_code == 403
    assert browser.post(path, json=command, origin=plain).status_code == 403
    assert browser.post(path, json=command).json()["seq"] == 1
    with (
        browser.socket(f"/games/{game}", url) as own,
        browser.socket(f"/games/{game}", plain) as other,
    ):
        assert other.command(1, "s")["error"] == "unauthenticated"
        assert own.command(1, "s")["seq"] == other.frame(2)["seq"] == 2

    assert browser.post("/api/v1/records", content=b" " * 1_500_000).json()["error"] == "too_large"
    password = "a long and private phrase"
    form = {"name": "Grace", "password": password, "again": password}
    assert browser.post("/signup", data=form).headers["Location"] == "/"
    assert browser.http.get(f"/api/v1/games/{game}").json()["player"]["name"] == "Grace"


def test_a_tunnel_works_with_no_setting_or_is_told_which_to_set(shared_server):
    browser, origin = Browser(shared_server.url), "https://tunnel.test"
    refused = [browser.post(path, origin=origin) for path in ("/account/name", "/api/v1/games")]
    assert {(r.status_code, "RANKFILE_URL" in r.text) for r in refused} == {(403, True)}
    assert shared_server.log.count("set RANKFILE_URL") == 1

    cookie = "; ".join(map("=".join, browser.http.cookies.items()))
    tunnelled = {"Host": "tunnel.test", "X-Forwarded-Proto": "https", "Cookie": cookie}
    browser.http.headers.update(tunnelled)
    assert browser.post("/account/name", origin=origin, data={"name": "Tess"}).status_code == 302
    assert browser.post("/api/v1/games", origin=origin).status_code == 201
    assert browser.post("/api/v1/games", origin="https://elsewhere.test").status_code == 403
    assert f'content="{origin}/static/' in browser.http.get("/watch").text


def test_the_shell_function_passes_the_settings_on_as_they_are_written(tmp_path):
    url = "postgres://ada:pa$$word@db/cards?sslmode=require&application_name=a b"
    (tmp_path / "env").write_text(f"# Settings\nRANKFILE_DEBUG=off\n\nDATABASE_URL={url}")
    script = re.search(r"(?ms)^rankfile\(\) \{.*?^\}", PAGE)[0]
    for printed, ours in {
        "sudo -u rankfile ": "",
        "/etc/rankfile.env": str(tmp_path / "env"),
        "/opt/rankfile/bin/rankfile": "printenv",
    }.items():
        script = script.replace(printed, ours)
    told = subprocess.check_output(["sh", "-c", f"{script}\nrankfile DATABASE_URL"], text=True)
    assert told == f"{url}\n"
