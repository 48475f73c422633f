"""What the site says of itself: to people, to crawlers, and to a phone's home screen."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from games.pages.rendering import page

# Personal, endless or costly. A race and a game are left open, since chats obey this for previews.
_UNCRAWLED = (
    *("/account", "/admin", "/api/", "/compare/", "/deals/", "/games?"),
    *("/leagues/", "/login", "/players/", "/races/*/", "/signup"),
)
_ICONS = {"icon.svg": "any", "icon-192.png": "192x192", "icon-512.png": "512x512"}


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return page(request, "site/privacy.html")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", "Allow: /races/*/preview.png"]
    lines += [*(f"Disallow: {path}" for path in _UNCRAWLED), ""]
    return HttpResponse("\n".join(lines), "text/plain")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    described = {
        "name": settings.RANKFILE_NAME,
        "description": "Race everyone on one deal of Rank and File solitaire a day.",
        "start_url": "/",
        # On an iPhone, a `standalone` app has other cookies than Safari, and so another guest.
        "display": "browser",
        "background_color": "#f6f2e9",
        "theme_color": "#12312d",
        "icons": [{"src": static(f"img/{file}"), "sizes": sizes} for file, sizes in _ICONS.items()],
    }
    return JsonResponse(described, content_type="application/manifest+json")
