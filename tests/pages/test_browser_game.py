"""The browser game, played in Chromium."""

import pytest
import zipai
from browser import watched_page
from serving import serving

SEED = 7
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "color_scheme": "dark"}
SHORT = {"chinese-ten": {"rounds": 1}, "2-7-10": {"target": 9}}
READY = "#felt.asking, #ending:visible"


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
        game = server.start(name, rules=rules or SHORT.get(name, {}))
        if not page.url.startswith(server.url):
            page.add_init_script("localStorage['zipai-pace'] = 0")
        page.goto(f"{server.url}#{game['id']}")
        page.wait_for_function("id => localStorage['zipai-unfinished'] === id", arg=game["id"])
        page.eval_on_selector("#pace", "(select, pace) => select.value = pace", pace)
        return page

    return deal


def over(page):
    page.wait_for_selector(READY)
    return page.is_visible("#ending")


def turn(server, page):
    return server.ask(f"games/{page.url.partition('#')[2]}")[1]["turn"]


def hand(page):
    return page.eval_on_selector_all("#hand button", "all => all.map(card => card.dataset.card)")


def click_a_card(page):
    """Clicks a playable card if there is one, and a button if a choice remains."""
    page.locator(".chosen, .playable:enabled, .move").first.wait_for()
    choices = ".move" if page.locator(".chosen").count() else ".playable:enabled"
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
    shown = [int(score.split()[0]) for score in page.locator("#ending h3 span").all_inner_texts()]
    assert sorted(shown) == sorted(state.scores)


def test_a_game_is_played_by_keyboard_with_a_hint_and_a_review(deal):
    page = deal("chinese-ten")
    page.keyboard.press("h")
    page.wait_for_selector(".move small")
    assert page.locator(".lit").count() >= 1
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


def test_a_stale_page_catches_up_and_makes_no_move(server, deal, page_errors):
    page = deal("zhen-pai")
    server.ask(f"games/{page.url.partition('#')[2]}/moves", {"turn": 0, "action": "draw"})
    page.click("#stock button")
    page.wait_for_selector("#hand :enabled")
    assert turn(server, page) == 1
    assert "409" in page_errors.pop()


def test_on_a_phone_all_fits_and_the_first_tap_only_picks_a_card_up(server, deal, new_page):
    page = deal("2-7-10", page=new_page(reduced_motion="reduce", **PHONE))
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    deal("chinese-ten", page=page)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.tap("#to-table")
    middle, dock = (page.locator(part).bounding_box() for part in ("#middle", "#dock"))
    assert 0 <= middle["y"] <= dock["y"] - middle["height"]
    page.locator("#hand button").first.tap()
    assert (page.locator(".chosen").count(), turn(server, page)) == (1, 0)
    page.tap(".chosen")
    page.wait_for_selector("#log :text('You')")
    assert turn(server, page) == 1


def test_on_a_small_phone_a_hint_and_a_reload_show_the_table(deal, new_page):
    def table_is_in_sight():
        middle, dock = (page.locator(part).bounding_box() for part in ("#middle", "#dock"))
        return middle["y"] + middle["height"] <= dock["y"] <= 480 - dock["height"] + 1

    page = deal("chinese-ten", page=new_page(viewport={"width": 360, "height": 480}))
    page.keyboard.press("h")
    page.wait_for_selector(".move small")
    assert table_is_in_sight()
    page.locator(".move").first.click()
    page.wait_for_selector("#log :text('You')")
    page.reload()
    page.wait_for_selector(READY)
    assert table_is_in_sight()
    assert page.evaluate("log.scrollHeight - log.scrollTop - log.clientHeight") < 2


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
    page.select_option("#opponents select", "<b>&amp;")
    page.fill("[name=rounds]", "101")
    page.click("#start")
    page.wait_for_selector("#notice:has-text('1 to 100')")
    assert "422" in page_errors.pop()
    page.fill("[name=rounds]", "")
    page.click("#start")
    page.wait_for_selector(READY)
    rules = server.ask(f"games/{page.url.partition('#')[2]}")[1]["rules"]
    assert rules == {"players": 2, "rounds": 2, "dealer": "jack", "scoring": "red"}
    assert "<b>&amp;" in page.inner_text("#others")
