import pickle
import random
from collections import Counter
from itertools import combinations

import pytest
from support import KINDS, finish, sets, start, texts, views, walk, whole_deck
from zipai import Game, IllegalMove


def game(**rules):
    return Game("2-7-10", **rules)


# With `forced_sets` off, a test can have any seat pass a chosen card along.
LOOSE = game(forced_sets=False, target=100)
LOOSE_WILD = game(forced_sets=False, target=100, wild=True)
# No s9 makes a set with these.
NO_NINES = "s1 s1 s1 s1 s2 s2 s2 s3 s3 s3 s3 s4 s4 s4 s4 s5 s5 s5 s5 s6"


def round_passing(card):
    """Seats 1 and 2 draw and throw away b9, and then `card`."""
    return ["draw", "discard b9", "draw", f"discard {card}"]


@pytest.mark.parametrize(
    ("cards", "kind", "face_up", "face_down"),
    [
        ("s4 s4 s4", "dui", 1, 4),
        ("b4 b4 b4", "dui", 3, 6),
        ("s4 s4 s4 s4", "kai", 6, 9),
        ("b4 b4 b4 b4", "kai", 9, 12),
        ("s2 s7 s10", "2-7-10", 3, 6),
        ("b2 b7 b10", "2-7-10", 6, 9),
        ("s4 s5 s6", "chi", 0, 0),
        ("b1 b2 b3", "chi", 0, 0),
        ("s5 s5 b5", "chi", 0, 0),
        ("s5 b5 b5", "chi", 0, 0),
    ],
)
def test_what_each_set_scores(cards, kind, face_up, face_down):
    assert (kind, f"[{cards}]", face_up) in sets(game(), cards)
    drawn, held = cards.split(maxsplit=1)
    state = start(game(), held, then=drawn, moves=["draw", f"lay {cards}"])
    assert state.scores[0] == state.history[-1].points == face_down
    assert game().action(f"claim {cards}").points == face_up


@pytest.mark.parametrize("cards", ["s9 s10 s1", "s9 s10 b1", "s2 s7 b10", "s4 s5 b6", "s4 s4 b5"])
def test_sequences_do_not_wrap_or_mix_suits(cards):
    assert sets(game(), cards) == []


@pytest.mark.parametrize(("cards", "face_up"), [("s1 s2 s3", 3), ("b1 b2 b3", 6)])
def test_one_two_three_scores_as_two_seven_ten(cards, face_up):
    rules = game(one_two_three=True)
    assert sets(rules, cards) == [("chi", f"[{cards}]", face_up)]
    lay = rules.action(f"lay {cards}")
    assert lay.points == pickle.loads(pickle.dumps(lay)).points == face_up + 3
    assert game().action(f"lay {cards}").points == 0


def test_the_finder_agrees_with_trying_every_combination():
    def is_set(faces):
        suits, numbers = {c[0] for c in faces}, sorted(int(c[1:]) for c in faces)
        if len(faces) == 4:
            return len(set(faces)) == 1
        run = numbers in ([2, 7, 10], [numbers[0] + step for step in range(3)])
        return len(set(numbers)) == 1 or (run and len(suits) == 1)

    rules, rng = game(wild=True), random.Random(1)
    for _ in range(100):
        hand = rng.sample(whole_deck(game()), rng.randrange(16)) + ["w"] * rng.randrange(2)
        expected = set()
        for cards in {*combinations(hand, 3), *combinations(hand, 4)}:
            for face in KINDS if "w" in cards else [None]:
                faces = [face if card == "w" else card for card in cards]
                if is_set(faces):
                    expected.add((tuple(sorted(cards)), tuple(sorted(faces))))
        melds = rules.sets(hand)
        found = [(tuple(sorted(texts(m.cards))), tuple(sorted(texts(m.faces)))) for m in melds]
        assert Counter(found) == Counter(expected)


def test_a_set_with_the_drawn_card_must_be_laid_and_ends_the_turn():
    state = start(game(), "s9 s9", then="s9", avoid="s7 s8 s10 b9", moves=["draw"])
    assert state.legal == ("lay s9 s9 s9",)
    state.apply("lay s9 s9 s9")
    assert (state.player, state.legal, state.view().offer) == (1, ("draw",), None)


