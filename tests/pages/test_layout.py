"""No text is cut or covered, and the whole table is in sight: each game, language and screen."""

from pathlib import Path

import pytest
import zipai
from serving import serving

pytestmark = pytest.mark.slow

SEED = 7
SCREENS = {"desktop": (1280, 800), "portrait": (390, 844), "landscape": (844, 390)}
# As long and as wide as a name can be.
NAMES = {"en": "Wolfgang-Mommsen-WMW", "zh": "很长的名字" * 4}
RULES = {
    "chinese-ten": {"rounds": 1},
    "2-7-10": {"target": 99, "max_deals": 1},
    "zhen-pai": {"max_deals": 1},
    "paohuzi": {"preset": "changde-full", "deals": 2},
}
FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def server():
    with serving("--seed", SEED) as server:
        yield server


def faults(page):
    found = {}
    for screen, (width, height) in SCREENS.items():
        page.set_viewport_size({"width": width, "height": height})
        found[screen] = page.evaluate(FAULTS)
    return {screen: some for screen, some in found.items() if some}


def own_moves(game):
    """Seat 0's moves among experts, and which of them is its last choice in the first deal."""
    room = zipai.Room(game, [None] + ["expert"] * (game.players - 1), seed=SEED)
    moves, bot, last_choice = [], zipai.load_bot("expert"), 0
    while not room.over:
        view = room.view(0)
        if view.deal == 0 and len(view.legal) > 1:
            last_choice = len(moves)
        moves.append(str(bot.choose(view)))
        room.act(0, moves[-1])
    return moves, last_choice


@pytest.mark.parametrize("lang", NAMES)
@pytest.mark.parametrize("name", zipai.games())
def test_a_game_fits_at_its_start_at_its_fullest_with_a_hint_and_at_its_end(
    server, new_page, name, lang
):
    game = zipai.Game(name, **RULES[name])
    seats, names = [None] + ["expert"] * (game.players - 1), [NAMES[lang]] * game.players
    link = server.open_table(name, seats, rules=RULES[name], names=names, timer=3600)[0]
    moves, last_choice = own_moves(game)
    page = new_page(locale=lang, reduced_motion="reduce")
    page.add_init_script(f"localStorage['zipai-pace'] = 0; localStorage['zipai-met-{name}'] = 1")
    page.goto(f"{server.url}#{link.key}")
    page.wait_for_selector(".asking .clock:visible")
    assert faults(page) == {}, "at the start"

    for move in moves[:last_choice]:
        link.move(move)
    page.reload()
    page.wait_for_selector(".asking .clock:visible")
    assert faults(page) == {}, "late in the deal"
    page.click("#hint")
    page.wait_for_selector(".move small")
    assert faults(page) == {}, "with a hint"

    for move in moves[last_choice:]:
        link.move(move)
    page.reload()
    page.wait_for_selector("#record")
    assert faults(page) == {}, "at the end"


@pytest.mark.parametrize("lang", NAMES)
def test_the_form_and_the_dialogs_fit(server, new_page, lang):
    page = new_page(locale=lang)
    page.goto(server.url)
    page.check("[value=paohuzi]")
    page.select_option("[name=seat-1]", "")
    page.fill("[name=name-1]", NAMES[lang])
    page.click("#setup summary")
    assert faults(page) == {}
    page.click("#start")
    page.wait_for_selector("#links li")
    assert faults(page) == {}
    for button in ("#show-settings", "#show-rules"):
        page.keyboard.press("Escape")
        page.click(button)
        assert faults(page) == {}, button


def test_the_check_finds_text_that_is_cut_or_covered(page):
    page.set_content(
        "<p style='width: 2em; overflow: hidden; white-space: nowrap'>6 in hand</p>"
        "<p>under</p><p style='margin-top: -2em'>over</p>"
    )
    assert page.evaluate(FAULTS) == ["cut: 6 in hand", "overlap: under and over"]
