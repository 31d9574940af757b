//! Trains the "is it trivia" stage.

use super::noise;
use crate::error::{Error, Quantity, Result};
use crate::fit::folds::{self, Origin, pick};
use crate::fit::linear::{Design, Linear, Point};
use crate::fit::metrics::Quantiles;
use crate::limits;
use crate::score::{Gate, Passage, Patterns, SURFACE_START};
use crate::table::labelled::{Example, Labelled};
use crate::table::{ColumnChoice, Input, Table, Target};
use crate::text::{fold, normalize};
use crate::words::{Language, Lexicon};
use crate::work;

/// The line between trivia and plain is drawn so that this share of unseen scored rows falls below it.
const SCORED_ROWS_LOST: f32 = 0.04;
/// Likewise for the line between sentences and noise.
const SCORED_ROWS_CALLED_NOISE: f32 = 0.006;
/// The scored rows together count for this share of what the statements do: they are the trivia that matters most.
const SCORED_WEIGHT: f32 = 0.6;
const PENALTY: f32 = 250.0;
const SURFACE_SCALE: f32 = 2.0;
const TERM_SCALE: f32 = 55.0;

/// Reads a table with a `kind` column of `plain` or `trivia`, and texts under the language's code or a usual name.
///
/// # Errors
/// If the table cannot be read, lacks those columns or has too few plain statements.
pub(crate) fn read_statements(source: impl Input + 'static, language: Language) -> Result<Labelled<bool>> {
    let lang = language.lang();
    let mut choice = ColumnChoice { label: Some("kind".to_owned()), ..ColumnChoice::default() };
    let mut table = Table::open(source, &choice)?;
    choice.text = table.column_named(lang.code()).ok().map(|_| lang.code().to_owned());
    let columns = table.columns(&choice, Target::Class)?;
    let statements = Labelled::read(&mut table, columns, language, |row| match fold(columns.label(row)).as_str() {
        "plain" => Ok(false),
        "trivia" => Ok(true),
        other => Err(Error::UnknownKind(other.to_owned())),
    })?;
    let found = folds::count_groups(statements.examples.iter().filter(|row| !row.label).map(|row| &row.origin));
    let needed = limits::FEWEST_LEARNING_TEXTS;
    if found < needed { Err(Error::TooFewTexts { found, needed }) } else { Ok(statements) }
}

/// `scored` rows count as trivia, beside the `statements` labelled so.
///
/// # Errors
/// If there are too many rows.
pub(crate) fn train(
    lexicon: &Lexicon,
    scored: &[Example<f32>],
    statements: &[Example<bool>],
    seed: u64,
) -> Result<Gate> {
    Quantity::Rows.at_most(scored.len() + statements.len(), limits::LEARNING_ROWS)?;
    let mut texts: Vec<&str> =
        scored.iter().map(|row| &*row.text).chain(statements.iter().map(|row| &*row.text)).collect();
    let sentences = texts.len();
    let noise = noise::make(lexicon, &texts, sentences, seed);
    let noise: Vec<String> = noise.iter().filter_map(|text| normalize(text).ok()).collect();
    texts.extend(noise.iter().map(String::as_str));
    let features = work::map(&texts, |text| {
        let text = Passage::new(lexicon, text);
        (text.features().dense, {
            let Patterns { for_trivia, for_sentence } = Patterns::of(&text);
            [for_trivia, for_sentence]
        })
    });
    let [trivia_rows, sentence_rows]: [Vec<Point>; 2] =
        [0, 1].map(|model| features.iter().map(|(dense, terms)| Point { dense, terms: &terms[model] }).collect());
    let origins: Vec<Origin> = scored.iter().map(|row| row.origin).collect();
    let is_trivia: Vec<bool> = scored.iter().map(|_| true).chain(statements.iter().map(|row| row.label)).collect();
    let is_sentence: Vec<bool> = (0..texts.len()).map(|row| row < sentences).collect();
    let scored_weight = (SCORED_WEIGHT * statements.len() as f32 / scored.len() as f32).max(1.0);
    let classifier = Classifier { origins: &origins, scored_weight, seed };
    let (trivia, sentence) = work::both(
        || classifier.fit(&trivia_rows, &is_trivia, 2, (SCORED_ROWS_LOST, 0.0)),
        || classifier.fit(&sentence_rows, &is_sentence, 6, (SCORED_ROWS_CALLED_NOISE, 0.8)),
    );
    Ok(Gate { trivia, sentence })
}

struct Classifier<'a> {
    /// Of the scored rows, which come first.
    origins: &'a [Origin],
    scored_weight: f32,
    seed: u64,
}

impl Classifier<'_> {
    /// Fits the first `labels.len()` rows, then moves the line to lose `lost` of the scored rows out of fold.
    fn fit(&self, rows: &[Point], labels: &[bool], least_holders: usize, (lost, most_raise): (f32, f32)) -> Linear {
        let fit = |scored: &[usize]| {
            let chosen: Vec<usize> = scored.iter().copied().chain(self.origins.len()..labels.len()).collect();
            let weight = |&row: &usize| if row < self.origins.len() { self.scored_weight } else { 1.0 };
            logistic(
                &pick(rows, &chosen),
                &pick(labels, &chosen),
                &chosen.iter().map(weight).collect::<Vec<_>>(),
                least_holders,
            )
        };
        let held_out = work::map(&folds::split(self.origins, self.seed), |fold| {
            let model = fit(&fold.train);
            fold.test.iter().map(|&row| model.predict(rows[row])).collect::<Vec<_>>()
        });
        let mut model = fit(&(0..self.origins.len()).collect::<Vec<_>>());
        // Raised by little or nothing: with few statements the scored rows are easy to spot, and other trivia would be lost.
        model.intercept -= Quantiles::new(held_out.concat()).at(lost).min(most_raise);
        model
    }
}

/// A term is penalised less, the more one-sided it is (naive Bayes weighting).
fn logistic(rows: &[Point], labels: &[bool], weights: &[f32], least_holders: usize) -> Linear {
    let terms_in = |side: bool| {
        1 + rows.iter().zip(labels).filter(|(_, label)| **label == side).map(|(row, _)| row.terms.len()).sum::<usize>()
    };
    let balance = terms_in(false) as f32 / terms_in(true) as f32;
    let term_scale = |holders: &[u32]| {
        let positive = holders.iter().filter(|&&row| labels[row as usize]).count();
        let odds = balance * (positive + 1) as f32 / (holders.len() - positive + 1) as f32;
        if holders.len() < least_holders { 0.0 } else { TERM_SCALE * (libm::logf(odds).abs() + 0.1).sqrt() }
    };
    let design = Design::new(rows, |column| if column < SURFACE_START { 1.0 } else { SURFACE_SCALE }, term_scale);
    design.logistic(labels, weights, PENALTY)
}
