//! Runs work on as many threads as Cargo grants.

use std::io::ErrorKind;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{env, thread};

use jobserver::{Acquired, Client};

/// As much as a main thread usually has.
const STACK_SIZE: usize = 8 << 20;

/// Leave to start threads, beside the one that is running.
pub struct Threads {
    spare: AtomicUsize,
    /// Cargo's count of the jobs that may start in the whole build.
    jobserver: Option<Client>,
}

/// Leave to run one thread.
struct Token<'a> {
    threads: &'a Threads,
    job: Option<Acquired>,
}

impl Threads {
    /// At most `--jobs` threads, and only as other jobs leave room where the jobserver tells.
    pub fn granted() -> Self {
        let jobs = env::var("NUM_JOBS").ok().and_then(|jobs| jobs.parse().ok());
        let jobs = jobs.or_else(|| thread::available_parallelism().ok());
        Self {
            spare: AtomicUsize::new(jobs.map_or(0, |jobs| jobs.get() - 1)),
            jobserver: open_jobserver(),
        }
    }

    /// Up to `count` threads in all, whatever else is running.
    pub fn at_most(count: usize) -> Self {
        Self {
            spare: AtomicUsize::new(count.saturating_sub(1)),
            jobserver: None,
        }
    }

    /// Runs `work` with a stack that is large enough, which that of a main thread on Windows is
    /// not.
    pub fn with_stack<R: Send>(work: &(dyn Fn() -> R + Sync)) -> R {
        let builder = thread::Builder::new().stack_size(STACK_SIZE);
        thread::scope(|scope| match builder.spawn_scoped(scope, work) {
            Ok(thread) => finish(thread),
            Err(_) => work(),
        })
    }

    /// The results of two pieces of work, which run side by side if there is room.
    pub fn join<A: Send, B>(
        &self,
        first: &(dyn Fn() -> A + Sync),
        second: &dyn Fn() -> B,
    ) -> (A, B) {
        let token = self.try_acquire();
        thread::scope(|scope| {
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, first).ok();
            let (helper, second) = (token.as_ref().and_then(spawn), second());
            (helper.map_or_else(first, finish), second)
        })
    }

    /// The results of `work` for each item, in order. It may be called from within `work`.
    pub fn map<T: Sync, R: Send + Sync>(
        &self,
        items: &[T],
        work: &(dyn Fn(&T) -> R + Sync),
    ) -> Vec<R> {
        if let [only] = items {
            return vec![work(only)];
        }
        let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
        let queue = Queue {
            threads: self,
            next: AtomicUsize::new(0),
            len: items.len(),
            work: &|index| _ = results[index].set(work(&items[index])),
        };
        thread::scope(|scope| queue.drain(scope));
        let results = results.into_iter();
        results.filter_map(OnceLock::into_inner).collect()
    }

    fn try_acquire(&self) -> Option<Token<'_>> {
        let take_one = |spare: usize| spare.checked_sub(1);
        self.spare.try_update(Relaxed, Relaxed, take_one).ok()?;
        let mut token = Token {
            threads: self,
            job: None,
        };
        match self.jobserver.as_ref().map(Client::try_acquire) {
            // On macOS one can only wait for a job, so there the count alone is the limit.
            Some(Err(error)) if error.kind() == ErrorKind::Unsupported => {}
            Some(job) => token.job = Some(job.ok()??),
            None => {}
        }
        Some(token)
    }
}

fn finish<R>(thread: thread::ScopedJoinHandle<R>) -> R {
    thread
        .join()
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

impl Drop for Token<'_> {
    fn drop(&mut self) {
        self.threads.spare.fetch_add(1, Relaxed);
    }
}

struct Queue<'a> {
    threads: &'a Threads,
    next: AtomicUsize,
    len: usize,
    work: &'a (dyn Fn(usize) + Sync),
}

impl Queue<'_> {
    /// Asks for help before each item, so tokens that come free later are used too.
    fn drain<'scope>(&'scope self, scope: &'scope thread::Scope<'scope, '_>) {
        loop {
            let index = self.next.fetch_add(1, Relaxed);
            if index >= self.len {
                return;
            }
            if index + 1 < self.len
                && let Some(token) = self.threads.try_acquire()
            {
                // If no thread can start, this one does the work.
                let helper = thread::Builder::new().stack_size(STACK_SIZE);
                let _ = helper.spawn_scoped(scope, move || {
                    self.drain(scope);
                    drop(token);
                });
            }
            (self.work)(index);
        }
    }
}

#[expect(unsafe_code, reason = "the jobserver is named by descriptors")]
fn open_jobserver() -> Option<Client> {
    // SAFETY: the descriptors are checked to be open pipes, and are copied, not taken over.
    unsafe { Client::from_env_ext(true) }.client.ok()
}
