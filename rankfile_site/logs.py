"""Keeping the log to what an organiser can act on."""

import logging


class Tidy(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        if record.name.startswith("django.security."):
            # A bad request, such as one for a wrong host, is no crash: one line says it all.
            record.exc_info = None
        # An outage is logged with its cause every few seconds, rather than once for each request.
        return getattr(record, "status_code", None) != 503
