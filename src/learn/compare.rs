//! Does augmenting a rare class help? Splits first, applies each remedy to the training part, and scores the rest.

use serde::{Deserialize, Serialize};

use super::classes::{self, Corpus, Extras, Lesson};
use super::{Account, Options};
use crate::augment::oversample::{Amount, Fill, Job};
use crate::augment::{Mode, Rules};
use crate::error::{Error, Result};
use crate::fit::folds::{self, FOLDS, Origin, pick};
use crate::fit::metrics::{auc, average_precision, best_threshold, deviation, f1, mean};
use crate::limits;
use crate::score::Trained;
use crate::settings::Keep;
use crate::table::classes::Classed;
use crate::table::labelled::Example;
use crate::words::Lexicon;
use crate::work::{self, Meter, OnProgress};

const KEEPS: [Keep; 2] = [Keep::MOST_WORDS, Keep::HALF];
const PER_RARE_ROW: [usize; 2] = [2, 8];
const PER_ROW_OF_EVERY_CLASS: [usize; 2] = [1, 2];
/// The folds are dealt anew until about this many rows have been held out, so that the seed stops deciding.
const ENOUGH_HELD_OUT: usize = 6_000;
const MOST_REPEATS: usize = 5;
/// The class of the rare rows, in [`Classed::one_against_rest`].
const RARE: u16 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Remedy {
    Nothing,
    Duplication,
    ClassWeights,
    Raw,
    Safe,
    /// Safe swaps in every class, with class weights.
    SafeAllWeighted,
}

impl Remedy {
    pub fn swaps_words(self) -> bool {
        matches!(self, Self::Raw | Self::Safe | Self::SafeAllWeighted)
    }

    pub fn weighs_classes(self) -> bool {
        matches!(self, Self::ClassWeights | Self::SafeAllWeighted)
    }

    fn mode(self) -> Mode {
        if self == Self::Raw { Mode::Raw } else { Mode::Safe }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arm {
    pub remedy: Remedy,
    pub keep: Keep,
    /// New rows for each row that is augmented.
    pub per_row: usize,
}

impl Arm {
    /// The new rows and weights of this arm: the very ones that are measured, and that its export holds.
    pub fn job(self, class: &str, rules: &Rules) -> Job {
        Job {
            class: (self.remedy != Remedy::SafeAllWeighted).then(|| class.to_owned()),
            amount: Amount::PerRow(self.per_row),
            fill: Fill::Nothing,
            rules: Rules { mode: self.remedy.mode(), keep: self.keep, ..rules.clone() },
            weigh_class: self.remedy.weighs_classes().then(|| class.to_owned()),
        }
    }
}

/// One of several shares of the arms, for workers that run side by side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Share {
    All,
    FirstHalf,
    SecondHalf,
}

/// A figure over all held-out rows, and in each fold of each repeat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub overall: f32,
    pub folds: Vec<f32>,
}

