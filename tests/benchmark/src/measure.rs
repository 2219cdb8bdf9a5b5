//! Clocks and a gauge of memory.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};

/// The processor time that `work` takes on all threads, dropping its result included.
pub fn cpu<T>(work: impl FnOnce() -> T) -> Duration {
    let now = || {
        let mut time = libc::timespec {
            tv_sec: 0,
            tv_nsec: 0,
        };
        // SAFETY: The pointer is to a live `timespec`.
        unsafe { libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &raw mut time) };
        Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
    };
    let start = now();
    drop(black_box(work()));
    now() - start
}

/// The time on the wall that a program takes. It must succeed.
pub fn wall(command: &mut Command) -> Duration {
    let start = Instant::now();
    let status = command.status();
    assert!(
        status.as_ref().is_ok_and(|status| status.success()),
        "{command:?}: {status:?}"
    );
    start.elapsed()
}

/// The processor time that a program takes. It must succeed.
pub fn cpu_of(command: &mut Command) -> Duration {
    let before = cpu_of_children();
    wall(command);
    cpu_of_children() - before
}

/// The processor time of all programs that have ended.
pub fn cpu_of_children() -> Duration {
    // SAFETY: All zeros is a valid `rusage`, and the pointer is to a live one.
    let usage = unsafe {
        let mut usage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage);
        usage
    };
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    duration(usage.ru_utime) + duration(usage.ru_stime)
}

/// For each side, the sum over `items` of its best time. A round takes one side through all items
/// and then the other, so that neither finds an item in the processor's caches.
pub fn side_by_side<T>(
    rounds: usize,
    items: &[T],
    sides: [&dyn Fn(&T) -> Duration; 2],
) -> [Duration; 2] {
    let mut best = sides.map(|_| vec![Duration::MAX; items.len()]);
    for _ in 0..rounds {
        for (side, best) in sides.iter().zip(&mut best) {
            for (item, best) in items.iter().zip(best) {
                *best = side(item).min(*best);
            }
        }
    }
    best.map(|times| times.iter().sum())
}

/// At most `most` of the items, evenly spread.
pub fn sample<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(most).max(1))
}

thread_local! {
    /// The bytes in use and their peak, while they are being counted.
    static HEAP: Cell<Option<(isize, isize)>> = const { Cell::new(None) };
}

/// The most bytes that `work` has on the heap at once.
pub fn peak_memory<T>(work: impl FnOnce() -> T) -> usize {
    HEAP.set(Some((0, 0)));
    drop(work());
    HEAP.take().map_or(0, |(_, peak)| peak as usize)
}

struct Gauge;

// Unoptimised, even these few calls would weigh on the compiler's time.
#[cfg_attr(not(debug_assertions), global_allocator)]
#[cfg_attr(debug_assertions, expect(dead_code))]
static GAUGE: Gauge = Gauge;

#[inline(always)]
fn count(change: isize) {
    if let Some((used, peak)) = HEAP.get() {
        HEAP.set(Some((used + change, peak.max(used + change))));
    }
}

// SAFETY: Every call goes on to the system's allocator as it is.
unsafe impl GlobalAlloc for Gauge {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}
