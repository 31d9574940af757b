//! Fits the unframer's three models together, as one softmax over every run of tokens (a conditional random field).

use std::ops::Range;

use rand::RngExt;

use crate::fit::linear::{Linear, Point};
use crate::score::frame::{END_TERMS, START_TERMS, TERM_BITS, TERMS, TokenTerms, Unframer};
use crate::work;

const EPOCHS: usize = 3;
const LEARNING_RATE: f32 = 0.3;
/// Keeps AdaGrad's first steps small, which is what holds back terms that were seen only once or twice.
const FIRST_SQUARES: f32 = 1.0;
/// Hiding terms at random makes the rest learn too, and they are all that an unseen frame has.
const DROPOUT: f64 = 0.25;
const INSIDE_TERMS_KEPT: usize = 8_000;
const CUT_TERMS_KEPT: usize = 2_000;

pub(super) struct Sentence {
    pub tokens: Vec<TokenTerms>,
    /// The tokens of the fact; never empty.
    pub fact: Range<usize>,
}

/// One model's weights, by term.
struct Head {
    terms: Range<usize>,
    weights: Vec<f32>,
    /// The sum of each weight's squared gradients.
    squares: Vec<f32>,
}

/// Which of a token's terms show.
type Mask = [bool; TERMS];

pub(super) fn fit(sentences: &[Sentence], seed: u64) -> Unframer {
    let mut heads = [0..TERMS, START_TERMS, END_TERMS].map(Head::new);
    let mut rng = work::rng(seed, 5);
    for sentence in sentences.iter().cycle().take(EPOCHS * sentences.len()) {
        let mask: Mask = std::array::from_fn(|_| !rng.random_bool(DROPOUT));
        let scores =
            heads.each_ref().map(|head| sentence.tokens.iter().map(|token| head.score(token, &mask)).collect());
        let (starts, ends) = chances(&scores);
        let mut inside = 0.0;
        for (at, token) in sentence.tokens.iter().enumerate() {
            inside += starts[at];
            let Range { start, end } = sentence.fact;
            heads[0].step(token, &mask, inside - f32::from((start..end).contains(&at)));
            heads[1].step(token, &mask, starts[at] - f32::from(at == start));
            heads[2].step(token, &mask, ends[at] - f32::from(at + 1 == end));
            inside -= ends[at];
        }
    }
    let [inside, start, end] = heads;
    Unframer {
        inside: inside.pruned(INSIDE_TERMS_KEPT),
        start: start.pruned(CUT_TERMS_KEPT),
        end: end.pruned(CUT_TERMS_KEPT),
    }
}

/// The chance that the fact starts at each token, and that it ends there.
fn chances([inside, start, end]: &[Vec<f32>; 3]) -> (Vec<f32>, Vec<f32>) {
    let log_sum = |a: f32, b: f32| a.max(b) + libm::log1pf(libm::expf(-(a - b).abs()));
    let count = inside.len();
    // The log of the summed odds of the runs that have started by each token, and of those that end from it on.
    let (mut started, mut ending) = (vec![0.0; count], vec![0.0; count]);
    let (mut forward, mut backward, mut total) = (f32::NEG_INFINITY, f32::NEG_INFINITY, f32::NEG_INFINITY);
    for (at, from_end) in (0..count).zip((0..count).rev()) {
        forward = log_sum(forward, start[at]) + inside[at];
        backward = log_sum(backward, end[from_end]) + inside[from_end];
        (started[at], ending[from_end]) = (forward, backward);
        total = log_sum(total, forward + end[at]);
    }
    let starts = (0..count).map(|at| libm::expf(start[at] + ending[at] - total)).collect();
    (starts, (0..count).map(|at| libm::expf(started[at] + end[at] - total)).collect())
}

impl Head {
    fn new(terms: Range<usize>) -> Self {
        Self { terms, weights: vec![0.0; 1 << TERM_BITS], squares: vec![FIRST_SQUARES; 1 << TERM_BITS] }
    }

    fn score(&self, token: &TokenTerms, mask: &Mask) -> f32 {
        self.terms.clone().filter(|&kind| mask[kind]).map(|kind| self.weights[token[kind] as usize]).sum()
    }

    fn step(&mut self, token: &TokenTerms, mask: &Mask, gradient: f32) {
        if gradient.abs() < 1e-3 {
            return;
        }
        for term in self.terms.clone().filter(|&kind| mask[kind]).map(|kind| token[kind] as usize) {
            self.squares[term] += gradient * gradient;
            self.weights[term] -= LEARNING_RATE * gradient / self.squares[term].sqrt();
        }
    }

    /// The terms that weigh most and were needed most often.
    fn pruned(self, most: usize) -> Linear {
        let effect = |term: usize| self.weights[term].abs() * (self.squares[term] - FIRST_SQUARES).sqrt().sqrt();
        let mut used: Vec<usize> = (0..self.weights.len()).filter(|&term| self.weights[term] != 0.0).collect();
        used.sort_by(|&a, &b| effect(b).total_cmp(&effect(a)));
        // Every term shows from now on, and `predict` scales them by their number.
        let scale = (1.0 - DROPOUT as f32) / Point { dense: &[], terms: &[0; TERMS][self.terms.clone()] }.term_value();
        Linear::of_terms(used.iter().take(most).map(|&term| (term as u32, self.weights[term] * scale)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chances_are_those_of_counting_every_run() {
        let scores = [vec![0.5, -1.0, 2.0], vec![0.1, 0.7, -0.3], vec![-0.4, 0.2, 0.9]];
        let (mut starts, mut ends, mut total) = ([0.0; 3], [0.0; 3], 0.0);
        for (start, end) in [(0, 0), (0, 1), (0, 2), (1, 1), (1, 2), (2, 2)] {
            let odds = (scores[1][start] + scores[0][start..=end].iter().sum::<f32>() + scores[2][end]).exp();
            starts[start] += odds;
            ends[end] += odds;
            total += odds;
        }
        crate::fit::assert_near(&chances(&scores).0, &starts.map(|odds| odds / total));
        crate::fit::assert_near(&chances(&scores).1, &ends.map(|odds| odds / total));
    }
}
