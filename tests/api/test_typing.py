"""Cards and moves are read as Chinese players type them, and never as something else."""

import random
import re
from pathlib import Path

import pytest
import zipai
from support import texts
from zipai import Card, CardError, Game, IllegalMove

PAGE = (Path(__file__).parents[2] / "docs/reference/typing.md").read_text(encoding="utf-8")
PAOHUZI = Game("paohuzi")
WILD_GAMES = [Game("2-7-10", wild=True), Game("zhen-pai", wild=True)]
REST = "s4 s4 s5 s5 s6 s6 s8 s8 s9 s9 b4 b4 b5 b5 b6 b6 b8 b8"


def rows(heading):
    """The code spans in each cell of the table whose first column has this heading."""
    table = PAGE.split(f"\n| {heading} |")[1].split("\n\n")[0].splitlines()[2:]
    return [[re.findall("`(.+?)`", cell) for cell in row.split("|")[1:-1]] for row in table]


def offered(hand):
    """Seat 0 has discarded s5. Seat 1 holds `hand`, and seat 2 cannot peng."""
    others = "五" * (3 - hand.count("五"))
    dealt = {0: f"五 {others[:1]}", 1: hand, 2: others[1:2]}
    state = PAOHUZI.start(1, hands=dealt, stock=others[2:])
    state.apply("打五")
    return state


def refusal(state, text):
    before = state.copy()
    with pytest.raises(IllegalMove) as caught:
        state.apply(text)
    assert state == before
    return caught.value


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("K\u2764\ufe0f", "KH"),
        ("\u2660\ufe0eq", "QS"),
        ("红桃K", "KH"),
        ("紅心ｋ", "KH"),
        ("黑桃A", "AS"),
        ("方块5", "5D"),
        ("方塊１０", "10D"),
        ("方片J", "JD"),
        ("梅花3", "3C"),
        ("草花\u3000T", "10C"),
        ("大陸", "b6"),
    ],
)
def test_a_card(typed, card):
    assert Card(typed) == card


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("game", [Game("chinese-ten"), *WILD_GAMES, PAOHUZI], ids=str)
def test_a_move_can_be_typed_as_describe_words_it(game, lang):
    assert [game.action(zipai.describe(move, lang=lang)) for move in game.actions] == [
        *game.actions
    ]


@pytest.mark.parametrize("typed", ["small", "small 11", "big 2-", "1 of hearts", "ace of cups"])
def test_half_an_english_name_is_no_card(typed):
    with pytest.raises(CardError):
        Card(typed)


def test_every_documented_spelling_of_a_card():
    for (card,), spellings in rows("Card"):
        for spelling in set(spellings) - {"幺", "s1", "貳", "參", "陸"}:
            assert Card(spelling) == card


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("大二七十", "b2 b7 b10"),
        ("大一二三", "b1 b2 b3"),
        ("小幺二大三", "s1 s2 b3"),
        ("大二，七十", "b2 s7 s10"),
        *[(typed, cards) for spellings, (cards,) in rows("Text") for typed in spellings],
    ],
)
def test_a_suit_holds_until_a_space_a_comma_or_the_other(typed, cards):
    view = Game("2-7-10").view(hand=f"{typed} {REST}")
    assert sorted(texts(view.hand)) == sorted(f"{cards} {REST}".split())


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("8", "a number needs its suit"),
        ("红桃", "a suit needs its rank"),
        ("红桃11", "cannot read '红桃11'"),
        ("红桃KQ", "cannot read '红桃KQ'"),
        ("大 二", "with no space"),
        ("大王", "a number from 1 to 10"),
        ("大0", "a number from 1 to 10"),
        ("小捌", "are big cards"),
        ("b二七十", "for one card only"),
        ("两五", "cannot read '两五'"),
        ("花（十", "cannot read"),
        ("花当十", "only in a move"),
        ("大十一", "several cards"),
    ],
)
def test_an_unclear_card_is_refused_with_the_cause(typed, cause):
    with pytest.raises(CardError, match=cause):
        Card(typed)


@pytest.mark.parametrize("name", zipai.games())
def test_every_documented_word_reads_every_move_of_its_verb(name):
    game = Game(name)
    words = {verb: words for verbs, words, _ in rows("Verb") for verb in verbs}
    for action in game.actions:
        cards = str(action).partition(" ")[2]
        for word in words[action.verb]:
            assert game.action(f"{word}{cards}") == game.action(f"{word}牌 {cards}") == action


