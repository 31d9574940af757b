//! Bytes to rows, before anything is known about a header.

use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::delimited::Dialect;
use super::layout;
use super::{ColumnChoice, Input, Row, delimited, json_lines, workbook};
use crate::error::{Error, Quantity, Result};
use crate::limits;

const SAMPLE_BYTES: u64 = 256 * 1024;

type Rows<'a> = Box<dyn Iterator<Item = Result<Row>> + 'a>;

pub(super) enum Records {
    Delimited(Encoded, Dialect),
    JsonLines(Encoded, Vec<String>),
    Sheet(Vec<Row>),
}

pub(super) struct Encoded {
    source: Box<dyn Input>,
    encoding: &'static Encoding,
}

impl Records {
    pub fn open(mut source: Box<dyn Input>, choice: &ColumnChoice) -> Result<Self> {
        Quantity::FileBytes.at_most(source.seek(SeekFrom::End(0))?, limits::FILE_BYTES)?;
        source.rewind()?;
        let mut magic = Vec::new();
        source.by_ref().take(4).read_to_end(&mut magic)?;
        source.rewind()?;
        if magic == b"PK\x03\x04" {
            return Ok(Self::Sheet(workbook::read(source)?));
        }
        let encoding = choice.encoding.as_deref().map_or_else(|| detect_encoding(&mut source), encoding_named)?;
        let mut text = Encoded { source, encoding };
        let mut sample = Vec::new();
        text.decoded()?.take(SAMPLE_BYTES).read_to_end(&mut sample)?;
        if sample.contains(&0) || magic == b"%PDF" {
            return Err(Error::NotATable);
        }
        let first_line = sample.split(|&byte| byte == b'\n').next().unwrap_or_default();
        if json_lines::is_object(first_line) {
            let keys = json_lines::keys(text.decoded()?)?;
            return Ok(Self::JsonLines(text, keys));
        }
        Ok(Self::Delimited(text, layout::dialect(&sample, choice)))
    }

    pub fn rows(&mut self) -> Result<Rows<'_>> {
        Ok(match self {
            Self::Delimited(text, dialect) => Box::new(delimited::rows(text.decoded()?, *dialect)),
            Self::JsonLines(text, keys) => Box::new(json_lines::rows(text.decoded()?, keys)),
            Self::Sheet(rows) => Box::new(rows.iter().cloned().map(Ok)),
        })
    }
}

impl Encoded {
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

/// A whole file's text, decoded as a table would be.
///
/// # Errors
/// If the encoding is named and unknown.
pub fn decode(bytes: &[u8], encoding: Option<&str>) -> Result<String> {
    Ok(encoding.map_or_else(|| detect_encoding(bytes), encoding_named)?.decode(bytes).0.into_owned())
}

/// Asks chardetng about the first lines that are not plain ASCII, however far in they are.
fn detect_encoding(source: impl Read) -> Result<&'static Encoding> {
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
