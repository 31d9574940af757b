//! Recipes, honest evaluation, the comparison of remedies.

mod blend;
pub mod compare;
mod evaluate;
pub mod gate;
mod noise;
mod original;
mod report;
pub mod verdict;

use serde::{Deserialize, Serialize};

pub use report::{Miss, Report, Skill};

use crate::augment::{Augmenter, Rules, Seen};
use crate::error::{Error, Result};
use crate::fit::folds::{self, Origin};
use crate::limits;
use crate::score::Model;
use crate::table::labelled::Example;
use crate::table::scored::Scored;
use crate::words::Lexicon;
use crate::work::{self, OnProgress};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
pub enum Recipe {
    /// Word vectors and surface features under ridge regression and boosted trees
    #[default]
    Default,
    /// Hee-AI: 11 features, boosted trees and a TPE search
    Original,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub recipe: Recipe,
    /// For `original`.
    pub trials: usize,
    /// Whether to measure the error out of fold.
    pub evaluate: bool,
    /// Safe variants of each row to train on as well.
    pub variants_per_row: usize,
    pub seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self { recipe: Recipe::Default, trials: 500, evaluate: true, variants_per_row: 0, seed: 0 }
    }
}

pub struct Learned {
    pub model: Model,
    /// For `original`: the error on the folds that it was tuned on, which flatters it.
    pub tuned_mse: Option<f32>,
    pub report: Option<Report>,
}

impl Learned {
    /// Gives a model of hee scores the shipped "is it trivia" stage, if both read words the same way.
    pub fn keep_gate_of(&mut self, shipped: &Model) {
        let fits = self.model.is_hee && self.model.lexicon == shipped.lexicon;
        self.model.gate = shipped.gate.clone().filter(|_| fits);
    }
}

/// `augmenter` is needed only if the options ask for variants.
///
/// # Errors
/// If an option is out of range, or the rows are too few or all score the same.
pub fn learn(
    scored: &Scored,
    options: Options,
    lexicon: &Lexicon,
    augmenter: Option<Augmenter>,
    progress: OnProgress,
) -> Result<Learned> {
    if !(1..=limits::TRIALS).contains(&options.trials) {
        return Err(Error::bad_option("trials", format!("1 to {}", limits::TRIALS)));
    } else if options.variants_per_row > limits::VARIANTS_PER_LEARNED_ROW {
        return Err(Error::bad_option("augment", format!("0 to {}", limits::VARIANTS_PER_LEARNED_ROW)));
    }
    let examples = &scored.rows.examples;
    let found = folds::count_groups(examples.iter().map(|example| &example.origin));
    if found < limits::FEWEST_LEARNING_TEXTS {
        return Err(Error::TooFewTexts { found, needed: limits::FEWEST_LEARNING_TEXTS });
    } else if examples.iter().all(|example| example.label == examples[0].label) {
        return Err(Error::ConstantScores);
    }
    crate::error::Quantity::Rows.at_most(examples.len() * (1 + options.variants_per_row), limits::LEARNING_ROWS)?;
    let rules = Rules { seed: options.seed, ..Rules::default() };
    let augmenter = augmenter.filter(|_| options.variants_per_row > 0);
    let extra = augmenter
        .map(|augmenter| variants(examples, augmenter, &rules, |_| options.variants_per_row).concat())
        .unwrap_or_default();
    Ok(match options.recipe {
        Recipe::Default => evaluate::run(&blend::BlendRecipe, scored, &extra, options, lexicon, progress),
        Recipe::Original => evaluate::run(
            &original::OriginalRecipe { trials: options.trials },
            scored,
            &extra,
            options,
            lexicon,
            progress,
        ),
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
