//! Recipes, honest evaluation, the comparison of remedies.

mod blend;
mod classes;
pub mod compare;
mod evaluate;
pub mod judge;
mod original;
mod report;
mod telling;
pub mod verdict;

use serde::{Deserialize, Serialize};

pub use classes::{ClassReport, Mistake};
pub use report::{Miss, Report, Skill};

use crate::augment::{Augmenter, Rules, Seen};
use crate::error::{Error, Quantity, Result};
use crate::fit::folds::Origin;
use crate::limits;
use crate::score::{Classifier, Model, Trained};
use crate::settings::{Trials, VariantsPerRow};
use crate::table::Skipped;
use crate::table::classes::Classed;
use crate::table::labelled::{Example, Labelled};
use crate::table::scored::Scored;
use crate::text::Lang;
use crate::words::Lexicon;
use crate::work::{self, OnProgress};
use evaluate::Course;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Recipe {
    /// Word vectors and surface features under ridge regression and boosted trees.
    #[default]
    Default,
    /// Hee-AI: 11 features, boosted trees and a TPE search.
    Original(Trials),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub recipe: Recipe,
    /// Whether to measure the error out of fold.
    pub evaluate: bool,
    pub variants_per_row: VariantsPerRow,
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { recipe: Recipe::Default, evaluate: true, variants_per_row: VariantsPerRow::default(), seed: 0 }
    }
}

pub struct Learned {
    pub model: Model,
    /// For `original`: the error on the folds that it was tuned on, which flatters it.
    pub tuned_mse: Option<f32>,
    pub report: Option<Report>,
}

/// A table, read for learning.
pub enum Material {
    Scores(Scored),
    Classes(Classed),
}

impl Material {
    /// How many rows are usable, and those that are not.
    pub fn rows(&self) -> (usize, &[Skipped]) {
        match self {
            Self::Scores(Scored { rows, .. }) => (rows.examples.len(), &rows.skipped),
            Self::Classes(Classed { rows, .. }) => (rows.examples.len(), &rows.skipped),
        }
    }
}

/// All that is known of a model apart from itself. The page keeps this, as JSON, so fields may only be added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub lang: Lang,
    pub rows: usize,
    pub options: Options,
    pub findings: Findings,
}

/// The reports are `None` if the model was not evaluated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Findings {
    Scores { is_hee: bool, tuned_mse: Option<f32>, report: Option<Box<Report>> },
    Classes { classes: Vec<String>, report: Option<ClassReport> },
}

impl Learned {
    pub(crate) fn with_account(self, options: Options) -> (Trained, Account) {
        let findings = Findings::Scores {
            is_hee: self.model.is_hee,
            tuned_mse: self.tuned_mse,
            report: self.report.map(Box::new),
        };
        let account = Account { lang: self.model.lang(), rows: self.model.rows as usize, options, findings };
        (self.model.into(), account)
    }
}

fn with_account(
    (classifier, report): (Classifier, Option<ClassReport>),
    rows: usize,
    options: Options,
) -> (Trained, Account) {
    let findings = Findings::Classes { classes: classifier.classes().to_vec(), report };
    let account = Account { lang: classifier.lang(), rows, options, findings };
    (classifier.into(), account)
}

/// `augmenter` is there if the options ask for variants.
pub(crate) fn learn(
    scored: &Scored,
    options: Options,
    lexicon: &Lexicon,
    augmenter: Option<Augmenter>,
    progress: OnProgress,
) -> Result<Learned> {
    let examples = &scored.rows.examples;
    scored.rows.check_enough()?;
    if examples.iter().all(|example| example.label == examples[0].label) {
        return Err(Error::ConstantScores);
    }
    let extra = augmenter.map(|augmenter| variants(&scored.rows, augmenter, options)).transpose()?;
    let course = Course { scored, variants: extra.as_deref(), options, lexicon, progress };
    Ok(match options.recipe {
        Recipe::Default => course.run(&blend::BlendRecipe),
        Recipe::Original(trials) => course.run(&original::OriginalRecipe { trials: trials.get() }),
    })
}

pub(crate) fn learn_classes(
    classed: &Classed,
    options: Options,
    lexicon: &Lexicon,
    augmenter: Option<Augmenter>,
    progress: OnProgress,
) -> Result<(Trained, Account)> {
    if options.recipe != Recipe::Default {
        return Err(Error::NotForClasses);
    }
    let extra = augmenter.map(|augmenter| variants(&classed.rows, augmenter, options)).transpose()?;
    let extras = classes::Extras { rows: &extra.unwrap_or_default(), is_weighted: true };
    Ok(with_account(classes::learn(classed, extras, options, lexicon, progress)?, classed.rows.examples.len(), options))
}

/// Safe variants of each original example, in its group. None equals an example, which could be in a test fold.
fn variants<L: Copy + Send + Sync>(
    rows: &Labelled<L>,
    augmenter: Augmenter,
    options: Options,
) -> Result<Vec<Example<L>>> {
    let (per_row, rules) = (options.variants_per_row.get(), Rules { seed: options.seed, ..Rules::default() });
    Quantity::Rows.at_most(rows.examples.len() * (1 + per_row), limits::LEARNING_ROWS)?;
    let (rewriter, mut seen) = (augmenter.under(&rules), Seen::default());
    for example in &rows.examples {
        seen.insert(&example.text);
    }
    let variants = work::map(&rows.examples, |example| -> Vec<Example<L>> {
        let plan = rewriter.plan(&example.text).ok().filter(|_| !example.origin.augmented);
        let variants =
            plan.map(|plan| plan.variants(per_row, rules.keep, &seen, &mut work::rng(rules.seed, example.line)));
        let origin = Origin { augmented: true, ..example.origin };
        variants.into_iter().flatten().map(|variant| Example { text: variant.text, origin, ..*example }).collect()
    });
    Ok(variants.concat())
}
