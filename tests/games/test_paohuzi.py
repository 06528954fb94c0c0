"""Paohuzi's rules, on stacked decks: random play seldom reaches the rare ones."""

import pickle
from collections import Counter

import pytest
import zipai
from support import KINDS, sets, texts, views, walk
from zipai import CardError, Game, IllegalMove, RulesError

# Six groups with 21 points and three red cards; with s4 s5 it waits on s3 or s6.
SIX = "b1 b1 b1  b9 b9 b9  b2 b7 b10  s8 s8 b8  b4 b5 b6  s9 s9 s9"
READY = f"{SIX}  s4 s5"


def deal(*hands, shown, stock="", **rules):
    """Deals these cards from the dealer on, and has `stock` on top of the stock.

    Hands are filled up to 20 with no third copy of a card, and no card that is shown or stocked.
    """
    return Game("paohuzi", **rules).start(0, decks=[stacked(hands, shown, stock, rules)])


def stacked(hands, shown, stock, rules):
    empty = rules.get("players", 3) - len(hands)
    hands = [hand.split() for hand in hands] + [[] for _ in range(empty)]
    kept = [shown, *stock.split()]
    rest = Counter(KINDS * 4)
    rest.subtract([card for hand in hands for card in hand] + kept)
    for hand in hands:
        given = set(hand)
        while len(hand) < 20:
            spare = [card for card in +rest if hand.count(card) < 2]
            card = min(spare, key=lambda c: (c in kept, c in given, hand.count(c), -rest[c]))
            hand.append(card)
            rest[card] -= 1
    deck = [card for cards in zip(*hands, strict=True) for card in cards]
    return [*deck, *kept, *rest.elements()]


def play(state, *moves):
    for move in moves:
        state.apply(move)
    return state


def pass_until(state, seat, verb):
    """Passes until that seat is asked for that verb."""
    while not (state.player == seat and any(move.verb == verb for move in state.legal)):
        state.apply("pass")
    return state


def melds(state, seat, viewer=None):
    own = state.view(seat if viewer is None else viewer).melds[seat]
    return [(meld.kind, str(meld), meld.points) for meld in own]


def asked(state):
    return state.player, texts(state.legal)


def refusal(state, move):
    with pytest.raises(IllegalMove) as refused:
        state.apply(move)
    return str(refused.value)


def offers(state, seat, moves=40):
    """The claims that a seat is offered while all pass, and discard their highest card."""
    found = []
    while not state.over and len(state.history) < moves:
        found += texts(state.legal) if state.player == seat else []
        state.apply("pass" if "pass" in state.legal else state.legal[-1])
    return found


# The opening


def test_the_deal_shows_the_dealers_last_card():
    state = deal(shown="b3", dealer=1)
    view = state.view(0)
    assert (view.hand_sizes, view.stock_size, view.player) == ((20, 21, 20), 19, 1)
    assert [(e.kind, e.seat, texts(e.cards)) for e in view.events[1:]] == [("show", 1, ["b3"])]
    assert (view.phase, view.offer, view.offer_from, view.drawn) == ("discard", None, None, None)


def test_a_kan_stays_in_the_hand_and_cannot_be_discarded():
    state = deal("s5 s5", shown="s5")
    assert (state.hands[0].count("s5"), melds(state, 0)) == (3, [])
    assert "are a kan" in refusal(state, "discard s5")


def test_with_two_dealt_tis_the_next_group_needs_no_discard():
    state = deal("s9", "s1 s1 s1 s1 b2 b2 b2 b2 s9 s9", shown="b8", stock="b5")
    assert melds(state, 1, viewer=2) == [("ti", "[s1 s1 s1 s1]", 9), ("ti", "[b2 b2 b2 b2]", 12)]
    play(state, "discard s9", "peng s9")
    assert ("turn", 2) in [(event.kind, event.seat) for event in state.view(0).events]
    assert state.view(0).hand_sizes[1] == 10


def test_the_dealer_discards_even_with_two_tis():
    state = deal("s1 s1 s1 s1 b2 b2 b2", shown="b2")
    assert (state.player, state.view().phase, len(state.hands[0])) == (0, "discard", 13)


def test_the_dealers_own_complete_hand_is_self_turned():
    state = deal(READY, shown="s6")
    assert asked(state) == (0, ["pass", "win"])
    assert play(state, "win").scores == (8, -4, -4)  # 21 points: 1 + 2 + 1.


