//! A table read into memory for learning: usable texts, each with a label, and the rows left out.

use super::classes::Classes;
use super::{Columns, Row, Skipped, Table};
use crate::error::{Error, Quantity, Result};
use crate::fit::folds::{self, Origin};
use crate::limits;
use crate::text::{Lang, normalize};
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
                    sources.push(columns.source(&row).map(str::to_owned));
                }
                Err(reason) => skipped.push(Skipped { line: row.line, reason }),
            }
        }
        if let ([], [first, ..]) = (&examples[..], &skipped[..]) {
            return Err(Error::NoUsableRow { line: first.line, reason: Box::new(first.reason.clone()) });
        }
        let folded: Vec<String> = examples.iter().map(|example| example.text.to_lowercase()).collect();
        let groups = folds::group(folded.iter().map(String::as_str).zip(sources.iter().map(Option::as_deref)));
        for (example, group) in examples.iter_mut().zip(groups) {
            example.origin.group = group;
        }
        Ok(Self { lang: language.lang(), examples, skipped })
    }

    pub fn origins(&self) -> Vec<Origin> {
        self.examples.iter().map(|example| example.origin).collect()
    }
}

impl Labelled<bool> {
    /// Labels each row by whether it has this class.
    ///
    /// # Errors
    /// As for [`Labelled::read`], or if no row has the class.
    pub fn one_class(table: &mut Table, columns: Columns, language: Language, class: &str) -> Result<Self> {
        let classes = Classes::count(table, columns)?;
        let class = classes.named(class)?;
        Self::read(table, columns, language, |row| Ok(classes.of(columns.label(row)?) == Some(class)))
    }
}
