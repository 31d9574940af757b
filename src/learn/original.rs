//! The `original` recipe: Hee-AI's search over leaf-wise boosting, scored by five folds with early stopping.

use super::evaluate::{Fit, Guess, Method, Purpose, Sample, error_of};
use crate::fit::boost::{Booster, Params, Watch};
use crate::fit::folds::{self, FOLDS, pick};
use crate::fit::metrics::{deviation, mean};
use crate::fit::search::{self, Trial};
use crate::score::{Document, Factor, Original, Passage, Regressor, Vocabulary};
use crate::words::Lexicon;
use crate::work::{self, Meter};

const ROUNDS: usize = 100;
const PATIENCE: usize = 30;
/// LightGBM's default.
const MIN_LEAF_ROWS: usize = 20;
const BINS: u16 = 31;
/// Enough for the nested figure: more trials only fit the inner folds better.
const TRIALS_PER_OUTER_FOLD: usize = 20;

pub(super) struct OriginalRecipe {
    pub trials: usize,
}

fn params(trial: Trial, rounds: usize) -> Params {
    Params {
        rounds,
        learning_rate: trial.learning_rate_thousandths as f32 / 1000.0,
        max_depth: trial.max_depth as usize,
        max_leaves: trial.max_leaves as usize,
        min_leaf_rows: MIN_LEAF_ROWS,
        columns_per_tree: None,
        seed: 0,
    }
}

/// The features of all `documents` under a vocabulary fitted to those in `train`.
fn features(documents: &[&Document], train: &[usize]) -> (Vocabulary, Vec<Vec<f32>>) {
    let vocabulary = Vocabulary::fit(&pick(documents, train));
    let rows = documents.iter().map(|document| vocabulary.features(document)).collect();
    (vocabulary, rows)
}

fn slices<'a>(rows: &'a [Vec<f32>], chosen: &[usize]) -> Vec<&'a [f32]> {
    chosen.iter().map(|&row| rows[row].as_slice()).collect()
}

impl Method for OriginalRecipe {
    type Input = Document;
    type Fitted = Original;

    fn read(text: &Passage) -> Document {
        Document::new(&text.tokens)
    }

    fn steps(&self, purpose: Purpose) -> usize {
        if purpose == Purpose::Final { self.trials } else { self.trials.min(TRIALS_PER_OUTER_FOLD) }
    }

    fn fit(&self, samples: &[Sample<Document>], purpose: Purpose, seed: u64, meter: &Meter) -> Fit<Original> {
        let documents: Vec<&Document> = samples.iter().map(|sample| sample.input).collect();
        let targets: Vec<f32> = samples.iter().map(|sample| sample.target).collect();
        let booster = |rows, train: &[usize]| {
            Booster::new(slices(rows, train), pick(&targets, train), (0..Vocabulary::WIDTH).collect(), BINS)
        };
        let folds = folds::split(&samples.iter().map(|sample| sample.origin).collect::<Vec<_>>(), seed);
        let rows_by_fold: Vec<_> = folds.iter().map(|fold| features(&documents, &fold.train).1).collect();
        let prepared: Vec<_> = (folds.iter().zip(&rows_by_fold))
            .map(|(fold, rows)| {
                let watch =
                    Watch { rows: slices(rows, &fold.test), targets: pick(&targets, &fold.test), patience: PATIENCE };
                (booster(rows, &fold.train), watch)
            })
            .collect();
        // The trees kept in one fold, and its predicted and actual scores.
        let run = |&(trial, fold): &(Trial, usize)| -> (usize, Vec<Guess>) {
            let (booster, watch) = &prepared[fold];
            let (forest, predicted) = booster.fit_watching(params(trial, ROUNDS), watch);
            let guesses =
                predicted.into_iter().zip(&watch.targets).map(|(predicted, &actual)| Guess { predicted, actual });
            (forest.tree_count(), guesses.collect())
        };
        let run_all = |trials: &[Trial]| {
            work::map(
                &trials.iter().flat_map(|&trial| (0..FOLDS).map(move |fold| (trial, fold))).collect::<Vec<_>>(),
                run,
            )
        };
        let losses = |trials: &[Trial]| {
            let errors: Vec<f32> = run_all(trials).iter().map(|(_, pairs)| error_of(pairs)).collect();
            errors.chunks(FOLDS).map(mean).collect()
        };
        let spread = deviation(&targets).max(f32::MIN_POSITIVE);
        let plot = |best: f32| meter.advance(1, (purpose == Purpose::Final).then(|| best.sqrt() / spread));
        let (best, tuned_mse) = search::minimise(self.steps(purpose), seed, losses, plot);

        let (tree_counts, held_out): (Vec<usize>, Vec<_>) = run_all(&[best]).into_iter().unzip();
        let every_row: Vec<usize> = (0..samples.len()).collect();
        let (vocabulary, rows) = features(&documents, &every_row);
        let forest = booster(&rows, &every_row).fit(params(best, tree_counts.iter().sum::<usize>().div_ceil(FOLDS)));
        Fit { fitted: Original { vocabulary, forest }, held_out: held_out.concat(), tuned_mse: Some(tuned_mse) }
    }

    fn predict(fitted: &Original, input: &Document) -> f32 {
        fitted.predict(input)
    }

    fn factors(fitted: &Original, _: &Lexicon) -> Vec<Factor> {
        fitted.factors()
    }

    fn parts(fitted: &Original, input: &Document) -> Vec<f32> {
        fitted.parts(input)
    }

    fn regressor(fitted: Original) -> Regressor {
        Regressor::Original(fitted)
    }
}
