"""The site's routes."""

from functools import cache

from django.urls import include, path
from django.views.generic import RedirectView

from games.admin import site
from games.api.root import api
from games.pages import reference

urlpatterns = [
    path("api/v1/", api.urls),
    path("api", reference.api, {"describe": cache(api.get_openapi_schema)}, name="api-reference"),
    path("admin", RedirectView.as_view(pattern_name="admin:index")),
    path("admin/", site.urls),
    path("", include("games.pages.urls")),
]

handler400 = "games.web.errors.bad_request"
handler403 = "games.web.errors.forbidden"
handler404 = "games.web.errors.not_found"
