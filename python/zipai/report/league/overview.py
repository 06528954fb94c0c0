"""What all the pages of a league's report need to know."""

from zipai._core import about
from zipai.arena.output import file_stems
from zipai.leagues.figures import Meetings, read_rated
from zipai.leagues.ladder import figures_of, ranked
from zipai.leagues.store import Store
from zipai.leagues.totals import games_in
from zipai.leagues.versions import Competitor
from zipai.report.markup import label, name


class Overview:
    def __init__(self, store: Store) -> None:
        header, batches = read_rated(store)
        self.header = header
        self.title = f"{about(header.game)['title']} league"
        self.games = sum(games_in(batch, header.game) for batch in batches)
        everyone = ranked(store.competitors)
        #: Those that are playing and have a rating, best first. Their index is their rank.
        self.ladder = [c for c in everyone if c.status == "playing" and figures_of(c).rating_ci]
        self._ranks = {each.current.id: rank for rank, each in enumerate(self.ladder)}
        self.unranked = [each for each in everyone if self.rank(each) is None]
        self.entries = [each for each in store.competitors if not each.is_builtin]
        # Entries are never taken off that list, so each keeps its file name in later reports.
        self.stems = file_stems(each.name for each in self.entries)
        self.meetings = Meetings(header.game, header.by, batches, self._ranks)
        self._by_name = {each.name: each for each in (*self.unranked, *self.ladder)}

    def rank(self, competitor: Competitor) -> int | None:
        return self._ranks.get(competitor.current.id)

    def label(self, who: Competitor | str) -> str:
        """A name as HTML, with its rank if it has one."""
        competitor = self._by_name[who] if isinstance(who, str) else who
        if (rank := self.rank(competitor)) is None:
            return f'<span class="label">{name(competitor.name)}</span>'
        return label(rank, competitor.name)
