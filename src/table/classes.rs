//! The classes of a table. `Spam` and `spam` are one class, and so are `1` and `1.0`.

use foldhash::HashMap;

use super::labelled::Labelled;
use super::{Columns, Row, Table};
use crate::error::{Error, Quantity, Result};
use crate::limits;
use crate::text::fold;
use crate::words::Language;

/// An error lists no more classes than this.
const LISTED: usize = 20;

pub struct Class {
    /// As its first row spells it.
    pub name: String,
    pub rows: usize,
}

/// In the order of their first rows.
#[derive(Default)]
pub struct Classes {
    pub all: Vec<Class>,
    /// Each class's name and [`key`], with its place in `all`.
    places: HashMap<String, usize>,
}

impl Classes {
    /// # Errors
    /// If the table cannot be read, or has too many labels to be classes.
    pub fn count(table: &mut Table, columns: Columns) -> Result<Self> {
        let mut classes = Self::default();
        for row in table.rows()? {
            if let Ok(label) = columns.label(&row?) {
                classes.add(label);
                Quantity::Classes.at_most(classes.all.len(), limits::CLASSES)?;
            }
        }
        Ok(classes)
    }

    fn add(&mut self, label: &str) {
        let place = self.of(label).unwrap_or(self.all.len());
        if place == self.all.len() {
            self.all.push(Class { name: label.to_owned(), rows: 0 });
            self.places.extend([(label.to_owned(), place), (key(label), place)]);
        }
        self.all[place].rows += 1;
    }

    /// The place of a label's class.
    pub fn of(&self, label: &str) -> Option<usize> {
        self.places.get(label).or_else(|| self.places.get(&key(label))).copied()
    }

    /// The rows of the largest class, other than `except`.
    pub fn largest(&self, except: Option<usize>) -> usize {
        let others = self.all.iter().enumerate().filter(|(place, _)| Some(*place) != except);
        others.map(|(_, class)| class.rows).max().unwrap_or(0)
    }

    pub fn of_row(&self, row: &Row, columns: Columns) -> Option<usize> {
        self.of(columns.label(row).ok()?)
    }

    /// # Errors
    /// If no row has it.
    pub fn named(&self, name: &str) -> Result<usize> {
        self.of(name).ok_or_else(|| {
            let mut classes: Vec<&str> = self.all.iter().take(LISTED).map(|class| class.name.as_str()).collect();
            classes.sort_unstable();
            Error::NoSuchClass { name: name.to_owned(), classes: classes.join(", ") }
        })
    }
}

/// Texts, each with the place of its class among `names`.
#[derive(Clone)]
pub struct Classed {
    pub rows: Labelled<u16>,
    pub names: Vec<String>,
}

impl Classed {
    /// The classes of the usable rows, in the order of their names.
    ///
    /// # Errors
    /// As for [`Labelled::read`], or if the classes are too many.
    pub fn read(table: &mut Table, columns: Columns, language: Language) -> Result<Self> {
        let classes = Classes::count(table, columns)?;
        let rows = Labelled::read(table, columns, language, |row| classes.named(columns.label(row)?))?;
        let name = |place: usize| &classes.all[place].name;
        let mut names: Vec<&String> = rows.examples.iter().map(|row| name(row.label)).collect();
        names.sort_unstable();
        names.dedup();
        Quantity::LearnedClasses.at_most(names.len(), limits::LEARNED_CLASSES)?;
        let rows = rows.map(|place| names.partition_point(|other| *other < name(place)) as u16);
        Ok(Self { rows, names: names.into_iter().cloned().collect() })
    }

    /// Two classes: all the others as 0, and this one as 1.
    ///
    /// # Errors
    /// As for [`Labelled::read`], or if no row has the class.
    pub fn one_against_rest(table: &mut Table, columns: Columns, language: Language, class: &str) -> Result<Self> {
        let classes = Classes::count(table, columns)?;
        let class = classes.named(class)?;
        let rows = Labelled::read(table, columns, language, |row| {
            Ok(u16::from(classes.of(columns.label(row)?) == Some(class)))
        })?;
        let name = classes.all[class].name.clone();
        let rest = if classes.all.len() == 2 { classes.all[1 - class].name.clone() } else { format!("not {name}") };
        Ok(Self { rows, names: vec![rest, name] })
    }
}

fn key(label: &str) -> String {
    let label = fold(label);
    match label.split_once('.') {
        Some((whole, zeros)) if whole.parse::<i64>().is_ok() && zeros.bytes().all(|digit| digit == b'0') => {
            whole.to_owned()
        }
        _ => label,
    }
}
