"""An organiser, and their browser."""

import pytest

from games.models import Player
from games.services.visitors import Visitor
from tests.pages.browsing import PASSWORD, browser


@pytest.fixture
def boss(daily):
    return Visitor(Player.objects.create_superuser("Boss", PASSWORD))


@pytest.fixture
def desk(boss):
    return browser(boss)
