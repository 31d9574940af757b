//! Splits decoded text into rows, each with its line.

use std::collections::VecDeque;
use std::io::Read;

use csv::StringRecord;

use super::Row;
use crate::error::{Error, Quantity, Result};
use crate::limits;

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub delimiter: u8,
    pub quoting: bool,
}

impl Dialect {
    /// One text a line, as it stands. Files that hold the delimiter used here are refused as binary.
    pub const LINES: Self = Self { delimiter: 0, quoting: false };
}

pub(super) fn rows(text: impl Read, dialect: Dialect) -> impl Iterator<Item = Result<Row>> {
    // With two line breaks added, only a quote that is never closed can hold the last one.
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(dialect.delimiter)
        .quoting(dialect.quoting)
        .from_reader(LineCounter::new(text.chain(&b"\n\n"[..])).take(0));
    let mut cells = StringRecord::new();
    let mut next = move || -> Result<Option<Row>> {
        reader.get_mut().set_limit(limits::ROW_BYTES + 1);
        let found = reader.read_record(&mut cells);
        // First, since the limit may have cut a character in two.
        Quantity::RowBytes.at_most(limits::ROW_BYTES + 1 - reader.get_ref().limit(), limits::ROW_BYTES)?;
        if !found.map_err(Error::read)? {
            return Ok(None);
        }
        let end = reader.position().byte();
        let counter = reader.get_mut().get_mut();
        let inner_breaks = cells.as_slice().bytes().filter(|&byte| byte == b'\n').count() as u64;
        let line = counter.line_of(end - 1).saturating_sub(inner_breaks);
        if counter.ends_at(end) {
            return Err(Error::UnclosedQuote(line + 1));
        }
        Ok(Some(Row { line, cells: cells.clone() }))
    };
    std::iter::from_fn(move || next().transpose())
}

/// Knows the line of a byte. The csv crate's own count lags behind blank lines and CRLF, and ignores a lone CR.
struct LineCounter<R> {
    inner: R,
    read: u64,
    exhausted: bool,
    previous: u8,
    breaks_ahead: VecDeque<u64>,
    line: u64,
}

impl<R> LineCounter<R> {
    fn new(inner: R) -> Self {
        Self { inner, read: 0, exhausted: false, previous: 0, breaks_ahead: Default::default(), line: 1 }
    }

    /// Offsets must be asked for in order.
    fn line_of(&mut self, offset: u64) -> u64 {
        while self.breaks_ahead.pop_front_if(|at| *at < offset).is_some() {
            self.line += 1;
        }
        self.line
    }

    fn ends_at(&self, offset: u64) -> bool {
        self.exhausted && offset == self.read
    }
}

impl<R: Read> Read for LineCounter<R> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = self.inner.read(buffer)?;
        for (at, &byte) in (self.read..).zip(&buffer[..count]) {
            if byte == b'\r' || (byte == b'\n' && self.previous != b'\r') {
                self.breaks_ahead.push_back(at);
            }
            self.previous = byte;
        }
        self.read += count as u64;
        self.exhausted |= count == 0;
        Ok(count)
    }
}
