"""Turning a preview's SVG into a PNG, with fonts for the scripts that names are written in."""

import os
from importlib.util import find_spec

_FONT_PACKAGES = (
    *("fontpkg_noto_sans", "justmytype_intl_africa", "justmytype_intl_rtl", "justmytype_intl_sea"),
    *("justmytype_intl_south_asia", "noto_cjk_sans_otc"),
)
_SYSTEM_FONTS = ("/usr/share/fonts", "/System/Library/Fonts")


def png(svg: str) -> bytes:
    """A letter that these fonts lack is taken from the machine's own."""
    # Only the worker that draws needs the library.
    import resvg_py

    specs = filter(None, map(find_spec, _FONT_PACKAGES))
    folders = [folder for spec in specs for folder in spec.submodule_search_locations or ()]
    folders += filter(os.path.isdir, _SYSTEM_FONTS)
    # Left to itself, it would try the machine's fonts first, whatever their weight.
    return resvg_py.svg_to_bytes(svg_string=svg, font_dirs=folders, skip_system_fonts=True)
