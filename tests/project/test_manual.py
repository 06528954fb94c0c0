"""The manual as a site: it builds without a warning, and its search leads to the right place."""

import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from support import ROOT

# For each query, a section that the first five pages of results must link to.
FOUND = {
    "how to resume a run": "tournaments/storing/#resume-or-extend-it",
    "bot.toml": "reference/bots/#folders-and-zips",
    "--memory": "reference/faults/#memory",
    "--load-time": "reference/faults/#loading",
    "跑胡子": "rules/zh/paohuzi/",
    "Room.act": "reference/api/rooms/#zipai.Room.act",
}
LINKS = """items => items.slice(0, 5).flatMap(item => [...item.querySelectorAll("a")])
    .map(link => link.pathname.slice(1) + link.hash)"""


@pytest.fixture
def site(tmp_path):
    pytest.importorskip("mkdocs", reason="needs the extra docs")
    build = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.mark.slow
def test_the_search_finds_guides_flags_chinese_and_the_api(site, page):
    from playwright.sync_api import expect

    page.goto(site)
    box, results = (
        page.get_by_role("textbox", name="Search"),
        page.locator(".md-search-result__item"),
    )
    for query, section in FOUND.items():
        box.fill("")
        box.press("End")
        expect(results).to_have_count(0, timeout=60_000)
        box.fill(query)
        box.press("End")  # The theme searches when a key is released.
        page.wait_for_function(
            f"section => ({LINKS})([...document.querySelectorAll('.md-search-result__item')])"
            ".includes(section)",
            arg=section,
        )
    results.locator("a[href$='#zipai.Room.act']").click()
    assert "Makes a person's move" in page.locator("[id='zipai.Room.act'] ~ div").last.inner_text()
    page.goto(f"{site}reference/api/tournaments/")
    assert "move_time: float = 10" in page.inner_text("article")
