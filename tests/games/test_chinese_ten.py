from collections import Counter
from itertools import combinations

import pytest
from support import FRENCH, finish, sets, stack, start, texts, walk
from zipai import Game, IllegalMove

# Seat 0 plays first.
STANDARD = Game("chinese-ten", dealer=3)
RED = Game("chinese-ten", dealer=3, scoring="red")


@pytest.mark.parametrize(("players", "cards"), [(2, 12), (3, 8), (4, 6)])
def test_24_cards_are_dealt_from_the_dealers_left_then_four_to_the_table(players, cards):
    state = Game("chinese-ten", players=players, dealer=0).start(decks=[FRENCH])
    assert state.player == 1
    assert texts(state.hands[1]) == FRENCH[:24:players]
    view = state.view()
    assert (view.hand_sizes, view.stock_size) == ((cards,) * players, 24)
    assert texts(view.table) == FRENCH[24:28]


def test_everyone_deals_once_and_the_deal_passes_left():
    state = Game("chinese-ten", players=3, dealer=2).start(1)
    assert {now.deal: now.view(0).dealer for now in walk(state)} == {0: 2, 1: 0, 2: 1}


def test_the_first_jack_from_seat_0_picks_the_dealer():
    game, tries = Game("chinese-ten"), 20_000
    dealers = Counter(game.start(seed).view().dealer for seed in range(tries))
    chances, none_yet = Counter(), 1.0
    for place in range(49):
        chances[place % 4] += none_yet * 4 / (52 - place)
        none_yet *= 1 - 4 / (52 - place)
    for seat in range(4):
        assert dealers[seat] / tries == pytest.approx(chances[seat], abs=0.01)


def test_stacking_the_deck_does_not_change_the_jack():
    game = Game("chinese-ten")
    for seed in range(20):
        assert game.start(seed, decks=[FRENCH]).player == game.start(seed).player


def test_cards_match_when_they_add_to_ten_or_are_alike_from_ten_up():
    def match(one, other):
        low, high = (FRENCH.index(card) // 4 + 1 for card in (one, other))
        return low + high == 10 or low == high >= 10

    expected = [pair for pair in combinations(FRENCH, 2) if match(*pair)]
    assert [meld.cards for meld in STANDARD.sets(FRENCH)] == expected


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        *((f"{rank}C {rank}H", 20) for rank in ("10", "J", "Q", "K")),
        ("AS 9H", 15),
        *((cards, 10) for cards in ("2C 8H", "3C 7H", "4C 6H", "5C 5H")),
    ],
)
def test_standard_scoring(cards, points):
    assert sets(STANDARD, cards) == [("capture", f"[{cards}]", points)]


@pytest.mark.parametrize(
    ("cards", "players", "points"),
    [
        ("AH 9C", 4, 20),
        ("2D 8H", 4, 2 + 8),
        ("3C 7H", 4, 7),
        ("4C 6S", 4, 0),
        ("AD 9D", 4, 20 + 10),
        *((f"{rank}C {rank}H", 4, 10) for rank in ("10", "J", "Q", "K")),
        ("AS 9C", 2, 0),
        ("AS 9C", 3, 30),
        ("AS 9C", 4, 30),
        ("AC 9C", 3, 0),
        ("AC 9C", 4, 40),
    ],
)
def test_red_scoring(cards, players, points):
    game = Game("chinese-ten", scoring="red", players=players)
    assert sets(game, cards) == [("capture", f"[{cards}]", points)]


@pytest.mark.parametrize(("players", "total"), [(2, 210), (3, 240), (4, 280)])
def test_a_red_deal_holds_its_full_count(players, total):
    game = Game("chinese-ten", scoring="red", players=players, rounds=1)
    assert max(sum(finish(game.start(seed)).scores) for seed in range(20)) == total


def test_the_played_and_the_turned_card_each_capture():
    state = start(STANDARD, "7H", then="3D KS QS JS KH", moves=["play 7H"])
    assert state.scores == (10 + 20, 0, 0, 0)
    assert state.view().captured[0] == ("7H", "3D", "KH", "KS")
    assert state.view().table == ("JS", "QS")


