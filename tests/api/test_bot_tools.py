"""What bots read from views and states: counts, waits, events and playouts."""

import copy
import gc
import pickle
import random
from collections import Counter
from collections.abc import Mapping

import pytest
import zipai
from zipai import BotError, Card, Game, RulesError, State, View

GAMES = [*map(Game, zipai.games()), Game("2-7-10", wild=True), Game("zhen-pai", wild=True)]
each_game = pytest.mark.parametrize("game", GAMES, ids=repr)


def positions(game, seed=1):
    """One state, which moves on between the items."""
    state, rng = game.start(seed), random.Random(seed)
    while not state.over:
        yield state
        state.apply(rng.choice(state.legal))
    yield state


def fresh_view(state, seat):
    """The same view, from a state that shares nothing with this one."""
    return State.from_json(state.to_json()).view(seat)


def visible_cards(view):
    if view.game.name == "chinese-ten":
        return [*view.table, *sum(view.captured, ()), *filter(None, [view.pending])]
    melded = [card for melds in view.melds for meld in melds for card in meld.cards or ()]
    return [*sum(view.discards, ()), *melded]


@each_game
def test_the_counts_cover_the_deck_and_agree_with_the_tuples(game):
    first = game.start(1).view()
    deck = Counter([*first.hand, *first.unseen, *visible_cards(first)])
    assert deck.total() == (52 if game.name == "chinese-ten" else 80 + game.rules.get("wild", 0))
    for state in positions(game):
        view = state.view(0)
        assert view.hand_counts == {card: view.hand.count(card) for card in deck}
        assert view.unseen_counts == {card: view.unseen.count(card) for card in deck}
        assert Counter([*view.hand, *view.unseen, *visible_cards(view)]) == deck


def test_the_counts_are_a_read_only_mapping():
    view = Game("zhen-pai").start(1).view()
    counts, held = view.hand_counts, view.hand[0]
    assert isinstance(counts, Mapping)
    assert (counts[held], counts[str(held)], counts.get(held), len(counts)) == (1, 1, 1, 20)
    assert list(counts) == list(counts.keys()) == sorted(counts)
    assert list(counts.items()) == list(zip(counts, counts.values(), strict=True))
    assert counts == view.game.start(1).view().hand_counts != view.unseen_counts
    assert pickle.loads(pickle.dumps(counts)) == copy.deepcopy(counts) == dict(counts)
    for absent in (Card("w"), Card("AS"), "S1", 7, None, ("s1",)):
        assert (absent in counts, counts.get(absent), counts.get(absent, 0)) == (False, None, 0)
        with pytest.raises(KeyError):
            counts[absent]
    with pytest.raises(TypeError):
        counts[held] = 4
    counts.copy()[held] = 4
    assert view.hand_counts[held] == 1


def test_waits_are_the_outs_of_the_hand_as_it_stands():
    hand = "s1 s2 s3 s4 s5 s6 s7 s8 s9 b1 b2 b3 b4 b5 b6 b7 b8 b9 s10 s10"
    game = Game("paohuzi")
    waiting = game.view(hand=hand)
    assert waiting.waits == zipai.hint(waiting).outs
    assert "s10" in [out.card for out in waiting.waits]
    assert game.view(hand=f"{hand} b10", phase="discard").waits == ()
    assert game.start(1).view(1).waits == ()
    assert not hasattr(Game("zhen-pai").start(1).view(), "waits")


@each_game
def test_events_are_right_however_they_are_read_and_kept(game):
    rng, kept, unread = random.Random(1), [], []
    for state in positions(game):
        seat = rng.randrange(game.players)
        if rng.random() < 0.2:
            unread.append((state.view(seat), fresh_view(state, seat)))
        assert state.view(seat).events == fresh_view(state, seat).events
        if rng.random() < 0.2:
            events = state.view(seat).events
            kept.append((events, list(events), hash(events)))
    assert all(list(events) == was and hash(events) == code for events, was, code in kept)
    assert all(old.events == expected.events for old, expected in unread)
    assert state.view(0).events == fresh_view(state, 0).events


def test_copies_of_a_state_keep_their_own_events():
    state = Game("chinese-ten").start(1)
    seat = state.player
    before, branches = len(state.view().events), [state.copy() for _ in state.legal]
    for branch, move in zip(branches, state.legal, strict=True):
        branch.apply(move)
        assert branch.view(seat).events[before].cards == move.cards
    assert len(state.view().events) == before


def test_a_view_leads_the_collector_to_no_other_seats_events():
    state = Game("zhen-pai").start(1)
    own, other = state.view(0), state.view(1)
    reachable = [own, own.events]
    for value in reachable:
        reachable += (item for item in gc.get_referents(value) if not isinstance(item, type))
    assert other.events[0].kind == "deal"
    assert other.events[0] not in reachable


def test_the_collector_does_not_list_the_events_that_another_seat_has_read():
    state, held = Game("zhen-pai").start(1), []
    # The tuple is made, then copied since it is still held, and then extended in place.
    for _ in range(3):
        events = state.view(1).events
        assert not gc.is_tracked(events)
        held[:] = [] if held else [events]
        del events
        state.apply(state.legal[0])


def plain(value):
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    if isinstance(value, zipai.Meld | zipai.Event):
        return {name: plain(getattr(value, name)) for name in dir(value) if name[0] != "_"}
    return str(value) if isinstance(value, Card | zipai.Action) else value


@each_game
def test_a_views_dict_has_its_attributes(game):
    for state in [*map(State.copy, positions(game))][::-9]:
        view = state.view(1)
        data = view.to_dict()
        assert View.from_dict(data) == view
        assert (data.pop("game"), data.pop("rules")) == (game.name, game.rules)
        assert data == {name: plain(getattr(view, name)) for name in data}


@each_game
@pytest.mark.parametrize("bot", ["random", "greedy", "expert", "master", "ismcts:iterations=20"])
def test_a_playout_from_the_deal_is_the_game_that_play_gives(game, bot):
    played = zipai.play(game, [bot] * game.players, seed=5)
    finished = game.start(5).playout(bot, seed=5)
    assert (finished, finished.legal, finished.view(0)) == (played, (), played.view(0))


@each_game
def test_a_playout_continues_a_sampled_state_and_leaves_it_unchanged(game):
    state, expert = game.start(2).view().sample(3), zipai.load_bot("expert")
    state.apply(state.legal[0])
    finished = state.playout()
    assert len(state.history) == 1
    while not state.over:
        state.apply(expert.choose(state.view()))
    assert finished == state == state.playout() == State.from_json(finished.to_json())
    assert finished.view(0) == state.view(0)


def test_random_playouts_differ_unless_they_have_a_seed():
    state = Game("chinese-ten").start(1)
    assert state.playout("random") != state.playout("random")
    assert state.playout("random", 1) == state.playout("random", 1) != state.playout("random", 2)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        (["mine.py"], BotError, "no built-in bot 'mine.py'"),
        (["exprt"], BotError, "did you mean 'expert'"),
        ([len], BotError, "a built-in's name"),
        (["expert", -1], RulesError, "seed must be"),
    ],
)
def test_a_playout_refuses_bad_arguments(arguments, error, cause):
    with pytest.raises(error, match=cause):
        Game("zhen-pai").start(1).playout(*arguments)
