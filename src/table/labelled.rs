//! A table read into memory for learning: usable texts, each with a label, and the rows left out.

use std::collections::BTreeMap;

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
            row.check_width(columns.width)?;
            let (text, label) = (normalize(row.cell(columns.text))?, label(row)?);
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
        let class = Classes::count(table, columns)?.resolve(class)?;
        Self::read(table, columns, language, |row| match columns.label(row) {
            "" => Err(Error::EmptyLabel),
            label => Ok(label == class),
        })
    }
}

/// How many rows each label has.
pub struct Classes(pub BTreeMap<String, usize>);

impl Classes {
    /// # Errors
    /// If the table cannot be read, or has too many labels to be classes.
    pub fn count(table: &mut Table, columns: Columns) -> Result<Self> {
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        for row in table.rows()? {
            let row = row?;
            match (counts.get_mut(columns.label(&row)), columns.label(&row)) {
                (Some(count), _) => *count += 1,
                (None, label) if label.is_empty() || row.check_width(columns.width).is_err() => {}
                (None, label) => counts.extend([(label.to_owned(), 1)]),
            }
            Quantity::Classes.at_most(counts.len(), limits::CLASSES)?;
        }
        Ok(Self(counts))
    }

    /// The label as the table spells it.
    ///
    /// # Errors
    /// If no row has it.
    pub fn resolve(&self, name: &str) -> Result<String> {
        let alike = || self.0.keys().find(|label| fold(label) == fold(name));
        self.0.get_key_value(name).map(|(label, _)| label).or_else(alike).cloned().ok_or_else(|| {
            let classes: Vec<&str> = self.0.keys().take(20).map(String::as_str).collect();
            Error::NoSuchClass { name: name.to_owned(), classes: classes.join(", ") }
        })
    }
}
