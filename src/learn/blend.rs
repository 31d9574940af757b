//! The `default` recipe. Folds inside the training rows choose the penalty, the mix and how far to trust it.

use super::evaluate::{Fit, Guess, Method, Purpose, Sample, mean_target};
use crate::fit::boost::{Booster, Params};
use crate::fit::folds::{self, FOLDS, Fold};
use crate::fit::forest::Forest;
use crate::fit::linear::{Design, Linear, Point};
use crate::fit::metrics::{Quantiles, deviation, mean};
use crate::score::{Blend, Factor, Features, Passage, Regressor, SURFACE_START, TREE_DIMENSIONS, WIDTH};
use crate::words::Lexicon;
use crate::work::{self, Meter};

/// The first of each list is used unless a later one is clearly better.
const PENALTIES: [f32; 3] = [3_000.0, 800.0, 200.0];
const TREE_SHARES: [f32; 2] = [0.35, 0.15];
const CLEARLY_BETTER: f32 = 0.99;
/// Surface features are few and telling, so they are penalised less than vector dimensions.
const SURFACE_SCALE: f32 = 2.5;
/// Times a word's inverse document frequency.
const TERM_SCALE: f32 = 2.6;
/// No more inner folds are run once this many rows have been held out.
const ENOUGH_HELD_OUT: usize = 1_500;
/// The penalty shrinks predictions, so the folds may stretch them back, but no further than this.
const MOST_TRUST: f64 = 1.3;
/// For normal scores, the standard deviation is this many times the median distance from the median.
const DEVIATIONS_PER_MEDIAN_GAP: f32 = 1.4826;
/// Scores are clipped this many robust deviations out or, where most are equal, this many plain ones.
const ROBUST_REACH: f32 = 3.0;
const PLAIN_REACH: f32 = 2.5;
const BINS: u16 = 8;
const TREES: Params = Params {
    rounds: 100,
    learning_rate: 0.03,
    max_depth: 3,
    max_leaves: 8,
    min_leaf_rows: 10,
    columns_per_tree: Some(9),
    seed: 0,
};

pub(super) struct BlendRecipe;

/// Both parts predict scores that are centred, scaled and clipped, so that a few extreme ones cannot steer them.
struct Parts {
    /// One for each penalty tried.
    linears: Vec<Linear>,
    forest: Forest,
    /// The spread of the scores that they were fitted to.
    spread: f32,
}

fn fit_parts(samples: &[&Sample<Features>], penalties: &[f32], seed: u64) -> Parts {
    let scores: Vec<f32> = samples.iter().map(|sample| sample.target).collect();
    let (median, spread) = (Quantiles::new(scores.iter().copied()).at(0.5), deviation(&scores));
    let robust_spread =
        DEVIATIONS_PER_MEDIAN_GAP * Quantiles::new(scores.iter().map(|score| (score - median).abs())).at(0.5);
    let reach = (ROBUST_REACH * robust_spread).max(PLAIN_REACH * spread);
    let clipped: Vec<f32> = scores.iter().map(|score| (score - median).clamp(-reach, reach)).collect();
    let (centre, clipped_spread) = (mean(&clipped), deviation(&clipped).max(f32::MIN_POSITIVE));
    let targets: Vec<f32> = clipped.iter().map(|score| (score - centre) / clipped_spread).collect();

    let rows: Vec<Point> = samples.iter().map(|sample| sample.input.point()).collect();
    let idf = |holders: &[u32]| TERM_SCALE * (1.0 + libm::logf(rows.len() as f32 / holders.len() as f32));
    let design = Design::new(&rows, |column| if column < SURFACE_START { 1.0 } else { SURFACE_SCALE }, idf);
    let mut solution = design.zero();
    let solve = |&penalty: &f32| {
        design.ridge(&targets, &vec![1.0; targets.len()], penalty, &mut solution);
        design.linear(&solution)
    };
    let linears = penalties.iter().map(solve).collect();
    drop(design);
    let columns = (0..TREE_DIMENSIONS).chain(SURFACE_START..WIDTH).collect();
    let booster = Booster::new(rows.iter().map(|row| row.dense).collect(), targets, columns, BINS);
    Parts { linears, forest: booster.fit(Params { seed, ..TREES }), spread }
}

/// A held-out row: what each linear model and the forest made of it, in the scores' units, and its score.
struct Check {
    linears: Vec<f32>,
    forest: f32,
    actual: f32,
}

