"""The site's own address, for links that leave the page on which they are shown."""

import ipaddress
from urllib.parse import urlsplit

import ifaddr
from cachetools.func import ttl_cache
from django.conf import settings
from django.http import HttpRequest

# Bridges and tunnels, which a phone on the same network cannot reach.
_VIRTUAL = ("br-", "bridge", "docker", "lxc", "podman", "tailscale", "tun", "utun", "veth", "virbr")

# Set by a server that listens on every interface.
open_port: int | None = None


def site(request: HttpRequest) -> str:
    """Such as https://cards.example.org."""
    if settings.RANKFILE_URL:
        return str(settings.RANKFILE_URL)
    asked = f"{request.scheme}://{request.get_host()}"
    host = urlsplit(asked).hostname or ""
    if open_port and (is_loopback(host) or host in ("localhost", "0.0.0.0", "::")):
        return on_the_network(open_port) or asked
    return asked


def link(request: HttpRequest, path: str) -> str:
    return site(request) + path


@ttl_cache(ttl=10)
def on_the_network(port: int) -> str | None:
    """Where other devices find this machine. A laptop may join another network at any time."""
    found = [
        (adapter.name.startswith(_VIRTUAL), not each.ip.startswith("192.168."), each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith(("127.", "169.254."))
    ]
    return f"http://{min(found, key=lambda each: each[:2])[2]}:{port}" if found else None


def is_loopback(address: str) -> bool:
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return False
    return (getattr(parsed, "ipv4_mapped", None) or parsed).is_loopback
