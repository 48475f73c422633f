"""Reading the addresses of clients and of the database."""

import pytest

from games.web import credentials
from rankfile_site import environment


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
