"""One person's game in the browser, played in Chromium."""

import re

import pytest
import zipai
from browser import watched_page
from serving import Link, serving

pytestmark = pytest.mark.slow

SEED = 7
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "color_scheme": "dark"}
SHORT = {"chinese-ten": {"rounds": 1}, "2-7-10": {"target": 9}}
READY = "#game:not(.over) .asking, #ending:visible"


@pytest.fixture(scope="module")
def server():
    with serving("--seed", SEED, "<b>&amp;=greedy") as server:
        yield server


@pytest.fixture(scope="module")
def desktop(chromium, error_log):
    """Shared, since opening a page costs more than most tests do."""
    return watched_page(chromium, error_log, reduced_motion="reduce")


@pytest.fixture
def deal(server, desktop, page_errors):
    def deal(name, *, pace=0, page=desktop, **rules):
        rules = rules or SHORT.get(name, {})
        seats = [None] + ["expert"] * (zipai.Game(name, **rules).players - 1)
        key = server.open_table(name, seats, rules=rules)[0].key
        if not page.url.startswith(server.url):
            page.add_init_script("localStorage['zipai-pace'] = 0")
        page.goto(f"{server.url}#{key}")
        page.wait_for_function("key => localStorage['zipai-unfinished'] === key", arg=key)
        page.eval_on_selector("#pace", "(select, pace) => select.value = pace", pace)
        return page

    return deal


def over(page):
    page.wait_for_selector(READY)
    return page.is_visible("#ending")


def link(server, page):
    return Link(server, page.url.partition("#")[2])


def turn(server, page):
    return link(server, page).look()["turn"]


def columns(page):
    cards = "column => [...column.querySelectorAll('button')].map(card => card.dataset.card)"
    return page.eval_on_selector_all(".column", f"all => all.map({cards})")


def centre(page, selector):
    box = page.locator(selector).first.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag(page, start, end):
    page.mouse.move(**start)
    page.mouse.down()
    page.mouse.move(**end, steps=2)
    page.mouse.up()


def hand(page):
    return page.eval_on_selector_all("#hand button", "all => all.map(card => card.dataset.card)")


def click_a_card(page):
    """Clicks a playable card if there is one, and a button if a choice remains."""
    choices = ".move" if page.locator(".chosen").count() else ".legal"
    controls = page.locator(choices)
    (controls if controls.count() else page.locator(".move")).last.click(force=True)


@pytest.mark.parametrize("name", zipai.games())
def test_a_game_is_played_to_its_end_by_clicking_cards(deal, name):
    page = deal(name)
    while not over(page):
        click_a_card(page)
    with page.expect_download() as download:
        page.click("text=Download the record")
    state = zipai.State.from_json(download.value.path().read_bytes())
    assert (state.game.name, state.seed, state.over) == (name, SEED, True)
    assert ("You" in page.inner_text("#verdict")) == (0 in state.winners)
    shown = [
        int(score.split()[0]) for score in page.locator("#standings h3 span").all_inner_texts()
    ]
    assert sorted(shown) == sorted(state.scores)


def test_a_game_is_played_by_keyboard_with_a_hint_and_a_review(deal):
    page = deal("chinese-ten")
    page.keyboard.press("h")
    page.wait_for_selector(".move small")
    assert page.locator(".lit").count() >= 1
    assert page.locator(".move").first.evaluate("tip => tip === document.activeElement")
    page.keyboard.press("Escape")
    while not over(page):
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.wait_for_selector("#review :text-matches('cost you most|clearly lowered')")


def test_the_legal_moves_are_those_that_can_be_clicked(deal):
    page = deal("2-7-10")
    state = zipai.Game("2-7-10").start(SEED)
    assert hand(page) == list(state.hands[0])
    assert page.locator(".playable:enabled").get_attribute("data-card") == "stock"
    page.click("#stock button")
    page.wait_for_selector(".badge")
    state.apply("draw")
    enabled = page.eval_on_selector_all("#hand :enabled", "all => all.map(c => c.dataset.card)")
    assert set(enabled) == {card for move in state.legal for card in move.cards}