def test_a_player_may_play_a_card_that_cannot_capture():
    state = start(STANDARD, "7H 9H", then="3D KS QS JS 10H", moves=["play 9H"])
    assert state.scores == (0, 0, 0, 0)
    assert state.view().table == ("3D", "9H", "10H", "JS", "QS", "KS")


def test_the_turned_card_can_capture_the_card_just_played():
    state = start(STANDARD, "9H", then="3D KS QS JS AS", moves=["play 9H"])
    assert state.scores[0] == 15


def test_table_cards_never_capture_each_other():
    state = start(STANDARD, "9H", then="3D 7D KS KH QS", moves=["play 9H"])
    assert (len(state.view().table), sum(state.scores)) == (6, 0)


def test_the_player_chooses_among_several_matches_before_the_stock_is_turned():
    state = start(STANDARD, "7H", then="3D 3S KS KH KD", moves=["play 7H"])
    view = state.view()
    assert (view.seat, view.pending, view.stock_size) == (0, "7H", 24)
    assert view.legal == ("take 3D", "take 3S")
    state.apply("take 3S")
    assert (state.view().pending, state.legal) == ("KD", ("take KH", "take KS"))
    state.apply("take KH")
    assert (state.player, state.view().pending, state.view().table) == (1, None, ("3D", "KS"))


@pytest.mark.parametrize(
    ("rank", "points"), [("5", 10), ("10", 20), ("J", 20), ("Q", 20), ("K", 20)]
)
def test_under_red_scoring_the_fourth_card_captures_the_other_three(rank, points):
    deal = {"then": f"{rank}C {rank}D {rank}H 9S 8S", "moves": [f"play {rank}S"]}
    red = start(RED, f"{rank}S", **deal)
    assert (red.scores[0], red.view().table) == (points, ("8S", "9S"))
    assert start(STANDARD, f"{rank}S", **deal).view().pending == f"{rank}S"
    assert sets(RED, [rank + suit for suit in "CDHS"]).count(
        ("capture", f"[{rank}C {rank}D {rank}H {rank}S]", points)
    )


def test_three_cards_of_another_rank_are_still_a_choice():
    assert len(start(RED, "7H", then="3C 3D 3H 9S", moves=["play 7H"]).legal) == 3


def test_under_red_scoring_the_dealer_captures_an_opening_table_of_four_alike():
    red = start(RED, then="KC KD KH KS")
    assert (red.scores, red.view().table, red.player) == ((0, 0, 0, 20), (), 0)
    assert len(start(STANDARD, then="KC KD KH KS").view().table) == 4
    assert len(start(RED, then="9C 9D 9H 9S").view().table) == 4


def test_cards_left_on_the_table_score_nothing():
    game = Game("chinese-ten", rounds=1)
    state = finish(game.start(1, decks=[stack(game, then="KS KH KD")]))
    assert [card.rank for card in state.view(0).table] == [13, 13]
    assert sum(state.scores) == 360 - 20


def test_the_highest_total_wins_and_a_tie_is_shared():
    game = Game("chinese-ten", rounds=1)
    ended = [finish(game.start(seed)) for seed in range(100)]
    for state in ended:
        assert state.winners == tuple(s for s in range(4) if state.scores[s] == max(state.scores))
    assert any(sorted(state.payoffs) == [0, 0, 0.5, 0.5] for state in ended)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["play KH"], "you hold no KH"),
        (["take 3D"], "no card is waiting"),
        (["play 7H", "play 9H"], "first choose what 7H captures: take 3D or 3S"),
        (["play 7H", "take KS"], "KS does not match 7H"),
        (["play 7H", "take 3H"], "3H is not on the table"),
    ],
)
def test_a_refusal_says_why(moves, reason):
    state = start(STANDARD, "7H 9H", then="3D 3S KS QS", moves=moves[:-1])
    with pytest.raises(IllegalMove, match=reason):
        state.apply(moves[-1])
