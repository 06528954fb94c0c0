"""Paohuzi tables that are described, the states sampled from its views, and hints."""

import json
from collections import Counter

import pytest
import zipai
from support import KINDS, cli, finish, texts, views, walk
from test_paohuzi import FIVE_KANS, READY, SIX, SIX_KANS, deal, play
from test_positions import timeless
from zipai import Game, RulesError, State, View

GAME = Game("paohuzi")
TWENTY = "s1 s1 s2 s3 s4 s4 s5 s7 s8 s9 b1 b2 b2 b4 b5 b6 b7 b8 b9 b9"
SEVENTEEN = TWENTY[9:]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"hand": f"{TWENTY} b10"}, {"phase": "discard", "stock_size": 19, "offer": None}),
        (
            {"hand": TWENTY, "offer": "s4"},
            {"phase": "peng", "offer_from": 2, "offer_turned": False, "discards": [[], [], ["s4"]]},
        ),
        ({"hand": TWENTY, "offer": "s4", "phase": "chi"}, {"passed": ["s4"]}),
        ({"hand": TWENTY, "offer": "s4", "passed": "s4"}, {"phase": "chi"}),
        (
            {"hand": TWENTY, "offer": "s6", "offer_from": 0, "discards": "/ / b10"},
            {"phase": "chi", "offer_turned": True, "stock_size": 18},
        ),
        (
            {"hand": READY, "offer": "s6", "offer_from": 1, "offer_turned": True},
            {"legal": ["pass", "win"]},
        ),
        ({"hand": f"{READY} s6"}, {"phase": "win", "offer": "s6", "hand_sizes": [21, 20, 20]}),
        ({"hand": SIX, "melds": {0: "wei s5"}, "discards": "s1//"}, {"phase": "win"}),
        (
            {"hand": SEVENTEEN, "melds": "kan s10 / ti b10, ??? / peng b3", "offer": "s6"},
            {"hand_sizes": [20, 13, 17], "stock_size": 19},
        ),
        (
            {"hand": f"{SEVENTEEN} s6", "melds": {0: "chi s1 s2 s3"}, "discards": "b3//"},
            {"phase": "discard", "stock_size": 18},
        ),
    ],
)
def test_what_is_left_out_has_a_default(given, expected):
    view = GAME.view(**given)
    assert {key: view.to_dict()[key] for key in expected} == expected
    assert View.from_dict(view.to_dict()) == view == view.sample(1).view()
    sample = finish(view.sample(1))
    assert State.from_json(sample.to_json()) == sample


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"hand": TWENTY, "player": 0}, "must hold 21 to discard, or else be offered a card"),
        ({"hand": SEVENTEEN, "offer": "s6"}, "holds 17 cards, kans included"),
        ({"hand": "s1 s1 s1 s1"}, "give 'ti s1' in melds"),
        ({"hand": TWENTY, "offer": "s4", "melds": {1: "peng s4"}}, "six s4"),
        ({"hand": TWENTY, "offer": "s6", "offer_from": 1}, "cannot be asked to take s6"),
        ({"hand": TWENTY, "offer": "s6", "passed": "s6"}, "cannot be asked to take s6"),
        ({"hand": TWENTY, "offer": "s6", "phase": "win"}, "cannot be asked to win on s6"),
        ({"hand": TWENTY, "offer": "s4", "offer_from": 0}, "makes its wei or ti at once"),
        ({"hand": READY, "offer": "b9"}, "a pao by itself"),
        ({"hand": f"{READY} s1", "discards": "/b9/"}, "the fourth b9"),
        ({"hand": TWENTY, "offer": "s6", "melds": {1: "(b3 b3 b3)"}}, "hidden from you"),
        ({"hand": TWENTY, "offer": "s6", "melds": {1: "kan b3"}}, "stays in its holder's hand"),
        ({"hand": TWENTY, "offer": "s6", "melds": {1: "s1 s2 s5"}}, "not a group"),
        ({"hand": TWENTY, "offer": "s6", "stock_size": 5}, "leave 19"),
        ({"hand": TWENTY, "offer": "s6", "scores": [2, -1, -1]}, "0 until there is one"),
        ({"hand": SEVENTEEN, "offer": "s6", "melds": {0: "peng s3"}}, "would have been in a kan"),
        ({"hand": TWENTY, "drawn": "s6"}, "give it as the offer"),
        ({"hand": f"{TWENTY} s6", "phase": "bi"}, "latest chi"),
        (
            {"hand": TWENTY, "offer": "s6", "melds": {1: "???, ???, ???, ???, ???, ???"}}
            | {"discards": "s2 s3 s5 s7 s8 s9 b1 b4 b5 b6 b7 b8 b3 b10 / /"},
            "cannot make up the others' hands",
        ),
    ],
)
def test_an_impossible_position_says_why(given, reason):
    with pytest.raises(RulesError, match=reason):
        GAME.view(**given)


