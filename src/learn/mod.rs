//! Recipes, honest evaluation, the comparison of remedies.

mod blend;
pub mod compare;
mod evaluate;
pub mod judge;
mod original;
mod report;
pub mod verdict;

use serde::{Deserialize, Serialize};

pub use report::{Miss, Report, Skill};

use crate::augment::{Augmenter, Rules, Seen};
use crate::error::{Error, Quantity, Result};
use crate::fit::folds::{self, Origin};
use crate::limits;
use crate::score::Model;
use crate::settings::{Trials, VariantsPerRow};
use crate::table::labelled::Example;
use crate::table::scored::Scored;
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

/// `augmenter` is there if the options ask for variants.
pub(crate) fn learn(
    scored: &Scored,
    options: Options,
    lexicon: &Lexicon,
    augmenter: Option<Augmenter>,
    progress: OnProgress,
) -> Result<Learned> {
    let examples = &scored.rows.examples;
    let found = folds::count_groups(examples.iter().map(|example| &example.origin));
    if found < limits::FEWEST_LEARNING_TEXTS {
        return Err(Error::TooFewTexts { found, needed: limits::FEWEST_LEARNING_TEXTS });
    } else if examples.iter().all(|example| example.label == examples[0].label) {
        return Err(Error::ConstantScores);
    }
    let per_row = options.variants_per_row.get();
    Quantity::Rows.at_most(examples.len() * (1 + per_row), limits::LEARNING_ROWS)?;
    let rules = Rules { seed: options.seed, ..Rules::default() };
    let extra = augmenter.map(|augmenter| variants(examples, augmenter, &rules, |_| per_row).concat());
    let course = Course { scored, variants: extra.as_deref(), options, lexicon, progress };
    Ok(match options.recipe {
        Recipe::Default => course.run(&blend::BlendRecipe),
        Recipe::Original(trials) => course.run(&original::OriginalRecipe { trials: trials.get() }),
    })
}

/// Up to `count` variants of each original example, in its group. None equals an example, which could be in a test fold.
fn variants<L: Copy + Send + Sync>(
    examples: &[Example<L>],
    augmenter: Augmenter,
    rules: &Rules,
    count: impl Fn(&Example<L>) -> usize + Sync,
) -> Vec<Vec<Example<L>>> {
    let mut seen = Seen::default();
    for example in examples {
        seen.insert(&example.text);
    }
    work::map(examples, |example| {
        let count = if example.origin.augmented { 0 } else { count(example) };
        let plan = (count > 0).then(|| augmenter.plan(&example.text, rules).ok()).flatten();
        let variants =
            plan.map(|plan| plan.variants(count, rules.keep, &seen, &mut work::rng(rules.seed, example.line)));
        let origin = Origin { augmented: true, ..example.origin };
        variants.into_iter().flatten().map(|variant| Example { text: variant.text, origin, ..*example }).collect()
    })
}
