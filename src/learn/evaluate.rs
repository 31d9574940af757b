//! Runs a recipe once in each outer fold, for the report, and once on everything, for the model.

use std::sync::Mutex;

use super::report::{self, HeldOut};
use super::telling::Tally;
use super::{Learned, Options, Recipe, Report};
use crate::fit::folds::{self, FOLDS, Fold, Origin};
use crate::fit::metrics::{self, Quantiles, mean};
use crate::score::{Factor, FeatureVersion, Model, Passage, Regressor, Scorer, Stage};
use crate::table::labelled::Example;
use crate::table::scored::Scored;
use crate::words::Lexicon;
use crate::work::{self, Meter, OnProgress};

/// Rows looked at to rank the features.
const IMPORTANCE_ROWS: usize = 1_000;
const LISTED_WORDS: usize = 12;

pub(super) struct Sample<'a, Input> {
    pub input: &'a Input,
    pub target: f32,
    pub origin: Origin,
}

#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub predicted: f32,
    pub actual: f32,
}

pub(super) struct Fit<Fitted> {
    pub fitted: Fitted,
    /// From folds inside the training rows.
    pub held_out: Vec<Guess>,
    pub tuned_mse: Option<f32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    OuterFold,
    Final,
}

pub(super) trait Method: Sync {
    type Input: Send + Sync;
    type Fitted: Send;

    /// Must depend on this text alone, as it is computed before the rows are split.
    fn read(text: &Passage) -> Self::Input;
    /// How far one call of `fit` advances the meter.
    fn steps(&self, purpose: Purpose) -> usize;
    fn fit(&self, samples: &[Sample<Self::Input>], purpose: Purpose, seed: u64, meter: &Meter) -> Fit<Self::Fitted>;
    fn predict(fitted: &Self::Fitted, input: &Self::Input) -> f32;
    fn factors(fitted: &Self::Fitted, lexicon: &Lexicon) -> Vec<Factor>;
    fn parts(fitted: &Self::Fitted, input: &Self::Input) -> Vec<f32>;
    fn regressor(fitted: Self::Fitted) -> Regressor;
}

/// The mean score of the rows that are not augmented.
pub(super) fn mean_target<Input>(samples: &[Sample<Input>]) -> f32 {
    mean(&samples.iter().filter(|sample| !sample.origin.augmented).map(|sample| sample.target).collect::<Vec<_>>())
}

/// What is to be learned, and how.
pub(super) struct Course<'a> {
    pub scored: &'a Scored,
    /// Rows that Hee made from the scored ones. The report shows the error without them too.
    pub variants: Option<&'a [Example<f32>]>,
    pub options: Options,
    pub lexicon: &'a Lexicon,
    pub progress: OnProgress<'a>,
}

/// One outer fold, trained on the examples before `end`: all of them, or only the user's own.
struct Exam<'a> {
    fold: &'a Fold,
    end: usize,
}

/// A course whose texts have been read.
struct Run<'a, M: Method> {
    course: &'a Course<'a>,
    method: &'a M,
    /// The user's rows, then the variants.
    examples: Vec<&'a Example<f32>>,
    inputs: Vec<M::Input>,
    meter: Meter<'a>,
    /// The squared errors of the model and of the baseline, over the folds finished so far.
    errors_so_far: Mutex<(f32, f32)>,
}

