//! One known score, to catch a device that computes wrongly: iOS 16 could, with SIMD floats (WebKit bug 258302).

use super::features::{Passage, WIDTH};
use crate::error::{Error, Result};
use crate::fit::linear::{Linear, Point, dot};
use crate::words::Lexicon;

/// A text, and what a fixed model makes of it with the shipped vectors, which never change.
const KNOWN: [(&str, f32); 2] = [
    ("フクロウは目を動かせないので、首を270度も回す", 682.1075),
    ("Owls cannot move their eyes, so they turn their heads", 717.7905),
];
const TOLERANCE: f32 = 0.01;

fn score(lexicon: &Lexicon, text: &str) -> f32 {
    let dense = Passage::new(lexicon, text).features().dense;
    let weights: Vec<f32> = (0..WIDTH).map(|column| (column % 7) as f32 - 3.0).collect();
    let linear = Linear { means: vec![0.25; WIDTH], weights, ..Linear::of_terms([].into_iter()) };
    linear.predict(Point { dense: &dense, terms: &[] }) + dot(&dense, &dense)
}

/// `lexicon` must be the shipped one.
///
/// # Errors
/// If this device gets another result than every other.
pub fn self_check(lexicon: &Lexicon) -> Result<()> {
    let (text, known) = KNOWN[lexicon.lang() as usize];
    let found = score(lexicon, text);
    if (found - known).abs() < TOLERANCE { Ok(()) } else { Err(Error::WrongArithmetic) }
}
