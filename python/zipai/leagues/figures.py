"""Each version's figures and its leads over its rivals, from the batches' totals."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import partial

from zipai._core import Game
from zipai._errors import RecordError
from zipai.arena.timings import Timing, add_timings
from zipai.leagues.ratings import fit
from zipai.leagues.store import Header, Store
from zipai.leagues.totals import Totals, board_shape, common_seats
from zipai.leagues.versions import ANCHOR, Competitor, Figures
from zipai.stats.intervals import Estimate, estimate
from zipai.types import Order


def read_rated(store: Store) -> tuple[Header, list[Totals]]:
    """The header and the batches. It also sets the figures that an unfinished update left out."""
    if store.header is None:
        raise RecordError(f"the league {store.path} holds no games yet")
    batches = [*store.batches().values()]
    if not store.header.is_rated:
        rate(store.header, store.competitors, batches)
    return store.header, batches


def rate(header: Header, competitors: Sequence[Competitor], batches: Sequence[Totals]) -> None:
    """Sets the figures of each current version, and of any earlier one that has none."""
    due = {
        version.id: version
        for competitor in competitors
        for version in competitor.versions
        if version is competitor.current or version.figures is None
    }
    anchor = next(each for each in competitors if each.is_builtin and each.name == ANCHOR)
    ratings = fit(header.game, header.by, batches, anchor.current.id, due)
    played = defaultdict[int, list[Totals]](list)
    for batch in batches:
        for player in batch.players:
            played[player].append(batch)
    for id, version in due.items():
        version.figures = Figures()
        if id in played:
            rating, reach = ratings.get(id, (None, None))
            figures = _figures(header.game, id, played[id])
            version.figures = replace(figures, rating=rating, reach=reach)
    header.is_rated = True


def _figures(game: Game, player: int, batches: list[Totals]) -> Figures:
    sums, timings = Counter[str](), dict[int, Timing]()
    for batch in batches:
        shape, place = board_shape(game, len(batch.players)), batch.players.index(player)
        add_timings(timings, {player: batch.timings[place]})
        sums.update(
            games=batch.boards * shape.games,
            seats=batch.boards * shape.seats,
            faults=batch.faults[place],
            payoff=batch.payoffs.totals[place],
            score=batch.scores.totals[place],
        )
    return Figures(
        games=sums["games"],
        faults=sums["faults"],
        win_rate=sums["payoff"] / (sums["seats"] * shape.payoff_unit),
        mean_score=sums["score"] / sums["seats"],
        timing=timings[player],
        adjusted_win_rate=_adjusted(game, "wins", player, batches),
        adjusted_score=_adjusted(game, "score", player, batches),
    )


def _adjusted(game: Game, by: Order, player: int, batches: list[Totals]) -> Estimate:
    """A batch that was played without the adjustment counts as it is, which has the same mean."""
    seats, boards, total, squares = common_seats(game), 0, 0, 0
    for batch in batches:
        shape, place = board_shape(game, len(batch.players)), batch.players.index(player)
        adjusted = batch.adjusted_payoffs if by == "wins" else batch.adjusted_scores
        scale = seats // shape.seats * (1 if adjusted else shape.fineness)
        sums = adjusted or batch.sums(by)
        boards += batch.boards
        total += scale * sums.totals[place]
        squares += scale**2 * sums.products[place][place]
    mean = partial(estimate, boards, total, squares, may_stray=True)
    if by == "score":
        return mean(unit=seats * shape.fineness, bounds=shape.score_range)
    return mean(unit=seats * shape.fineness * shape.payoff_unit, bounds=(0, 1), tosses=shape.seats)


class Meetings:
    """How these players did against each other, on the boards that they shared."""

    def __init__(
        self, game: Game, by: Order, batches: Iterable[Totals], players: Collection[int]
    ) -> None:
        self._by, self._shape = by, board_shape(game, game.players)
        self._seats = common_seats(game)
        # By player and rival: games, boards, and the sum and the sum of squares of the leads.
        self._sums = defaultdict[int, dict[int, list[int]]](dict)
        for batch in batches:
            shape, sums = board_shape(game, len(batch.players)), batch.sums(by)
            scale, products = self._seats // shape.seats, sums.products
            places = [(at, player) for at, player in enumerate(batch.players) if player in players]
            for a, player in places:
                for b, rival in places:
                    lead = scale * (sums.totals[a] - sums.totals[b])
                    squares = scale**2 * (products[a][a] + products[b][b] - 2 * products[a][b])
                    if a != b:
                        own = self._sums[player].setdefault(rival, [0, 0, 0, 0])
                        more = batch.boards * shape.games, batch.boards, lead, squares
                        own[:] = map(sum, zip(own, more, strict=True))

    def games(self, player: int, rival: int) -> int:
        return self._sums[player].get(rival, [0])[0]

    def lead(self, player: int, rival: int) -> Estimate | None:
        """In win rate or mean score. `None` if they have not met."""
        if rival not in self._sums[player]:
            return None
        _, *sums = self._sums[player][rival]
        if self._by == "wins":
            unit = self._seats * self._shape.payoff_unit
            return estimate(*sums, unit=unit, bounds=(-1, 1), tosses=self._shape.seats)
        low, high = self._shape.score_range
        return estimate(*sums, unit=self._seats, bounds=(low - high, high - low))
