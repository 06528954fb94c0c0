"""`view.tensor()`. The conformance suite checks that it hides what a view hides."""

import random
import re
from collections import Counter

import numpy as np
import pytest
import zipai
from support import FRENCH, GAMES, KINDS, ROOT, texts, views, walk, whole_deck
from zipai import Game
from zipai._core import about
from zipai.envs import tensor_layout


def some_views(game):
    for seed in range(2):
        for number, state in enumerate(walk(game.start(seed), seed)):
            if number % 5 == 0 or state.over:
                yield from views(state)


def described(view):
    """Each part as the docs describe it, from the view's attributes."""
    game, rules = view.game, view.game.rules
    kinds = FRENCH if game.name == "chinese-ten" else [*KINDS, "w"]

    def cards(pile):
        copies = Counter(texts(pile))
        return [copies[kind] for kind in kinds]

    def by_seat(value):
        rows = [np.ravel(value((view.seat + n) % game.players)) for n in range(game.players)]
        absent = about(game)["players"][1] - game.players
        return np.concatenate(rows + [np.zeros(len(rows[0]))] * absent)

    parts = {
        "player": by_seat(lambda seat: seat == view.player),
        "over": view.over,
        "winners": by_seat(lambda seat: seat in view.winners),
        "hand_sizes": by_seat(lambda seat: view.hand_sizes[seat] / 20),
        "stock_size": view.stock_size / 20,
        "deal": view.deal / rules.get("rounds", rules.get("max_deals", 1)),
        "hand": cards(view.hand),
        "unseen": cards(view.unseen),
    }
    if game.name == "chinese-ten":
        return parts | {
            "scores": by_seat(lambda seat: view.scores[seat] / 360 / rules["rounds"]),
            "dealer": by_seat(lambda seat: seat == view.dealer),
            "table": cards(view.table),
            "pending": cards([view.pending]),
            "captured": by_seat(lambda s: np.reshape(cards(view.captured[s]), (13, 4)).sum(1)),
        }
    parts |= {
        "scores": by_seat(lambda seat: min(1, view.scores[seat] / (rules.get("target") or 8))),
        "melds": by_seat(lambda s: cards(c for meld in view.melds[s] for c in meld.cards or ())),
        "discards": by_seat(lambda seat: cards(view.discards[seat])),
        "phase": [view.phase == phase for phase in ("take", "lay", "discard")],
        "offer": cards([view.offer]),
        "drawn": cards([view.drawn]),
    }

    def known(seat):
        """The kind, first card and points of each group whose cards the viewer knows."""
        kans = {c for c in view.hand if seat == view.seat and view.hand.count(c) == 3}
        laid = [(m.kind, m.cards[0], m.points) for m in view.melds[seat] if m.kind]
        return laid + [("kan", card, 3 if card.suit == "s" else 6) for card in kans]

    def threes(seat):
        weights = {"peng": 1, "wei": 2, "kan": 2}
        return cards(card for kind, card, _ in known(seat) for _ in range(weights.get(kind, 0)))

    if game.name == "paohuzi":
        pengs = {card for card in view.passed if view.hand.count(card) == 2}
        for name in ("deal", "scores", "drawn"):
            del parts[name]
        if rules["deals"] > 1:
            scale = rules["target"] or 100
            parts |= {
                "deal": view.deal / rules["deals"],
                "scores": by_seat(lambda s: 1 + view.scores[s] / (abs(view.scores[s]) + scale)),
                "dealer": by_seat(lambda seat: seat == view.dealer),
                "draws": view.draws / 4,
                "untouched": by_seat(lambda seat: view.groups_made[seat] == 0),
            }
        return parts | {
            "points": by_seat(lambda seat: sum(points for *_, points in known(seat)) / 24),
            "quads": by_seat(lambda seat: sum(m.size == 4 for m in view.melds[seat]) / 2),
            "hidden": by_seat(lambda seat: sum(m.kind is None for m in view.melds[seat]) / 2),
            "threes": by_seat(threes),
            "phase": [view.phase == phase for phase in ("win", "peng", "chi", "bi", "discard")],
            "offer_from": by_seat(lambda seat: seat == view.offer_from),
            "offer_turned": view.offer_turned,
            "passed_peng": cards(pengs),
            "passed_chi": cards((Counter(view.passed) - Counter(pengs)).elements()),
        }

    def mixed_left(seat):
        return (8 - rules["pure_pairs"] - sum(m.kind == "mixed" for m in view.melds[seat])) / 2

    def face_down(seat):
        return [
            sum(m.face_down and m.size == size for m in view.melds[seat]) / 4 for size in (3, 4)
        ]

    def duis(seat):
        own = [meld for meld in view.melds[seat] if meld.kind == "dui"]
        return cards(face for meld in own for face in meld.faces[: 1 + meld.face_down])

    if game.name == "zhen-pai":
        return parts | {"mixed_left": by_seat(mixed_left)}
    return parts | {"face_down": by_seat(face_down), "duis": by_seat(duis)}


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_each_part_holds_what_the_view_says(game):
    layout = tensor_layout(game)
    for view in some_views(game):
        tensor, expected = view.tensor(), described(view)
        assert expected.keys() == layout.keys()
        whole = np.concatenate([np.ravel(expected[name]) for name in layout])
        wrong = np.abs(tensor - whole) > 1e-6
        assert [name for name, part in layout.items() if wrong[part].any()] == []


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_game_has_one_layout_and_bounded_values(game):
    layout, usual = tensor_layout(game), list(tensor_layout(game.name).items())
    added = 5 * (game.rules.get("deals", 1) > 1)
    assert (list(layout.items())[: len(usual)], len(layout)) == (usual, len(usual) + added)
    for view in some_views(game):
        tensor = view.tensor()
        assert (tensor.shape, tensor.dtype) == (([*layout.values()][-1].stop,), np.float32)
        assert 0 <= tensor.min() <= tensor.max() <= 4
        assert tensor[layout["hand"]].sum() == len(view.hand)
        assert tensor[layout["unseen"]].sum() == len(view.unseen)


@pytest.mark.parametrize("name", zipai.games())
def test_turning_the_table_changes_no_tensor(name):
    option = "dealer" if "dealer" in Game(name).rules else "first"
    deck = whole_deck(Game(name))
    decks = [random.Random(n).sample(deck, len(deck)) for n in range(20)]
    turned = Game(name, **{option: 1}).start(decks=decks)
    for state in walk(Game(name, **{option: 0}).start(decks=decks)):
        if state.history:
            turned.apply(state.history[-1])
        for seat, view in enumerate(views(state)):
            assert (view.tensor() == turned.view((seat + 1) % state.game.players).tensor()).all()


@pytest.mark.parametrize("game", [*map(Game, zipai.games()), Game("paohuzi", deals=2)], ids=repr)
def test_the_docs_give_the_layout(game):
    page = (ROOT / "docs" / "reference" / "tensors.md").read_text(encoding="utf-8")
    titles = [about(game)["title"], *["A match of Paohuzi"] * ("deals" in repr(game))]
    section = "".join(page.partition(f"## {title}\n")[2].partition("\n## ")[0] for title in titles)
    rows = re.findall(r"^\| `(\w+)` \| (\d+) \| (\d+) \|", section, re.MULTILINE)
    listed = {part: slice(int(start), int(start) + int(length)) for part, start, length in rows}
    assert listed == tensor_layout(game)


def test_a_tensor_is_the_callers_own():
    view = Game("2-7-10").start(1).view()
    view.tensor()[:] = 0
    assert view.tensor().any()
