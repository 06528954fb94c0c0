"""The card faces, as a browser draws them."""

import pytest
from support import FRENCH, KINDS
from zipai.svg import faces
from zipai.text import cards

ALL = [*FRENCH, *KINDS, "w", cards.FRENCH_BACK, cards.ZI_PAI_BACK]
BLACK, RED = "#1b1b1f", "#c4161c"
SMALL, FORMAL = "一二三四五六七八九十", "壹贰叁肆伍陆柒捌玖拾"

DESCRIBE = """id => {
    const symbol = document.getElementById(id);
    return {
        ink: symbol.querySelector("g").getAttribute("fill"),
        texts: [...symbol.querySelectorAll("text")].map(text => text.textContent),
        spot: symbol.querySelector("circle[fill^='#']") !== null,
        shape: symbol.innerHTML.replace(/#[0-9a-f]+"/g, ""),
    };
}"""


@pytest.mark.parametrize("style", faces.STYLES)
def test_each_style_looks_as_the_rules_say(page, style):
    drawn = [faces.card(card, head=head) for card in ALL for head in (False, True)]
    page.set_content(faces.sprite(style) + "".join(drawn))
    widths = page.eval_on_selector_all(".card use", "all => all.map(use => use.getBBox().width)")
    assert len(widths) == len(drawn)
    assert min(widths) > 0
    looks = page.evaluate(f"all => all.map({DESCRIBE})", [f"card-{card}" for card in ALL[:-2]])
    assert len({look["shape"] for look in looks}) == len(looks), "two differ by colour alone"
    for kind, look in zip(KINDS, looks[len(FRENCH) :], strict=False):
        big, number = kind[0] == "b", int(kind[1:])
        marked = number in (2, 7, 10)
        assert look["texts"][0] == (FORMAL if big and style == "sichuan" else SMALL)[number - 1]
        assert look["ink"] == (RED if (marked if style == "sichuan" else big) else BLACK)
        assert (str(number) in look["texts"]) == (style == "modern")
        assert look["spot"] == (marked and style == "modern")


def test_a_pages_errors_are_noticed(page, page_errors):
    page.set_content("<script>console.error('one')</script><script>throw Error('two')</script>")
    page.evaluate("0")
    assert len(page_errors) == 2
    page_errors.clear()
