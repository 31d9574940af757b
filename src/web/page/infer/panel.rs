//! The five panelists, as the stage and the card both draw them.

use rand::seq::IndexedRandom;

use super::Rated;
use super::draft::MOST_PRESSES;
use crate::text::hash;
use crate::work;

pub const PANELISTS: usize = 5;
pub const COLOURS: [&str; PANELISTS] = ["#ffb4a2", "#a8e6cf", "#ffe08a", "#a9d4ff", "#dcbcff"];

/// Who presses, in order. Hee predicts only the total; the split is for show, and fixed by the text.
pub fn presses(rated: &Rated) -> Vec<usize> {
    let (mut rng, mut counts) = (work::rng(hash(&rated.call.text).into(), 0), [0; PANELISTS]);
    let press = |_| {
        let free: Vec<usize> = (0..PANELISTS).filter(|&panelist| counts[panelist] < MOST_PRESSES).collect();
        free.choose(&mut rng).copied().inspect(|&panelist| counts[panelist] += 1)
    };
    (0..rated.score.hee.unwrap_or(0)).filter_map(press).collect()
}

pub fn count(presses: &[usize], seat: usize) -> usize {
    presses.iter().filter(|&&panelist| panelist == seat).count()
}

/// Eyes and mouth as an SVG path, in a face 40 wide.
pub fn features(count: usize) -> &'static str {
    match count {
        0..6 => "M11 17h4M25 17h4M15 28h10",
        6..11 => "M13 15v3M27 15v3M15 27q5 3 10 0",
        11..15 => "M13 15v3M27 15v3M14 26q6 7 12 0",
        15..18 => "M13 14v4M27 14v4M20 24a3.5 4.5 0 1 0 .01 0",
        _ => "M10 17q3-6 6 0M24 17q3-6 6 0M13 24h14q-1 9-7 9t-7-9",
    }
}