def test_a_win_on_the_dealers_shown_card_even_from_a_ti():
    state = deal("s6 s6 s6", "", READY, shown="s6")
    assert (asked(state), melds(state, 0)[0][0]) == ((2, ["pass", "win"]), "ti")
    view = state.view()
    assert (view.offer, view.offer_from, view.offer_turned) == ("s6", 0, True)
    assert play(state.copy(), "win").scores == (-3, -3, 6)
    assert play(state, "pass").view(0).phase == "discard"


def test_the_shown_card_makes_no_pao_unless_it_wins():
    state = deal("", "s6 s6 s6", shown="s6")
    assert (state.player, melds(state, 1)) == (0, [])


FIVE_KANS = "s1 s1 s1 s3 s3 s3 s5 s5 s5 b1 b1 b1 b3 b3 b3"


@pytest.mark.parametrize(
    ("hand", "min_points", "each"),
    [
        (f"{FIVE_KANS} s8 b5 b8 s2 s10", 15, 3),  # 21 points.
        (f"{FIVE_KANS} s8 b5 b8 s2 s10", 30, 1),  # Worth the minimum.
        (f"{FIVE_KANS} s8 b5 b8 s9 b9", 15, 15),  # Black, since the shown b7 is not its own.
        (f"{FIVE_KANS} s1 b5 b8 s2 s10", 15, 5),  # A ti among the five: 27 points.
        ("s1 s1 s1 s1 s3 s3 s3 s3 s5 s5 s5 s5 s2 s7 s9 b1 b3 b5 b8 b10", 15, 5),
    ],
)
def test_five_kans_or_three_tis_win_as_dealt(hand, min_points, each):
    state = deal("", hand, shown="b7", min_points=min_points)
    assert asked(state) == (1, ["pass", "win"])
    assert play(state, "win").scores == (-each, 2 * each, -each)


def test_the_dealers_five_kans_are_not_self_turned_and_four_are_not_enough():
    assert play(deal(f"{FIVE_KANS} s8 b5 b8 s2 s10", shown="b7"), "win").scores == (6, -3, -3)
    assert deal("", FIVE_KANS[9:], shown="b7").view(0).phase == "discard"


def test_opening_wins_are_asked_from_the_dealer_to_the_left():
    other = "s2 s2 s2 s7 s7 s7 s10 s10 s10 b2 b2 b2 b10 b10 b10"
    state = deal("", FIVE_KANS, other, shown="b7", dealer=1)
    assert [now.player for now in (state.copy(), play(state, "pass"))] == [2, 0]


def test_a_dealer_with_no_free_card_lets_the_next_player_turn():
    state = play(deal(f"{FIVE_KANS} s8 s8 s8 b8 b8", shown="b8", stock="b6"), "pass")
    turn = next(event for event in state.view(0).events if event.kind == "turn")
    assert (turn.seat, turn.cards, len(state.hands[0])) == (1, ("b6",), 21)


# Groups that make themselves


def after_a_dead_discard(*hands, stock, **rules):
    """The dealer discards the only b3 in play, all pass, and seat 1 turns the first of `stock`."""
    state = play(deal(*hands, shown="b3", stock=f"{stock} b3 b3 b3", **rules), "discard b3")
    while state.view(0).stock_size == 19:
        state.apply("pass")
    return state


def test_a_wei_is_hidden_until_the_end():
    state = after_a_dead_discard("", "b5 b5", stock="b5")
    assert (melds(state, 1), state.view().phase) == ([("wei", "(b5 b5 b5)", 6)], "discard")
    view = state.view(2)
    assert (melds(state, 1, viewer=2), view.unseen.count("b5")) == ([(None, "(? ? ?)", None)], 4)
    told = [(e.kind, e.cards, e.points) for e in view.events[-2:]]
    assert told == [("turn", None, None), ("wei", None, None)]
    state = after_a_dead_discard("", "b5 b5", "b5", stock="b5", min_points=100)
    offers(state, 0, moves=1000)
    assert ("wei", "(b5 b5 b5)", 6) in melds(state, 1, viewer=2)
    assert ("show", 1, ("b5",) * 3) in [(e.kind, e.seat, e.cards) for e in state.view(2).events]


def test_a_wei_is_shown_after_its_peng_was_passed():
    state = play(deal("", "b5 b5", shown="b5", stock="b5"), "discard b5")
    assert asked(state) == (1, ["pass", "peng b5"])
    pass_until(state, 1, "discard")
    assert melds(state, 1, viewer=2) == [("wei", "[b5 b5 b5]", 6)]
    assert state.view(2).events[-2].cards == ("b5",)