impl Figure {
    pub fn spread(&self) -> f32 {
        deviation(&self.folds)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ArmResult {
    pub arm: Arm,
    pub f1: Figure,
    pub average_precision: Figure,
    pub auc: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub rare_rows: usize,
    pub other_rows: usize,
    pub repeats: usize,
    pub results: Vec<ArmResult>,
}

fn arms() -> Vec<Arm> {
    let unswapped = |remedy: Remedy, per_row: usize| Arm { remedy, keep: Keep::ALL, per_row };
    let grid = |remedy: Remedy, counts: [usize; 2]| {
        KEEPS.into_iter().flat_map(move |keep| counts.map(|per_row| Arm { remedy, keep, per_row }))
    };
    [unswapped(Remedy::Nothing, 0)]
        .into_iter()
        .chain(PER_RARE_ROW.map(|copies| unswapped(Remedy::Duplication, copies)))
        .chain([unswapped(Remedy::ClassWeights, 0)])
        .chain(grid(Remedy::Raw, PER_RARE_ROW))
        .chain(grid(Remedy::Safe, PER_RARE_ROW))
        .chain(grid(Remedy::SafeAllWeighted, PER_ROW_OF_EVERY_CLASS))
        .collect()
}

impl Share {
    fn arms(self) -> Vec<Arm> {
        // Arms come in pairs of a small and a large one, so each half takes every other pair.
        let half = |at: usize| if at % 4 < 2 { Self::FirstHalf } else { Self::SecondHalf };
        arms()
            .into_iter()
            .enumerate()
            .filter(|(at, _)| self == Self::All || self == half(*at))
            .map(|(_, arm)| arm)
            .collect()
    }
}

impl Comparison {
    /// Puts two halves together.
    pub fn join(mut self, other: Self) -> Self {
        let order = arms();
        self.results.extend(other.results);
        self.results.sort_by_key(|result| order.iter().position(|&arm| arm == result.arm));
        self
    }
}

/// One fold's rows as an arm scored them, less the threshold that was chosen without them.
struct Outcome {
    scores: Vec<f32>,
    truths: Vec<bool>,
}

/// `new_rows` gives an arm's. A row's variants depend on no label but its own, and stay in its fold.
///
/// # Errors
/// If either side has too few different texts for five folds, or those of `new_rows`.
pub(crate) fn compare(
    classed: &Classed,
    lexicon: &Lexicon,
    (share, seed): (Share, u64),
    mut new_rows: impl FnMut(Arm) -> Result<Vec<Example<u16>>>,
    progress: OnProgress,
) -> Result<Comparison> {
    let own = &classed.rows.examples;
    let [other_rows, rare_rows] = [count_side(own, false)?, count_side(own, true)?];
    let repeats = (ENOUGH_HELD_OUT / own.len()).clamp(1, MOST_REPEATS);
    let meter = Meter::new(share.arms().len() * repeats * FOLDS * (FOLDS + 1) / 2, progress);
    let mut originals = Corpus::default();
    originals.add(lexicon, own);

    let mut results = Vec::new();
    for arm in share.arms() {
        let (new_rows, mut corpus) = (new_rows(arm)?, originals.clone());
        corpus.add(lexicon, &new_rows);
        let (labels, origins): (Vec<_>, Vec<_>) =
            own.iter().chain(&new_rows).map(|row| (row.label, row.origin)).unzip();
        let is_weighted = arm.remedy.weighs_classes();
        let lesson = Lesson { corpus: &corpus, labels: &labels, origins: &origins, classes: 2, is_weighted, seed };
        let deals: Vec<Vec<Outcome>> =
            (0..repeats as u64).map(|repeat| deal(&lesson, seed ^ repeat << 32, &meter)).collect();
        let measure = |metric: fn(&[f32], &[bool]) -> f32| figure(&deals, metric);
        results.push(ArmResult {
            arm,
            f1: measure(f1),
            average_precision: measure(average_precision),
            auc: measure(auc).overall,
        });
    }
    Ok(Comparison { rare_rows, other_rows, repeats, results })
}

fn count_side(rows: &[Example<u16>], is_rare: bool) -> Result<usize> {
    let side = || rows.iter().filter(|row| (row.label == RARE) == is_rare && !row.origin.augmented);
    let (found, needed) = (folds::count_groups(side().map(|row| &row.origin)), limits::FEWEST_CLASS_TEXTS);
    match found < needed {
        false => Ok(side().count()),
        true if is_rare => Err(Error::TooFewInClass { found, needed }),
        true => Err(Error::TooFewOthers { found, needed }),
    }
}

/// Five folds. Each one's threshold comes from the other four, as scored by machines that saw neither them nor it.
fn deal(lesson: &Lesson, seed: u64, meter: &Meter) -> Vec<Outcome> {
    let folds = folds::split_evenly(lesson.origins, |row| lesson.labels[row].into(), seed);
    // Leaving out two folds serves each as the other's inner fold. A fold paired with itself is the real test.
    let pairs: Vec<[usize; 2]> =
        (0..FOLDS).flat_map(|first| (first..FOLDS).map(move |second| [first, second])).collect();
    let scores = work::map(&pairs, |&[first, second]| {
        let train = folds[first].train.iter().copied().filter(|row| folds[second].train.binary_search(row).is_ok());
        let fitted = lesson.fit(&train.collect::<Vec<_>>());
        meter.advance(1, None);
        [first, second]
            .map(|fold| folds[fold].test.iter().map(|&row| fitted.scores(row)[usize::from(RARE)]).collect::<Vec<_>>())
    });
    let scored = |fold: usize, without: usize| {
        let pair = pairs.iter().position(|&pair| pair == [fold.min(without), fold.max(without)]).unwrap_or(0);
        &scores[pair][usize::from(fold > without)]
    };
    let truths = |fold: usize| pick(lesson.labels, &folds[fold].test).into_iter().map(|label| label == RARE);
    let outcome = |outer: usize| {
        let inner = || (0..FOLDS).filter(move |&inner| inner != outer);
        let inner_scores: Vec<f32> = inner().flat_map(|inner| scored(inner, outer)).copied().collect();
        let threshold = best_threshold(&inner_scores, &inner().flat_map(truths).collect::<Vec<_>>());
        Outcome {
            scores: scored(outer, outer).iter().map(|score| score - threshold).collect(),
            truths: truths(outer).collect(),
        }
    };
    (0..FOLDS).map(outcome).collect()
}

fn figure(deals: &[Vec<Outcome>], metric: fn(&[f32], &[bool]) -> f32) -> Figure {
    let pooled = |folds: &Vec<Outcome>| {
        let scores: Vec<f32> = folds.iter().flat_map(|fold| &fold.scores).copied().collect();
        metric(&scores, &folds.iter().flat_map(|fold| &fold.truths).copied().collect::<Vec<_>>())
    };
    Figure {
        overall: mean(&deals.iter().map(pooled).collect::<Vec<_>>()),
        folds: deals.iter().flatten().map(|fold| metric(&fold.scores, &fold.truths)).collect(),
    }
}

/// A new row of the `source`'s class and group.
pub(crate) fn new_row(source: &Example<u16>, text: String) -> Example<u16> {
    Example { text, origin: Origin { augmented: true, ..source.origin }, ..*source }
}

/// The classifier of one arm, trained on all of its rows.
pub(crate) fn model(
    classed: &Classed,
    lexicon: &Lexicon,
    (arm, seed): (Arm, u64),
    new_rows: &[Example<u16>],
    progress: OnProgress,
) -> Result<(Trained, Account)> {
    let (extras, options) =
        (Extras { rows: new_rows, is_weighted: arm.remedy.weighs_classes() }, Options { seed, ..Options::default() });
    let learned = classes::learn(classed, extras, options, lexicon, progress)?;
    Ok(super::with_account(learned, classed.rows.examples.len(), options))
}
