"""A few games to step through, with every hand shown. `report.js` draws them."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from zipai._core import State, View
from zipai.arena.runs.analysis import Analysis
from zipai.arena.runs.run import Run
from zipai.report.markup import Section
from zipai.svg import faces
from zipai.text.escaping import printable
from zipai.text.guides import guide
from zipai.text.guides.base import Pile, pile
from zipai.text.words import counted

#: Options can make a game thousands of moves long, and the page must stay small.
_MOST_MOVES = 400

_VIEWER = """<div class="viewer" hidden>
<div class="choices" role="group" aria-label="Games"></div>
<div class="controls">
<button class="back" aria-label="Previous move">&larr;</button>
<input type="range" min="0" value="0" aria-label="Move">
<button class="forward" aria-label="Next move">&rarr;</button>
<output></output></div>
<p class="caption" aria-live="polite"></p>
<div class="felt"></div></div>
<noscript><p>Stepping through games needs JavaScript.</p></noscript>"""


class ShownGame(NamedTuple):
    state: State
    #: The two lines of its button.
    title: str
    note: str
    #: For each seat, which of the page's labels is its bot's.
    labels: list[int]
    ending: str


def games(run: Run, found: Analysis) -> Section:
    if not found.samples:
        return Section("Games", "This run kept no moves: it had --no-moves.")
    shown = []
    for number, reason in found.samples.items():
        state, info = run[number], run.info(number)
        fault = (info.fault.seat, info.fault.message) if info.fault else None
        last = ending(state, fault, f"For the rest of the game: zipai replay RUN {number}")
        seated = [found.ranked.index(bot) for bot in info.bots]
        shown.append(ShownGame(state, reason, f"Game {number}", seated, last))
    return Section(
        "Games",
        "Step through a game with every hand shown. For others: <code>zipai replay RUN N</code>.",
        viewer(shown),
    )


def ending(
    state: State, fault: tuple[int, str] | None, if_cut: str = "The rest is not shown."
) -> str:
    """The last words of a game. `fault` is a seat and a message."""
    if len(state.history) > _MOST_MOVES:
        return if_cut
    return f"Seat {fault[0]} forfeits: {printable(fault[1])}" if fault else _winners(state.winners)


def viewer(shown: Sequence[ShownGame]) -> str:
    """For a section with the title `Games`."""
    maker, wording = _FrameMaker(), guide(shown[0].state.game)
    framed = [
        {"title": title, "note": note, "labels": labels, "ending": last}
        | {"frames": [*maker.frames(state)]}
        for state, title, note, labels, last in shown
    ]
    data = {"games": framed, "piles": list(maker.piles), "back": wording.back}
    # Escape `<`, so that no text in the JSON can close the script element.
    stored = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    sprite = faces.sprite(wording.style)
    return f'{_VIEWER}{sprite}<script type="application/json">{stored}</script>'


class _FrameMaker:
    """Makes a frame for each move. Most piles repeat, so each is stored once, under a number."""

    def __init__(self) -> None:
        self.piles: dict[tuple[str, ...], int] = {}

    def frames(self, state: State) -> Iterator[dict[str, Any]]:
        now = state.at(0)
        yield self._frame(now, None, ["The cards are dealt."])
        for move in state.history[:_MOST_MOVES]:
            before = now.view()
            now.apply(move)
            story = _story(before, now.view(before.seat)) or [f"Seat {before.seat}: {move}"]
            yield self._frame(now, before.seat, story)

    def _frame(self, state: State, mover: int | None, story: list[str]) -> dict[str, Any]:
        wording = guide(state.game)
        views = [state.view(seat) for seat in range(state.game.players)]
        view = views[state.player or 0]
        return {
            "story": story,
            "mover": mover,
            "table": f"Deal {view.deal + 1}, {counted(view.stock_size, 'card')} in the stock",
            "middle": self._numbers(wording.middle(view)),
            "scores": [counted(score, wording.unit) for score in state.scores],
            "seats": [
                self._numbers([pile("Hand", wording.hand(own)), *wording.seats(own)[own.seat]])
                for own in views
            ],
        }

    def _numbers(self, piles: list[Pile]) -> list[int]:
        keys = ((each["label"], *map(" ".join, each["groups"])) for each in piles)
        return [self.piles.setdefault(key, len(self.piles)) for key in keys]


def _story(before: View, after: View) -> list[str]:
    """Sentences about a move's events, as seen by the seat that made the move."""
    wording, lines, last = guide(after.game), list[str](), None
    for event in after.events[len(before.events) :]:
        if event.seat is None or event.kind in ("deal", "show"):
            continue
        if deed := wording.deed(event, you=False):
            start = f"{lines.pop()}," if event.seat == last else f"Seat {event.seat}"
            lines.append(f"{start} {deed}")
            last = event.seat
    news = [f"Deal {after.deal + 1} begins."] * (after.deal != before.deal)
    if news or after.over:
        names = [f"Seat {seat}" for seat in range(after.game.players)]
        lines += wording.deal_result(after, before.deal, names)
    return [f"{line}." for line in lines] + news


def _winners(seats: tuple[int, ...]) -> str:
    if len(seats) > 1:
        return f"Seats {', '.join(map(str, seats[:-1]))} and {seats[-1]} share the win."
    return f"Seat {seats[0]} wins." if seats else "Nobody wins."
