"""Long work that is done once, a slice at a time, however many people and processes ask for it."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q, QuerySet

from games import clock
from games.db.connections import guarded
from games.engine.errors import RateLimited, Refusal
from games.messages.games import Working
from games.models import Claim

logger = logging.getLogger(__name__)

# A claim that has not been renewed for this long is taken to have died with its process.
_CLAIM = timedelta(seconds=20)
# Places in the queue, first to last: one job of each player's own, more of their own, others, and
# those that nobody has asked for yet.
_OWN, _MORE_OWN, _OTHER, _UNASKED = range(4)
# How long the queue may be for a job to join it, in each of those places.
_ROOM = (32, 8, 8, 4)


@dataclass
class _Job:
    owner: str | None
    place: int
    slices: Iterator[int]
    progress: int | None = None


class Runner:
    """A queue, and a thread that advances whichever job is first in it.

    `work` stores its result for a subject, and yields its progress between two slices.
    """

    def __init__(self, name: str, work: Callable[[str], Iterator[int]]) -> None:
        self._name, self._work = name, work
        self._jobs: dict[str, _Job] = {}
        self._lock = threading.Lock()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)

    def ask(self, subject: str, owner: str | None, charge: Callable[[], None]) -> Working:
        """`owner` is the player who asks, if the subject is their own. A new job is charged for."""
        if subject not in self._jobs and (claim := self._claim(subject).filter(_live()).first()):
            return Working(progress=claim.progress, ahead=0)
        with self._lock:
            served = any((job.owner, job.place) == (owner, _OWN) for job in self._jobs.values())
            place = _OTHER if owner is None else _MORE_OWN if served else _OWN
            if (job := self._jobs.get(subject)) is None:
                if len(self._jobs) >= _ROOM[place]:
                    raise RateLimited(f"The {self._name} is busy. Try again in a few seconds.", 10)
                charge()
                job = self._jobs[subject] = _Job(owner, place, self._work(subject))
                self._thread.submit(self._drive)
            job.owner, job.place = job.owner or owner, min(job.place, place)
            return Working(progress=job.progress or 0, ahead=self._in_order().index(subject))

    def offer(self, subject: str) -> None:
        """Do it while there is nothing else to do, if the queue is short."""
        with self._lock:
            if subject not in self._jobs and len(self._jobs) < _ROOM[_UNASKED]:
                self._jobs[subject] = _Job(None, _UNASKED, self._work(subject))
                self._thread.submit(self._drive)

    def _in_order(self) -> list[str]:
        return sorted(self._jobs, key=lambda subject: self._jobs[subject].place)

    def _drive(self) -> None:
        while self._jobs:
            with self._lock:
                subject = self._in_order()[0]
            try:
                ended = [subject] if guarded(self._advance, subject, self._jobs[subject]) else []
            except Exception as fault:
                # The server may be stopping, so start nothing more. Whoever still waits asks again.
                level = logging.INFO if isinstance(fault, Refusal) else logging.ERROR
                logger.log(level, "The %s was cut short on %s: %r", self._name, subject, fault)
                ended = list(self._jobs)
                with suppress(Refusal):
                    guarded(self._claim(subject).delete)
            with self._lock:
                for each in ended:
                    del self._jobs[each]

    def _advance(self, subject: str, job: _Job) -> bool:
        """True once it is done, or another process has it."""
        claim = self._claim(subject)
        if job.progress is None:
            claim.exclude(_live()).delete()
            fresh = {"renewed_at": clock.now()}
            if not Claim.objects.get_or_create(fresh, job=f"{self._name} {subject}")[1]:
                return True
        job.progress = next(job.slices, None)
        if job.progress is None:
            claim.delete()
            return True
        return not claim.update(renewed_at=clock.now(), progress=job.progress)

    def _claim(self, subject: str) -> QuerySet[Claim]:
        return Claim.objects.filter(job=f"{self._name} {subject}")


def _live() -> Q:
    return Q(renewed_at__range=(clock.now() - _CLAIM, clock.now() + _CLAIM))
