//! Reads GloVe text, fastText `.vec` and word2vec text or binary.

use std::io::{BufRead, Cursor, Read};

use foldhash::HashSet;
use ndarray::Array2;

use crate::error::{Error, Quantity, Result};
use crate::{limits, work};

/// The method keeps this many of the most frequent words, which such files list first.
pub const VOCABULARY: usize = 100_000;
const FASTTEXT_MAGIC: [u8; 4] = 793_712_314_u32.to_le_bytes();
const PROBE_BYTES: u64 = 256 * 1024;
const LINES_PER_BATCH: usize = 2_048;
/// Far above any real embedding, and low enough that squared distances stay finite.
const LARGEST_VALUE: f32 = 1e12;

pub struct VectorFile {
    pub words: Vec<String>,
    pub matrix: Array2<f32>,
    /// Rows that were malformed or repeated a word.
    pub skipped: usize,
}

#[derive(Clone, Copy)]
struct Header {
    words: usize,
    width: usize,
}

type Entry = (String, Vec<f32>);

/// # Errors
/// If the input cannot be read, is cut off, or holds no vectors in a known format.
pub fn read(mut input: impl BufRead) -> Result<VectorFile> {
    let mut probe = Vec::new();
    input.by_ref().take(PROBE_BYTES).read_to_end(&mut probe)?;
    if probe.starts_with(&FASTTEXT_MAGIC) {
        return Err(Error::FastTextBinary);
    }
    let probe = probe.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&probe);
    let (declared, body) = split_header(probe);
    let width = declared
        .map(|header| header.width)
        .or_else(|| usual_width(body))
        .filter(|&width| width > 0)
        .ok_or(Error::NoVectors)?;
    Quantity::Dimensions.at_most(width, limits::VECTOR_DIMENSIONS)?;
    let is_binary = declared.is_some() && lines(body).all(|line| parse_line(line, width).is_none());

    let mut input = Cursor::new(body).chain(input);
    let (mut words, mut values, mut seen, mut skipped) = (Vec::new(), Vec::new(), HashSet::default(), 0);
    while words.len() < VOCABULARY && !input.fill_buf()?.is_empty() {
        let batch = if is_binary { binary_entry(&mut input, width)? } else { text_batch(&mut input, width)? };
        for entry in batch {
            match entry {
                _ if words.len() == VOCABULARY => break,
                Some((word, vector)) if seen.insert(word.clone()) => {
                    words.push(word);
                    values.extend(vector);
                }
                _ => skipped += 1,
            }
        }
        if words.len() < 2 && skipped > VOCABULARY {
            break;
        }
    }
    let found = words.len() + skipped;
    if let Some(Header { words: declared, .. }) =
        declared.filter(|header| words.len() >= 2 && found < header.words.min(VOCABULARY))
    {
        return Err(Error::CutOffVectors { found, declared });
    }
    let matrix = Array2::from_shape_vec((words.len(), width), values).map_err(|_| Error::NoVectors)?;
    if words.len() < 2 { Err(Error::NoVectors) } else { Ok(VectorFile { words, matrix, skipped }) }
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|&byte| byte == b'\n').take(50)
}

/// From the last to the first.
fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.rsplit(u8::is_ascii_whitespace).filter(|field| !field.is_empty())
}

/// What a `count dims` first line declares, and what follows that line.
fn split_header(probe: &[u8]) -> (Option<Header>, &[u8]) {
    let first = lines(probe).next().unwrap_or_default();
    let numbers: Option<Vec<usize>> = fields(first).map(|field| str::from_utf8(field).ok()?.parse().ok()).collect();
    match numbers.as_deref() {
        Some(&[width, words]) => (Some(Header { words, width }), probe.get(first.len() + 1..).unwrap_or_default()),
        _ => (None, probe),
    }
}

/// The median count of trailing numbers, so that one odd row cannot set the width.
fn usual_width(body: &[u8]) -> Option<usize> {
    let numbers = |line: &[u8]| fields(line).take_while(|field| fast_float2::parse::<f32, _>(field).is_ok()).count();
    let width = |line: &[u8]| Some(numbers(line).min(fields(line).count().checked_sub(1)?));
    let mut widths: Vec<usize> = lines(body).filter_map(width).collect();
    widths.sort_unstable();
    widths.get(widths.len() / 2).copied()
}

fn text_batch(input: &mut impl BufRead, width: usize) -> Result<Vec<Option<Entry>>> {
    let mut batch = Vec::new();
    for _ in 0..LINES_PER_BATCH {
        let line = read_until(input, b'\n')?;
        if !line.trim_ascii().is_empty() {
            batch.push(line);
        }
    }
    Ok(work::map(&batch, |line| parse_line(line, width)))
}

/// The last `width` fields are the vector; the rest, spaces and all, is the key.
fn parse_line(line: &[u8], width: usize) -> Option<Entry> {
    let mut rest = line.trim_ascii_end();
    let mut vector = vec![0.0; width];
    for value in vector.iter_mut().rev() {
        let gap = rest.iter().rposition(|&byte| byte == b' ' || byte == b'\t')?;
        *value = fast_float2::parse(&rest[gap + 1..]).ok()?;
        rest = rest[..gap].trim_ascii_end();
    }
    entry(rest, vector)
}

fn binary_entry(input: &mut impl BufRead, width: usize) -> Result<Vec<Option<Entry>>> {
    let key = read_until(input, b' ')?;
    if key.trim_ascii().is_empty() && input.fill_buf()?.is_empty() {
        return Ok(Vec::new());
    }
    let mut bytes = Vec::with_capacity(width * 4);
    input.take(width as u64 * 4).read_to_end(&mut bytes)?;
    let vector: Vec<f32> = bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
    Ok(vec![(vector.len() == width).then(|| entry(&key, vector)).flatten()])
}

fn read_until(input: &mut impl BufRead, end: u8) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(limits::ROW_BYTES + 1).read_until(end, &mut bytes)?;
    Quantity::RowBytes.at_most(bytes.len() as u64, limits::ROW_BYTES)?;
    Ok(bytes)
}

fn entry(key: &[u8], vector: Vec<f32>) -> Option<Entry> {
    let key = str::from_utf8(key.trim_ascii()).ok().filter(|key| !key.is_empty() && !key.contains('\n'))?;
    vector.iter().all(|value| value.abs() < LARGEST_VALUE).then(|| (key.to_owned(), vector))
}
