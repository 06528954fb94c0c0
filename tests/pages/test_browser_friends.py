"""Several people at one table, each in a browser of their own."""

from contextlib import closing

import pytest
import zipai
from serving import serving
from zipai.web.store import Store
from zipai.web.table_info import TableInfo

pytestmark = pytest.mark.slow

# Two short deals, both won.
SEED = 77
NAMES = ["<b>Ann&amp;", "小明{s7}", "Wei"]
LOG = "all => all.map(line => line.textContent)"


@pytest.fixture
def visit(new_page):
    def visit(url, lang="en", script=""):
        page = new_page(locale=lang, reduced_motion="reduce")
        page.add_init_script(f"localStorage['zipai-pace'] = 0; {script}")
        page.goto(url)
        return page

    return visit


def links(page):
    page.wait_for_selector("#links input")
    return page.eval_on_selector_all("#links input", "all => all.map(field => field.value)")


def click(page, move):
    if move.verb == "discard":
        page.locator(f"#hand .legal[data-card={move.cards[0]}]").first.click()
    else:
        page.click(f".move[data-action='{move}']")


def test_three_play_a_match_and_a_fourth_watches_through_a_kill(visit, page_errors, tmp_path):
    twin = zipai.Room(zipai.Game("paohuzi", deals=2), [None] * 3, seed=SEED)
    expert, arguments = zipai.load_bot("expert"), ("--seed", SEED, "--store", tmp_path / "s.db")

    def play():
        (seat,) = twin.waiting
        move, deal = expert.choose(twin.view(seat)), twin.view().deal
        click(pages[seat], move)
        twin.act(seat, move)
        if twin.view().deal > deal:
            for page in pages[:3]:
                page.click("#next-deal")

    with serving(*arguments) as server:
        host = visit(server.url)
        host.check("[value=paohuzi]")
        host.click("#setup summary")
        host.fill("[name=deals]", "2")
        for seat in (1, 2):
            host.select_option(f"[name=seat-{seat}]", label="A friend")
        host.fill("[name=name-0]", NAMES[0])
        host.fill("[name=name-1]", NAMES[1])
        host.select_option("[name=pause]", "0")
        host.click("#start")
        pages = [host, *map(visit, links(host), ("zh", "en", "zh"))]
        host.keyboard.press("Escape")
        pages[2].fill("#own-name", NAMES[2])
        pages[2].keyboard.press("Enter")
        for page in (host, pages[1], pages[3]):
            page.wait_for_selector(f"#seat-2 .name:text-is('{NAMES[2]}')")
        assert pages[3].locator("#hand button").count() == 0
        for _ in range(9):
            play()
        pages[twin.waiting[0]].wait_for_selector(".asking")

    for page, words in zip(pages, ("connection", "连接") * 2, strict=True):
        page.wait_for_selector(f"#offline:visible:has-text('{words}')")
    # This move is made while the server is down, and arrives when it is back.
    play()

    with serving(*arguments, "--port", server.port):
        while not twin.over:
            play()
        for page in pages:
            page.wait_for_selector("#record")
            assert page.is_hidden("#offline")
            totals = page.locator(".sheet tfoot td").all_inner_texts()
            assert tuple(int(n.replace("\N{MINUS SIGN}", "-")) for n in totals) == twin.state.scores
            # What was pushed bit by bit is what the server tells in one piece.
            pushed = page.eval_on_selector_all("#log li:not(.milestone)", LOG)
            page.reload()
            page.wait_for_selector("#record")
            assert page.eval_on_selector_all("#log li:not(.milestone)", LOG) == pushed != []
        assert pages[3].locator(".sheet .name").all_inner_texts() == NAMES
        assert pages[3].inner_text("#verdict") == f"{NAMES[twin.state.winners[0]]}赢了。"
        with pages[3].expect_download() as download:
            pages[3].click("#record")
        assert zipai.State.from_json(download.value.path().read_bytes()) == twin.state
    page_errors[:] = [error for error in page_errors if "net::ERR_" not in error]


def test_a_link_is_copied_without_the_clipboard_api_and_the_timer_moves_for_a_friend(visit):
    with serving("--seed", SEED) as server:
        # A page that comes over plain HTTP from another machine has no `navigator.clipboard`.
        host = visit(server.url, script="delete Navigator.prototype.clipboard")
        host.check("[value=zhen-pai]")
        host.select_option("[name=seat-1]", label="A friend")
        host.select_option("[name=timer]", "300")
        host.click("#start")
        host.locator("#links button").first.click()
        host.wait_for_selector("#links :text('Copied')")
        host.eval_on_selector("#own-name", "field => field.removeAttribute('maxlength')")
        host.press("#own-name", "ControlOrMeta+v")
        pasted = host.input_value("#own-name")
        assert pasted == links(host)[0]
        host.keyboard.press("Escape")
        assert "not here yet" in host.inner_text("#seat-1")
        friend = visit(pasted)
        assert 280 < int(host.inner_text("#own .clock:visible").split()[0]) <= 300
        assert "not here yet" not in host.inner_text("#seat-1")
        friend.close()

        away = server.open_table("zhen-pai", [None, "greedy", "greedy"], timer=1)[0]
        host.goto(f"{server.url}#{away.key}")
        host.wait_for_selector("#notice:has-text('Your time was up')")
        host.wait_for_selector("#log :text('Crane')")
        host.close()


def test_a_table_with_a_pause_goes_on_without_a_friend_and_a_claim_stops_the_clock(visit, tmp_path):
    # The table has stopped waiting for its third person. No pause ends during the test.
    info = TableInfo.new([None] * 3, timer=3000, pause=3000)
    info.is_started = True
    with closing(Store(str(tmp_path / "s.db"))) as store:
        store.put(info, zipai.Room("paohuzi", [None] * 3, seed=SEED).to_json())
    with serving("--store", tmp_path / "s.db") as server:
        page = visit(f"{server.url}#{info.keys[2]}")
        page.wait_for_selector("#invitations[open]")
        page.keyboard.press("Escape")
        assert page.inner_text("#prompt").startswith("The others are playing")
        server.links(info.keys, info.spectator)[0].move("discard s5")
        page.wait_for_selector("#own .clock:visible")
        page.click(".move[data-action^=peng]")
        page.wait_for_selector("#own .clock", state="hidden")
        page.close()
