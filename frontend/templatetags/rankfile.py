"""How templates write a game's clock and its deal number."""

from django import template

from games.services import veil

register = template.Library()
register.filter("public_deal", veil.public_deal)


@register.filter
def clock(ms: int) -> str:
    """Such as 4:07, or 1:04:07."""
    minutes, seconds = divmod(ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
