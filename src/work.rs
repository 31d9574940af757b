//! Threads, randomness and progress, arranged so that a seed gives one result on every platform and core count.

use std::sync::atomic::{AtomicUsize, Ordering};

use rand::SeedableRng;
use serde::{Deserialize, Serialize};

pub type Rng = rand::rngs::ChaCha8Rng;

/// One of the seed's independent random streams.
pub fn rng(seed: u64, stream: u64) -> Rng {
    let mut rng = Rng::seed_from_u64(seed);
    rng.set_stream(stream);
    rng
}

/// Maps in order, on every core where there are threads.
pub fn map<T: Sync, U: Send>(items: &[T], each: impl Fn(&T) -> U + Sync + Send) -> Vec<U> {
    #[cfg(not(target_arch = "wasm32"))]
    let items = rayon::iter::IntoParallelRefIterator::par_iter(items);
    #[cfg(not(target_arch = "wasm32"))]
    use rayon::iter::ParallelIterator;
    #[cfg(target_arch = "wasm32")]
    let items = items.iter();
    items.map(each).collect()
}

/// Runs both, side by side where there are threads.
pub fn both<A: Send, B: Send>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B + Send) -> (A, B) {
    #[cfg(not(target_arch = "wasm32"))]
    return rayon::join(first, second);
    #[cfg(target_arch = "wasm32")]
    (first(), second())
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// From 0 to 1.
    pub share: f32,
    /// The next point of the learning curve: held-out error over the error of always guessing the mean.
    pub relative_error: Option<f32>,
}

pub type OnProgress<'a> = &'a (dyn Fn(Progress) + Sync);

/// Counts finished steps from any thread.
pub struct Meter<'a> {
    done: AtomicUsize,
    steps: usize,
    report: OnProgress<'a>,
}

impl<'a> Meter<'a> {
    pub fn new(steps: usize, report: OnProgress<'a>) -> Self {
        Self { done: AtomicUsize::new(0), steps, report }
    }

    pub fn advance(&self, steps: usize, relative_error: Option<f32>) {
        let done = self.done.fetch_add(steps, Ordering::Relaxed) + steps;
        // No bar shows less than a five-hundredth, and each report may be a message to the page.
        let tick = self.steps.div_ceil(500).max(1);
        if relative_error.is_none() && done / tick == (done - steps) / tick {
            return;
        }
        (self.report)(Progress { share: (done as f32 / self.steps.max(1) as f32).min(1.0), relative_error });
    }
}
