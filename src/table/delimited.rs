//! Splits decoded text into rows, each with its line.

use std::io::Read;

use csv::StringRecord;

use super::quotes::{Checked, Quoting};
use super::{Row, Separator};
use crate::error::{Error, Quantity, Result};
use crate::limits;

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub separator: Separator,
    pub quoting: Quoting,
}

impl Dialect {
    /// Each line as it stands.
    pub const LINES: Self = Self { separator: Separator::None, quoting: Quoting::Literal };
}

pub(super) fn rows(text: impl Read, Dialect { separator, quoting }: Dialect) -> impl Iterator<Item = Result<Row>> {
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator.byte())
        .quoting(quoting != Quoting::Literal)
        .from_reader(Checked::new(text.chain(&b"\n"[..]), separator.byte(), quoting).take(0));
    let mut cells = StringRecord::new();
    let mut next = move || -> Result<Option<Row>> {
        reader.get_mut().set_limit(limits::ROW_BYTES + 1);
        let read = reader.read_record(&mut cells).map_err(Error::read);
        // First, since the limit may have cut a character in two.
        let found =
            Quantity::RowBytes.at_most(limits::ROW_BYTES + 1 - reader.get_ref().limit(), limits::ROW_BYTES).and(read);
        let end = reader.position().byte();
        let checked = reader.get_mut().get_mut();
        if !found.map_err(|error| checked.fault().unwrap_or(error))? {
            return Ok(None);
        }
        let inner_breaks = cells.as_slice().bytes().filter(|&byte| byte == b'\n').count() as u64;
        let line = checked.line_of(end - 1).saturating_sub(inner_breaks).max(1);
        Ok(Some(Row { cells: cells.clone(), ..Row::new(line) }))
    };
    std::iter::from_fn(move || next().transpose())
}
