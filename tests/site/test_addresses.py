"""Reading the addresses of clients and of the database."""

import pytest

from games.web import credentials
from rankfile_site import environment
from rankfile_site.server import listening


@pytest.mark.parametrize(
    ("header", "counted"),
    [
        ("192.0.2.9, 192.0.2.1:5001", "192.0.2.1"),
        ("[2001:db8::1]:5001", "2001:db8::/64"),
        ("[2001:db8::1]", "2001:db8::/64"),
        ("2001:db8::1:5001", "2001:db8::/64"),
    ],
)
def test_a_port_in_the_proxys_header_is_no_way_round_the_limits(settings, header, counted):
    settings.RANKFILE_PROXY_HEADER = "x-forwarded-for"
    assert credentials.address({"x-forwarded-for": header}, "127.0.0.1") == counted


def test_a_sockets_folder_may_be_written_as_an_escaped_host():
    found = environment.database("postgres://ada@%2Fvar%2Frun%2FPostgres/cards")
    assert (found["HOST"], found["NAME"]) == ("/var/run/Postgres", "cards")


@pytest.mark.parametrize(
    ("peer", "counted"),
    [
        ("127.0.0.1", "192.0.2.1"),
        ("::1", "192.0.2.1"),
        ("::ffff:127.0.0.1", "192.0.2.1"),
        ("10.0.0.7", "10.0.0.7"),
    ],
)
def test_with_no_setting_only_a_proxy_on_this_machine_is_believed(peer, counted):
    assert credentials.address({"x-forwarded-for": "192.0.2.1"}, peer) == counted


def test_a_system_that_refuses_its_own_limit_on_files_is_asked_for_fewer(monkeypatch):
    def grant(_, limits):
        if not 0 < limits[0] <= 24576:
            raise ValueError("current limit exceeds maximum limit")
        granted.append(limits[0])

    granted = []
    monkeypatch.setattr("resource.getrlimit", lambda _: (256, 2**63 - 1))
    monkeypatch.setattr("resource.setrlimit", grant)
    listening.allow_many_files()
    assert granted == [24576]
