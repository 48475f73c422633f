"""Real Chromium, in which an error in the console fails the test.

The site's content security policy makes such an error of any request to another host.
"""

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.seat import DESKTOP, Seat
from tests.support import needs
from tests.support.waiting import PATIENCE

# The themes differ only in colour, so the second needs only the rules about colour.
_RULES = {"light": {}, "dark": {"runOnly": ["color-contrast", "link-in-text-block"]}}
# A page is laid out and takes input but draws nothing, which halves a move's cost.
_UNPAINTED = """
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("html { opacity: 0 }");
    document.adoptedStyleSheets = [sheet];
"""
# axe-core would pass over whatever is transparent.
_VIOLATIONS = """async (options) => {
    const sheets = document.adoptedStyleSheets.splice(0);
    const { violations } = await axe.run(options);
    document.adoptedStyleSheets = sheets;
    return violations;
}"""


# Playwright holds an event loop while it runs, which other tests' Django calls must not find.
@pytest.fixture(scope="package")
def browser():
    path = needs.chromium()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser):
    """`visit(server, **context_options)` gives a `Seat` in a browser of its own.

    `beside=seat` makes it another tab of that browser. `expected` lists parts of console errors
    that the test causes on purpose. Motion is reduced unless `reduced_motion` says otherwise.
    """
    contexts, faults = [], []

    def visit(server, *, beside=None, expected=(), **options):
        if not beside:
            contexts.append(browser.new_context(**DESKTOP | {"reduced_motion": "reduce"} | options))
            contexts[-1].set_default_timeout(PATIENCE * 1000)
            contexts[-1].add_init_script(_UNPAINTED)
        page = (beside.page.context if beside else contexts[-1]).new_page()

        def logged(message):
            if message.type == "error" and not any(part in message.text for part in expected):
                faults.append(f"{message.text} at {message.location['url']}")

        page.on("console", logged)
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        return Seat(page, server.url)

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="session")
def assert_accessible():
    """`assert_accessible(page)` runs axe-core on the page as it stands, in both themes.

    Without axe-core it checks nothing, so that the rest of each test still runs.
    `test_accessibility.py` then reports the lack.
    """
    if not needs.AXE.exists():
        return lambda page: None
    source = needs.AXE.read_text()

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        for theme, rules in _RULES.items():
            page.emulate_media(color_scheme=theme)
            # Preloading would copy imported style sheets into the page, which its policy forbids.
            options = {"resultTypes": ["violations"], "preload": False, **rules}
            found = page.evaluate(_VIOLATIONS, options)
            grave = [
                f"{finding['id']}: {node['target']} {node['failureSummary']}"
                for finding in found
                if finding["impact"] in ("serious", "critical")
                for node in finding["nodes"]
            ]
            assert not grave, f"{page.url}, {theme}:\n" + "\n".join(grave)

    return check
