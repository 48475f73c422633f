"""The accessibility check that the other browser tests rely on is there, and can fail."""

from types import SimpleNamespace

import pytest

from tests.support import needs

FAINT_IN_THE_DARK = (
    "<style>@media (prefers-color-scheme: dark) { p { color: #ccc } }</style><p>Hello"
)


@pytest.mark.parametrize(
    ("content", "finding"),
    [
        ("<button></button>", r"light:\s+button-name"),
        (FAINT_IN_THE_DARK, r"dark:\s+color-contrast"),
    ],
    ids=["light", "dark"],
)
def test_the_accessibility_check_finds_a_fault(visit, assert_accessible, content, finding):
    if not needs.AXE.exists():
        needs.lacking("axe-core, or no page's accessibility is checked", "npm install in frontend/")
    page = visit(SimpleNamespace(url="")).page
    page.set_content(f'<html lang="en"><title>Test</title>{content}')
    assert page.evaluate("getComputedStyle(document.documentElement).opacity") == "0"
    with pytest.raises(AssertionError, match=finding):
        assert_accessible(page)
