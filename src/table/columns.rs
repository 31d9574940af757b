//! Decides which column holds what.

use serde::{Deserialize, Serialize};

use super::names::{self, CLASS, HEE, IDENTIFIER, LABEL, MAXIMUM, SCORE, TEXT};
use super::{CellType, Pick, Row, Table, TableChoice, number};
use crate::error::{ColumnRole, Error, Result};
use crate::text::fold;

/// The columns that an augmented export adds.
pub const SOURCE_ROW: &str = "source_row";
pub const AUGMENTED: &str = "augmented";
/// Whole numbers up to this are as often codes of classes as scores.
const MOST_CODE: i32 = 20;
/// Fewer rows than this could hold ratings that happen to rise by one.
const FEWEST_COUNTED_ROWS: usize = 8;

/// What the label column is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    None,
    Score,
    Class,
    /// Scores if it holds numbers, and otherwise classes.
    Either,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Columns {
    pub width: usize,
    pub text: usize,
    pub label: Option<usize>,
    pub maximum: Option<usize>,
    /// Whether the label column is named as hee.
    pub is_hee: bool,
    pub group: Option<usize>,
    pub source_row: Option<usize>,
    pub augmented: Option<usize>,
}

impl Columns {
    /// # Errors
    /// If the row is no data, or its label is empty.
    pub fn label<'a>(&self, row: &'a Row) -> Result<&'a str> {
        let label = self.label.map_or(Ok(""), |column| row.usable(column))?.trim();
        if label.is_empty() { Err(Error::EmptyLabel) } else { Ok(label) }
    }

    pub fn source<'a>(&self, row: &'a Row) -> Option<&'a str> {
        self.source_row.map(|column| row.cell(column).trim()).filter(|source| !source.is_empty())
    }

    pub fn is_augmented(&self, row: &Row) -> bool {
        self.augmented.is_some_and(|column| matches!(fold(row.cell(column)).as_str(), "1" | "true"))
    }
}

impl Table {
    /// # Errors
    /// If a chosen column does not exist, or the others are empty or cannot be told apart.
    pub fn columns(&self, choice: &TableChoice, target: Target) -> Result<Columns> {
        let text = self.text_column(choice, target)?;
        let maximum = match &choice.maximum {
            None if matches!(target, Target::Score | Target::Either) => self.first_named(&[MAXIMUM], &[Some(text)])?,
            pick => self.picked(pick)?,
        };
        let label = match self.picked(&choice.label)? {
            None if target != Target::None => {
                Some(self.label_column(target, &[Some(text), maximum, self.picked(&choice.group)?])?)
            }
            label => label,
        };
        if let Some(empty) = [Some(text), label].into_iter().flatten().find(|&column| !self.is_filled[column]) {
            return Err(Error::EmptyColumn(self.names[empty].clone()));
        }
        Ok(Columns {
            width: self.names.len(),
            text,
            label,
            maximum,
            is_hee: label.is_some_and(|label| self.is_named(label, &[HEE])),
            group: self.picked(&choice.group)?,
            source_row: self.all_named("sourcerow").first().copied(),
            augmented: self.all_named(AUGMENTED).first().copied(),
        })
    }

    /// # Errors
    /// If no column has this name or number, or several have the name.
    pub fn column_named(&self, name: &str) -> Result<usize> {
        let mut found: Vec<usize> = (0..self.names.len()).filter(|&column| self.names[column] == name).collect();
        if found.is_empty() {
            found = self.all_named(&names::plain(name));
        }
        let numbered = name.parse::<usize>().ok().filter(|number| (1..=self.names.len()).contains(number));
        self.only(&found)?.or(numbered.map(|number| number - 1)).ok_or_else(|| self.no_such_column(name))
    }

    /// # Errors
    /// If the column does not exist.
    pub fn picked(&self, pick: &Option<Pick>) -> Result<Option<usize>> {
        match pick {
            None | Some(Pick::NoColumn) => Ok(None),
            Some(Pick::Named(name)) => self.column_named(name).map(Some),
            Some(Pick::At(column)) if *column < self.names.len() => Ok(Some(*column)),
            Some(Pick::At(column)) => Err(self.no_such_column(&column.saturating_add(1).to_string())),
        }
    }

