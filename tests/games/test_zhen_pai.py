import pytest
from support import finish, sets, start, texts, walk
from zipai import Game, IllegalMove


def game(**rules):
    return Game("zhen-pai", **rules)


FOUR_PAIRS = "s1 s1 s2 s2 s3 s3 s4 s4"
# Three mixed pairs, and s9 alone.
WAITING = f"{FOUR_PAIRS} s5 b5 s6 b6 s7 b7 s9"
# Four mixed pairs, and three cards alone.
SPREAD = "s1 s1 s2 s2 s5 b5 s6 b6 s7 b7 s8 b8 s9 b10 b3"


def test_pairs_are_pure_or_mixed_and_the_wild_makes_a_pure_one():
    assert sets(game(wild=True), "s3 s3 b3 w") == [
        ("pure", "[s3 s3]", 1),
        ("pure", "[s3 *s3]", 1),
        ("pure", "[b3 *b3]", 1),
        ("mixed", "[s3 b3]", 1),
    ]


def test_dealt_pairs_are_laid_by_themselves_and_are_the_score():
    state = start(game(), "s2 s2 s2 s1 s1 s1 s1 s3 s4 s5 s6 s7 s8 s9 s10")
    assert texts(state.view(1).melds[0]) == ["[s1 s1]", "[s1 s1]", "[s2 s2]"]
    assert (state.scores[0], state.hands[0].count("s2"), len(state.hands[0])) == (3, 1, 9)


def test_a_drawn_pair_is_laid_in_the_open_and_a_discard_still_follows():
    state = start(game(), SPREAD, then="s9", moves=["draw"])
    assert (state.scores[0], state.player, state.view().phase) == (3, 0, "discard")
    assert [(e.kind, e.cards) for e in state.view(1).events[-2:]] == [
        ("draw", ("s9",)),
        ("pair", ("s9", "s9")),
    ]


def test_a_draw_that_is_not_laid_is_hidden():
    state = start(game(), SPREAD, then="b1", moves=["draw"])
    assert (state.view(0).events[-1].cards, state.view(1).events[-1].cards) == (("b1",), None)


def test_a_discard_can_be_claimed_for_a_pure_pair_only():
    deal = {"then": "b1", "avoid": "b9"}
    assert start(game(), SPREAD, WAITING, **deal, moves=["draw", "discard s9"]).legal == (
        "draw",
        "claim s9 s9",
    )
    state = start(game(), "b9", WAITING, **deal, moves=["draw", "discard b9"])
    assert state.legal == ("draw",)


def test_a_hand_that_pairs_up_whole_is_laid_and_wins():
    state = start(game(), WAITING, then="s9", moves=["draw"])
    assert (state.winners, state.scores[0], state.hands[0]) == ((0,), 8, ())
    assert [meld.kind for meld in state.view(1).melds[0]] == ["pure"] * 5 + ["mixed"] * 3


def test_too_many_mixed_pairs_do_not_win():
    assert not start(game(), WAITING, then="b9", moves=["draw"]).over
    assert start(game(pure_pairs=4), WAITING, then="b9", moves=["draw"]).over


def test_laid_mixed_pairs_count_towards_the_limit():
    moves = ["draw", "lay s5 b5", "lay s6 b6", "lay s7 b7"]
    state = start(game(), WAITING, then="b9", moves=moves)
    assert (state.over, state.legal) == (False, ("discard s9", "discard b9"))


def test_laying_a_mixed_pair_is_optional():
    state = start(game(), SPREAD, then="b1", moves=["draw"])
    assert {"lay s5 b5", "discard s5"} <= set(state.legal)
    none_allowed = start(game(pure_pairs=8), SPREAD, then="b1", moves=["draw"])
    assert {move.verb for move in none_allowed.legal} == {"discard"}


def test_the_wild_waits_in_the_hand_until_it_completes_the_win():
    assert "w" in start(game(wild=True), SPREAD, then="w", moves=["draw"]).hands[0]
    state = start(game(wild=True), WAITING, then="w", moves=["draw"])
    assert state.winners == (0,)
    assert "[s9 *s9]" in texts(state.view(1).melds[0])


def test_the_wilds_holder_may_claim_any_discard():
    holder = SPREAD.replace("b3", "w")
    state = start(game(wild=True), "s9", holder, then="b1", moves=["draw", "discard s9"])
    assert state.legal == ("draw", "claim s9 s9", "claim s9 *s9")
    state.apply("claim s9 *s9")
    assert ("s9" in state.hands[1], "w" in state.hands[1]) == (True, False)


def test_a_discarded_wild_may_be_claimed_with_any_card():
    state = start(game(wild=True), SPREAD, WAITING, then="w", moves=["draw", "discard w"])
    assert texts(state.legal) == ["draw", *(f"claim {card} *{card}" for card in state.hands[1])]


def test_when_the_stock_runs_out_nothing_is_kept_and_the_next_seat_starts():
    states = (game(pure_pairs=8, first=1).start(seed) for seed in range(50))
    state = next(now for state in states for now in walk(state) if now.deal == 1)
    view = state.view()
    assert (state.player, view.discards, view.stock_size) == (2, ((), (), ()), 35)
    assert state.scores == tuple((15 - size) // 2 for size in view.hand_sizes)


def test_after_max_deals_nobody_wins_and_the_scores_stand():
    ended = (finish(game(pure_pairs=8, max_deals=1).start(seed)) for seed in range(50))
    state = next(state for state in ended if not state.winners)
    assert (state.payoffs, state.view(0).stock_size) == ((1 / 3,) * 3, 0)
    assert state.scores == tuple(map(len, state.view(0).melds))


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["lay s5 b5"], "a turn starts with a draw or a claim"),
        (["draw", "discard s1"], "you hold no s1"),
        (["draw", "lay s9 b9"], "you hold no b9"),
        (["draw", "lay s5 b5", "lay s6 b6", "lay s7 b7", "lay s8 b8"], "three mixed pairs"),
        (["draw", "discard b3", "claim b3 b3"], "you hold no b3"),
        (["draw", "discard b3", "claim s9 s9"], "must use the card on offer, b3"),
        (["draw", "discard b3", "claim s3 b3"], "make no set to claim"),
    ],
)
def test_a_refusal_says_why(moves, reason):
    state = start(game(), SPREAD, WAITING, then="b1", moves=moves[:-1])
    with pytest.raises(IllegalMove, match=reason):
        state.apply(moves[-1])
