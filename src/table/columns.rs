//! Decides which column holds what.

use serde::{Deserialize, Serialize};

use super::{Row, Table, number};
use crate::error::{ColumnRole, Error, Result};
use crate::text::fold;

/// The columns that an augmented export adds.
pub const SOURCE_ROW: &str = "source_row";
pub const AUGMENTED: &str = "augmented";

/// Each list in order of preference, written as [`plain_name`] leaves them.
const TEXT: &[&str] = &[
    "text",
    "content",
    "questiontext",
    "トリビア",
    "テキスト",
    "本文",
    "sentence",
    "文章",
    "文",
    "内容",
    "trivia",
    "comment",
    "review",
    "message",
    "question",
];
const HEE: &[&str] = &["hee", "へぇ", "へえ", "へぇ数", "へー", "ヘェ"];
const SCORE: &[&str] = &["score", "スコア", "点数", "得点", "rating", "評価"];
const LABEL: &[&str] = &["label", "target", "class", "ラベル", "クラス", "category", "カテゴリ", "分類", "kind"];
const MAXIMUM: &[&str] = &["maxhee", "manhee", "満へぇ", "満へえ", "max", "maximum", "maxscore", "満点"];
const IDENTIFIER: &[&str] = &["id", "qid", "no", "index", "row", "番号", "sourcerow", "augmented"];

/// What the user said about a file. Columns go by name, or by number from 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ColumnChoice {
    pub text: Option<String>,
    pub label: Option<String>,
    /// The empty name means that no column is a maximum.
    pub maximum: Option<String>,
    pub encoding: Option<String>,
}

/// What the label column is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    None,
    Score,
    Class,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Columns {
    pub width: usize,
    pub text: usize,
    pub label: Option<usize>,
    pub maximum: Option<usize>,
    /// Whether the label column is named as hee.
    pub is_hee: bool,
    pub source_row: Option<usize>,
    pub augmented: Option<usize>,
}

impl Columns {
    pub fn label<'a>(&self, row: &'a Row) -> &'a str {
        self.label.map_or("", |column| row.cell(column).trim())
    }

    pub fn source<'a>(&self, row: &'a Row) -> Option<&'a str> {
        self.source_row.map(|column| row.cell(column).trim()).filter(|source| !source.is_empty())
    }

    pub fn is_augmented(&self, row: &Row) -> bool {
        self.augmented.is_some_and(|column| matches!(fold(row.cell(column)).as_str(), "1" | "true"))
    }
}

fn plain_name(name: &str) -> String {
    fold(name).replace([' ', '_', '-', '.'], "")
}

pub(super) fn is_known_name(cell: &str, choice: &ColumnChoice) -> bool {
    let name = if cell.len() < 200 { plain_name(cell) } else { return false };
    let chosen = |chosen: &String| plain_name(chosen) == name && name.parse::<usize>().is_err();
    [TEXT, HEE, SCORE, LABEL, MAXIMUM].iter().any(|names| names.contains(&name.as_str()))
        || (!name.is_empty() && [&choice.text, &choice.label].into_iter().flatten().any(chosen))
}

impl Table {
    /// # Errors
    /// If a chosen column does not exist, or the others cannot be told apart.
    pub fn columns(&self, choice: &ColumnChoice, target: Target) -> Result<Columns> {
        let chosen = |name: &Option<String>| name.as_deref().map(|name| self.column_named(name)).transpose();
        let maximum = match choice.maximum.as_deref() {
            Some("") => None,
            _ => chosen(&choice.maximum)?.or_else(|| self.first_named(&[MAXIMUM], &[])),
        };
        let label = chosen(&choice.label)?;
        let named_label = |text: Option<usize>| match target {
            Target::None => None,
            Target::Score => self.first_named(&[HEE, SCORE, &LABEL[..4]], &[text]),
            Target::Class => self.first_named(&[LABEL, SCORE, HEE], &[text]),
        };
        let text = match chosen(&choice.text)?.or_else(|| self.first_named(&[TEXT], &[label])) {
            Some(text) => text,
            None => self.guess_text(label.or_else(|| named_label(None)))?,
        };
        let label = match label.or_else(|| named_label(Some(text))) {
            None if target != Target::None => Some(self.guess_label(target, &[Some(text), maximum])?),
            label => label,
        };
        Ok(Columns {
            width: self.names.len(),
            text,
            label,
            maximum,
            is_hee: label.is_some_and(|label| HEE.contains(&plain_name(&self.names[label]).as_str())),
            source_row: self.first_named(&[&["sourcerow"]], &[]),
            augmented: self.first_named(&[&[AUGMENTED]], &[]),
        })
    }

    /// # Errors
    /// If no column has this name or number.
    pub fn column_named(&self, name: &str) -> Result<usize> {
        let numbered = || name.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < self.names.len());
        let exact = self.names.iter().position(|other| other == name);
        let found = exact.or_else(|| self.first_named(&[&[&plain_name(name)]], &[])).or_else(numbered);
        found.ok_or_else(|| Error::NoSuchColumn { name: name.to_owned(), columns: self.names.join(", ") })
    }

    fn first_named(&self, lists: &[&[&str]], taken: &[Option<usize>]) -> Option<usize> {
        let names: Vec<String> = self.names.iter().map(|name| plain_name(name)).collect();
        let find = |wanted: &&str| (0..names.len()).find(|&at| names[at] == *wanted && !taken.contains(&Some(at)));
        lists.iter().copied().flatten().find_map(find)
    }

    fn sample_of(&self, column: usize) -> impl Iterator<Item = &str> {
        self.sample.iter().map(move |row| row.cell(column).trim()).filter(|cell| !cell.is_empty())
    }

    /// The column with far more letters than any other.
    fn guess_text(&self, label: Option<usize>) -> Result<usize> {
        let letters = |column: usize| self.sample_of(column).flat_map(str::chars).filter(|c| c.is_alphabetic()).count();
        let columns = (0..self.names.len()).filter(|&column| Some(column) != label);
        let mut sizes: Vec<(usize, usize)> = columns.map(|column| (letters(column), column)).collect();
        sizes.sort_unstable();
        match sizes[..] {
            [(_, only)] => Ok(only),
            [.., (second, _), (most, column)] if most > second * 3 => Ok(column),
            _ => Err(self.unclear(ColumnRole::Text)),
        }
    }

    /// The only column left that could be one.
    fn guess_label(&self, target: Target, taken: &[Option<usize>]) -> Result<usize> {
        let fits = |&column: &usize| {
            let (filled, numbers) =
                (self.sample_of(column).count(), self.sample_of(column).filter(|c| number::is_number(c)));
            let is_identifier = IDENTIFIER.contains(&plain_name(&self.names[column]).as_str());
            !taken.contains(&Some(column))
                && !is_identifier
                && filled > 0
                && (target == Target::Class || numbers.count() * 2 > filled)
        };
        match (0..self.names.len()).filter(fits).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            _ => Err(self.unclear(ColumnRole::Label)),
        }
    }

    fn unclear(&self, role: ColumnRole) -> Error {
        Error::UnclearColumn { role, columns: self.names.join(", ") }
    }
}
