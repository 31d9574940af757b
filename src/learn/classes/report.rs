//! What the folds say about a classifier.

use serde::{Deserialize, Serialize};

use crate::fit::confusion::Confusion;
use crate::learn::telling::{self, Tally};
use crate::score::grams::Grams;
use crate::score::{Classifier, Passage};
use crate::table::labelled::Example;
use crate::words::Lexicon;
use crate::work;

const LISTED_MISTAKES: usize = 8;
const WORDS_PER_CLASS: usize = 6;
/// Rows of each class that are looked at for its words.
const TELLING_ROWS: usize = 150;
/// Standard errors by which mean recall must beat chance. Folds share their training rows, hence more than 2.
const CLEAR: f32 = 3.0;

pub(super) struct HeldOut<'a> {
    pub example: &'a Example<u16>,
    pub predicted: usize,
    pub probability: f32,
    /// The largest class of the rows that the prediction was learned from.
    pub majority: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    pub text: String,
    pub actual: usize,
    pub predicted: usize,
    pub probability: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassReport {
    pub classes: Vec<String>,
    pub confusion: Confusion,
    /// Of always guessing the largest class.
    pub baseline_accuracy: f32,
    pub baseline_macro_f1: f32,
    /// The most confident ones.
    pub mistakes: Vec<Mistake>,
    /// By class: the words that speak most for it.
    pub words: Vec<Vec<String>>,
}

impl ClassReport {
    /// Whether it beats guessing. Any guess recalls, on average, one in as many rows as there are classes.
    pub fn has_skill(&self) -> bool {
        let sizes: Vec<f32> =
            (0..self.classes.len()).map(|class| self.confusion.rows(class) as f32).filter(|&rows| rows > 0.0).collect();
        let chance = 1.0 / sizes.len() as f32;
        let variance: f32 = sizes.iter().map(|rows| chance * (1.0 - chance) / rows).sum();
        self.confusion.mean_of(Confusion::recall) > chance + CLEAR * chance * variance.sqrt()
    }
}

pub(super) fn build(rows: &[HeldOut], classifier: &Classifier, lexicon: &Lexicon) -> ClassReport {
    let classes = classifier.classes().to_vec();
    let actual = |row: &HeldOut| usize::from(row.example.label);
    let baseline = Confusion::new(classes.len(), rows.iter().map(|row| (actual(row), row.majority)));
    let mut wrong: Vec<&HeldOut> = rows.iter().filter(|row| row.predicted != actual(row)).collect();
    wrong.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    let mistake = |row: &&HeldOut| Mistake {
        text: telling::excerpt(&row.example.text),
        actual: actual(row),
        predicted: row.predicted,
        probability: row.probability,
    };
    let words_of = |&class: &usize| {
        let mut tally = Tally::default();
        for row in rows.iter().filter(|row| actual(row) == class).take(TELLING_ROWS) {
            let passage = Passage::new(lexicon, &row.example.text);
            tally.add(passage.tokens.iter().map(|token| token.surface).zip(classifier.parts(
                &passage,
                &Grams::of(&passage),
                class,
            )));
        }
        tally.strongest(1.0, WORDS_PER_CLASS)
    };
    ClassReport {
        confusion: Confusion::new(classes.len(), rows.iter().map(|row| (actual(row), row.predicted))),
        baseline_accuracy: baseline.accuracy(),
        baseline_macro_f1: baseline.macro_f1(),
        mistakes: wrong.iter().take(LISTED_MISTAKES).map(mistake).collect(),
        words: work::map(&(0..classes.len()).collect::<Vec<_>>(), words_of),
        classes,
    }
}
