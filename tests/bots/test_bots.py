"""The built-ins, and what a Python bot can count on."""

import threading
from collections import Counter

import pytest
import zipai
from support import ROOT, start
from zipai import Game


class Dice(zipai.Bot):
    def __init__(self):
        self.pick = self.rng.choice

    def choose(self, view):
        return self.pick(view.legal)


class Diary(zipai.Bot):
    def __init__(self):
        self.calls = []

    def start(self, game, seat):
        self.calls.append(("start", game, seat, self.rng.random()))

    def choose(self, view):
        self.calls.append(("choose", view))
        return view.legal[0]

    def finish(self, view):
        self.calls.append(("finish", view))


def test_random_is_uniform_over_the_legal_moves():
    view, bot = Game("chinese-ten").start(1).view(), zipai.load_bot("random", seed=1)
    counts = Counter(bot.choose(view) for _ in range(6000))
    assert set(counts) == set(view.legal)
    assert all(900 < count < 1100 for count in counts.values())


def test_greedy_takes_the_most_points():
    greedy = zipai.load_bot("greedy")
    ten = start(Game("chinese-ten", dealer=3), "7H KH 9H", then="3D KS AS QS")
    assert greedy.choose(ten.view()) == "play KH"
    sets = start(Game("2-7-10"), "b2 b2 b7 b10", then="b2", moves=["draw"])
    assert greedy.choose(sets.view()) == "lay b2 b7 b10"


@pytest.mark.parametrize(
    ("name", "least"), [("chinese-ten", 0.77), ("2-7-10", 0.62), ("zhen-pai", 0.53)]
)
def test_one_greedy_beats_a_table_of_random(name, least):
    bots = ["greedy"] + ["random"] * (Game(name).players - 1)
    best = zipai.tournament(name, bots, games=30_000, seed=1).standings[0]
    assert best.bot == "greedy"
    assert best.win_rate_ci[0] > least


@pytest.mark.parametrize("name", zipai.games())
def test_the_example_bot_beats_random(name):
    spec = f"example={ROOT / 'examples' / 'collector.py'}"
    first, second = zipai.tournament(name, [spec, "random"], games=300, seed=1).standings
    assert first.bot == "example"
    assert first.win_rate_ci[0] > second.win_rate_ci[1]


def test_an_answer_may_be_an_action_its_id_or_its_text():
    bots = [lambda v: v.legal[-1], lambda v: v.legal[-1].id, lambda v: str(v.legal[-1]).upper()]
    assert zipai.play("zhen-pai", bots, seed=1) == zipai.play("zhen-pai", bots[:1] * 3, seed=1)
    view = Game("chinese-ten").start(1).view()
    assert all(zipai.load_bot(bot).choose(view) is view.legal[-1] for bot in bots)


def test_hooks_run_around_the_game_and_forced_moves_are_not_asked():
    bot = Diary()
    state = zipai.play("2-7-10", ["random", bot, "greedy"], seed=1)
    first, *asked, last = bot.calls
    assert first[:3] == ("start", Game("2-7-10"), 1)
    assert last == ("finish", state.view(1))
    positions = map(state.at, range(len(state.history)))
    choices = [("choose", p.view()) for p in positions if p.player == 1 and len(p.legal) > 1]
    assert asked == choices != []


def test_the_seed_fixes_a_bots_rng_even_through_an_alias():
    bots = [Dice(), Dice(), Dice()]
    first = zipai.play("zhen-pai", bots, seed=1)
    zipai.play("zhen-pai", bots, seed=2)
    assert zipai.play("zhen-pai", bots, seed=1) == zipai.play("zhen-pai", [Dice] * 3, 1) == first


def test_a_class_is_made_once_a_seat_and_reseeded_for_every_game_and_seat():
    made = []

    class Counted(Diary):
        def __init__(self):
            super().__init__()
            made.append(self)

    zipai.tournament("zhen-pai", [Counted, "random"], games=60, seed=1, workers=0)
    starts = [[call for call in bot.calls if call[0] == "start"] for bot in made]
    assert [{call[2] for call in own} for own in starts] == [{0}, {1}, {2}]
    assert len({call[3] for own in starts for call in own}) == 90


def test_an_instance_shares_nothing_between_its_seats():
    bot = Diary()
    zipai.tournament("zhen-pai", [bot], games=2, seed=1, workers=0)
    zipai.play("zhen-pai", [bot] * 3, seed=1)
    assert {call[1].seat for call in bot.calls if call[0] != "start"} == {0}


def test_an_instance_that_cannot_be_copied_is_told_what_to_do():
    bot = Diary()
    bot.lock = threading.Lock()
    for workers in (0, 1):
        with pytest.raises(zipai.BotError, match="give its class instead"):
            zipai.tournament("zhen-pai", [bot], workers=workers)


def test_a_loaded_bot_keeps_its_seats_apart():
    diary, state = Diary(), Game("chinese-ten").start(1)
    loaded, seat = zipai.load_bot(diary), state.player
    loaded.start("chinese-ten", seat)
    while not state.over:
        state.apply(loaded.choose(state.view()))
    first, *asked = diary.calls
    assert first[:3] == ("start", state.game, seat)
    assert {(call[0], call[1].seat) for call in asked} == {("choose", seat)}


def test_a_loaded_bot_repeats_from_its_seed_and_is_started_once():
    view = Game("chinese-ten").start(1).view()
    for spec in ("random", Dice):
        runs = [zipai.load_bot(spec, seed) for seed in (1, 1, 2)]
        one, same, other = ([bot.choose(view) for _ in range(20)] for bot in runs)
        assert one == same != other
    diary = Diary()
    loaded = zipai.load_bot(diary)
    loaded.choose(view), loaded.choose(view), loaded.finish(view)
    assert [call[0] for call in diary.calls] == ["start", "choose", "choose", "finish"]


def test_a_loaded_bot_can_be_seated():
    loaded = [zipai.load_bot("greedy")] * 3
    assert zipai.play("2-7-10", loaded, seed=1) == zipai.play("2-7-10", ["greedy"] * 3, seed=1)


def test_play_lets_a_bots_errors_through():
    with pytest.raises(ZeroDivisionError):
        zipai.play("zhen-pai", [lambda view: 1 / 0, "random", "random"])
    with pytest.raises(zipai.IllegalMove, match="already taken a card"):
        zipai.play("zhen-pai", [lambda view: "draw", "random", "random"], seed=1)
    with pytest.raises(zipai.IllegalMove, match="not None"):
        zipai.load_bot(lambda view: None).choose(Game("chinese-ten").start(1).view())
