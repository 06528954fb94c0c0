"""Cards, moves and games as Python values, and as people type them."""

import copy
import json
import pickle
import random
import subprocess
import sys

import pytest
import zipai
from support import FRENCH, KINDS, finish, texts
from zipai import Card, Game

GAME = Game("2-7-10", wild=True)


@pytest.mark.parametrize(
    ("card", "spellings"),
    [
        ("10H", ["10h", "TH", "th", "10♥", "10♥️", "♥10", "10♡", " 10H ", "１０Ｈ"]),
        ("AS", ["as", "A♠"]),
        ("7S", ["7s"]),
        ("s7", ["S7", "七", "ｓ７", "小七"]),
        ("s10", ["十"]),
        ("b2", ["B2", "贰", "貳", "大二"]),
        ("b3", ["叁", "參"]),
        ("b6", ["陆", "陸"]),
        ("w", ["W", "wild"]),
    ],
)
def test_cards_are_read_as_people_type_them(card, spellings):
    assert [str(Card(spelling)) for spelling in spellings] == [card] * len(spellings)


def test_every_chinese_numeral_is_read():
    assert texts(map(Card, "一二三四五六七八九十壹贰叁肆伍陆柒捌玖拾")) == KINDS


@pytest.mark.parametrize(
    ("move", "spellings"),
    [
        ("lay s2 s7 s10", ["LAY  S10, s2,s7 ", "lay 二七十", "ｌａｙ　ｓ２，ｓ７、ｓ１０"]),
        ("claim b4 b4 *b4", ["claim *b4 b4 b4", "claim 肆 肆 ＊肆"]),
        ("lay s2 s7 *s10", ["lay w s7 s2"]),
        ("lay s5 b5 b5", ["lay b5 s5 b5"]),
        ("draw", [" Draw\n"]),
    ],
)
def test_moves_are_read_as_people_type_them(move, spellings):
    assert [str(GAME.action(spelling)) for spelling in spellings] == [move] * len(spellings)


def test_a_list_of_cards_may_be_one_string_or_any_iterable():
    expected = GAME.sets([Card("s2"), "s7", "十"])
    assert GAME.sets("s2, s7, s10") == GAME.sets(iter(["s10", "s2", "s7"])) == expected != ()


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("chinese-ten", ["Chinese Ten", "chinese_ten", "捡红点"]),
        ("2-7-10", ["2710", "er-qi-shi", "二七十", "２－７－１０"]),
        ("zhen-pai", ["ZhenPai"]),
    ],
)
def test_game_names_are_forgiving(name, spellings):
    assert {Game(spelling).name for spelling in spellings} == {name}


def test_a_card_has_a_rank_and_a_suit_and_sorts_by_them():
    cards = [Card(text) for text in ("AC", "KS", "s1", "b10", "w")]
    assert [(c.rank, c.suit) for c in cards] == [(1, "C"), (13, "S"), (1, "s"), (10, "b"), (0, "w")]
    for deck in (FRENCH, [*KINDS, "w"]):
        assert texts(sorted(map(Card, random.Random(1).sample(deck, len(deck))))) == deck


def test_cards_and_actions_equal_their_canonical_text():
    for value, text in [(Card("七"), "s7"), (GAME.action("DRAW"), "draw")]:
        assert value == text
        assert text == value
        assert value != text.upper()
        assert {text: 1}[value] == 1
        assert f"{value:>6}" == f"{text:>6}"
    assert GAME.action("draw") != 0


def test_an_action_tells_its_physical_cards_from_their_faces():
    move = GAME.action("lay *s2 s7 s10")
    assert (move.verb, move.cards, move.faces) == ("lay", ("w", "s7", "s10"), ("s2", "s7", "s10"))
    assert [GAME.action(m).points for m in ("lay b4", "claim *s4", "discard w")] == [9, 6, 0]


def test_actions_compare_by_text_across_games():
    pairs = Game("zhen-pai")
    state = pairs.start(1)
    state.apply(GAME.action("draw"))
    state.apply(GAME.action(f"discard {state.hands[0][0]}"))
    assert GAME.action(state.history[1]) == state.history[1]
    assert texts(sorted(pairs.actions)) == sorted(texts(pairs.actions))


def test_rules_fill_in_defaults_and_rebuild_the_game():
    game = Game("chinese-ten", players=3)
    assert game.rules == {"players": 3, "rounds": 3, "dealer": "jack", "scoring": "standard"}
    assert Game(game.name, **game.rules) == game != Game("chinese-ten")
    assert repr(game) == "Game('chinese-ten', players=3)"
    assert pickle.loads(pickle.dumps(game.rules)) == json.loads(json.dumps(game.rules))
    with pytest.raises(TypeError):
        game.rules["players"] = 2
    with pytest.raises(TypeError):
        game.rules.update(players=2)


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_values_are_immutable_hashable_and_picklable(protocol):
    view = finish(GAME.start(1)).view(0)
    values = {
        "rank": Card("s7"),
        "id": GAME.actions[5],
        "size": GAME.sets("s2 s7 w")[0],
        "kind": view.events[0],
        "name": GAME,
        "seat": view,
    }
    for attribute, value in values.items():
        assert {pickle.loads(pickle.dumps(value, protocol)), copy.deepcopy(value)} == {value}
        assert type(value).__name__ in repr(value)
        with pytest.raises(AttributeError):
            setattr(value, attribute, 1)


def test_a_view_has_only_its_own_games_attributes():
    common = {"game", "seat", "player", "over", "winners", "payoffs", "deal", "legal", "hand"}
    common |= {"hand_sizes", "stock_size", "scores", "unseen", "events"}
    derived = {"hand_counts", "unseen_counts", "to_dict", "from_dict", "sample", "tensor"}
    for name, own in [
        ("chinese-ten", {"dealer", "table", "captured", "pending"}),
        ("zhen-pai", {"phase", "melds", "discards", "offer", "drawn"}),
    ]:
        view = Game(name).start(1).view()
        assert {n for n in dir(view) if not n.startswith("_")} == common | own | derived
        assert set(view.to_dict()) == common | own | {"rules"}


def test_a_seed_is_picked_below_2_to_the_53_and_kept():
    states = [GAME.start() for _ in range(50)]
    assert len({state.seed for state in states}) == 50
    assert all(s.seed < 2**53 and s.hands == GAME.start(s.seed).hands for s in states)
    assert GAME.start(2**64 - 1).seed == 2**64 - 1


def test_importing_zipai_loads_nothing_else():
    code = "import sys; a = set(sys.modules); import zipai; print(*sorted(set(sys.modules) - a))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert loaded == ["zipai", "zipai._core", "zipai._errors"]
    assert all(hasattr(zipai, name) for name in zipai.__all__)
