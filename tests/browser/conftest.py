import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.player import DESKTOP, Player

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
]
PATIENCE = 20_000

expect.set_options(timeout=PATIENCE)


# Not for the session: Playwright's event loop would stop later tests from using the database.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
        path = next(filter(None, map(shutil.which, names)), playwright.chromium.executable_path)
        if not Path(path).exists():
            pytest.skip("no Chromium on PATH: install it, or run `playwright install chromium`")
        launched = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser, request):
    """Opens the site in a new browser profile. A script or CSP error fails the test."""
    contexts, errors = [], []

    def open_site(size=DESKTOP, server=None, path="/", **options):
        server = server or request.getfixturevalue("server")
        options = {"reduced_motion": "reduce", "service_workers": "block", **size, **options}
        context = browser.new_context(base_url=server.url, **options)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda m: "Content Security" in m.text and errors.append(m.text))
        contexts.append(context)
        page = context.new_page()
        page.goto(path)
        return Player(page)

    yield open_site
    for context in contexts:
        context.close()
    assert errors == []
