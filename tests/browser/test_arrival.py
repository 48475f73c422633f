"""A newcomer's ranked clock does not run while their browser fetches the table's files."""

import pytest

_FILES = """performance.getEntriesByType("resource")
  .filter((file) => file.name.includes("/static/"))
  .map((file) => [file.name, file.transferSize])"""
_NAMED = "[...document.querySelectorAll('[href], [src]')].map((tag) => tag.href ?? tag.src)"


@pytest.mark.parametrize("path", ["/", "/races/today"])
def test_the_table_takes_all_its_files_from_the_cache_after_start(shared_server, visit, path):
    page = visit(shared_server).page
    page.goto(shared_server.url + path, wait_until="networkidle")
    page.get_by_role("button", name="Start", exact=True).click()
    page.wait_for_selector("#board [data-card]")
    page.wait_for_selector("#companion .track", state="attached")

    files = dict(page.evaluate(_FILES))
    assert any(name.endswith("/play/queue.js") for name in files)
    assert [name for name, fetched in files.items() if fetched] == []
    # Someone who comes straight to a table is told of every module at once.
    assert {name for name in files if name.endswith(".js")} <= set(page.evaluate(_NAMED))
