"""Making the first organiser."""

import pytest
from django.core.management import CommandError, call_command

from games.models import Player
from tests.pages.browsing import PASSWORD, member
from tests.support.acting import guest
from tests.support.server import Server


def create(name):
    call_command("createsuperuser", username=name, interactive=False, verbosity=0)


def test_an_organiser_can_be_made_before_the_first_serve(tmp_path):
    server = Server(tmp_path, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    done = server.run("createsuperuser", "--noinput", "--username", "Zoë Marsh")
    assert done.returncode == 0, done.stderr
    check = f"authenticate(username='zoë marsh', password={PASSWORD!r})"
    code = f"from django.contrib.auth import authenticate; me = {check}; print(me, me.is_staff)"
    assert server.shell(code) == "Zoë Marsh True"


@pytest.mark.parametrize(
    ("name", "reason"), [("x", "2 to 24"), ("ADA", "belongs to"), ("House bot", "belongs to")]
)
def test_a_bad_name_is_refused_in_words(daily, name, reason):
    member("Ada")
    with pytest.raises(CommandError, match=reason):
        create(name)
    assert not Player.objects.filter(is_staff=True).exists()


def test_a_guest_gives_up_the_organisers_name(daily):
    guest("boss")
    create("Boss")
    assert Player.objects.get(name_key="boss").is_staff


def test_changepassword_finds_a_name_as_it_is_written_and_withdraws_its_sockets(daily, monkeypatch):
    ada = member("Ada Byron").player
    ada.refresh_from_db()
    monkeypatch.setattr("getpass.getpass", lambda prompt: "a brand new one")
    call_command("changepassword", "Ada Byron")
    changed = Player.objects.get()
    assert changed.check_password("a brand new one")
    assert changed.access_version > ada.access_version
