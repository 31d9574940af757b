//! Writes tables, with each original cell as the user saw it and of the type that it had.

mod delimited;
mod json_lines;
mod workbook;

use std::io::Write;

use serde::{Deserialize, Serialize};

use super::{Cell, Row};
use crate::error::{Error, Result};
use workbook::Sheet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Csv,
    Tsv,
    JsonLines,
    Xlsx,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::JsonLines => "jsonl",
            Self::Xlsx => "xlsx",
        }
    }
}

enum Sink<W: Write> {
    Delimited(Box<delimited::Writer<W>>),
    /// With a distinct key for each column.
    JsonLines(W, Vec<String>),
    Workbook(W, Box<Sheet>),
}

pub struct Export<W: Write>(Sink<W>);

impl<W: Write> Export<W> {
    /// The `own` headings stay as they are. An `added` name that is already taken gets a number.
    ///
    /// # Errors
    /// If `out` refuses a write or the table is too large for a workbook, as with every method here.
    pub fn new(out: W, format: Format, own: &[String], added: &[&str]) -> Result<Self> {
        let mut names = own.to_vec();
        for name in added {
            names.push(unused(name, &names));
        }
        let mut export = Self(match format {
            Format::JsonLines => return Ok(Self(Sink::JsonLines(out, distinct(&names)))),
            Format::Csv => Sink::Delimited(delimited::Writer::new(out, b',')?.into()),
            Format::Tsv => Sink::Delimited(delimited::Writer::new(out, b'\t')?.into()),
            Format::Xlsx => Sink::Workbook(out, Sheet::default().into()),
        });
        export.write(names.iter().map(|name| Cell::text(name)))?;
        Ok(export)
    }

    /// # Errors
    /// See [`Self::new`].
    pub fn write<'a>(&mut self, cells: impl IntoIterator<Item = Cell<'a>>) -> Result<()> {
        match &mut self.0 {
            Sink::Delimited(writer) => writer.write(cells),
            Sink::JsonLines(out, keys) => json_lines::write(out, keys, cells),
            Sink::Workbook(_, sheet) => sheet.write(cells),
        }
    }

    /// The row's `width` cells, then the `added` ones. Cells beyond the header go last, so that none is lost.
    ///
    /// # Errors
    /// See [`Self::new`].
    pub fn write_with<'a>(
        &mut self,
        row: &'a Row,
        width: usize,
        added: impl IntoIterator<Item = Cell<'a>>,
    ) -> Result<()> {
        self.write((0..width).map(|column| row.typed(column)).chain(added).chain(row.beyond(width)))
    }

    /// How many cells got an apostrophe.
    ///
    /// # Errors
    /// See [`Self::new`].
    pub fn finish(self) -> Result<usize> {
        let (mut out, bytes) = match self.0 {
            Sink::Delimited(writer) => return writer.finish(),
            Sink::JsonLines(out, _) => (out, Vec::new()),
            Sink::Workbook(out, sheet) => (out, sheet.into_workbook()?),
        };
        out.write_all(&bytes).and_then(|()| out.flush()).map_err(Error::write)?;
        Ok(0)
    }
}

fn unused(name: &str, taken: &[String]) -> String {
    let mut choices = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}_{number}")));
    choices.find(|choice| !taken.contains(choice)).unwrap_or_default()
}

fn distinct(names: &[String]) -> Vec<String> {
    let mut keys = Vec::new();
    for name in names {
        keys.push(unused(name, &keys));
    }
    keys
}

/// Whether a number would be written out just like this: no `007`, `1e5` or `+1`, and no more digits than it can hold.
fn is_plain_number(text: &str) -> bool {
    const MOST_DIGITS: usize = 15;
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let digits = unsigned.bytes().filter(u8::is_ascii_digit).count();
    is_digits(whole) && is_digits(fraction) && (whole == "0" || !whole.starts_with('0')) && digits <= MOST_DIGITS
}
