"""Bad input gets the right error, naming the cause, and never a panic."""

import itertools
import pickle
import re
from contextlib import suppress

import pytest
import zipai
from hypothesis import given
from hypothesis import strategies as st
from support import FRENCH, finish, whole_deck
from zipai import BotError, Card, CardError, Game, IllegalMove, RecordError, RulesError

TEN, SETS = Game("chinese-ten"), Game("2-7-10")


def tournament(**settings):
    return zipai.tournament(**{"game": "zhen-pai", "bots": ["random"], "games": 1, **settings})


CASES = {
    RulesError: [
        (lambda: Game("chinese-tne"), "did you mean 'chinese-ten'?"),
        (lambda: Game("poker"), "choose from chinese-ten, 2-7-10, zhen-pai"),
        (lambda: Game(None), "name must be text"),
        (lambda: Game("2-7-10", tagret=3), "no option 'tagret'; did you mean 'target'?"),
        (lambda: Game("2-7-10", target=0), "target must be a whole number from 1 to 1000, not 0"),
        (lambda: Game("2-7-10", target=1001), "not 1001"),
        (lambda: Game("2-7-10", target=10**5000), "target must be a whole number"),
        (lambda: Game("2-7-10", target="21"), "not '21'"),
        (lambda: Game("2-7-10", target=21.0), "not 21.0"),
        (lambda: Game("2-7-10", target=True), "target must be a whole number"),
        (lambda: Game("2-7-10", wild=1), "wild must be true or false, not 1"),
        (lambda: Game("2-7-10", first=3), "first must be a whole number from 0 to 2"),
        (lambda: Game("zhen-pai", pure_pairs=9), "from 0 to 8"),
        (lambda: Game("zhen-pai", max_deals=0), "from 1 to 1000"),
        (lambda: Game("chinese-ten", players=5), "from 2 to 4"),
        (lambda: Game("chinese-ten", rounds=101), "from 1 to 100"),
        (lambda: Game("chinese-ten", players=2, dealer=2), "'jack' or a seat from 0 to 1"),
        (lambda: Game("chinese-ten", scoring="rde"), "'standard' or 'red', not 'rde'"),
        *((lambda s=s: TEN.start(s), "seed must be") for s in (-1, 2**64, 1.0, "1", True)),
        (lambda: TEN.start(decks=[["AS", *FRENCH[1:]]]), "deck 0: AS is there twice"),
        (lambda: TEN.start(decks=[FRENCH, FRENCH[1:]]), "deck 1: it has 51 of"),
        (lambda: TEN.start(decks=[whole_deck(SETS)]), "deck has no s1"),
        (lambda: TEN.start(decks=[None]), "list of whole decks"),
        (lambda: TEN.start(decks=FRENCH), "write decks=[deck]"),
        (lambda: TEN.start(decks=" ".join(FRENCH)), "write decks=[deck]"),
        (lambda: TEN.start(decks=itertools.repeat(FRENCH)), "at most 1000 decks"),
        (lambda: SETS.sets("s7 " * 5), "five s7, but the deck has four"),
        (lambda: SETS.sets("s7 w"), "unless the option wild is on"),
        (lambda: SETS.sets(itertools.repeat("s7")), "over 1000 cards"),
        *((lambda s=s: SETS.start().view(s), "seat must be") for s in (3, -1, True, "0")),
        (lambda: finish(SETS.start()).view(), "the game is over"),
        *((lambda n=n: SETS.start().at(n), "from 0 to 0") for n in (1, -1, None)),
        *((lambda n=n: tournament(games=n), "from 1 to 1000000000") for n in (0, 10**9 + 1, True)),
        *((lambda n=n: tournament(workers=n), "from 0 to 256") for n in (-1, 257, 1.5)),
        (lambda: tournament(by="scroe"), "did you mean 'score'?"),
        (lambda: tournament(game=7), "name must be text"),
    ],
    CardError: [
        *((lambda t=t: Card(t), f"cannot read '{t}'") for t in ("", "s11", "s0", "1H", "11S", "x")),
        (lambda: Card("\ud800"), "cannot read"),
        (lambda: Card("s1 s2"), "several cards"),
        (lambda: Card("*s1"), "only in a move"),
        (lambda: Card(7), "not 7"),
        (lambda: Card("s1" * 10**6), "limited to 10000 bytes"),
        (lambda: SETS.sets(7), "not 7"),
        (lambda: TEN.start().apply("play ZZ"), "cannot read 'ZZ'"),
    ],
    IllegalMove: [
        *((lambda m=m: TEN.start().apply(m), "id from 0 to 103") for m in (104, -1, None, True)),
        (lambda: TEN.action("plya 7H"), "did you mean 'play'?"),
        (lambda: TEN.action(""), "does not start with a verb"),
        (lambda: TEN.action("play s4"), "deck has no s4"),
        (lambda: TEN.action("play"), "play takes one card"),
        (lambda: SETS.action("draw s4"), "draw takes no cards"),
        (lambda: SETS.action("lay s4 s4 w"), "say what the wild card stands for"),
        (lambda: SETS.action("lay s4 *s4 *s4"), "only one wild card"),
        (lambda: SETS.action("discard *s4"), "on its own it is w"),
        (lambda: finish(SETS.start()).apply("draw"), "the game is over"),
    ],
    BotError: [
        (lambda: zipai.load_bot("gredy"), "did you mean 'greedy'?"),
        (lambda: zipai.load_bot("greedy:depth=2"), "takes no arguments"),
        (lambda: zipai.load_bot("nowhere.py"), "there is no file nowhere.py"),
        (lambda: zipai.load_bot("no_such_module:Bot"), "No module named 'no_such_module'"),
        (lambda: zipai.load_bot("=greedy"), "no name"),
        (lambda: zipai.load_bot(7), "7 is not a bot"),
        (lambda: zipai.load_bot(zipai.Bot), "must define choose"),
        (lambda: zipai.load_bot(lambda: 0), "function of a view"),
        (lambda: zipai.load_bot("greedy").choose(SETS.start()), "takes a view"),
        (lambda: zipai.load_bot("greedy").choose(SETS.start().view(1)), "not seat 1's move"),
        (lambda: zipai.play(TEN, ["random"] * 3), "needs 4 bots"),
        (lambda: tournament(bots=[]), "at least one bot"),
        (lambda: tournament(bots="greedy"), "must be a list"),
        (lambda: tournament(bots=itertools.repeat("random")), "the limit is 64"),
    ],
}


