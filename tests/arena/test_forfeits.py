"""A forfeit never pays, and costs the other bots nothing."""

import pytest
import zipai
from support import faults
from zipai import BotError, Game

GAMES = [*map(Game, zipai.games()), Game("chinese-ten", players=3, rounds=2, scoring="red")]


class Quitter(zipai.Bot):
    """Plays as `expert` does, until `gives_up` says that its position is bad."""

    def __init__(self, gives_up):
        self.gives_up, self.expert = gives_up, zipai.load_bot("expert")

    def choose(self, view):
        if self.gives_up(view):
            raise RuntimeError("I give up")
        return self.expert.choose(view)

    def finish(self, view):
        if self.gives_up(view):
            raise RuntimeError("I give up")


def late_and_not_ahead(view):
    behind = view.scores[view.seat] == min(view.scores) and len(view.events) % 8 == 0
    return not view.over and behind and len(view.events) > 20 and "win" not in map(str, view.legal)


def with_a_scattered_hand(view):
    return not view.over and len(set(view.hand)) % 7 == 0 and len(view.events) % 9 == 0


def after_a_loss(view):
    return view.over and view.scores[view.seat] == min(view.scores)


def standings(game, gives_up):
    bots = [Quitter(gives_up), *["expert"] * (game.players - 1)]
    result = zipai.tournament(game, bots, games=240, seed=1, workers=0)
    own, *rivals = sorted(result.standings, key=lambda row: row.bot != "Quitter")
    return own, rivals


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_giving_up_bad_positions_costs_the_quitter_and_nobody_else(game):
    honest, their_rivals = standings(game, lambda view: False)
    for gives_up in (late_and_not_ahead, with_a_scattered_hand, after_a_loss):
        own, rivals = standings(game, gives_up)
        assert own.faults > 0, gives_up
        assert own.mean_score < honest.mean_score, gives_up
        assert own.win_rate <= honest.win_rate, gives_up
        for figure in ("mean_score", "win_rate"):
            now, before = (
                [getattr(row, figure) for row in rows] for rows in (rivals, their_rivals)
            )
            assert sum(now) >= sum(before), (gives_up, figure)


def test_two_bots_that_always_fault_get_no_verdict():
    with pytest.raises(BotError, match="always faults"):
        zipai.compare("2-7-10", lambda view: 1 / 0, lambda view: None, seed=1, workers=0)


def test_a_game_that_ended_before_the_bot_was_asked_does_not_clear_it():
    with pytest.raises(BotError, match="always faults"):
        zipai.tournament("zhen-pai", [lambda view: 1 / 0, "greedy"], games=600, seed=32, workers=0)


def test_one_unlucky_board_ends_nothing():
    class Unlucky(zipai.Bot):
        games = 0

        def start(self, game, seat):
            type(self).games += 1

        def choose(self, view):
            return view.legal[0] if self.games > 24 else None

    bots = [Unlucky, "random", "greedy", "expert"]
    assert (
        faults(zipai.tournament("chinese-ten", bots, games=48, seed=1, workers=0))["Unlucky"] == 24
    )
