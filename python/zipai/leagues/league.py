"""Brings a league up to date."""

import os
from collections.abc import Iterable, Mapping
from contextlib import closing
from pathlib import Path
from typing import cast

from zipai import _core
from zipai._core import Game
from zipai._errors import RecordError
from zipai._values import as_game
from zipai.arena.fault_log import warn
from zipai.arena.runner import Interrupted
from zipai.arena.settings import (
    DEFAULT_LOAD_TIME,
    DEFAULT_MOVE_TIME,
    MAX_GAMES,
    Settings,
    check_flag,
    check_path,
)
from zipai.leagues.enrolment import Enrolment, read_builtins
from zipai.leagues.folder import find_entries
from zipai.leagues.ladder import Ladder, figures_of, make_ladder
from zipai.leagues.store import Header, Limits, Store
from zipai.types import Deals, Order

DEFAULT_GAMES = 3000


def league(
    game: Game | str,
    folder: str | os.PathLike[str],
    *,
    out: str | os.PathLike[str],
    games: int = DEFAULT_GAMES,
    with_bots: Iterable[str] = (),
    sandbox: bool = True,
    retry: bool = False,
    by: Order | None = None,
    seed: int | None = None,
    workers: int | None = None,
    move_time: float = DEFAULT_MOVE_TIME,
    load_time: float = DEFAULT_LOAD_TIME,
    memory: int | None = None,
    isolate: bool = True,
    logs: str | os.PathLike[str] | None = None,
    timings: bool = False,
    deals: Deals | None = None,
    adjust_luck: bool = False,
    progress: bool = False,
) -> Ladder:
    """Plays until the current version of every entry has its games, and returns the ladder.

    Call it again whenever the folder changes. An entry that is broken never stops it.

    >>> import os, tempfile, zipai
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     out = os.path.join(folder, "league.db")
    ...     first = zipai.league("zhen-pai", folder, out=out, games=600, sandbox=False)
    ...     again = zipai.league("zhen-pai", folder, out=out, games=600, sandbox=False)
    >>> first.played, again.played, sorted(row.bot for row in again.ladder)
    (600, 0, ['expert', 'greedy'])

    Args:
        game: A `Game` or its name. It cannot change once the league has begun.
        folder: Each `.py` file, subfolder and `.zip` in it is an entry.
        out: The league's file.
        games: How many games each version is to have, at least.
        with_bots: The specs of built-ins to play besides `greedy` and `expert`.
        sandbox: Whether entries play in the sandbox. Turn it off only for code that you trust.
        retry: Whether to try broken entries again, although they have not changed.
        by: What the ratings measure: `"wins"` or `"score"`. By default, the game's objective.
        seed: For repeatable tests. By default each update draws a secret one.
        workers: How many line-ups play at a time; by default the usable cores.
        move_time: The seconds that an entry may take for one call.
        load_time: The seconds that an entry may take to load.
        memory: The megabytes that an entry may hold; in the sandbox 1024 by default.
        isolate: Has no effect, since every entry of a league has a process of its own.
        logs: A folder to add the entries' output to. The league's file keeps the start of it.
        timings: Whether the ladder says how long each entry took to decide.
        deals: `"fresh"`, the default, or `"duplicate"`, which an entry could exploit.
        adjust_luck: Whether rows also get a win rate and a score with much of the luck removed.
        progress: Whether to draw a progress bar, if standard error is a terminal.

    Raises:
        BotError: One of `with_bots` is not a built-in.
        RecordError: `out` is not a league of this game, or is being written.
        RulesError: Any other argument is wrong, or the sandbox cannot be used.
        KeyboardInterrupt: Its `result`, if play had begun, is the ladder so far.
    """
    game, path, folder = as_game(game), check_path("out", out), check_path("folder", folder)
    by, deals = game.objective if by is None else by, "fresh" if deals is None else deals
    settings = Settings.read(locals() | {"out": None, "isolate": True})
    games = _core.check_number("games", games, 1, MAX_GAMES)
    retry = check_flag("retry", retry)
    builtins, found = read_builtins(with_bots), find_entries(folder)
    with closing(Store(path, writing=True)) as store:
        limits = cast(Limits, {name: getattr(settings, name) for name in Limits.__annotations__})
        old_limits = store.header.limits if store.header else limits
        header = _adopt(store, Header(game, settings.by, os.path.abspath(folder), limits))
        retry |= _warn_of_new_limits(old_limits, limits)
        enrolment = Enrolment(store, game, builtins, found)
        if retry:
            enrolment.retry_broken()
        enrolment.look()
        playing = (each for each in store.competitors if each.status == "playing")
        if not header.is_rated or any(figures_of(each).games < games for each in playing):
            return _update(store, header, enrolment, settings, games)
        return _finish(store, header, settings, played=0)


def _adopt(store: Store, wanted: Header) -> Header:
    """Makes `wanted` the store's header. Raises `RecordError` if the league is of another game."""
    if old := store.header:
        if old.game != wanted.game:
            difference = f"it is a league of {old.game.name}"
            if old.game.name == wanted.game.name:
                rules = wanted.game.rules
                changed = (
                    f"{key}={own}" for key, own in old.game.rules.items() if own != rules[key]
                )
                difference = f"its rules have {' '.join(changed).lower()}"
            raise RecordError(f"cannot continue {store.path}: {difference}. Name another file.")
        wanted.batches, wanted.is_rated = old.batches, old.is_rated and old.by == wanted.by
        if old.by != wanted.by:
            for version in (version for each in store.competitors for version in each.versions):
                version.figures = None
    store.header = wanted
    return wanted


def _warn_of_new_limits(old: Mapping[str, object], new: Mapping[str, object]) -> bool:
    changes = [
        f"{name} was {old[name]}, and is now {new[name]}" for name in new if old[name] != new[name]
    ]
    if changes:
        warn(f"warning: {'; '.join(changes)}. Earlier games still count.")
    return bool(changes)


def _update(
    store: Store, header: Header, enrolment: Enrolment, settings: Settings, games: int
) -> Ladder:
    # These are slow to import, and an update with nothing to do needs none of them.
    from tempfile import TemporaryDirectory

    from zipai.leagues.update import Update

    with TemporaryDirectory(prefix="zipai-", ignore_cleanup_errors=True) as copies:
        update = Update(store, header, enrolment.copy(Path(copies).resolve()), settings, games)
        header.is_rated = False
        store.save_competitors()
        store.commit()
        try:
            update.play()
        except KeyboardInterrupt:
            raise Interrupted(_finish(store, header, settings, update.played)) from None
    return _finish(store, header, settings, update.played)


def _finish(store: Store, header: Header, settings: Settings, played: int) -> Ladder:
    if not header.is_rated:
        from zipai.leagues.figures import rate  # It imports NumPy.

        store.commit()
        rate(header, store.competitors, [*store.batches().values()])
    store.save_competitors()
    store.commit()
    return make_ladder(header, store.competitors, played, settings)
