import io
import zipfile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine.errors import RateLimited
from games.runtime import limits, runner
from games.services.play import practice
from games.services.study import analyses, exports, records
from tests.support.acting import act, guest

pytestmark = pytest.mark.django_db(transaction=True)


def resigned(visitor):
    return act(practice.start(visitor, "1"), ["s", "resign"])


def test_imports_and_forks_are_charged_by_their_events(settings, monkeypatch):
    ada, record = guest(), b'[Deal "1"] \n' + b"s undo " * 20
    settings.RANKFILE_RATE_LIMITS = True
    monkeypatch.setattr(limits, "COPIES", limits.Limit("moves", 75, limits.HOUR))
    game = records.import_(ada, record)
    practice.fork(ada, game, 30)
    with pytest.raises(RateLimited):
        records.import_(ada, record)
    with pytest.raises(RateLimited):
        practice.fork(ada, game, 30)
    practice.fork(ada, game, 2)
    assert ada.player.games.count() == 3


def test_the_archive_gives_its_first_game_before_it_reads_the_next():
    ada = guest()
    first, second = resigned(ada), resigned(ada)
    parts = exports.games_zip(ada.player)
    with CaptureQueriesContext(connection) as queries:
        start = next(parts)
    assert first.id.encode() in start
    assert second.id not in str(queries.captured_queries)
    archive = zipfile.ZipFile(io.BytesIO(start + b"".join(parts)))
    assert (len(archive.namelist()), archive.testzip()) == (2, None)


def test_a_review_that_meets_a_full_queue_writes_nothing(monkeypatch):
    ada = guest()
    game = resigned(ada)
    monkeypatch.setattr(runner, "_ROOM", (0, 0, 0))
    with CaptureQueriesContext(connection) as queries, pytest.raises(RateLimited):
        analyses.review(ada, game)
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
