//! Threads that last for one step, since a pool would hang after `fork`.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use zipai_bots::Stop;

const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Runs `work` on every piece, on up to `threads` threads including this one. Returns false if
/// `stop` cancelled it. Only this thread calls `stop`.
pub(crate) fn share<T>(
    pieces: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T, Stop) + Sync,
    stop: Stop,
) -> bool {
    let (queue, stopped) = (Mutex::new(pieces), AtomicBool::new(false));
    let work_until = |stop: Stop| {
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        std::iter::from_fn(next).take_while(|_| !stop()).for_each(|piece| work(piece, stop));
    };
    let relay = || {
        if stop() {
            stopped.store(true, Relaxed);
        }
        stopped.load(Relaxed)
    };
    std::thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last spawned thread ends.
        let (alive, helpers) = channel::<()>();
        for alive in std::iter::repeat_n(alive, threads - 1) {
            let helper = || {
                work_until(&|| stopped.load(Relaxed));
                drop(alive);
            };
            // If the system refuses a thread, the others do its share.
            drop(std::thread::Builder::new().spawn_scoped(scope, helper));
        }
        work_until(&relay);
        while helpers.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            relay();
        }
    });
    !stopped.into_inner()
}
