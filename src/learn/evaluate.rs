//! Runs a recipe once in each outer fold, for the report, and once on everything, for the model.

use std::sync::Mutex;

use super::report::{self, HeldOut};
use super::{Learned, Options};
use crate::fit::folds::{self, FOLDS, Origin};
use crate::fit::metrics::{Quantiles, mean, mse};
use crate::score::{Model, Regressor, Text};
use crate::table::labelled::Example;
use crate::table::scored::Scored;
use crate::words::Lexicon;
use crate::work::{self, Meter, OnProgress};

/// Rows looked at to rank the features.
const IMPORTANCE_ROWS: usize = 1_000;

pub(super) struct Sample<'a, Input> {
    pub input: &'a Input,
    pub target: f32,
    pub origin: Origin,
}

pub(super) struct Fit<Fitted> {
    pub fitted: Fitted,
    /// Predicted and actual scores from folds inside the training rows.
    pub held_out: Vec<(f32, f32)>,
    pub tuned_mse: Option<f32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stage {
    OuterFold,
    Final,
}

pub(super) trait Method: Sync {
    type Input: Send + Sync;
    type Fitted: Send;

    /// Must depend on this text alone, as it is computed before the rows are split.
    fn read(text: &Text) -> Self::Input;
    /// How far one call of `fit` advances the meter.
    fn steps(&self, stage: Stage) -> usize;
    fn fit(&self, samples: &[Sample<Self::Input>], stage: Stage, seed: u64, meter: &Meter) -> Fit<Self::Fitted>;
    fn predict(fitted: &Self::Fitted, input: &Self::Input) -> f32;
    fn part_names(fitted: &Self::Fitted, lexicon: &Lexicon) -> Vec<[String; 2]>;
    fn parts(fitted: &Self::Fitted, input: &Self::Input) -> Vec<f32>;
    fn regressor(fitted: Self::Fitted) -> Regressor;
}

/// The mean score of the rows that are not augmented.
pub(super) fn mean_target<Input>(samples: &[Sample<Input>]) -> f32 {
    mean(&samples.iter().filter(|sample| !sample.origin.augmented).map(|sample| sample.target).collect::<Vec<_>>())
}

/// `extra` rows are variants that Hee made; the report shows the error without them too.
pub(super) fn run<M: Method>(
    method: &M,
    scored: &Scored,
    extra: &[Example<f32>],
    options: Options,
    lexicon: &Lexicon,
    progress: OnProgress,
) -> Learned {
    let own_rows = scored.rows.examples.len();
    let examples: Vec<&Example<f32>> = scored.rows.examples.iter().chain(extra).collect();
    let inputs = work::map(&examples, |example| M::read(&Text::new(lexicon, &example.text)));
    let samples = |rows: &mut dyn Iterator<Item = usize>| -> Vec<Sample<M::Input>> {
        rows.map(|row| Sample { input: &inputs[row], target: examples[row].label, origin: examples[row].origin })
            .collect()
    };
    // Each pass trains on the rows below this bound.
    let passes = [examples.len(), own_rows];
    let passes = &passes[..usize::from(options.evaluate) * if options.variants_per_row > 0 { 2 } else { 1 }];
    let meter =
        Meter::new(passes.len() * FOLDS * method.steps(Stage::OuterFold) + method.steps(Stage::Final), progress);
    let folds = folds::split(&examples.iter().map(|example| example.origin).collect::<Vec<_>>(), options.seed);

    let errors_so_far = Mutex::new((0.0, 0.0));
    let hold_out = |(bound, fold): &(usize, &folds::Fold)| {
        let train = samples(&mut fold.train.iter().copied().filter(|row| row < bound));
        let (fitted, baseline) =
            (method.fit(&train, Stage::OuterFold, options.seed, &meter).fitted, mean_target(&train));
        let bounded = |prediction: f32| if scored.is_hee { prediction.clamp(0.0, 1.0) } else { prediction };
        let held_out = |&row: &usize| HeldOut {
            example: examples[row],
            predicted: bounded(M::predict(&fitted, &inputs[row])),
            baseline,
        };
        let held_out: Vec<HeldOut> = fold.test.iter().map(held_out).collect();
        if let Ok(mut sums) = errors_so_far.lock() {
            held_out.iter().map(HeldOut::errors).for_each(|(own, base)| *sums = (sums.0 + own, sums.1 + base));
            meter.advance(
                0,
                Some((sums.0 / sums.1.max(f32::MIN_POSITIVE)).sqrt())
                    .filter(|_| options.recipe == super::Recipe::Default),
            );
        }
        held_out
    };
    let jobs: Vec<_> = passes.iter().flat_map(|&bound| folds.iter().map(move |fold| (bound, fold))).collect();
    let fit_all = || method.fit(&samples(&mut (0..examples.len())), Stage::Final, options.seed, &meter);
    let (held_out, fit) = work::both(|| work::map(&jobs, hold_out), fit_all);

    let mut passes = held_out.chunks(FOLDS).map(<[_]>::concat);
    let report = passes.next().map(|held_out| {
        let parts: Vec<_> = inputs[..own_rows]
            .iter()
            .step_by(own_rows.div_ceil(IMPORTANCE_ROWS))
            .map(|input| M::parts(&fit.fitted, input))
            .collect();
        report::build(&held_out, passes.next().as_deref(), M::part_names(&fit.fitted, lexicon), &parts)
    });
    let misses = Quantiles::new(fit.held_out.iter().map(|(predicted, actual)| actual - predicted));
    let predictions = Quantiles::new(fit.held_out.iter().map(|(predicted, _)| *predicted));
    let model = Model {
        lexicon: lexicon.id,
        is_hee: scored.is_hee,
        rows: own_rows as u32,
        regressor: M::regressor(fit.fitted),
        misses: [misses.at(0.1).min(0.0), misses.at(0.9).max(0.0)],
        percentiles: (1..100).map(|percent| predictions.at(percent as f32 / 100.0)).collect(),
        gate: None,
    };
    Learned { model, tuned_mse: fit.tuned_mse, report }
}

pub(super) fn error_of(pairs: &[(f32, f32)]) -> f32 {
    let (predicted, actual): (Vec<f32>, Vec<f32>) = pairs.iter().copied().unzip();
    mse(&predicted, &actual)
}
