"""What templates say of the site itself: its name, its address, its organiser and its bots."""

from contextlib import suppress

from django import template
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.template.defaultfilters import urlize
from django.utils.html import format_html

from games.models import Player
from games.web import links

register = template.Library()


@register.simple_tag
def site_name() -> str:
    return str(settings.RANKFILE_NAME)


@register.simple_tag(takes_context=True)
def site_address(context: template.Context) -> str:
    """Empty on a page about a failure, which may have no request, or one for a wrong host."""
    with suppress(KeyError, DisallowedHost):
        return links.site(context["request"])
    return ""


@register.simple_tag
def organiser() -> str:
    """Such as "the organiser (ada@example.org)"."""
    if contact := settings.RANKFILE_CONTACT:
        return format_html("the organiser ({})", urlize(contact))
    return "the organiser"


@register.filter
def named(player: Player) -> str:
    """For where there is no room for a badge: a bot is marked as one."""
    unmarked = not player.bot or player.id == Player.HOUSE_BOT_ID
    return player.name if unmarked else f"{player.name} (bot)"
