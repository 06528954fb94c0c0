"""Fixtures that drive a real Chromium. A page's console error or exception fails its test."""

import os
import shutil
import subprocess
from urllib.parse import urlsplit

import pytest
from support import ROOT
from systems import WINDOWS

_ON_WINDOWS = (r"Google\Chrome\Application\chrome.exe", r"Microsoft\Edge\Application\msedge.exe")


def find_chromium():
    if not WINDOWS:
        finder = ["sh", ROOT / "tests" / "get-chromium", "--path"]
        return os.fsdecode(subprocess.run(finder, capture_output=True).stdout).strip()
    folders = map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"))
    usual = [os.path.join(folder, end) for folder in filter(None, folders) for end in _ON_WINDOWS]
    return next(filter(None, map(shutil.which, [os.environ.get("ZIPAI_CHROMIUM", ""), *usual])), "")


# Playwright keeps an event loop running on this thread, which must not outlast the module.
@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    if not (path := find_chromium()):
        give_up = pytest.fail if os.environ.get("ZIPAI_REQUIRE_BROWSER") else pytest.skip
        give_up("Chromium is missing: run tests/get-chromium, or name one in ZIPAI_CHROMIUM")
    with sync_playwright() as playwright:
        # No name is looked up, so the browser's own services reach nothing.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
        browser = playwright.chromium.launch(executable_path=path, args=[offline])
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def error_log():
    return []


@pytest.fixture
def page_errors(error_log):
    """What went wrong in the test's pages. A test that expects an error takes it out."""
    yield error_log
    errors = error_log.copy()
    error_log.clear()
    assert errors == []


def watched_page(chromium, errors, **options):
    def note_error(message):
        if message.type == "error":
            errors.append(message.text)

    def note_outside(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname not in ("127.0.0.1", "localhost"):
            errors.append(f"a request for {request.url}")

    context = chromium.new_context(**options)
    context.set_default_timeout(60_000)
    context.on("console", note_error)
    context.on("weberror", lambda failure: errors.append(str(failure.error)))
    context.on("request", note_outside)
    return context.new_page()


@pytest.fixture
def new_page(chromium, page_errors):
    """Opens a page with the options of Playwright's `new_context`, such as `viewport`."""
    pages = []

    def new_page(**options):
        pages.append(watched_page(chromium, page_errors, **options))
        return pages[-1]

    yield new_page
    for page in pages:
        page.context.close()


@pytest.fixture
def page(new_page):
    return new_page()
