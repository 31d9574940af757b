//! Bytes to text.

use std::io::{BufRead, BufReader, Read, Seek};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Input;
use crate::error::{Error, Result};

const SAMPLE_BYTES: u64 = 256 * 1024;

/// A text file that can be read from its start any number of times.
pub(super) struct Encoded {
    source: Box<dyn Input>,
    encoding: &'static Encoding,
}

impl Encoded {
    pub fn new(mut source: Box<dyn Input>, encoding: Option<&str>) -> Result<Self> {
        let encoding = encoding.map_or_else(|| detect_encoding(&mut source), encoding_named)?;
        Ok(Self { source, encoding })
    }

    /// UTF-8 from the start. A byte-order mark decides the encoding; damaged bytes become U+FFFD.
    pub fn decoded(&mut self) -> Result<impl Read> {
        self.source.rewind()?;
        Ok(DecodeReaderBytesBuilder::new().encoding(Some(self.encoding)).bom_override(true).build(&mut self.source))
    }

    /// Enough of the start to tell the format by.
    pub fn sample(&mut self) -> Result<String> {
        let mut sample = Vec::new();
        self.decoded()?.take(SAMPLE_BYTES).read_to_end(&mut sample)?;
        Ok(String::from_utf8_lossy(&sample).into_owned())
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
