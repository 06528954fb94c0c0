"""Plays the batches that a league still needs, several at a time, and stores them as they go."""

import hashlib
import os
import time
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, replace
from queue import SimpleQueue
from random import Random

from zipai._errors import RulesError
from zipai.arena.output import LogFiles
from zipai.arena.progress import progress_bar
from zipai.arena.runner import sandbox_for
from zipai.arena.settings import Settings
from zipai.bots.entry import Entry
from zipai.bots.spec import Spec
from zipai.leagues.batch import BatchRun, News
from zipai.leagues.pairing import Batch, Pairing
from zipai.leagues.store import Header, Store
from zipai.leagues.totals import games_in

_TICK, _COMMIT_SECONDS = 0.1, 0.5


@dataclass(frozen=True)
class _UnderWay:
    id: int
    batch: Batch
    run: BatchRun


class Update:
    def __init__(
        self,
        store: Store,
        header: Header,
        field: Mapping[int, Entry],
        settings: Settings,
        games: int,
    ) -> None:
        self._store, self._header, self._field, self._settings = store, header, field, settings
        private = ".", header.folder, os.path.dirname(os.path.abspath(store.path))
        try:
            self._sandbox = sandbox_for(settings, private) if settings.sandbox else None
        except RulesError as error:
            raise RulesError(f"{error} If you trust every entry, give --no-sandbox.") from None
        self._versions = {each.current.id: each.current for each in store.competitors}
        self._workers = settings.worker_count
        # It is never stored or shown, and a batch's seed tells nothing of it.
        self._secret = os.urandom(32) if settings.seed is None else str(settings.seed).encode()
        self._batches, self._first_batch = store.batches(), header.batches
        self._pairing = Pairing(
            header.game,
            field,
            [id for id, entry in field.items() if entry.builtin],
            self._batches.values(),
            games=games,
            workers=self._workers,
            rng=Random(self._seed("line-ups")),
        )
        plugins = [entry.name for entry in field.values() if not entry.builtin]
        self._log_files = LogFiles(settings.logs, plugins, append=True) if settings.logs else None
        self._under_way: dict[Future[None], _UnderWay] = {}
        self._news: SimpleQueue[tuple[_UnderWay, News]] = SimpleQueue()
        self._failed_loads = Counter[int]()
        #: The games of this update that count.
        self.played = 0

    def play(self) -> None:
        """Whatever it raises, it leaves no bot running, and the store is ready for a commit."""
        title, total = self._header.game.name, self._pairing.games_left()
        with (
            ThreadPoolExecutor(self._workers) as pool,
            progress_bar(title, total, shown=self._settings.progress) as report,
        ):
            try:
                saved_at = time.monotonic()
                while self._hand_out(pool):
                    ended = wait(self._under_way, _TICK, FIRST_COMPLETED).done
                    while not self._news.empty():
                        self._take(*self._news.get())
                    for future in ended:
                        self._settle(future)
                    if time.monotonic() - saved_at > _COMMIT_SECONDS:
                        self._store.commit()
                        saved_at = time.monotonic()
                    report(self.played)
            finally:
                self._cancel_all()

    def _hand_out(self, pool: ThreadPoolExecutor) -> bool:
        """Gives each idle worker a batch. Returns whether any is under way."""
        while len(self._under_way) < self._workers and (batch := self._pairing.next_batch()):
            seed, id = self._seed("decks"), self._header.batches
            self._header.batches += 1
            settings = replace(self._settings, seed=seed, workers=1, logs=None, timings=True)
            entries = {player: self._field[player] for player in batch.players}
            run = BatchRun(self._header.game, entries, settings, self._log_files, self._sandbox)
            own = _UnderWay(id, batch, run)
            self._under_way[pool.submit(self._play_batch, own)] = own
        return bool(self._under_way)

    def _play_batch(self, own: _UnderWay) -> None:
        own.run.play(own.batch.boards, lambda news: self._news.put((own, news)))

    def _seed(self, purpose: str) -> int:
        message = f"{purpose} {self._header.batches}".encode()
        digest = hashlib.blake2b(message, key=self._secret, digest_size=8).digest()
        return int.from_bytes(digest, "big")

    def _take(self, own: _UnderWay, news: News) -> None:
        if own.run.is_cancelled:
            return
        for player, output in news.logs:
            self._store.add_log(player, output)
        broken = news.hopeless | self._beyond_retry(news.unloadable)
        for game in news.games:
            if not broken or game.version in broken:
                details = game.details and self._as_sent(game.version, game.details)
                self._store.add_game(replace(game, details=details), own.id)
        if news.totals and not broken:
            self.played += games_in(news.totals, self._header.game) - self._games_of(own.id)
            self._batches[own.id] = news.totals
            self._store.put_batch(own.id, news.totals)
        for player, reason in broken.items():
            self._mark_broken(player, self._as_sent(player, reason))

    def _beyond_retry(self, unloadable: dict[int, str]) -> dict[int, str]:
        """A version that has played before gets a second try: the machine may have been busy."""
        self._failed_loads.update(unloadable.keys())
        return {
            player: reason
            for player, reason in unloadable.items()
            if self._failed_loads[player] > 1 or not self._batches_of(player)
        }

    def _mark_broken(self, player: int, reason: str) -> None:
        """Its rivals won its forfeits whatever their skill, so none of its games count."""
        under_way = {own.id for own in self._under_way.values()}
        for own in self._under_way.values():
            if player in own.batch.players:
                own.run.cancel()
        void = self._batches_of(player)
        self._pairing.remove(player, [self._batches[id] for id in void if id not in under_way])
        for id in void:
            self.played -= self._games_of(id) if id >= self._first_batch else 0
            del self._batches[id]
            self._store.drop_batch(id, except_games_of=player)
        self._versions[player].reason = reason
        self._store.save_competitors()

    def _settle(self, future: Future[None]) -> None:
        own = self._under_way.pop(future)
        if not own.run.is_cancelled:
            future.result()
        totals = self._batches.get(own.id)
        self._pairing.settle(own.batch, totals.boards if totals else 0)

    def _cancel_all(self) -> None:
        while not all(future.done() for future in self._under_way):
            for own in self._under_way.values():
                own.run.cancel()
            wait(self._under_way, _TICK)

    def _batches_of(self, player: int) -> list[int]:
        return [id for id, totals in self._batches.items() if player in totals.players]

    def _games_of(self, batch: int) -> int:
        return games_in(self._batches[batch], self._header.game) if batch in self._batches else 0

    def _as_sent(self, player: int, text: str) -> str:
        """Names the entry's files as its author knows them, without the folder of their copy."""
        spec = self._field[player].bot
        assert isinstance(spec, Spec)
        folder = spec.source if spec.is_submission else os.path.dirname(spec.source)
        return text.replace(folder + os.sep, "")