def test_a_kan_becomes_a_ti_on_its_holders_turn_and_a_pao_on_anothers():
    own = after_a_dead_discard("", "s5 s5 s5", stock="s5")
    assert (melds(own, 1, viewer=0), own.player) == ([("ti", "[s5 s5 s5 s5]", 9)], 1)
    other = after_a_dead_discard("s5 s5 s5", stock="s5")
    assert (melds(other, 0, viewer=1), other.player) == ([("pao", "[s5 s5 s5 s5]", 6)], 0)
    discarded = play(deal("", "", "b5 b5 b5", shown="b5"), "discard b5")
    assert (melds(discarded, 2), discarded.player) == ([("pao", "[b5 b5 b5 b5]", 9)], 2)
    assert discarded.view().discards == ((), (), ())


def test_only_the_first_quad_is_followed_by_a_discard():
    state = play(deal("", "s1 s1 s1 s1 b5 b5 b5", shown="b5", stock="b9"), "discard b5")
    assert [(e.kind, e.seat) for e in state.view(0).events[4:6]] == [("pao", 1), ("turn", 2)]


def test_a_turned_card_makes_a_pao_of_a_peng():
    state = play(deal("", "s5 s5 b9", shown="s5", stock="s5 b9 b9 b9"), "discard s5", "peng s5")
    assert melds(state, 1) == [("peng", "[s5 s5 s5]", 1)]
    pass_until(play(state, "discard b9"), 1, "discard")
    assert melds(state, 1) == [("pao", "[s5 s5 s5 s5]", 6)]


def test_a_discard_makes_no_pao_of_a_peng():
    state = deal("", "s5 s5 b9", "b9 b9 s5", shown="s5")
    play(state, "discard s5", "peng s5", "discard b9", "peng b9", "discard s5")
    assert melds(state, 1)[0][0] == "peng"


# Wins


def test_a_win_is_asked_before_a_pao_and_pays_more_to_the_turner():
    turned = after_a_dead_discard("s6 s6 s6", READY, stock="s6")
    assert play(turned.copy(), "win").scores == (-4, 8, -4)
    assert melds(play(turned, "pass"), 0)[0][0] == "pao"
    assert play(after_a_dead_discard("", "", READY, stock="s6"), "win").scores == (-3, -3, 6)


def test_too_few_points_are_not_asked():
    assert "win" in after_a_dead_discard("", READY, stock="s6", min_points=21).legal
    assert "win" not in after_a_dead_discard("", READY, stock="s6", min_points=22).legal


def test_a_wei_can_win():
    state = after_a_dead_discard("", f"{SIX} s5 s5", stock="s5")
    assert (asked(state), state.view().offer) == ((1, ["pass", "win"]), None)
    assert play(state.copy(), "win").scores == (-5, 10, -5)  # 24 points, self-turned.
    assert play(state, "pass").view(1).phase == "discard"


def test_three_alike_made_by_the_winning_card_are_a_peng():
    state = after_a_dead_discard("", "", f"{SIX} s5 s5", stock="s5", min_points=22)
    assert play(state, "win").scores == (-1, -1, 2)


def test_a_pao_wins_with_a_pair():
    state = after_a_dead_discard("", "", f"{SIX} s5 s5", stock="b9")
    assert play(state, "win").scores == (-4, -4, 8)  # 24 points.


def test_a_win_may_break_a_pao():
    # As a pao, the s9 would leave s7 s8 for a pair.
    hand = "b1 b1 b1  b9 b9 b9  b2 b7 b10  s4 s5 s6  b4 b5 b6  s9 s9 s9  s7 s8"
    state = after_a_dead_discard("", "", hand, stock="s9")
    assert play(state.copy(), "win").scores == (-3, -3, 6)
    assert melds(play(state, "pass"), 2)[0][0] == "pao"