/// A way to mix the parts, and how it did.
struct Mix {
    penalty: usize,
    tree_share: f32,
    /// Near 1 where the parts predict well, and 0 where they only fit noise.
    trust: f32,
    centre: f32,
    held_out: Vec<Guess>,
}

impl Mix {
    fn new(checks: &[Check], penalty: usize, tree_share: f32, mean_score: f32) -> Self {
        let mixed = |check: &Check| (1.0 - tree_share) * check.linears[penalty] + tree_share * check.forest;
        let offset = mean(&checks.iter().map(mixed).collect::<Vec<_>>());
        let sum = |other: &dyn Fn(&Check) -> f32| {
            checks.iter().map(|c| f64::from(mixed(c) - offset) * f64::from(other(c))).sum::<f64>()
        };
        let slope =
            sum(&|check| check.actual - mean_score) / sum(&|check| mixed(check) - offset).max(f64::MIN_POSITIVE);
        let trust = slope.clamp(0.0, MOST_TRUST) as f32;
        let centre = mean_score - trust * offset;
        let held_out = checks
            .iter()
            .map(|check| Guess { predicted: centre + trust * mixed(check), actual: check.actual })
            .collect();
        Self { penalty, tree_share, trust, centre, held_out }
    }

    fn beats(&self, other: &Self) -> bool {
        super::evaluate::error_of(&self.held_out) < super::evaluate::error_of(&other.held_out) * CLEARLY_BETTER
    }
}

impl Method for BlendRecipe {
    type Input = Features;
    type Fitted = Blend;

    fn read(text: &Passage) -> Features {
        text.features()
    }

    fn steps(&self, _: Purpose) -> usize {
        // Divisible by any number of inner folds plus the final fit.
        2 * FOLDS * 12
    }

    fn fit(&self, samples: &[Sample<Features>], purpose: Purpose, seed: u64, meter: &Meter) -> Fit<Blend> {
        let mut inner =
            folds::split(&samples.iter().map(|sample| sample.origin).collect::<Vec<_>>(), seed.wrapping_add(1));
        inner.truncate(ENOUGH_HELD_OUT.div_ceil(inner[0].test.len().max(1)));
        let step = self.steps(purpose) / (inner.len() + 1);
        let check = |fold: &Fold| -> Vec<Check> {
            let parts = fit_parts(&fold.train.iter().map(|&row| &samples[row]).collect::<Vec<_>>(), &PENALTIES, seed);
            meter.advance(step, None);
            let check = |&row: &usize| Check {
                linears: parts
                    .linears
                    .iter()
                    .map(|linear| parts.spread * linear.predict(samples[row].input.point()))
                    .collect(),
                forest: parts.spread * parts.forest.predict(&samples[row].input.dense),
                actual: samples[row].target,
            };
            fold.test.iter().map(check).collect()
        };
        let checks: Vec<Check> = work::map(&inner, check).into_iter().flatten().collect();

        let mean_score = mean_target(samples);
        let mut mix = Mix::new(&checks, 0, TREE_SHARES[0], mean_score);
        for share in TREE_SHARES {
            for penalty in 0..PENALTIES.len() {
                let other = Mix::new(&checks, penalty, share, mean_score);
                if other.beats(&mix) {
                    mix = other;
                }
            }
        }
        let Parts { mut linears, forest, spread } =
            fit_parts(&samples.iter().collect::<Vec<_>>(), &PENALTIES[..=mix.penalty], seed);
        meter.advance(step, None);
        let fitted = Blend {
            centre: mix.centre,
            linear: linears.swap_remove(mix.penalty),
            linear_weight: spread * mix.trust * (1.0 - mix.tree_share),
            forest,
            forest_weight: spread * mix.trust * mix.tree_share,
        };
        Fit { fitted, held_out: mix.held_out, tuned_mse: None }
    }

    fn predict(fitted: &Blend, input: &Features) -> f32 {
        fitted.predict(input.point())
    }

    fn factors(_: &Blend, lexicon: &Lexicon) -> Vec<Factor> {
        Blend::factors(lexicon.lang())
    }

    fn parts(fitted: &Blend, input: &Features) -> Vec<f32> {
        fitted.parts(input)
    }

    fn regressor(fitted: Blend) -> Regressor {
        Regressor::Blend(fitted)
    }
}
