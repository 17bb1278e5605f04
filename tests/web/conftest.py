import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from serving import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One for a module's tests, with the mature rulesets on."""
    folder = tmp_path_factory.mktemp("served")
    with Server("--adults", env=os.environ | {"TURNWRIGHT_HOME": str(folder)}) as running:
        running.folder = folder
        yield running


@pytest.fixture(scope="module")
def browser():
    """The machine's Chromium, or else Playwright's own, which is fetched once."""
    with sync_playwright() as playwright:
        found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
        if not found and not Path(playwright.chromium.executable_path).exists():
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
        yield playwright.chromium.launch(executable_path=found)


@pytest.fixture
def visit(browser):
    """Opens an address in a browser profile of its own. A script error or a request to another site fails the test."""
    contexts, faults = [], []

    def open_page(address, **options):
        contexts.append(context := browser.new_context(**options))
        context.set_default_timeout(60_000)
        context.on("request", lambda one: "127.0.0.1" in one.url or faults.append(one.url))
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
