"""What a Python bot pays for zipai: for its views, for a long game, and for a playout."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import peer
import zipai
from plain_views import plain_view
from tables import heading, print_tables, row
from timing import HERE, Measure, microseconds_each, one_core, tournament

# A bot here must also take a plain view.
Choose = Callable[[Any], Any]
# In these games a playout of `hint`, which ends with the deal, is the rest of the game.
ONE_DEAL = (
    zipai.Game("chinese-ten", rounds=1),
    zipai.Game("2-7-10", max_deals=1),
    zipai.Game("zhen-pai", max_deals=1),
    zipai.Game("paohuzi"),
)


def tutorial_bot(file: str, name: str) -> Choose:
    page = (HERE.parent / "docs" / "bots" / "tutorial.md").read_text(encoding="utf-8")
    (source,) = re.findall(f"```python\n# {file}\n(.*?)```", page, re.DOTALL)
    names: dict[str, Any] = {}
    exec(source, names)
    choose: Choose = names[name]().choose
    return choose


def follower(view: zipai.View) -> zipai.Action:
    """Prefers moves with the numbers that the other seats have let go."""
    let_go = [0] * 14
    for event in view.events:
        if event.kind in ("discard", "play") and event.seat != view.seat and event.cards:
            let_go[event.cards[0].rank] += 1
    return max(view.legal, key=lambda move: let_go[move.cards[0].rank] if move.cards else -1)


def last_event(view: zipai.View) -> zipai.Action:
    return view.legal[0 if view.events[-1].points else -1]


def self_play(game: zipai.Game | str, bot: Choose, games: int) -> Callable[[], zipai.Result]:
    return partial(zipai.tournament, game, [bot], games=games, seed=1, workers=0)


def cost_of_a_move(game: zipai.Game | str, bot: Choose, games: int) -> Measure:
    play = self_play(game, bot, games)
    return microseconds_each(play, play().moves)


def beside_plain_objects(label: str, game: str, bot: Choose, games: int) -> None:
    views = []

    def recording(view: zipai.View) -> object:
        views.append(plain_view(view))
        return bot(view)

    def on_plain_views() -> None:
        for view in views:
            bot(view)

    self_play(game, recording, games)()
    ours = microseconds_each(self_play(game, bot, games), len(views))
    row(label, ours, microseconds_each(on_plain_views, len(views)), 1.3, most=True)


def real_bots() -> None:
    heading("µs a decision", "In a tournament", "On plain objects")
    beside_plain_objects("`counter.py`", "zhen-pai", tutorial_bot("counter.py", "Counter"), 300)
    for game, games in (("chinese-ten", 150), ("2-7-10", 300), ("zhen-pai", 600), ("paohuzi", 900)):
        beside_plain_objects(f"Reading all events, {game}", game, follower, games)


def counts() -> None:
    heading("µs a move", "`counter.py`", "`quick.py`")
    slow = cost_of_a_move("zhen-pai", tutorial_bot("counter.py", "Counter"), 600)
    quick = cost_of_a_move("zhen-pai", tutorial_bot("quick.py", "Quick"), 1800)
    row("zhen-pai", slow, quick, 5)


def long_games() -> None:
    heading("µs a move", "100 rounds", "10 rounds")
    long = cost_of_a_move(zipai.Game("chinese-ten", rounds=100), last_event, 20)
    short = cost_of_a_move(zipai.Game("chinese-ten", rounds=10), last_event, 200)
    row("Reading the last event", long, short, 1.2, most=True)


def least_bot() -> None:
    heading("`view.legal[0]`, moves a second", "zipai", "OpenSpiel")
    for game in zipai.games():
        ours = tournament("moves", game, str(HERE / "first_move.py"), games=12_000)
        row(game, ours, peer.python_bots, 6)


def playout_row(game: zipai.Game) -> None:
    views = [game.start(seed).view() for seed in range(10)]
    iterations = 300 if game.name == "paohuzi" else 3000
    # Like `hint`, this tries every move in each sampled world.
    states = []
    for view in views:
        for seed in range(iterations // len(view.legal)):
            for move in view.legal:
                states.append(view.sample(seed))
                states[-1].apply(move)

    def from_python() -> None:
        for state in states:
            state.playout()

    def in_hint() -> None:
        for view in views:
            zipai.hint(view, iterations=iterations, seed=1)

    ours, theirs = (microseconds_each(work, len(states)) for work in (from_python, in_hint))
    row(game.name, ours, theirs, 1.5, most=True)


def playouts() -> None:
    heading("µs a playout", "`state.playout()`", "Inside `hint`")
    for game in ONE_DEAL:
        playout_row(game)


if __name__ == "__main__":
    with one_core():
        print_tables(real_bots, counts, long_games, least_bot, playouts)