@pytest.mark.parametrize(
    ("error", "attempt", "cause"),
    [(error, *case) for error, cases in CASES.items() for case in cases],
)
def test_the_error_names_the_cause(error, attempt, cause):
    with pytest.raises(error, match=re.escape(cause)) as raised:
        attempt()
    assert isinstance(raised.value, zipai.ZipaiError)
    assert isinstance(raised.value, ValueError)
    assert len(str(raised.value)) < 250
    assert type(pickle.loads(pickle.dumps(raised.value))) is error


def test_a_damaged_pickle_of_a_view_is_refused():
    restore, (game, sealed) = SETS.start(1).view().__reduce__()
    for damaged in (b"", sealed[1:], bytes([sealed[0] ^ 1]) + sealed[1:]):
        with pytest.raises(RecordError, match="damaged"):
            restore(game, damaged)


PIECES = [*'sbw*0179ATH♥十拾 ,:=[{"', "10", "lay ", "claim ", "play ", "random", ".py", "\x00"]
TEXT = st.text() | st.lists(st.sampled_from(PIECES)).map("".join)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.binary() | TEXT, st.lists
)


@given(value=ANYTHING, name=st.sampled_from(zipai.games()))
def test_any_value_works_or_raises_one_of_our_errors(value, name):
    game = Game(name)
    state = game.start(1)
    before = state.copy()
    for attempt in (
        *(Card, Game, game.action, game.sets, game.start, state.view, state.at),
        *(zipai.State.from_json, zipai.load_bot, lambda decks: game.start(decks=decks)),
        *(lambda value, o=option: Game(name, **{o: value}) for option in game.rules),
    ):
        with suppress(zipai.ZipaiError):
            attempt(value)
    try:
        state.apply(value)
    except zipai.ZipaiError:
        assert state == before