@pytest.mark.parametrize(
    ("name", "typed", "move"),
    [
        ("paohuzi", "打八", "discard s8"),
        ("paohuzi", "出牌：大8", "discard b8"),
        ("paohuzi", "吃 十、二、七。", "chi s2 s7 s10"),
        ("paohuzi", "吃大五五小五", "chi s5 b5 b5"),
        ("paohuzi", "碰伍伍伍", "peng b5"),
        ("paohuzi", "過", "pass"),
        ("paohuzi", "我胡了！", "win"),
        ("chinese-ten", "打紅桃 K", "play KH"),
        ("chinese-ten", "take 梅花3", "take 3C"),
        ("2-7-10", "下大二七花", "lay b2 b7 *b10"),
        ("2-7-10", "下大二*七十", "lay b2 *b7 b10"),
        ("2-7-10", "要四五花当六", "claim s4 s5 *s6"),
        ("2-7-10", "要 花（三） 四五", "claim *s3 s4 s5"),
        ("zhen-pai", "亮三叁", "lay s3 b3"),
        ("zhen-pai", "打花牌", "discard w"),
    ],
)
def test_a_move(name, typed, move):
    assert Game(name).action(typed) == move


@pytest.mark.parametrize("typed", ["碰", "碰！", "碰五", "碰五五"])
def test_a_peng_needs_no_card_in_a_position(typed):
    state = offered("五五")
    state.apply(typed)
    assert state.history[-1] == "peng s5"


def test_a_chi_may_leave_out_cards_only_if_one_chi_fits():
    state = offered("三四六 一一二二八八九九 壹壹贰贰叁叁肆肆陆")
    assert texts(state.legal) == ["pass", "chi s3 s4 s5", "chi s4 s5 s6"]
    for typed in ("吃", "吃四", "吃五"):
        error = refusal(state, typed)
        assert error.reason == "several_moves"
        assert "'chi s3 s4 s5' or 'chi s4 s5 s6'" in str(error)
    assert refusal(state, "吃五六七").reason == "not_held"
    assert refusal(state, "吃八九").reason == "wrong_card_count"
    assert refusal(state, "chi s4 s6").reason == "wrong_card_count"
    for typed in ("碰", "不碰", "不胡", "打"):
        assert refusal(state, typed).reason == "wrong_verb"
    for typed, move in (("吃四六", "chi s4 s5 s6"), ("吃三", "chi s3 s4 s5"), ("不吃", "pass")):
        trial = state.copy()
        trial.apply(typed)
        assert trial.history[-1] == move


def test_a_card_that_was_named_is_never_replaced():
    assert refusal(offered("五五"), "碰伍").reason == "not_the_offer"
    assert refusal(offered("五五"), "碰五五五五").reason == "wrong_card_count"


def test_peng_claims_only_identical_cards():
    state = Game("2-7-10", forced_sets=False).start(1, hands={1: "二十七七", 2: "七"}, stock="七")
    state.apply("摸")
    state.apply("打七")
    assert {"claim s2 s7 s10", "claim s7 s7 s7"} <= set(state.legal)
    assert refusal(state, "要").reason == "several_moves"
    state.apply("碰七")
    assert state.history[-1] == "claim s7 s7 s7"


def test_a_word_of_another_game_or_after_the_end_is_refused():
    state = Game("2-7-10").start(1)
    assert refusal(state, "胡").reason == "unknown_verb"
    assert refusal(state.playout(), "打").reason == "game_over"


def test_a_group_may_start_with_its_chinese_kind():
    free = "小一二三四五六 大二七十"
    chinese = PAOHUZI.best_hand(free, ["坎九", "碰 玖", "偎大八", "吃大四五六"])
    assert chinese == PAOHUZI.best_hand(free, ["kan s9", "peng b9", "wei b8", "chi b4 b5 b6"])
    assert chinese.points == 21


@pytest.mark.parametrize("game", [*map(Game, zipai.games()), *WILD_GAMES], ids=repr)
def test_every_move_in_chinese_words_reads_back(game):
    for action in game.actions:
        assert game.action(zipai.describe(action, lang="zh")) == action
    state, rng = game.start(3), random.Random(3)
    while not state.over and len(state.history) < 150:
        for action in state.legal:
            trial = state.copy()
            trial.apply(zipai.describe(action, lang="zh"))
            assert trial.history[-1] == action
        state.apply(rng.choice(state.legal))


def test_a_room_completes_a_move_and_tells_other_seats_nothing():
    state = offered("五五")
    for typed in ("碰", "吃", "打"):
        with pytest.raises(IllegalMove) as caught:
            state.apply(typed, seat=2)
        assert caught.value.reason == "not_your_turn"
    room = zipai.Room(state, [None] * 3)
    room.act(1, "碰")
    assert room.state.history[-1] == "peng s5"
