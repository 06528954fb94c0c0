"""A league's standings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, cast

from zipai.arena.json_types import in_json_types
from zipai.arena.settings import Settings
from zipai.leagues.store import Header
from zipai.leagues.versions import Competitor, Figures
from zipai.rows import LadderRow
from zipai.text import ladder as words
from zipai.types import LadderDict, Order, TimingDict


@dataclass(frozen=True)
class Ladder:
    """A league after an update. `ladder` is best first."""

    __module__ = "zipai"

    game: str
    rules: Mapping[str, Any]
    #: What the ratings measure: `"wins"` or `"score"`.
    by: Order
    #: The number of games that this update added.
    played: int
    ladder: tuple[LadderRow, ...]
    #: How long each entry took, by its name, or `None` if timings were not asked for.
    timings: Mapping[str, TimingDict] | None = field(default=None, compare=False)
    _is_adjusted: bool = field(default=False, repr=False)

    def to_dict(self) -> LadderDict:
        """The ladder in plain JSON types, as `zipai league --json` prints it."""
        whole = in_json_types(self)
        # A row has these keys even where their values are `None`.
        keys = [
            own.name for own in fields(LadderRow) if self._is_adjusted or own.default is not None
        ]
        whole["ladder"] = [dict.fromkeys(keys) | row for row in whole["ladder"]]
        return cast(LadderDict, whole)

    def _repr_html_(self) -> str:
        """The ladder as a table, for a notebook."""
        from zipai.notebook import table_html

        title, rows = words.headline(self.game, self.played), words.rows(self.ladder, self.by)
        notes = [words.rating_note(self.by), *words.notes(self.ladder)]
        html = table_html(title, ("Bot", *words.HEADERS), rows, notes)
        if self._is_adjusted:
            rows = words.adjusted_rows(self.ladder)
            html += table_html(words.ADJUSTED_TITLE, ("Bot", *words.ADJUSTED_HEADERS), rows, ())
        return html


def figures_of(competitor: Competitor) -> Figures:
    """None are shown while it is broken."""
    return (not competitor.reason and competitor.current.figures) or Figures()


def ranked(competitors: Sequence[Competitor]) -> list[Competitor]:
    """Best first, and those without a rating last. A retired bot is left out if its name is in
    use, as after an entry called `greedy` has been renamed."""
    in_use = {each.name for each in competitors if not each.is_retired}
    shown = (each for each in competitors if not (each.is_retired and each.name in in_use))

    def place(competitor: Competitor) -> tuple[bool, float, str]:
        rating = figures_of(competitor).rating
        return rating is None, -(rating or 0), competitor.name

    return sorted(shown, key=place)


def ladder_row(competitor: Competitor, *, adjusted: bool = False) -> LadderRow:
    own = figures_of(competitor)
    win_rate, win_rate_ci = (adjusted and own.adjusted_win_rate) or (None, None)
    score, score_ci = (adjusted and own.adjusted_score) or (None, None)
    return LadderRow(
        bot=competitor.name,
        version=competitor.current.number,
        status=competitor.status,
        reason=competitor.reason,
        games=own.games,
        rating=own.rating,
        rating_ci=own.rating_ci,
        win_rate=own.win_rate,
        mean_score=own.mean_score,
        faults=own.faults,
        adjusted_win_rate=win_rate,
        adjusted_win_rate_ci=win_rate_ci,
        adjusted_score=score,
        adjusted_score_ci=score_ci,
    )


def make_ladder(
    header: Header, competitors: Sequence[Competitor], played: int, settings: Settings
) -> Ladder:
    order, game, adjusted = ranked(competitors), header.game, settings.adjust_luck
    timed = (each for each in order if not each.is_builtin and figures_of(each).games)
    timings = {each.name: figures_of(each).timing.to_dict() for each in timed}
    rows = tuple(ladder_row(each, adjusted=adjusted) for each in order)
    shown_timings = timings if settings.timings else None
    return Ladder(game.name, game.rules, header.by, played, rows, shown_timings, adjusted)