def test_with_no_set_for_the_drawn_card_any_card_is_discarded():
    state = start(game(), NO_NINES, then="s9", moves=["draw"])
    assert texts(state.legal) == [f"discard s{n}" for n in (1, 2, 3, 4, 5, 6, 9)]


def test_without_forced_sets_a_player_may_discard_instead():
    state = start(LOOSE, "s9 s9", then="s9", moves=["draw"])
    assert {"lay s9 s9 s9", "discard s9"} <= set(state.legal)


def test_with_any_set_the_set_need_not_use_the_drawn_card():
    state = start(game(any_set=True), NO_NINES, then="s9", moves=["draw"])
    assert "lay s1 s1 s1" in state.legal


def test_with_discard_after_set_a_discard_follows():
    state = start(game(discard_after_set=True), "s9 s9", then="s9", moves=["draw", "lay s9 s9 s9"])
    assert (state.player, state.view().phase) == (0, "discard")
    assert {move.verb for move in state.legal} == {"discard"}


def test_a_claim_is_optional_must_gain_points_and_lies_face_up():
    deal = {"then": "s9", "moves": ["draw", "discard s9"]}
    state = start(game(), NO_NINES, "s9 s9 s8 s10", **deal)
    assert state.legal == ("draw", "claim s9 s9 s9")
    assert "claim s8 s9 s10" in start(game(claim_any_set=True), NO_NINES, "s8 s10", **deal).legal
    state.apply("claim s9 s9 s9")
    view = state.view(0)
    assert (view.scores, texts(view.melds[1]), view.discards[0]) == ((0, 1, 0), ["[s9 s9 s9]"], ())


def test_an_unclaimed_discard_is_dead():
    state = start(game(), NO_NINES, "s9 s9", then="s9", moves=["draw", "discard s9", "draw"])
    assert (state.view().offer, state.view().discards[0]) == (None, ("s9",))


def test_a_fourth_card_laid_on_a_face_down_dui_stays_face_down():
    moves = ["draw", "lay s4 s4 s4", *round_passing("b9"), "draw", "lay s4"]
    state = start(LOOSE, "s4 s4", then="s4 b9 b9 s4", moves=moves)
    assert (state.scores[0], texts(state.view(0).melds[0])) == (9, ["(s4 s4 s4 s4)"])
    other = state.view(1)
    assert (other.scores[0], texts(other.melds[0])) == (0, ["(? ? ? ?)"])
    event = other.events[-1]
    assert (event.kind, event.meld, event.cards, event.points) == ("lay", 0, None, None)


def test_a_fourth_card_claimed_turns_all_four_face_up():
    moves = ["draw", "lay s4 s4 s4", *round_passing("s4"), "claim s4"]
    other = start(LOOSE, "s4 s4", then="s4 b9 s4", moves=moves).view(1)
    assert (other.scores[0], texts(other.melds[0])) == (6, ["[s4 s4 s4 s4]"])
    assert other.events[-1].cards == ("s4",) * 4


def test_a_fourth_card_laid_on_a_face_up_dui_earns_no_bonus():
    moves = ["draw", "discard b4", "claim b4 b4 b4", "draw", "discard b9", "draw", "discard b9"]
    state = start(LOOSE, "", "b4 b4", then="b4 b9 b9 b4", moves=[*moves, "draw", "lay b4"])
    assert (state.view(0).scores[1], texts(state.view(0).melds[1])) == (9, ["[b4 b4 b4 b4]"])


def test_the_wild_keeps_its_meaning_and_scores_as_it():
    moves = ["draw", "lay b4 b4 *b4", *round_passing("b9"), "draw", "lay b4"]
    state = start(LOOSE_WILD, "b4 b4", then="w b9 b9 b4", moves=moves)
    [kai] = state.view(0).melds[0]
    assert (kai.cards, kai.faces, kai.points) == (("b4", "b4", "b4", "w"), ("b4",) * 4, 12)


def test_the_wild_can_be_discarded_and_claimed_as_a_fourth_card():
    moves = ["draw", "lay s4 s4 s4", *round_passing("w"), "claim *s4"]
    state = start(LOOSE_WILD, "s4 s4", then="s4 b9 w", moves=moves)
    assert (state.scores[0], texts(state.view(1).melds[0])) == (6, ["[s4 s4 s4 *s4]"])


