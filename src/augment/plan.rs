//! Draws distinct variants from the swaps that a text allows.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use crate::settings::Keep;
use crate::work::Rng;

/// After this many repeats in a row, the draws turn from the wanted rate to any rate; after twice as many, they stop.
const PATIENCE: usize = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swap {
    /// As written, including an article or ending that had to change too.
    pub from: String,
    pub to: String,
    /// The byte offset of `to` in the variant.
    pub start: usize,
    /// The two words alone, as [`super::Rules::rejected`] takes them.
    pub pair: (String, String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variant {
    pub text: String,
    pub swaps: Vec<Swap>,
}

pub(super) struct Replacement {
    pub word: String,
    pub span: Range<usize>,
    pub to: String,
    /// Whether a nearby word shows that the sense is right.
    pub is_clued: bool,
}

impl Replacement {
    pub fn new(word: &str, span: Range<usize>, to: String) -> Self {
        Self { word: word.to_owned(), span, to, is_clued: false }
    }
}

pub(super) struct Slot {
    pub word: String,
    pub options: Vec<Replacement>,
}

/// Hashes of the texts that must not be made again.
#[derive(Clone, Default)]
pub struct Seen(foldhash::HashSet<u64>);

impl Seen {
    fn hash(text: &str) -> u64 {
        twox_hash::XxHash64::oneshot(0, text.as_bytes())
    }

    /// Whether the text is new.
    pub fn insert(&mut self, text: &str) -> bool {
        self.0.insert(Self::hash(text))
    }

    fn contains(&self, text: &str) -> bool {
        self.0.contains(&Self::hash(text))
    }
}

pub struct Plan<'a> {
    text: &'a str,
    slots: Vec<Slot>,
}

impl<'a> Plan<'a> {
    pub(super) fn new(text: &'a str, slots: Vec<Slot>) -> Self {
        Self { text, slots }
    }

    /// Up to `count` distinct variants outside `seen`, each with at least one swap. A `keep` of 1 gives the text itself.
    pub fn variants(&self, count: usize, keep: Keep, seen: &Seen, rng: &mut Rng) -> Vec<Variant> {
        self.draws(count, keep, seen, rng).collect()
    }

    /// The same one at a time, since many variants of a long text would not fit in memory.
    pub fn draws(&self, count: usize, keep: Keep, seen: &Seen, rng: &mut Rng) -> impl Iterator<Item = Variant> {
        let (mut own, mut found) = (Seen::default(), 0);
        let count = count.min(if keep == Keep::ALL { 1 } else { self.capacity() });
        let next = move || {
            if keep == Keep::ALL {
                return Some(self.apply(&[]));
            }
            // The last few of many variants are hard to hit, so patience grows with what has been found.
            for repeats in 0..2 * PATIENCE + 4 * found.min(5_000) {
                let keep = if repeats < PATIENCE || keep.get() == 0.0 { keep.get() } else { rng.random() };
                let variant = self.apply(&self.draw(keep, rng));
                if !seen.contains(&variant.text) && own.insert(&variant.text) {
                    found += 1;
                    return Some(variant);
                }
            }
            None
        };
        std::iter::from_fn(next).take(count)
    }

    /// How many variants exist.
    pub fn capacity(&self) -> usize {
        self.slots.iter().fold(1, |count: usize, slot| count.saturating_mul(slot.options.len() + 1)) - 1
    }

    fn draw(&self, keep: f64, rng: &mut Rng) -> Vec<(&Slot, &Replacement)> {
        let mut swapped: Vec<&Slot> = self.slots.iter().filter(|_| !rng.random_bool(keep)).collect();
        if swapped.is_empty() {
            swapped.extend(self.slots.choose(rng));
        }
        swapped.into_iter().filter_map(|slot| Some((slot, slot.options.choose(rng)?))).collect()
    }

    fn apply(&self, chosen: &[(&Slot, &Replacement)]) -> Variant {
        let (mut text, mut swaps, mut copied) = (String::with_capacity(self.text.len() + 16), Vec::new(), 0);
        for (slot, Replacement { word, span, to, .. }) in chosen {
            let Some(between) = self.text.get(copied..span.start) else { continue };
            text.push_str(between);
            let pair = (slot.word.clone(), word.clone());
            swaps.push(Swap { from: self.text[span.clone()].to_owned(), to: to.clone(), start: text.len(), pair });
            text.push_str(to);
            copied = span.end;
        }
        text.push_str(&self.text[copied..]);
        Variant { text, swaps }
    }
}
