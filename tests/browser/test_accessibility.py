"""The accessibility check that the other browser tests rely on is there, and can fail."""

import pytest

from tests.support import needs


def test_the_accessibility_check_finds_a_fault(browser, assert_accessible):
    if not needs.AXE.exists():
        needs.lacking("axe-core, or no page's accessibility is checked", "npm install in frontend/")
    with browser.new_page() as page:
        page.set_content("<button></button>")
        with pytest.raises(AssertionError, match="button-name"):
            assert_accessible(page)