impl Course<'_> {
    pub fn run<M: Method>(&self, method: &M) -> Learned {
        let own_rows = self.scored.rows.examples.len();
        let examples: Vec<_> = self.scored.rows.examples.iter().chain(self.variants.unwrap_or_default()).collect();
        let origins: Vec<Origin> = examples.iter().map(|example| example.origin).collect();
        let folds = folds::split(&origins, self.options.seed);
        let mut exams = Vec::new();
        if self.options.evaluate {
            exams.extend(folds.iter().map(|fold| Exam { fold, end: examples.len() }));
            if self.variants.is_some() {
                exams.extend(folds.iter().map(|fold| Exam { fold, end: own_rows }));
            }
        }
        let steps = exams.len() * method.steps(Purpose::OuterFold) + method.steps(Purpose::Final);
        let run = Run {
            course: self,
            method,
            inputs: work::map(&examples, |example| M::read(&Passage::new(self.lexicon, &example.text))),
            examples,
            meter: Meter::new(steps, self.progress),
            errors_so_far: Mutex::default(),
        };

        let (held_out, fit) = work::both(|| work::map(&exams, |exam| run.sit(exam)), || run.fit_all());
        let mut report = self.options.evaluate.then(|| run.report(&held_out, &fit.fitted));
        let model = self.model(M::regressor(fit.fitted), &fit.held_out);
        if let Some(report) = &mut report {
            let tally = self.tally_words(&model);
            (report.raising, report.lowering) =
                (tally.strongest(1.0, LISTED_WORDS), tally.strongest(-1.0, LISTED_WORDS));
        }
        Learned { tuned_mse: fit.tuned_mse, report, model }
    }

    fn tally_words(&self, model: &Model) -> Tally {
        let (examples, mut tally) = (&self.scored.rows.examples, Tally::default());
        let some: Vec<_> = examples.iter().step_by(examples.len().div_ceil(IMPORTANCE_ROWS)).collect();
        let explain = |example: &&Example<f32>| Scorer::new(model, self.lexicon)?.explain(&example.text);
        for (_, explanation) in work::map(&some, explain).into_iter().flatten() {
            tally.add(explanation.words.iter().map(|(word, part)| (word.as_str(), *part)));
        }
        tally
    }

    /// A prediction may not leave the range of the `scores` that it was learned from.
    fn range(&self, scores: impl Iterator<Item = f32>) -> [f32; 2] {
        if self.scored.is_hee { [0.0, 1.0] } else { metrics::range(scores) }
    }

    fn model(&self, regressor: Regressor, held_out: &[Guess]) -> Model {
        let misses = Quantiles::new(held_out.iter().map(|guess| guess.actual - guess.predicted));
        let predictions = Quantiles::new(held_out.iter().map(|guess| guess.predicted));
        Model {
            lexicon: self.lexicon.id(),
            features: FeatureVersion::NEWEST,
            is_hee: self.scored.is_hee,
            scale: self.scored.scale,
            range: self.range(self.scored.rows.examples.iter().map(|row| row.label)),
            rows: self.scored.rows.examples.len() as u32,
            regressor,
            // The 80% interval, widened where need be to hold the estimate itself.
            misses: [misses.at(0.1).min(0.0), misses.at(0.9).max(0.0)],
            percentiles: predictions.percentiles(),
            stage: Stage::None,
        }
    }
}

impl<'a, M: Method> Run<'a, M> {
    fn samples(&self, rows: impl Iterator<Item = usize>) -> Vec<Sample<'_, M::Input>> {
        let sample = |row: usize| {
            let example = self.examples[row];
            Sample { input: &self.inputs[row], target: example.label, origin: example.origin }
        };
        rows.map(sample).collect()
    }

    fn fit_all(&self) -> Fit<M::Fitted> {
        self.method.fit(&self.samples(0..self.examples.len()), Purpose::Final, self.course.options.seed, &self.meter)
    }

    fn sit(&self, Exam { fold, end }: &Exam) -> Vec<HeldOut<'a>> {
        let train = self.samples(fold.train.iter().copied().filter(|row| row < end));
        let fitted = self.method.fit(&train, Purpose::OuterFold, self.course.options.seed, &self.meter).fitted;
        let baseline = mean_target(&train);
        let [lowest, highest] = self.course.range(train.iter().map(|sample| sample.target));
        let mut held_out = Vec::new();
        for &row in &fold.test {
            let predicted = M::predict(&fitted, &self.inputs[row]).clamp(lowest, highest);
            held_out.push(HeldOut { example: self.examples[row], predicted, baseline });
        }
        // The other recipe plots its search instead.
        if self.course.options.recipe == Recipe::Default {
            self.plot(&held_out);
        }
        held_out
    }

    /// Adds a point to the learning curve.
    fn plot(&self, held_out: &[HeldOut]) {
        let Ok(mut sums) = self.errors_so_far.lock() else { return };
        for row in held_out {
            sums.0 += row.error();
            sums.1 += row.baseline_error();
        }
        self.meter.advance(0, Some((sums.0 / sums.1.max(f32::MIN_POSITIVE)).sqrt()));
    }

    /// `by_exam` has the folds with every example, then any without the variants.
    fn report(&self, by_exam: &[Vec<HeldOut>], fitted: &M::Fitted) -> Report {
        let (main, without_variants) = by_exam.split_at(FOLDS);
        let without_variants = self.course.variants.map(|_| without_variants.concat());
        let own_inputs = &self.inputs[..self.course.scored.rows.examples.len()];
        let some_inputs = own_inputs.iter().step_by(own_inputs.len().div_ceil(IMPORTANCE_ROWS));
        let parts: Vec<_> = some_inputs.map(|input| M::parts(fitted, input)).collect();
        let factors = M::factors(fitted, self.course.lexicon);
        report::build(&main.concat(), without_variants.as_deref(), self.course.scored.scale, factors, &parts)
    }
}

/// The mean squared error.
pub(super) fn error_of(guesses: &[Guess]) -> f32 {
    let squared = |guess: &Guess| (guess.predicted - guess.actual) * (guess.predicted - guess.actual);
    mean(&guesses.iter().map(squared).collect::<Vec<_>>())
}
