"""All that a report says of a run, from one pass over its games."""

from collections import Counter
from dataclasses import dataclass

from zipai import _core
from zipai.arena.fault_log import command
from zipai.arena.faults import Fault
from zipai.arena.result import Result, summarise
from zipai.arena.runs.run import Run
from zipai.arena.timings import timings_dict
from zipai.stats.intervals import Estimate
from zipai.stats.means import Means


@dataclass(frozen=True)
class Analysis:
    """Lists by bot are in the order of the standings. `None` stands for no games."""

    result: Result
    #: What orders the standings, and what `leads` and `history` measure.
    by: str
    #: By bot, then by rival: its lead on the boards that they shared.
    leads: list[list[Estimate | None]]
    #: A number of games, and each bot's estimate after them.
    history: list[tuple[int, list[Estimate | None]]]
    #: By bot: how often it got each score.
    scores: list[dict[int, int]]
    #: The first fault of each bot and kind, and how many there were.
    faults: list[tuple[Fault, int]]
    #: `None` if a bot was a Python object, which no command can name.
    command: str | None
    #: The numbers of a few games worth seeing, with the reasons; none if moves were not kept.
    samples: dict[int, str]

    @property
    def ranked(self) -> list[str]:
        """The name of every bot that played, in the order of the standings. A champion is last."""
        champion = self.result.against
        return [row.bot for row in self.result.standings] + ([champion] if champion else [])


def analyse(run: Run) -> Analysis:
    job, file = run._job, run._file
    by, specs = file.header.job.settings.by, file.header.specs
    tally, found = _core.Tally(job.boards), _core.Analysis(job.boards, by == "score")
    firsts: dict[tuple[str, str], Fault] = {}
    counts = Counter[tuple[str, str]]()
    with file.reading():
        for shard in file.shards():
            tally.add(shard.boards, shard.outcomes)
            found.add(shard.boards, shard.outcomes)
            for fault in shard.faults:
                firsts.setdefault((fault.bot, fault.kind), fault)
                counts[fault.bot, fault.kind] += 1

    result = summarise(job, tally, file.seconds, by, timings_dict(file.timings) or None)
    means = Means(tally)
    order = [job.names.index(standing.bot) for standing in result.standings]
    mean = means.win_rate if by == "wins" else means.score
    lead = means.win_rate_lead if by == "wins" else means.score_lead
    leads, scores, per_board = found.leads, found.scores, tally.games_per_board
    options = ["--games", str(result.games), *["--by", by] * (by != "wins")]

    samples = {0: "The first game"}
    samples.setdefault(per_board - 1, "The same cards, other seats")
    samples.setdefault(found.widest_game, "The widest margin")
    if firsts:
        samples[min(fault.game for fault in firsts.values())] = "The first forfeit"
    return Analysis(
        result=result,
        by=by,
        leads=[[lead(leads[a][b]) if leads[a][b][0] else None for b in order] for a in order],
        history=[
            (boards * per_board, [mean(sums[bot]) if sums[bot][0] else None for bot in order])
            for boards, sums in found.history
        ],
        scores=[dict(scores[bot]) for bot in order],
        faults=[(fault, counts[key]) for key, fault in firsts.items()],
        command=None if None in specs else command(job, specs, *options),
        samples=samples if job.keep_moves else {},
    )