def rare_games():
    yield deal("s6 s6 s6", "", READY, shown="s6")
    yield deal("s6", "", READY, shown="s6")
    yield deal("s1 s1 s1 s1 b2 b2 b2", "s3 s3 s3 s3 b4 b4 b4 b4", shown="b2")
    yield deal("", "s1 s1 s1 s1 s3 s3 s3 s3 s5 s5 s5 s5", shown="b2")
    yield deal(f"{FIVE_KANS} s8 s8 s8 b8 b8", shown="b8")
    yield play(deal("b6", f"{SIX_KANS} b6 b6", shown="b10", stock="b6"), "pass")
    yield play(deal("", "b5 b5", shown="b5", stock="b5"), "discard b5", "pass")
    yield deal("", f"{SIX} s5 s5", shown="b3", stock="s5")
    # A bi by a player whose two tis leave no discard owing.
    two_tis = "b1 b1 b1 b1 b2 b2 b2 b2 s3 s4 s5 s6 s7"
    yield play(deal("", two_tis, shown="s5", stock="s5 s5"), "discard s5", "chi s5 s6 s7")


def test_views_of_the_rare_rules_come_back_from_a_dict_a_sample_and_a_record():
    for start in rare_games():
        for state in (now for seed in range(4) for now in walk(start.copy(), seed)):
            assert [View.from_dict(view.to_dict()) for view in views(state)] == views(state)
            if not state.over:
                sample = State.from_json(state.view().sample(1).to_json())
                assert timeless(sample.view()) == timeless(state.view())


def test_a_sample_obeys_what_play_has_shown():
    for seed in range(25):
        for state in walk(GAME.start(seed), seed):
            if state.over:
                continue
            view, sample = state.view(), state.view().sample(seed)
            dead = Counter(card for pile in view.discards for card in pile) - Counter([view.offer])
            for seat, hand in enumerate(map(Counter, sample.hands)):
                assert max(hand.values(), default=0) < 4
                assert all(hand[card] < 3 for card in dead)
                assert all(hand[card] < 2 for card in view.discards[seat])
                laid = Counter(c for meld in sample.view(seat).melds[seat] for c in meld.cards)
                assert view.phase == "bi" or all(hand[c] + laid[c] < 3 for c in hand & laid)


def test_the_dealer_holds_the_card_on_show():
    view = deal("", "", READY, shown="s6").view()
    assert all("s6" in view.sample(seed).hands[0] for seed in range(50))


def test_a_hidden_wei_can_be_any_card_that_fits():
    view = GAME.view(hand=TWENTY, offer="s6", melds={1: "???"}, discards="b3//")
    weis = {str(view.sample(seed).view(1).melds[1][0].cards[0]) for seed in range(300)}
    unseen = Counter(texts(view.unseen))
    assert weis == {card for card in unseen if unseen[card] >= 3} - {"s6", "b3"}


def outs(found):
    return [(str(out.card), out.points, out.own_points, out.unseen) for out in found]


def test_a_hint_lists_the_cards_that_complete_the_hand_after_each_discard():
    hint = zipai.hint(GAME.view(hand=f"{READY} s5", discards="s3 / s3 /"), iterations=500, seed=1)
    waits = {str(move.action): outs(move.outs) for move in hint.moves}
    assert waits["discard s5"] == [("s3", 21, 21, 2), ("s6", 21, 21, 4)]
    assert {("s5", 22, 24, 2), ("b9", 24, 27, 1)} <= set(waits["discard s4"])
    assert (waits["discard b7"], hint.outs) == ([], hint.moves[0].outs)


def test_a_hand_between_turns_gets_only_its_outs():
    hint = zipai.hint(GAME.view(hand=READY))
    assert (hint.moves, outs(hint.outs)) == ((), [("s3", 21, 21, 4), ("s6", 21, 21, 4)])
    with pytest.raises(RulesError, match="no card completes the hand"):
        zipai.hint(GAME.view(hand=TWENTY))


def test_outs_agree_with_best_hand():
    checked = 0
    for seed in range(12):
        state = zipai.play(GAME, ["expert"] * 3, seed=seed)
        view = state.at(len(state.history) - 1).view()
        if "pass" not in view.legal or view.offer is None:
            continue
        kans = {card for card in view.hand if view.hand.count(card) == 3}
        free = [card for card in view.hand if card not in kans]
        groups = [*view.melds[view.seat], *(f"kan {card}" for card in kans)]
        owned = Counter(texts([*view.hand, *(c for m in view.melds[view.seat] for c in m.cards)]))
        listed = {str(out.card): out.points for out in zipai.hint(view, iterations=1).outs}
        # A third or fourth copy can also make a pao, which `best_hand` is not told of.
        for card in (card for card in KINDS if owned[card] < 3):
            best = GAME.best_hand([*free, card], groups)
            assert listed.get(card) == (best and best.points)
            checked += best is not None
    assert checked > 5


def test_the_command_shows_outs_and_marks_those_with_too_few_points():
    table = ["--offer", "s8", "--offer-turned", "--offer-from", 1, "--passed", "b3"]
    asked = ["hint", "跑胡子", "--hand", READY, *table, "--iterations", 200]
    shown = cli(*asked, "--rule", "min_points=22").stdout
    assert ["pass", "s3", "21*", "21*", "4"] in [line.split() for line in shown.splitlines()]
    plain = json.loads(cli(*asked, "--json").stdout)
    assert plain["outs"][0] == {"card": "s3", "points": 21, "own_points": 21, "unseen": 4}
    assert {move["action"] for move in plain["moves"]} == {"pass", "peng s8"}


@pytest.mark.parametrize(("better", "worse"), [("greedy", "random"), ("expert", "greedy")])
def test_the_built_ins_rank_by_score(better, worse):
    first, second = zipai.tournament(
        GAME, [worse, better], games=1200, seed=1, by="score"
    ).standings
    assert first.bot == better
    assert first.mean_score_ci[0] > 0 > second.mean_score_ci[1]
