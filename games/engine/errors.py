"""The ways in which a request is refused, each with its public code and HTTP status."""

from typing import ClassVar


class Refusal(Exception):
    """A request that was not carried out. Its text tells a person what to do next."""

    code: ClassVar[str]
    status: ClassVar[int]


class Malformed(Refusal):
    code, status = "malformed", 400


class Unauthenticated(Refusal):
    code, status = "unauthenticated", 401


class Forbidden(Refusal):
    code, status = "forbidden", 403


class Veiled(Refusal):
    code, status = "veiled", 403


class NotFound(Refusal):
    code, status = "not_found", 404


class Stale(Refusal):
    code, status = "stale", 409


class Conflict(Refusal):
    code, status = "conflict", 409


class TooLarge(Refusal):
    code, status = "too_large", 413


class Illegal(Refusal):
    code, status = "illegal", 422


class RateLimited(Refusal):
    code, status = "rate_limited", 429

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Unavailable(Refusal):
    code, status = "unavailable", 503

    def __init__(
        self, message: str = "The database did not answer. Send that again in a moment."
    ) -> None:
        super().__init__(message)


class Overloaded(Unavailable):
    retry_after = 3

    def __init__(self) -> None:
        super().__init__("The server is busy, and races go first. Try again in a few seconds.")


def quoted(text: str) -> str:
    """Someone's input as a message may repeat it: short, printable and on one line."""
    shown = "".join(char if char.isprintable() else "\ufffd" for char in text[:24])
    return f'"{shown}…"' if len(text) > 24 else f'"{shown}"'