def test_a_winning_card_is_used_where_it_scores_more():
    # A pao, b7 b8 b9 and a pair of b10 make 9; the kan, b2 b7 b10 and b8 b9 b10 make 12.
    hand = "s4 s5 s6  s4 s5 s6  s7 s8 s9  s1 s1 b1  b2 b2 b2  b7 b8 b9 b10 b10"
    free = after_a_dead_discard("", "", hand, stock="b2", min_points=0)
    assert play(free, "win").scores[2] == 2 * (1 + 12 // 3)
    # A pao and a pair of b5 make 6; the kan and s5 b5 b5 make 3.
    pao = after_a_dead_discard(
        "",
        "",
        "s5 s5 s5 b5 b5 s1 s1 b1 s2 s3 s4 s7 s8 s9 b7 b8 b9 s6 s6 b6",
        stock="s5",
        min_points=0,
    )
    assert play(pao, "win").scores[2] == 2 * (1 + 6 // 3)


def test_a_discard_wins_only_by_option_and_its_discarder_pays_for_both():
    def discarded(**rules):
        return play(deal("s6", "", READY, shown="b3", **rules), "discard s6")

    assert "win" not in discarded().legal
    assert play(discarded(discard_wins=True), "win").scores == (-6, 0, 6)


@pytest.mark.parametrize(
    ("groups", "points", "colour"),
    [
        ("b4 b5 b6  s8 s8 b8  s9 s9 s9  s1 s1 s1", 18, 5),
        ("b4 b5 b6  s8 s8 b8  s9 s9 s9  s1 s2 s3", 18, 3),
        ("b5 b6 b7  s8 s8 b8  s9 s9 s9  s1 s2 s3", 18, 1),
        ("b2 b7 b10  s2 s7 s10  s2 s7 s10  s8 s8 b8", 24, 1),
        ("b2 b7 b10  s2 s7 s10  s2 s7 s10  b5 b6 b7", 24, 2),
        ("b2 b7 b10  s2 s7 s10  b2 b7 b10  s2 s7 s10", 30, 2),
    ],
    ids=["no red", "one", "two", "nine", "ten", "twelve"],
)
def test_colour_multiplies_the_payment(groups, points, colour):
    state = after_a_dead_discard("", "", f"b1 b1 b1 b9 b9 b9 {groups} s4 s5", stock="s6")
    assert play(state, "win").scores[0] == -(1 + (points - 15) // 3) * colour


def test_the_winning_card_counts_for_colour_and_thirteen_red_pay_fourfold():
    hand = "b1 b1 b1 b9 b9 b9 b2 b7 b10 s2 s7 s10 b2 b7 b10 s2 s7 s10 s5 s6"
    paid = [
        play(after_a_dead_discard("", "", hand, stock=c), "win").scores[0] for c in ("s4", "s7")
    ]
    assert paid == [-6 * 2, -6 * 4]


def test_an_empty_stock_ends_the_game_with_no_winner():
    state = deal(shown="b3", min_points=100)
    offers(state, 0, moves=1000)
    assert (state.over, state.winners, state.scores) == (True, (), (0, 0, 0))
    assert state.view(0).stock_size == 0


def test_the_referee_and_every_view_lay_out_the_winning_hand():
    state = after_a_dead_discard("", "", f"{SIX} s5 s5", stock="b9")
    assert (state.winning_hand, state.reckoning) == (None, None)
    won = play(state, "win").winning_hand
    assert ([meld.kind for meld in won.melds], won.points) == (
        ["kan", "kan", "pao", "chi", "chi", "chi", "pair"],
        24,
    )
    assert state.reckoning == "24 points, 3 red cards: (1 + 3) x 1 = 4 from each loser."
    assert "winning hand" in str(state)
    for view in views(state):
        assert (view.winning_hand, view.payment) == (won, state.payment)
        assert "[s5 s5]" in str(view)


def test_each_win_is_paid_as_its_hand_is_laid_out():
    wins = 0
    for seed in range(300):
        game = Game("paohuzi", min_points=seed % 10, discard_wins=seed % 2 == 0)
        state = zipai.play(game, ["greedy"] * 3, seed=seed)
        if won := state.winning_hand:
            reds = sum(card.rank in (2, 7, 10) for meld in won.melds for card in meld.cards)
            colour = {0: 5, 1: 3}.get(reds, 1 if reds < 10 else 2 if reds < 13 else 4)
            turned = "self-turned" in state.reckoning
            assert max(state.scores) == 2 * (1 + (won.points - seed % 10) // 3 + turned) * colour
            assert (len(won.melds), sum(state.scores)) == (7, 0)
            wins += 1
    assert wins > 100


# Claims

NO_SMALL = "b1 b1 b2 b2 b4 b4 b6 b6 b7 b7 b8 b8 b9 b9 b10 b10"


def test_a_peng_comes_before_a_chi_and_a_discard_is_for_the_next_player_alone():
    state = play(deal("", "s4 s6", "s5 s5 s4 s6 b5", shown="s5", stock="b9 s5"), "discard s5")
    assert asked(state) == (2, ["pass", "peng s5"])
    assert (play(state, "pass").player, "chi s4 s5 s6" in state.legal) == (1, True)
    assert play(state, "pass").view(0).stock_size < 19


def test_a_turned_card_is_for_the_turner_and_then_the_next_player():
    state = after_a_dead_discard("s4 s6", "s4 s6", "s4 s6", stock="s5 b9 s5 s5 s5")
    assert [state.player, play(state, "pass").player] == [1, 2]
    assert play(state, "pass").view(0).stock_size < 18


def test_other_copies_go_down_too_and_in_the_open():
    hand = f"{NO_SMALL[3:]} s3 s4 s5 s6 s7"
    state = play(deal("", hand, shown="s5", stock="s5 s5"), "discard s5")
    assert asked(state) == (1, ["pass", "chi s3 s4 s5", "chi s5 s6 s7"])
    assert "other s5 must go down" in refusal(state, "chi s4 s5 s6")
    assert asked(play(state, "chi s5 s6 s7")) == (1, ["chi s3 s4 s5"])
    assert [(view.player, view.offer) for view in views(state)] == [(1, None)] * 3
    assert [view.phase for view in views(state)] == ["discard", "bi", "discard"]
    assert "other s5 must go down" in refusal(state, "pass")
    assert play(state, "chi s3 s4 s5").view().phase == "discard"


def test_a_bi_that_cannot_be_placed_is_no_chi():
    state = play(deal("", f"{NO_SMALL} s1 s4 s5 s6", shown="s5", stock="s5 s5"), "discard s5")
    assert state.view(0).discards[0] == ("s5",)
    assert state.view(0).stock_size < 19


def test_a_passed_chi_or_a_discarded_card_is_not_offered_again():
    state = deal("s4 s6", "s4 s6", shown="s5", stock="s5 s5 s5", min_points=100)
    assert "chi s4 s5 s6" in play(state, "discard s5").legal
    play(state, "pass")
    assert [texts(view.passed) for view in views(state)] == [["s5"], ["s5"], []]
    for seat in (0, 1):
        later = state.copy()
        while later.view(0).stock_size >= 16:
            assert (later.player, later.view().offer) != (seat, "s5")
            later.apply("pass")


def test_a_passed_peng_is_not_offered_again_but_its_chi_is():
    state = play(
        deal("", f"{NO_SMALL[3:]} s5 s5 b5 s4 s6", shown="s5", stock="b3 s5"), "discard s5"
    )
    assert play(state, "pass").view(1).passed == ("s5",)
    assert asked(state) == (1, ["pass", "chi s5 s5 b5", "chi s4 s5 s6"])
    assert play(state, "pass").view(1).passed[:2] == ("s5", "s5")
    assert "peng s5" not in offers(state, 1)


SIX_KANS = f"{FIVE_KANS} b8 b8 b8"


@pytest.mark.parametrize("pair", ["b6 b6", "b4 b5"])
def test_no_claim_may_leave_a_player_owing_a_discard_with_no_free_card(pair):
    state = play(deal("b6", f"{SIX_KANS} {pair}", shown="b10", stock="s9"), "pass", "discard b6")
    assert (state.player, state.view(0).offer) != (1, "b6")
    assert state.view(0).discards[0] == ("b6",)


def test_a_player_with_no_free_card_does_not_discard():
    state = deal("", f"{SIX_KANS} b6 b6", shown="b10", stock="b6 s9 b10 b10 b10", min_points=100)
    play(state, "pass", "discard b10")
    told = [(event.kind, event.seat) for event in state.view(0).events]
    assert told[3:6] == [("turn", 1), ("wei", 1), ("turn", 2)]


# What the others see


def test_a_pass_changes_nothing_that_the_others_see():
    compared = 0
    for seed in range(60):
        for state in walk(Game("paohuzi", min_points=0, discard_wins=True).start(seed), seed):
            if "pass" not in state.legal:
                continue
            after = play(state.copy(), "pass")
            for seat in {0, 1, 2} - {state.player}:
                before, now = state.view(seat), after.view(seat)
                assert (before.player, before.phase, before.legal) == (None, None, ())
                assert all(event.seat == seat for event in now.events if event.kind == "pass")
                if now.player is None and len(now.events) == len(before.events):
                    assert (now, str(now)) == (before, str(before))
                    assert pickle.dumps(now) == pickle.dumps(before)
                    compared += 1
    assert compared > 50


def test_kans_weis_and_who_is_asked_leave_no_trace():
    def seen(one, two, stock, moves=()):
        dealer = "s1 s1 s2 s2 s3 s3 s4 s4 s6 s6 s7 s7 s8 s8 s9 s9 s10 s10 b1 b1"
        state = play(deal(dealer, one, two, shown="b3", stock=stock), *moves)
        view = state.view(0)
        return view, hash(view), str(view), view.to_dict(), pickle.dumps(view)

    assert seen("b5 b5 b5 b6 b6 b6", "", "") == seen("", "b7 b7 b7", "")
    apart = "s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s1 s2 b6 b7 b8 b9 b10 b10"
    weis = [seen(f"{apart} {c} {c}", "", f"{c} b3 b3 b3", ["discard b3"]) for c in ("b2", "b5")]
    assert weis[0] == weis[1]
    assert weis[0][0].melds[1][0].kind is None
    rest, moves = "b3", ["discard b3"]
    assert seen("b3 b3", "", rest, moves) == seen("", "b3 b3", rest, moves)


def test_a_copy_that_must_still_go_down_leaves_no_trace():
    dealer = "s1 s1 s2 s2 s3 s3 s4 s4 s6 s6 s7 s7 s8 s8 s9 s9 s10 s10 b3 b3"
    owing, done = (
        play(
            deal(dealer, f"{NO_SMALL[3:]} s3 s4 {card} s6 s7", shown="s5", stock="s5 s5"),
            "discard s5",
            "chi s5 s6 s7",
        )
        for card in ("s5", "s9")
    )
    assert (owing.view().phase, done.view().phase) == ("bi", "discard")
    assert owing.view(0) == done.view(0)
    assert owing.view(0).to_dict() == done.view(0).to_dict()


# Scoring with no game in progress


def test_best_hand_splits_for_the_most_points():
    game = Game("paohuzi")
    groups = ["kan s4", "chi s1 s2 s3", "PENG b9 b9 b9", "wei 捌"]
    best = game.best_hand("b1 b1 b1 b2 b2 b2 b3 b3 b3", groups)
    assert [meld.kind for meld in best.melds] == ["kan", "chi", "peng", "wei", "chi", "chi", "chi"]
    assert best.points == sum(meld.points for meld in best.melds) == 3 + 3 + 3 + 6 + 18
    assert best == game.best_hand("b1 b1 b1 b2 b2 b2 b3 b3 b3", best.melds[:4])
    assert {best} == {pickle.loads(pickle.dumps(best))}


def test_best_hand_needs_a_pair_exactly_when_there_is_a_quad():
    game, five = Game("paohuzi"), "s1 s2 s3 s1 s2 s3 s7 s8 s9 b4 b5 b6 b2 b7 b10"
    best = game.best_hand(f"{five} s6 s6", ["ti s5"])
    assert (best.points, best.melds[-1].kind, str(best.melds[-1])) == (21, "pair", "[s6 s6]")
    assert game.best_hand(f"{five} s6 s6 b6", ["ti s5"]) is None
    assert game.best_hand(f"{five} s6 s6", ["kan s5"]) is None
    assert game.best_hand(five) is game.best_hand(KINDS * 4) is None
    assert game.best_hand(f"{five} s6 s6 s6", ["kan s5"]).points == 16


@pytest.mark.parametrize(
    ("free", "groups", "error", "reason"),
    [
        ("s4 s4", ["kan s4"], RulesError, "five s4, but the deck has four"),
        ("w", [], RulesError, "no w"),
        ("", ["kann s4"], RulesError, "did you mean 'kan'"),
        ("", ["chi s1 s2 s4"], RulesError, "a chi is"),
        ("", ["pao s1 s1 s1"], RulesError, "four cards alike"),
        ("", ["? ? ?"], RulesError, "name its cards"),
        ("", [4], RulesError, "like 'kan s4'"),
        ("", 4, RulesError, "like 'kan s4'"),
        ("", ["kan x"], CardError, "cannot read"),
    ],
)
def test_best_hand_says_what_is_wrong(free, groups, error, reason):
    with pytest.raises(error, match=reason):
        Game("paohuzi").best_hand(free, groups)


def test_other_games_have_no_best_hand():
    with pytest.raises(RulesError, match="no hands to split"):
        Game("2-7-10").best_hand("s1 s2 s3")


def test_sets_are_valued_face_up():
    assert sets(Game("paohuzi"), "b1 b1 b1 b1 b2 b3") == [
        ("peng", "[b1 b1 b1]", 3),
        ("pao", "[b1 b1 b1 b1]", 9),
        ("chi", "[b1 b2 b3]", 6),
        ("pair", "[b1 b1]", 0),
    ]
