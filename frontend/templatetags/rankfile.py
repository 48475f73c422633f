"""How templates write a game's clock, its deal number and a time of day."""

from datetime import datetime

from django import template
from django.utils import dateformat, timezone
from django.utils.html import format_html

from games.services import veil

register = template.Library()
register.filter("public_deal", veil.public_deal)


@register.filter
def clock(ms: int) -> str:
    """Such as 4:07, or 1:04:07."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def local_time(instant: datetime) -> str:
    """In the server's zone, labelled, until `local-times.js` rewrites it in the viewer's."""
    here = timezone.localtime(instant)
    return format_html(
        '<time datetime="{}" data-local>{}</time>',
        here.isoformat(timespec="seconds"),
        dateformat.format(here, "j M Y, H:i T"),
    )