    /// The one that was picked, has a known name, or has far more letters than any other.
    ///
    /// # Errors
    /// As for [`Self::columns`].
    pub fn text_column(&self, choice: &TableChoice, target: Target) -> Result<usize> {
        let label = self.picked(&choice.label)?;
        if let Some(text) = self.picked(&choice.text)? {
            return Ok(text);
        } else if let Some(text) = self.first_named(&[TEXT], &[label])? {
            return Ok(text);
        }
        let mut sizes = Vec::new();
        for column in (0..self.names.len()).filter(|&column| Some(column) != label) {
            let cells = self.sample.iter().map(|row| row.typed(column)).filter(|cell| *cell.kind != CellType::Json);
            let letters = cells.flat_map(|cell| cell.text.chars()).filter(|c| c.is_alphabetic()).count();
            let is_alone = self.names.len() == 1 && target == Target::None;
            if is_alone || letters > 0 && !self.is_named(column, &[HEE, SCORE, LABEL, CLASS, IDENTIFIER]) {
                sizes.push((letters, column));
            }
        }
        sizes.sort_unstable();
        match sizes[..] {
            [] => Err(Error::NoTextColumn { columns: self.names.join(", ") }),
            [(_, only)] => Ok(only),
            [.., (second, _), (most, column)] if most > second * 3 => Ok(column),
            _ => Err(self.unclear(ColumnRole::Text)),
        }
    }

    /// The one with a known name, or else the only column left that could be one.
    fn label_column(&self, target: Target, taken: &[Option<usize>]) -> Result<usize> {
        let known: &[&[&str]] = match target {
            Target::Class => &[LABEL, CLASS, SCORE, HEE],
            Target::Either => &[HEE, SCORE, LABEL, CLASS],
            _ => &[HEE, SCORE, LABEL],
        };
        if let Some(label) = self.first_named(known, taken)? {
            return Ok(label);
        }
        let is_free =
            |&column: &usize| !taken.contains(&Some(column)) && self.is_filled[column] && !self.is_identifier(column);
        let mut free: Vec<usize> = (0..self.names.len()).filter(is_free).collect();
        if target == Target::Score || target == Target::Either && free.iter().any(|&column| self.holds_numbers(column))
        {
            free.retain(|&column| self.holds_numbers(column));
        }
        match free[..] {
            [] => Err(Error::NoLabelColumn { columns: self.names.join(", ") }),
            [only] => Ok(only),
            _ => Err(self.unclear(ColumnRole::Label)),
        }
    }

    /// What a label column holds; `None` for a few small whole numbers, which could be ratings or codes of classes.
    pub fn target_of(&self, columns: Columns) -> Option<Target> {
        let column = columns.label?;
        let is_code = |row: &Row| matches!(row.cell(column).trim().trim_end_matches(".0").parse(), Ok(-1..=MOST_CODE));
        if !self.holds_numbers(column) && self.sample.iter().any(|row| row.usable(column).is_ok()) {
            Some(Target::Class)
        } else if self.is_named(column, &[HEE, SCORE]) || columns.maximum.is_some() {
            Some(Target::Score)
        } else {
            let mut filled = self.sample.iter().filter(|row| !row.cell(column).trim().is_empty());
            (!filled.all(is_code) && !self.is_named(column, &[CLASS])).then_some(Target::Score)
        }
    }

    fn holds_numbers(&self, column: usize) -> bool {
        let cells = || self.sample.iter().map(|row| row.cell(column).trim()).filter(|cell| !cell.is_empty());
        cells().filter(|cell| number::is_number(cell)).count() * 2 > cells().count()
    }

    /// Named as one, first and unnamed as pandas leaves its index, or counting the rows.
    fn is_identifier(&self, column: usize) -> bool {
        let number = |row: &Row| row.cell(column).trim().parse::<u32>().ok().map(u64::from);
        let is_next = |pair: &[Row]| number(&pair[0]).is_some_and(|before| number(&pair[1]) == Some(before + 1));
        self.is_named(column, &[IDENTIFIER])
            || column == 0 && self.headings[0].trim().is_empty()
            || self.sample.len() >= FEWEST_COUNTED_ROWS && self.sample.windows(2).all(is_next)
    }

    fn is_named(&self, column: usize, lists: &[&[&str]]) -> bool {
        let name = names::plain(&self.names[column]);
        lists.iter().any(|list| list.contains(&name.as_str()))
    }

    fn all_named(&self, plain: &str) -> Vec<usize> {
        (0..self.names.len()).filter(|&column| names::plain(&self.names[column]) == plain).collect()
    }

    fn first_named(&self, lists: &[&[&str]], taken: &[Option<usize>]) -> Result<Option<usize>> {
        for name in lists.concat() {
            let mut found = self.all_named(name);
            found.retain(|&column| !taken.contains(&Some(column)));
            if !found.is_empty() {
                return self.only(&found);
            }
        }
        Ok(None)
    }

    fn only(&self, namesakes: &[usize]) -> Result<Option<usize>> {
        match *namesakes {
            [first, second, ..] => {
                Err(Error::TwinColumns { name: self.names[first].clone(), first: first + 1, second: second + 1 })
            }
            _ => Ok(namesakes.first().copied()),
        }
    }

    fn no_such_column(&self, name: &str) -> Error {
        Error::NoSuchColumn { name: name.to_owned(), columns: self.names.join(", ") }
    }

    fn unclear(&self, role: ColumnRole) -> Error {
        Error::UnclearColumn { role, columns: self.names.join(", ") }
    }
}
