//! A table read into memory for learning: usable texts, each with a label, and the rows left out.

use super::{Columns, Row, Skipped, Table};
use crate::error::{Error, Quantity, Result};
use crate::fit::folds::{self, Origin};
use crate::limits;
use crate::text::{Lang, fold, normalize};
use crate::words::Language;

#[derive(Clone, Debug)]
pub struct Example<L> {
    pub line: u64,
    /// Normalised.
    pub text: String,
    pub label: L,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub struct Labelled<L> {
    pub lang: Lang,
    pub examples: Vec<Example<L>>,
    pub skipped: Vec<Skipped>,
}

impl<L> Labelled<L> {
    /// Rows that the `language` rules out, or that `label` refuses, are skipped.
    ///
    /// # Errors
    /// If the table cannot be read, is over the limit or has no usable row.
    pub fn read(
        table: &mut Table,
        columns: Columns,
        language: Language,
        label: impl Fn(&Row) -> Result<L>,
    ) -> Result<Self> {
        let example = |row: &Row| {
            let (text, label) = (normalize(row.usable(columns.text)?)?, label(row)?);
            language.check(&text)?;
            Ok(Example {
                line: row.line,
                text,
                label,
                origin: Origin { group: 0, augmented: columns.is_augmented(row) },
            })
        };
        let (mut examples, mut sources, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
        for row in table.rows()? {
            let row = row?;
            Quantity::Rows.at_most(examples.len() + skipped.len() + 1, limits::LEARNING_ROWS)?;
            match example(&row) {
                Ok(example) => {
                    examples.push(example);
                    let group = columns.group.map(|column| fold(row.cell(column))).filter(|group| !group.is_empty());
                    sources.push([columns.source(&row).map(str::to_owned), group]);
                }
                Err(reason) => skipped.push(Skipped { line: row.line, reason }),
            }
        }
        if let ([], [first, ..]) = (&examples[..], &skipped[..]) {
            return Err(Error::NoUsableRow { line: first.line, reason: Box::new(first.reason.clone()) });
        }
        let folded: Vec<String> = examples.iter().map(|example| example.text.to_lowercase()).collect();
        let groups = folds::group(
            folded
                .iter()
                .zip(&sources)
                .map(|(text, [source, group])| [Some(text.as_str()), source.as_deref(), group.as_deref()]),
        );
        for (example, group) in examples.iter_mut().zip(groups) {
            example.origin.group = group;
        }
        Ok(Self { lang: language.lang(), examples, skipped })
    }

    /// # Errors
    /// If there are too few different texts or groups for five folds inside five folds.
    pub fn check_enough(&self) -> Result<()> {
        let (found, needed) =
            (folds::count_groups(self.examples.iter().map(|row| &row.origin)), limits::FEWEST_LEARNING_TEXTS);
        if found < needed { Err(Error::TooFewTexts { found, needed }) } else { Ok(()) }
    }

    /// The same rows with other labels.
    pub fn map<M>(self, change: impl Fn(L) -> M) -> Labelled<M> {
        let change = |Example { line, text, label, origin }| Example { line, text, label: change(label), origin };
        Labelled { lang: self.lang, examples: self.examples.into_iter().map(change).collect(), skipped: self.skipped }
    }

    pub fn origins(&self) -> Vec<Origin> {
        self.examples.iter().map(|example| example.origin).collect()
    }
}
