//! Works on several frames at once, and delivers them in order.

use crate::Error;
use std::sync::{Mutex, mpsc};

/// Runs jobs on `threads` threads, each with its own reusable state.
///
/// `next` makes the jobs one at a time, `work` does them in parallel, and `deliver` takes the results in order on the
/// calling thread. Only a few results wait at any time, so memory does not grow with the number of jobs.
pub(crate) fn run<State: Default, Job, Done: Send>(
    threads: usize,
    next: impl FnMut(&mut State) -> Option<Job> + Send,
    work: impl Fn(&mut State, Job) -> Result<Done, Error> + Sync,
    mut deliver: impl FnMut(Done) -> Result<(), Error>,
) -> Result<(), Error> {
    let next = &Mutex::new(next);
    let work = &work;
    std::thread::scope(|scope| {
        let (queue, tickets) = mpsc::sync_channel(2 * threads);
        for _ in 0..threads {
            let queue = queue.clone();
            let worker = move || -> Option<()> {
                let mut state = State::default();
                loop {
                    let (result, ticket) = mpsc::sync_channel(1);
                    let mut next = next.lock().ok()?;
                    let job = next(&mut state)?;
                    queue.send(ticket).ok()?;
                    drop(next);
                    result.send(work(&mut state, job)).ok()?;
                }
            };
            std::thread::Builder::new().spawn_scoped(scope, worker)?;
        }
        drop(queue);
        tickets.into_iter().map_while(|ticket| ticket.recv().ok()).try_for_each(|done| deliver(done?))
    })
}
