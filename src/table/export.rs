//! Writes tables: CSV for spreadsheets, JSON Lines where every byte must come back.

use std::borrow::Cow;
use std::io::Write;

use serde::{Deserialize, Serialize};

use super::Row;
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Csv,
    Tsv,
    JsonLines,
}

enum Sink<W: Write> {
    Delimited(Box<csv::Writer<W>>),
    JsonLines(W),
}

pub struct Export<W: Write> {
    sink: Sink<W>,
    names: Vec<String>,
    escaped: usize,
}

impl<W: Write> Export<W> {
    /// A name that is already taken gets a number.
    ///
    /// # Errors
    /// If `out` refuses a write, as with every method here.
    pub fn new<'a>(mut out: W, format: Format, names: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let mut unique: Vec<String> = Vec::new();
        for name in names {
            let mut choices = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}_{number}")));
            unique.extend(choices.find(|choice| !unique.contains(choice)));
        }
        if format == Format::JsonLines {
            return Ok(Self { sink: Sink::JsonLines(out), names: unique, escaped: 0 });
        }
        // Excel needs the mark to read the file as UTF-8.
        out.write_all("\u{feff}".as_bytes()).map_err(Error::write)?;
        let delimiter = if format == Format::Tsv { b'\t' } else { b',' };
        let writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .terminator(csv::Terminator::CRLF)
            .flexible(true)
            .from_writer(out);
        let mut export = Self { sink: Sink::Delimited(Box::new(writer)), names: unique.clone(), escaped: 0 };
        export.write(unique.iter().map(String::as_str))?;
        Ok(export)
    }

    /// # Errors
    /// See [`Self::new`].
    pub fn write<'a>(&mut self, cells: impl IntoIterator<Item = &'a str>) -> Result<()> {
        match &mut self.sink {
            Sink::Delimited(writer) => {
                for cell in cells {
                    let cell = as_spreadsheet_text(cell);
                    self.escaped += usize::from(matches!(cell, Cow::Owned(_)));
                    writer.write_field(cell.as_bytes()).map_err(Error::write)?;
                }
                writer.write_record(None::<&[u8]>).map_err(Error::write)?;
            }
            Sink::JsonLines(out) => {
                let name = |at: usize| self.names.get(at).cloned().unwrap_or_else(|| format!("column {}", at + 1));
                let fields = cells.into_iter().enumerate().map(|(at, cell)| (name(at), cell.into()));
                writeln!(out, "{}", serde_json::Value::Object(fields.collect())).map_err(Error::write)?;
            }
        }
        Ok(())
    }

    /// The row's `width` cells, then the `added` ones. Cells beyond the header go last, so that none is lost.
    ///
    /// # Errors
    /// See [`Self::new`].
    pub fn write_with<'a>(
        &mut self,
        row: &'a Row,
        width: usize,
        added: impl IntoIterator<Item = &'a str>,
    ) -> Result<()> {
        let beyond = row.cells.iter().skip(width).filter(|cell| !cell.is_empty());
        self.write((0..width).map(|column| row.cell(column)).chain(added).chain(beyond))
    }

    /// How many cells were escaped.
    ///
    /// # Errors
    /// See [`Self::new`].
    pub fn finish(self) -> Result<usize> {
        match self.sink {
            Sink::Delimited(mut writer) => writer.flush().map_err(Error::write)?,
            Sink::JsonLines(mut out) => out.flush().map_err(Error::write)?,
        }
        Ok(self.escaped)
    }
}

/// Puts an apostrophe before anything that a spreadsheet would run as a formula.
fn as_spreadsheet_text(cell: &str) -> Cow<'_, str> {
    let looks_like_formula =
        cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_number = || cell.trim().trim_end_matches('%').replace(',', "").parse::<f64>().is_ok_and(f64::is_finite);
    if looks_like_formula && !is_number() { format!("'{cell}").into() } else { cell.into() }
}