def test_a_double_click_plays_once(server, deal):
    page = deal("chinese-ten")
    page.locator("#hand button").nth(2).dblclick(delay=100)
    page.wait_for_selector(READY)
    assert turn(server, page) == 1


def test_a_double_click_on_a_card_with_several_moves_offers_them(deal):
    page = deal("2-7-10", any_set=True)
    page.click("#stock button")
    page.dblclick("#hand [data-card=s8]:enabled", delay=100)
    assert page.locator(".chosen").count() == 1
    assert page.locator(".move[data-action*=s8]").count() == page.locator(".move").count() > 1


def test_the_others_moves_play_out_one_by_one(deal):
    page = deal("zhen-pai", pace=250)
    page.click("#stock button")
    page.wait_for_selector("#hand :enabled")
    page.evaluate(
        """() => new MutationObserver(() => (window.told ??= []).push(log.lastChild.textContent))
            .observe(log, { childList: true })"""
    )
    page.locator("#hand button").first.click()
    page.wait_for_selector("#log :text('Crane')")
    page.wait_for_selector(READY)
    speakers = [line.split()[0] for line in page.evaluate("told")]
    assert (speakers[:3], speakers[-2:]) == (["You", "Tiger", "Tiger"], ["Crane", "Crane"])


def test_a_reload_and_a_second_tab_keep_the_game(server, deal):
    page = deal("zhen-pai")
    page.click("#stock button")
    page.wait_for_selector("#hand :enabled")
    held, log = hand(page), page.inner_text("#log")
    page.reload()
    page.wait_for_selector(READY)
    assert (hand(page), page.inner_text("#log")) == (held, log)

    second = page.context.new_page()
    second.goto(server.url)
    second.wait_for_selector(READY)
    assert (second.url, hand(second)) == (page.url, held)
    second.locator("#hand button").first.click()
    page.wait_for_selector("#stock :enabled")
    assert hand(page) == held[1:]
    second.close()


def test_a_stale_page_catches_up_and_makes_no_move(server, deal, page, page_errors):
    # The page's first stream of events never answers.
    page.route("**/events?*", lambda route: None, times=1)
    deal("zhen-pai", page=page)
    link(server, page).move("draw")
    page.evaluate("document.querySelector('#stock button').click()")
    page.wait_for_selector("#hand :enabled")
    assert turn(server, page) == 1
    page_errors[:] = [error for error in page_errors if "409" not in error]


def test_moves_arrive_through_a_proxy_that_buffers(server, deal, page):
    page.route(re.compile(r"/events\?(?!.*poll=1)"), lambda route: None)
    deal("zhen-pai", page=page)
    page.click("#stock button")
    page.locator("#hand :enabled").first.click()
    page.wait_for_selector("#log :text('Crane')")
    assert (turn(server, page), page.is_visible("#offline")) == (2, False)


