"""`zipai deck`, printed by a real browser."""

import io
import re
from collections import Counter

import pytest
from pypdf import PdfReader
from support import KINDS, cli

pytestmark = pytest.mark.slow

POINTS = {"letter": (612, 792), "a4": (595, 842)}

# How far each sheet's contents stay from its edges, in millimetres.
MARGINS = """sheets => sheets.map(sheet => {
    const edge = sheet.getBoundingClientRect();
    const parts = sheet.querySelectorAll(".grid .card, .marks path, p, li");
    return Math.min(...[...parts].map(part => part.getBoundingClientRect()).flatMap(box => [
        box.left - edge.left, edge.right - box.right, box.top - edge.top, edge.bottom - box.bottom,
    ])) * 25.4 / 96;
})"""


@pytest.mark.parametrize(
    ("style", "paper", "wild", "lang"),
    [
        ("modern", "letter", True, "en"),
        ("sichuan", "a4", False, "en"),
        ("hunan", "a4", True, "en"),
        ("modern", "letter", True, "zh"),
    ],
)
def test_the_deck_prints_whole_on_five_pages(page, tmp_path, style, paper, wild, lang):
    file = tmp_path / "deck.html"
    options = ["--style", style.upper(), "--paper", paper, "--lang", lang, *["--wild"] * wild]
    assert cli("deck", *options, "--out", file).returncode == 0
    page.goto(file.as_uri())
    page.emulate_media(media="print")
    cards = page.eval_on_selector_all(".grid .card use", "all => all.map(use => use.href.baseVal)")
    assert Counter(cards) == Counter(f"#card-{card}" for card in KINDS * 4 + ["w"] * wild)
    assert min(page.eval_on_selector_all(".sheet", MARGINS)) > 6

    pages = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    sizes = [(float(sheet.mediabox.width), float(sheet.mediabox.height)) for sheet in pages]
    assert sizes == [pytest.approx(POINTS[paper], abs=1.5)] * 5
    rules = pages[-1].extract_text()
    if lang == "en":
        assert "Zhen Pai" in rules
        assert "Each loser pays" in rules
        assert ("wild" in rules) == wild
    else:
        assert "zipai rules GAME --lang zh" in " ".join(rules.split())
        page.eval_on_selector_all("code", "all => all.forEach(code => code.remove())")
        sheet = page.inner_text(".rules")
        assert "每个输家付" in sheet
        assert not re.search("[A-Za-z]", sheet)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "--out"),
        (["--out", "deck.html", "--style", "hubei"], "sichuan"),
        (["--out", "deck.html", "--paper", "a5"], "letter"),
        (["--out", "deck.html", "--lang", "fr"], "zh"),
        (["--out", "deck.pdf"], "HTML"),
        (["--out", "nowhere/deck.html"], "cannot write"),
        (["--out", "."], "cannot write"),
    ],
)
def test_mistakes_are_named(tmp_path, arguments, complaint):
    run = cli("deck", *arguments, cwd=tmp_path)
    assert (run.returncode, complaint in run.stderr) == (2, True)
    assert not list(tmp_path.iterdir())
