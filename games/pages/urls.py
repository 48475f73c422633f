"""The pages' routes."""

from games.pages import table

urlpatterns = [*table.urlpatterns]
