"""Cards and tables as whole SVG documents."""

import subprocess
import sys
from collections import Counter
from xml.etree import ElementTree

import pytest
import zipai
from support import FRENCH, KINDS
from zipai import Card, CardError, Game, RulesError, svg

SVG = "{http://www.w3.org/2000/svg}"
GAMES = [
    *map(Game, zipai.games()),
    Game("chinese-ten", players=2),
    Game("2-7-10", wild=True),
    Game("paohuzi", players=2, deals=2),
]


def parsed(document):
    root = ElementTree.fromstring(document.encode())
    assert root.tag == f"{SVG}svg"
    # Without ids, styles and links, a document needs no other, and cannot change another.
    for element in root.iter():
        assert element.tag.removeprefix(SVG) not in ("style", "script", "use")
        assert not {"id", "href", "class"} & set(element.attrib)
    return root


def boxes(root):
    return [element for element in root.iter(f"{SVG}svg") if element is not root]


def faces(document):
    return Counter(box.get("aria-label") for box in boxes(parsed(document)))


def named(cards):
    return Counter(map(zipai.describe, cards))


def known_cards(view):
    if view.game.name == "chinese-ten":
        piles = [view.table, *view.captured, [view.pending]]
    else:
        piles = [[view.offer], *view.discards, *(m.cards or () for ms in view.melds for m in ms)]
    if view.game.name == "paohuzi":
        piles.append(set(view.passed))
        if view.payment and view.payment.deal == view.deal:
            piles += [meld.cards for meld in view.payment.hand.melds]
    return [card for pile in [view.hand, *piles] for card in pile if card is not None]


def moments(game):
    end = zipai.play(game, ["expert"] * game.players, seed=1)
    return [end.at(0), end.at(len(end.history) // 2), end.at(len(end.history) - 1), end]


@pytest.mark.parametrize("style", svg.faces.STYLES)
def test_each_card_has_a_picture_of_its_own(style):
    cards = [*FRENCH, *KINDS, "w"]
    for card in cards:
        assert faces(svg.card(card, style)) == named([Card(card)])
    assert "贰" in svg.card("大二", "sichuan")
    assert "贰" not in svg.card("大二") == Card("b2")._repr_svg_()


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_table_shows_the_cards_of_its_view_and_no_others(game):
    for state in moments(game):
        for view in (state.view(0), state.view(1), state.public_view()):
            shown = faces(svg.table(view))
            del shown["face down"]
            assert shown == named(known_cards(view))


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_cards_lie_inside_the_picture_and_apart(game):
    for state in moments(game):
        root = parsed(state._repr_svg_())
        spots = [
            [int(box.get(key)) for key in ("x", "y", "width", "height")] for box in boxes(root)
        ]
        for index, (x, y, width, height) in enumerate(spots):
            assert 0 < x < x + width < int(root.get("width"))
            assert 0 < y < y + height < int(root.get("height"))
            for u, v, across, down in spots[:index]:
                assert x >= u + across or u >= x + width or y >= v + down or v >= y + height


@pytest.mark.parametrize("name", ["chinese-ten", "2-7-10"])
def test_hidden_cards_make_no_difference(name):
    view = Game(name).start(1).view()
    one, other = view.sample(1), view.sample(2)
    assert svg.table(one.public_view()) == svg.table(other.public_view())
    assert svg.table(one.view()) == svg.table(other.view()) == one.view()._repr_svg_()
    assert one._repr_svg_() != other._repr_svg_()


def test_a_state_shows_every_hand():
    state = Game("paohuzi").start(1)
    assert faces(state._repr_svg_()) >= named(card for hand in state.hands for card in hand)


def test_names_stay_text_and_the_labels_follow_the_language():
    names = ["<script>&{s1}", "a\0\ud800\uffff", "长" * 10_000]
    end = zipai.play("paohuzi", ["expert"] * 3, seed=1)
    root = parsed(svg.table(end.public_view(), lang="zh", names=names))
    texts = [text.text for text in root.iter(f"{SVG}text")]
    assert "<script>&{s1}（庄）" in texts
    assert f"牌墩 {end.public_view().stock_size} 张" in texts
    assert max(map(len, texts)) < 100


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda state: svg.card("s11"), CardError, "cannot read 's11'"),
        (lambda state: svg.card("KH", "hubei"), RulesError, "modern, sichuan, hunan, not 'hubei'"),
        (lambda state: svg.table(state.view(), ""), RulesError, "the styles are"),
        (lambda state: svg.table(state), RulesError, "state.public_view"),
        (lambda state: svg.table(state.view(), lang="fr"), RulesError, "lang must be"),
        (lambda state: svg.table(state.view(), names=["Ann"]), RulesError, "no name for seat 1"),
    ],
)
def test_mistakes_are_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call(Game("zhen-pai").start(1))


def test_the_module_needs_no_import_of_its_own():
    program = "import zipai; assert 'card-s7' in zipai.svg.sprite('sichuan')"
    subprocess.run([sys.executable, "-c", program], check=True)