def test_on_a_phone_all_fits_and_the_first_tap_only_picks_a_card_up(server, deal, new_page):
    page = deal("2-7-10", page=new_page(reduced_motion="reduce", **PHONE))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    deal("chinese-ten", page=page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.tap("#to-table")
    middle, dock = (page.locator(part).bounding_box() for part in ("#middle", "#dock"))
    assert 0 <= middle["y"] <= dock["y"] - middle["height"]
    page.locator("#hand button").first.tap()
    page.wait_for_selector(".chosen")
    assert (page.locator(".chosen").count(), turn(server, page)) == (1, 0)
    page.tap(".chosen")
    page.wait_for_selector("#log :text('You')")
    assert turn(server, page) == 1


def test_on_a_very_small_phone_a_hint_leaves_the_middle_in_sight(deal, new_page):
    page = deal("chinese-ten", page=new_page(viewport={"width": 360, "height": 480}))
    page.click("#to-table")
    page.keyboard.press("h")
    page.wait_for_selector(".move small")
    middle, dock = (page.locator(part).bounding_box() for part in ("#middle", "#dock"))
    assert 0 <= middle["y"] <= dock["y"] - middle["height"]
    assert dock["y"] + dock["height"] <= 481


def test_columns_are_rearranged_and_kept_over_a_move_and_a_reload(server, deal):
    page = deal("paohuzi")
    dealt = columns(page)
    kans = page.locator(".column.fixed").count()
    assert kans == list(zipai.Game("paohuzi").start(SEED).view(0).hand_counts.values()).count(3) > 0

    moved = dealt[-1][0]
    drag(page, centre(page, ".column:last-child button"), centre(page, ".column:nth-last-child(2)"))
    assert sorted(columns(page)[len(dealt) - 2]) == sorted([*dealt[-2], moved])
    # A kan moves whole, and takes no other card.
    drag(page, centre(page, ".fixed button"), centre(page, "#sort"))
    drag(page, centre(page, ".legal"), centre(page, ".column:last-child"))
    assert dealt[0] in columns(page)[-2:]

    before = columns(page)
    page.locator(".column:not(.fixed) button").first.focus()
    page.keyboard.press("Shift+ArrowLeft")
    place = next(number for number, column in enumerate(before) if len(set(column)) > 1)
    arranged = columns(page)
    assert arranged == [*before[:place], before[place][:1], before[place][1:], *before[place + 1 :]]
    assert turn(server, page) == 0

    drag(page, centre(page, ".legal"), centre(page, "#middle"))
    page.wait_for_selector("#log :text('discard')")
    page.wait_for_selector(READY)
    del arranged[place]
    assert (turn(server, page), columns(page)) == (1, arranged)
    page.reload()
    page.wait_for_selector(READY)
    assert columns(page) == arranged
    page.click("#sort")
    holding = link(server, page).look()["frames"][-1]["scene"]["holding"]
    assert columns(page) == [column["cards"] for column in holding["columns"]] != arranged


def test_a_drag_is_given_up_if_the_table_is_drawn_again_meanwhile(deal):
    page = deal("paohuzi")
    dealt = columns(page)
    start, end = (centre(page, f".column:nth-last-child({n}) button") for n in (1, 2))
    page.mouse.move(**start)
    page.mouse.down()
    page.mouse.move(**end, steps=2)
    page.wait_for_selector(".lifted")
    # The page reads the table again, as it does when a friend gives their name.
    page.evaluate("dispatchEvent(new Event('hashchange'))")
    page.wait_for_selector(".lifted", state="detached")
    page.mouse.up()
    assert columns(page) == dealt
    drag(page, start, end)
    assert sorted(columns(page)[len(dealt) - 2]) == sorted([*dealt[-2], dealt[-1][0]])


def test_a_finger_moves_a_card_and_opens_a_term(server, deal, new_page):
    page = deal("paohuzi", page=new_page(reduced_motion="reduce", **PHONE))
    page.tap("#to-table")
    assert page.text_content("#note dfn") == "kan"
    page.tap("#note button")
    page.wait_for_selector("#note", state="hidden")
    page.reload()
    page.wait_for_selector(READY)
    assert page.text_content("#note dfn") != "kan"
    page.tap("#prompt .term")
    page.wait_for_selector("#meaning")
    assert "three alike from the deal" in page.inner_text("#meaning")
    page.tap("#meaning button")
    page.wait_for_selector("#meaning", state="hidden")

    # The drag comes last, because Chromium may ignore a tap just after a quick swipe.
    dealt = columns(page)
    start, end = (
        centre(page, ".column:last-child button"),
        centre(page, ".column:nth-last-child(2)"),
    )
    touch = page.context.new_cdp_session(page)
    for kind, points, ghosts in (("Start", [start], 0), ("Move", [end], 1), ("End", [], 0)):
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        # Chromium may confirm a touch before the page has handled it.
        page.wait_for_selector("#ghost", state="attached" if ghosts else "detached")
    assert sorted(columns(page)[len(dealt) - 2]) == sorted([*dealt[-2], dealt[-1][0]])
    assert (page.locator(".chosen").count(), turn(server, page)) == (0, 0)


def test_a_waiting_hand_shows_its_waits_and_the_deal_ends_with_its_payment(server, deal):
    page = deal("paohuzi", deals=2)
    room = zipai.Room(zipai.Game("paohuzi", deals=2), [None, "expert", "expert"], seed=SEED)
    seat = link(server, page)

    def play():
        move = str(zipai.load_bot("expert").choose(room.view(0)))
        room.act(0, move)
        seat.move(move)

    def winning(move):
        outs = room.view(0).waits_after(move)
        return [f"#head-{out.card}" for out in outs if out.unseen and (out.wins or out.own_wins)]

    while not (ready := [m for m in room.view(0).legal if m.verb == "discard" and winning(m)]):
        play()
    page.hover(f"#hand [data-card={ready[0].cards[0]}]:has(.badge)")
    drawn = "all => all.map(use => use.getAttribute('href'))"
    assert page.eval_on_selector_all("#waits use", drawn) == winning(ready[0])
    page.click("#hint")
    page.wait_for_selector(".move small:has(.card)")

    while room.view(0).deal == 0:
        play()
    (result,) = room.view(0).results
    page.wait_for_selector("#next-deal")
    page.reload()
    page.wait_for_selector("#next-deal")
    assert page.eval_on_selector_all(".winning use", drawn) == [f"#head-{result.card}"]
    assert page.locator(".shown-hand").count() == len({0, result.winner})
    for cells in ("#payment .change td", ".sheet tfoot td"):
        shown = page.locator(cells).all_inner_texts()
        assert tuple(int(text.replace("\N{MINUS SIGN}", "-")) for text in shown) == result.transfers
    page.click("#next-deal")
    page.wait_for_selector(f"#seat-{result.winner} .dealer")
    assert sorted(hand(page)) == sorted(map(str, room.view(0).hand))


def test_the_language_is_the_browsers_until_it_is_switched(server, deal, new_page):
    page = new_page(locale="zh-TW")
    page.goto(server.url)
    page.check("[value=paohuzi]")
    page.click("text=娄底放炮罚")
    page.click("#setup summary")
    page.fill("[name=deals]", "3")
    assert page.get_attribute("html", "lang") == "zh-Hans"
    assert re.findall("[a-z]{3,}", page.inner_text("#setup").replace("<b>&amp;", "")) == []
    page.click("#language")
    page.click("text=Deal the cards")
    page.wait_for_selector(READY)
    rules = link(server, page).look()["rules"]
    assert (rules["preset"], rules["deals"]) == ("loudi", 3)

    held = columns(page)
    page.click("#language")
    page.wait_for_selector("#prompt :text('坎')")
    assert (columns(page), re.findall("[a-z]{3,}", page.inner_text("#game"))) == (held, [])
    page.click("#show-rules")
    assert "胡息" in page.inner_text("#rules h1 + p")
    page.keyboard.press("Escape")
    page.click("#language")
    page.wait_for_selector("#prompt :text('kan')")
    page.reload()
    page.wait_for_selector("#prompt :text('kan')")
    assert page.get_attribute("html", "lang") == "en"


def test_the_style_of_the_cards_is_chosen_and_kept(deal):
    page = deal("2-7-10")
    page.click("#show-settings")
    page.select_option("#style", "sichuan")
    page.wait_for_selector("[data-style=sichuan]")
    page.reload()
    page.wait_for_selector(READY)
    assert "柒" in page.text_content("#card-b7")
    page.click("#show-rules")
    assert page.is_visible("#rules :text('Why these rulings')")
    page.keyboard.press("Escape")


def test_the_form_sets_rules_and_opponents_and_says_what_is_wrong(server, page, page_errors):
    page.goto(server.url)
    page.check("[name=game][value=zhen-pai]")
    page.click("text=Change the rules")
    assert page.is_visible("[name=pure_pairs]")
    page.check("[name=game][value=chinese-ten]")
    page.select_option("[name=players]", "2")
    page.select_option("[name=scoring]", "red")
    page.select_option("[name=seat-1]", "<b>&amp;")
    page.fill("[name=rounds]", "101")
    page.click("#start")
    page.wait_for_selector("#notice:has-text('1 to 100')")
    assert "422" in page_errors.pop()
    page.fill("[name=rounds]", "")
    page.click("#start")
    page.wait_for_selector(READY)
    rules = link(server, page).look()["rules"]
    assert rules == {"players": 2, "rounds": 2, "dealer": "jack", "scoring": "red"}
    assert "<b>&amp;" in page.inner_text("#others")
