//! Spreads native boards over threads. They last for one run: a global pool hangs after `fork`.

use std::convert::Infallible;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use zipai_bots::{Builtin, Playable};
use zipai_core::cpu::run_fastest;

use crate::{NativeShard, REPORT_EVERY, Tally, Tournament};

/// A thread's shards double in size until one takes this long, so that a stop is heeded soon
/// however slow the games are.
const SHARD_TIME: Duration = Duration::from_millis(1);

/// What the threads of one run share.
struct Run {
    next: AtomicU64,
    end: u64,
    done: AtomicU64,
    stop: AtomicBool,
}

impl<G: Playable> Tournament<G> {
    /// Plays boards among built-in bots. Meanwhile the calling thread tells `report` how many
    /// are done, and an error from it stops the run.
    pub fn play_native<E: From<io::Error>>(
        &self,
        bots: &[Builtin],
        boards: Range<u64>,
        threads: usize,
        mut report: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<Tally, E> {
        let run =
            Run { next: boards.start.into(), end: boards.end, done: 0.into(), stop: false.into() };
        let run = &run;
        std::thread::scope(|scope| {
            // Nothing is sent: the channel closes when the last thread has ended.
            let (alive, all_ended) = channel::<Infallible>();
            let watch = || {
                let spawn = |alive| {
                    std::thread::Builder::new().spawn_scoped(scope, move || {
                        let _alive = alive;
                        self.work(bots, run)
                    })
                };
                let workers: io::Result<Vec<_>> =
                    std::iter::repeat_n(alive, threads).map(spawn).collect();
                let workers = workers?;
                while let Err(RecvTimeoutError::Timeout) = all_ended.recv_timeout(REPORT_EVERY) {
                    report(run.done.load(Relaxed))?;
                }
                Ok(workers)
            };
            let workers = watch().inspect_err(|_: &E| run.stop.store(true, Relaxed))?;
            let mut tally = Tally::new(&self.schedule);
            for worker in workers {
                tally.merge(&worker.join().unwrap_or_else(|why| std::panic::resume_unwind(why)));
            }
            Ok(tally)
        })
    }

    fn work(&self, bots: &[Builtin], run: &Run) -> Tally {
        let mut tally = Tally::new(&self.schedule);
        let mut size = 1;
        loop {
            let first = run.next.fetch_add(size, Relaxed);
            if first >= run.end || run.stop.load(Relaxed) {
                return tally;
            }
            let (end, started) = (run.end.min(first + size), Instant::now());
            let boards = first..end;
            run_fastest(NativeShard { tournament: self, bots, boards, tally: &mut tally });
            run.done.fetch_add(end - first, Relaxed);
            if started.elapsed() < SHARD_TIME {
                size *= 2;
            }
        }
    }
}
