//! Bytes to rows, before anything is known about a header.

use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use csv::StringRecord;
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::{Map, Value};

use super::layout::{self, Dialect};
use super::{ColumnChoice, Row, Source, workbook};
use crate::error::{Error, Quantity, Result};
use crate::limits;

const SAMPLE_BYTES: u64 = 256 * 1024;

type Rows<'a> = Box<dyn Iterator<Item = Result<Row>> + 'a>;

pub(super) enum Records {
    Delimited(Text, Dialect),
    JsonLines(Text),
    Sheet(Vec<Row>),
}

pub(super) struct Text {
    source: Box<dyn Source>,
    encoding: &'static Encoding,
}

impl Records {
    pub fn open(mut source: Box<dyn Source>, choice: &ColumnChoice) -> Result<Self> {
        Quantity::FileBytes.at_most(source.seek(SeekFrom::End(0))?, limits::FILE_BYTES)?;
        source.rewind()?;
        let mut magic = Vec::new();
        source.by_ref().take(4).read_to_end(&mut magic)?;
        source.rewind()?;
        if magic == b"PK\x03\x04" {
            return Ok(Self::Sheet(workbook::read(source)?));
        }
        let encoding = choice.encoding.as_deref().map_or_else(|| detect_encoding(&mut source), encoding_named)?;
        let mut text = Text { source, encoding };
        let mut sample = Vec::new();
        text.decoded()?.take(SAMPLE_BYTES).read_to_end(&mut sample)?;
        if sample.contains(&0) || magic == b"%PDF" {
            return Err(Error::NotATable);
        }
        let first_line = sample.split(|&byte| byte == b'\n').next().unwrap_or_default();
        Ok(match serde_json::from_slice::<Map<String, Value>>(first_line) {
            Ok(_) => Self::JsonLines(text),
            Err(_) => Self::Delimited(text, layout::dialect(&sample, choice)),
        })
    }

    pub fn rows(&mut self) -> Result<Rows<'_>> {
        Ok(match self {
            Self::Delimited(text, dialect) => Box::new(delimited(text.decoded()?, *dialect)),
            Self::JsonLines(text) => Box::new(json_lines(text.decoded()?)),
            Self::Sheet(rows) => Box::new(rows.iter().cloned().map(Ok)),
        })
    }
}

impl Text {
    /// UTF-8 from the start. A byte-order mark decides the encoding; damaged bytes become U+FFFD.
    fn decoded(&mut self) -> Result<impl Read> {
        self.source.rewind()?;
        Ok(DecodeReaderBytesBuilder::new().encoding(Some(self.encoding)).bom_override(true).build(&mut self.source))
    }
}

/// # Errors
/// If the name is not one of the Encoding Standard's labels.
pub fn encoding_named(name: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| Error::UnknownEncoding(name.to_owned()))
}

/// Asks chardetng about the first lines that are not plain ASCII, however far in they are.
fn detect_encoding(source: &mut Box<dyn Source>) -> Result<&'static Encoding> {
    let (mut reader, mut sample) = (BufReader::new(source), Vec::new());
    while sample.len() < SAMPLE_BYTES as usize / 4 {
        let start = sample.len();
        if reader.by_ref().take(SAMPLE_BYTES).read_until(b'\n', &mut sample)? == 0 {
            break;
        } else if sample[start..].is_ascii() {
            sample.truncate(start);
        }
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample, false);
    // One damaged byte rules UTF-8 out for chardetng, which would garble every other row.
    let sound: usize = sample.utf8_chunks().map(|run| run.valid().chars().filter(|c| !c.is_ascii()).count()).sum();
    let damaged = sample.utf8_chunks().filter(|run| !run.invalid().is_empty()).count();
    Ok(if sound > damaged { UTF_8 } else { detector.guess(None, Utf8Detection::Allow) })
}

pub(super) fn delimited(text: impl Read, dialect: Dialect) -> impl Iterator<Item = Result<Row>> {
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
        if !found? {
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
    breaks_ahead: std::collections::VecDeque<u64>,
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

/// The first object's keys become the header, as line 0.
fn json_lines(text: impl Read) -> impl Iterator<Item = Result<Row>> {
    let mut keys: Vec<String> = Vec::new();
    let lines = delimited(text, Dialect::LINES);
    lines.flat_map(move |row| {
        let parse = |row: Row| match serde_json::from_str::<Map<String, Value>>(row.cell(0)) {
            Ok(object) => Ok((row.line, object)),
            Err(_) if row.filled() == 0 => Ok((row.line, Map::new())),
            Err(_) => Err(Error::BrokenTable(format!("line {} is not a JSON object", row.line))),
        };
        let (line, object) = match row.and_then(parse) {
            Ok(parsed) => parsed,
            Err(error) => return vec![Err(error)],
        };
        let header = keys.is_empty().then(|| {
            keys = object.keys().cloned().collect();
            Row { line: 0, cells: keys.iter().collect() }
        });
        let cell = |key: &String| match object.get(key) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text.clone(),
            Some(other) => other.to_string(),
        };
        header.into_iter().chain([Row { line, cells: keys.iter().map(cell).collect() }]).map(Ok).collect()
    })
}
