//! Does augmenting a rare class help? Splits first, applies each remedy to the training part, and scores the rest.

use serde::{Deserialize, Serialize};

use crate::augment::{Augmenter, Mode, Rules};
use crate::error::{Error, Result};
use crate::fit::folds::{self, FOLDS, Fold, pick};
use crate::fit::linear::{Design, Point};
use crate::fit::metrics::{auc, average_precision, deviation, f1};
use crate::limits;
use crate::score::{Features, Passage};
use crate::settings::Keep;
use crate::table::labelled::{Example, Labelled};
use crate::words::DIMENSIONS;
use crate::work::{self, Meter, OnProgress};

const KEEPS: [Keep; 2] = [Keep::MOST_WORDS, Keep::HALF];
const PER_RARE_ROW: [usize; 2] = [2, 8];
const PER_ROW_OF_EVERY_CLASS: [usize; 2] = [1, 2];
/// The quick classifier: logistic regression on tf-idf words and the mean word vector.
const PENALTY: f32 = 1.0;
const VECTOR_SCALE: f32 = 0.08;
const TERM_SCALE: f32 = 0.3;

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

    pub(super) fn mode(self) -> Mode {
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

/// A figure over all held-out rows, and in each fold.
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

/// `rules` gives the seed, protected phrases and rejected pairs; each arm sets its own mode and rate.
///
/// # Errors
/// If either side has too few different texts for five folds.
pub(crate) fn compare(
    rows: &Labelled<bool>,
    augmenter: Augmenter,
    rules: &Rules,
    progress: OnProgress,
) -> Result<Comparison> {
    let examples = &rows.examples;
    let side = |rare: bool| examples.iter().filter(move |row| row.label == rare && !row.origin.augmented);
    for rare in [true, false] {
        let (found, needed) = (folds::count_groups(side(rare).map(|row| &row.origin)), limits::FEWEST_CLASS_TEXTS);
        if found < needed {
            return Err(if rare {
                Error::TooFewInClass { found, needed }
            } else {
                Error::TooFewOthers { found, needed }
            });
        }
    }
    let read = |example: &Example<bool>| {
        let features = Passage::new(augmenter.lexicon, &example.text).features();
        Features { dense: features.dense[..DIMENSIONS].to_vec(), ..features }
    };
    let originals = work::map(examples, read);
    let labels: Vec<bool> = examples.iter().map(|example| example.label).collect();
    let folds = folds::split_evenly(&rows.origins(), |row| labels[row], rules.seed);
    let meter = Meter::new(arms().len() * FOLDS, progress);

    let mut results = Vec::new();
    for family in arms().chunk_by(|a, b| (a.remedy, a.keep) == (b.remedy, b.keep)) {
        // A row's variants depend on that row alone, and each fold takes only those of its training rows.
        let Arm { remedy, keep, per_row } = family[family.len() - 1];
        let count = |row: &Example<bool>| {
            if remedy.swaps_words() && (row.label || remedy.weighs_classes()) { per_row } else { 0 }
        };
        let variants =
            super::variants(examples, augmenter, &Rules { mode: remedy.mode(), keep, ..rules.clone() }, count);
        let variants: Vec<Vec<Features>> = work::map(&variants, |variants| variants.iter().map(read).collect());
        let jobs: Vec<(Arm, &Fold)> =
            family.iter().flat_map(|&arm| folds.iter().map(move |fold| (arm, fold))).collect();
        let logits = work::map(&jobs, |&(arm, fold)| {
            let logits = classify(arm, fold, &originals, &variants, &labels);
            meter.advance(1, None);
            logits
        });
        let truths: Vec<Vec<bool>> = folds.iter().map(|fold| pick(&labels, &fold.test)).collect();
        for (&arm, logits) in family.iter().zip(logits.chunks(FOLDS)) {
            let measure = |metric: fn(&[f32], &[bool]) -> f32| Figure {
                overall: metric(&logits.concat(), &truths.concat()),
                folds: logits.iter().zip(&truths).map(|(logits, truth)| metric(logits, truth)).collect(),
            };
            results.push(ArmResult {
                arm,
                f1: measure(f1),
                average_precision: measure(average_precision),
                auc: measure(auc).overall,
            });
        }
    }
    Ok(Comparison { rare_rows: side(true).count(), other_rows: side(false).count(), results })
}

/// The logits of the fold's test rows.
fn classify(arm: Arm, fold: &Fold, originals: &[Features], variants: &[Vec<Features>], labels: &[bool]) -> Vec<f32> {
    let (mut rows, mut classes): (Vec<Point>, Vec<bool>) = (Vec::new(), Vec::new());
    for &row in &fold.train {
        let copies = if arm.remedy == Remedy::Duplication && labels[row] { arm.per_row } else { 0 };
        rows.extend(
            std::iter::repeat_n(&originals[row], 1 + copies)
                .chain(variants[row].iter().take(arm.per_row))
                .map(Features::point),
        );
        classes.resize(rows.len(), labels[row]);
    }
    let rare = classes.iter().filter(|&&rare| rare).count();
    let balanced = |count: usize| rows.len() as f32 / (2 * count.max(1)) as f32;
    let class_weights =
        if arm.remedy.weighs_classes() { [balanced(rows.len() - rare), balanced(rare)] } else { [1.0; 2] };
    let weights: Vec<f32> = classes.iter().map(|&rare| class_weights[usize::from(rare)]).collect();
    let idf = |holders: &[u32]| TERM_SCALE * (1.0 + libm::logf(rows.len() as f32 / holders.len() as f32));
    let design = Design::new(&rows, |_| VECTOR_SCALE, idf);
    let model = design.linear(&design.logistic(&classes, &weights, PENALTY));
    fold.test.iter().map(|&row| model.predict(originals[row].point())).collect()
}
