"""Names all that a module imports, so that a browser need not find it out a level at a time."""

import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.templatetags.static import static
from django.utils.html import format_html_join

register = template.Library()

_STATIC = Path(__file__).parents[1] / "static"
# Statements only: `import()` is for what can wait, and `@import` is for types.
_IMPORT = re.compile(r'^(?:import|(?:import|export)\s[^";]*\sfrom) "(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
@cache
def preload(module: str, ahead: bool = False) -> str:
    """Fetches them, and runs none. What is `ahead`, for the next page, gives way to this page's."""
    found = [module]
    for name in found:
        for relative in _IMPORT.findall((_STATIC / name).read_text(encoding="utf-8")):
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if path not in found:
                found.append(path)
    link = '<link rel="modulepreload" href="{}" fetchpriority="{}">'
    return format_html_join(
        "", link, ((static(name), "low" if ahead else "auto") for name in found)
    )
