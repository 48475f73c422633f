"""How templates write a game's clock, its deal number and a time of day."""

from datetime import datetime
from unicodedata import east_asian_width
from urllib.parse import quote

from django import template
from django.utils import formats, timezone
from django.utils.html import format_html, json_script

from games.models import Game
from games.services import veil
from games.services.races import listing

register = template.Library()
register.filter("public_deal", veil.public_deal)


@register.filter
def clock(ms: int) -> str:
    """Such as 4:07, or 1:04:07."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def duration(ms: int) -> str:
    """Such as "90 min", or "45 s" for what is not whole minutes."""
    return f"{ms // 1000} s" if ms % 60_000 else f"{ms // 60_000} min"


@register.simple_tag(takes_context=True)
def awaited_races(context: template.Context) -> str:
    """For `awaited.js`. A page about a failure has no user, and so asks the database nothing."""
    viewer = getattr(context.get("user"), "pk", None)
    entries = listing.awaited(viewer) if viewer else []
    return json_script(entries, "awaited") if entries else ""


@register.simple_tag(takes_context=True)
def way_back(context: template.Context) -> str:
    """The query by which logging in returns to the race or league that is on show."""
    request = context.get("request")
    here = getattr(getattr(request, "resolver_match", None), "view_name", "")
    return f"?next={quote(request.path)}" if request and here in ("race", "league") else ""


@register.filter
def shown_time(game: Game) -> str:
    return "–" if game.shown_ms is None else clock(game.shown_ms)


@register.filter
def local_time(instant: datetime) -> str:
    """In the server's zone, labelled, until `local-times.js` rewrites it in the viewer's."""
    here = timezone.localtime(instant)
    return format_html(
        '<time datetime="{}" data-local>{}</time>',
        here.isoformat(timespec="seconds"),
        formats.date_format(here, "DATETIME_FORMAT"),
    )


@register.filter
def fitting(text: str, size: int) -> int:
    """A font size, of at most `size`, at which the text is about as wide as a preview picture."""
    ems = sum(1 if east_asian_width(letter) in "WF" else 0.62 for letter in text)
    return min(size, int(1060 / max(ems, 1)))