def test_a_set_must_hold_the_very_kind_of_card_drawn():
    after_wild = start(game(wild=True), "s2 s7 s10", then="w", moves=["draw"])
    assert all("w" in move.cards for move in after_wild.legal)
    after_ten = start(game(wild=True), "s2 s7 w", then="s10", moves=["draw"])
    assert {"lay s2 s7 s10", "lay *s2 s7 s10"} <= set(after_ten.legal)
    assert "lay s2 s7 *s10" not in after_ten.legal


def test_reaching_the_target_wins_at_once_and_shows_every_set():
    rules = game(target=4, discard_after_set=True)
    state = start(rules, "s4 s4", then="s4", moves=["draw", "lay s4 s4 s4"])
    other = state.view(1)
    assert (state.winners, other.scores, other.melds[0][0].kind) == ((0,), (4, 0, 0), "dui")
    assert [event.kind for event in other.events[-2:]] == ["show", "deal_end"]


def test_the_deal_ends_with_the_last_draw_points_are_kept_and_the_next_seat_starts():
    state = game(target=1000, first=2).start(1)
    assert state.player == 2
    dealt_again = next(now for now in walk(state) if now.deal == 1)
    before = dealt_again.at(len(dealt_again.history) - 1)
    assert (before.view().stock_size, before.view().phase) == (0, "lay")
    assert (state.player, state.legal, state.view().melds) == (0, ("draw",), ((), (), ()))
    assert sum(state.scores) >= sum(before.scores) > 0
    assert all(view.scores == state.scores for view in views(state))


def test_after_max_deals_the_highest_score_wins_and_ties_are_shared():
    ended = [finish(game(target=1000, max_deals=1).start(seed)) for seed in range(60)]
    for state in ended:
        assert state.winners == tuple(s for s in range(3) if state.scores[s] == max(state.scores))
    assert {state.deal for state in ended} == {0}
    assert any(len(state.winners) > 1 for state in ended)


def test_others_learn_only_the_size_of_a_face_down_set():
    deal = {"then": "b2", "avoid": "b1 b3 b4 s2"}
    one = start(game(), "b2 b2 b7 b10", **deal, moves=["draw", "lay b2 b2 b2"]).view(1)
    two = start(game(), "b2 b2 b7 b10", **deal, moves=["draw", "lay b2 b7 b10"]).view(1)
    assert (one, one.to_dict(), pickle.dumps(one)) == (two, two.to_dict(), pickle.dumps(two))
    hidden = {"kind": None, "cards": None, "faces": None, "points": None}
    assert one.to_dict()["melds"][0] == [{**hidden, "size": 3, "face_down": True}]


def test_the_phase_does_not_tell_whether_the_drawn_card_makes_a_set():
    state = start(game(), NO_NINES, then="s9", moves=["draw"])
    assert (state.view(0).drawn, state.view(1).drawn, state.view(1).phase) == ("s9", None, "lay")


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["discard s1"], "a turn starts with a draw or a claim"),
        (["claim s1 s1 s1"], "there is no discard to claim"),
        (["draw", "draw"], "already taken a card"),
        (["draw", "discard b4"], "you hold no b4"),
        (["draw", "lay s6 s6 s6"], "you hold only one s6"),
        (["draw", "lay s1 s1 s1"], "must use the card you drew, s9"),
        (["draw", "lay s9"], "you have no dui of s9"),
        (["draw", "lay s1 s2 s4"], "make no set"),
        (["draw", "discard s9", "claim s8 s9 s10"], "that set scores nothing"),
        (["draw", "discard s9", "claim s2 s7 s10"], "must use the card on offer, s9"),
        (["draw", "discard s9", "claim s9 s9 s9"], "you hold no s9"),
        (["draw", "discard s9", "draw", "discard s8"], "you can lay a set, so you must"),
    ],
)
def test_a_refusal_says_why(moves, reason):
    state = start(game(), NO_NINES, "s8 s10 b1 b1", then="s9 b1", moves=moves[:-1])
    with pytest.raises(IllegalMove, match=reason):
        state.apply(moves[-1])
