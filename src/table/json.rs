//! JSON Lines and JSON arrays as a table whose columns are all the keys that occur.

use std::io::Read;

use indexmap::{IndexMap, IndexSet};
use serde_json::value::RawValue;

use super::delimited::{self, Dialect};
use super::{CellType, Row};
use crate::error::{Error, Foreign, Quantity, Result};
use crate::limits;

/// Values stay as they were written, so that a long id loses no digit.
type Object = IndexMap<String, Box<RawValue>>;

/// What Python writes for a missing number, though JSON has no such words.
const NON_NUMBERS: [&str; 3] = ["-Infinity", "Infinity", "NaN"];

pub(super) fn opens_object(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '\'', '}']))
}

/// Whether over a third of the lines are JSON's, as in a file that opens with a comment or a code fence.
pub(super) fn fills(text: &str) -> bool {
    let is_member = |line: &str| line.trim_start().starts_with('"') && line.contains("\": ");
    let of_json = text.lines().filter(|line| opens_object(line) || is_member(line) && line.starts_with([' ', '\t']));
    3 * of_json.count() > text.lines().count()
}

/// An array, or objects that each spread over several lines.
pub(super) fn is_document(text: &str) -> bool {
    let text = text.trim_start();
    match text.strip_prefix('[') {
        Some(rest) => rest.trim_start().starts_with(['{', '"', ']']) || rest.trim_start().starts_with("[\""),
        None => opens_object(text) && text.lines().next().is_some_and(|line| line.trim() == "{"),
    }
}

pub(super) fn document(text: impl Read) -> Result<Vec<Row>> {
    let mut json = String::new();
    text.take(limits::JSON_DOCUMENT_BYTES + 1).read_to_string(&mut json)?;
    Quantity::FileBytes.at_most(json.len() as u64, limits::JSON_DOCUMENT_BYTES)?;
    let json = with_nulls(&json);
    let items: serde_json::Result<Vec<&RawValue>> = if json.trim_start().starts_with('[') {
        serde_json::from_str(&json)
    } else {
        serde_json::Deserializer::from_str(&json).into_iter().collect()
    };
    let (mut objects, mut keys) = (Vec::new(), IndexSet::new());
    for item in items.map_err(|error| Error::BrokenJson(error.line() as u64))? {
        let object = match item.get().starts_with('"') {
            true => Object::from_iter([("text".to_owned(), item.to_owned())]),
            false => serde_json::from_str(item.get()).map_err(|_| Error::Unsupported(Foreign::NestedJson))?,
        };
        add_keys(&mut keys, &object)?;
        objects.push(object);
    }
    Quantity::Cells.at_most(objects.len().saturating_mul(keys.len()), limits::WORKBOOK_CELLS)?;
    if let [only] = &objects[..] {
        check_flat(only)?;
    }
    let keys = Vec::from_iter(keys);
    Ok([header(&keys)]
        .into_iter()
        .chain((1..).zip(&objects).map(|(place, object)| row(place, object, &keys)))
        .collect())
}

pub(super) fn keys(text: impl Read) -> Result<Vec<String>> {
    let (mut keys, mut count, mut last) = (IndexSet::new(), 0, Object::new());
    for object in objects(text) {
        (count, last) = (count + 1, object?.1);
        add_keys(&mut keys, &last)?;
    }
    if count == 1 {
        check_flat(&last)?;
    }
    Ok(keys.into_iter().collect())
}

/// The keys come first, as line 0.
pub(super) fn lines(text: impl Read, keys: &[String]) -> impl Iterator<Item = Result<Row>> {
    let rows = objects(text).map(|object| object.map(|(line, object)| row(line, &object, keys)));
    [Ok(header(keys))].into_iter().chain(rows)
}

fn objects(text: impl Read) -> impl Iterator<Item = Result<(u64, Object)>> {
    let parse = |row: Row| {
        let object = serde_json::from_str(row.cell(0)).or_else(|_| serde_json::from_str(&with_nulls(row.cell(0))));
        Ok((row.line, object.map_err(|_| Error::BrokenJson(row.line))?))
    };
    delimited::rows(text, Dialect::LINES)
        .filter(|row| !row.as_ref().is_ok_and(Row::is_blank))
        .map(move |row| parse(row?))
}

fn add_keys(keys: &mut IndexSet<String>, object: &Object) -> Result<()> {
    for key in object.keys() {
        if !keys.contains(key) {
            keys.insert(key.clone());
        }
    }
    Quantity::Columns.at_most(keys.len(), limits::COLUMNS)
}

/// A file's only object is a wrapper around the rows, and no row itself, if most of it is lists or objects.
fn check_flat(object: &Object) -> Result<()> {
    let values = || object.values().map(|value| value.get());
    let nested: usize = values().filter(|value| value.starts_with(['[', '{'])).map(str::len).sum();
    if nested * 2 > values().map(str::len).sum() { Err(Error::Unsupported(Foreign::NestedJson)) } else { Ok(()) }
}

fn header(keys: &[String]) -> Row {
    Row { cells: keys.iter().collect(), ..Row::new(0) }
}

fn row(line: u64, object: &Object, keys: &[String]) -> Row {
    let mut row = Row::new(line);
    for key in keys {
        match object.get(key).map(|value| value.get()) {
            None => row.push("", CellType::Missing),
            Some("null") => row.push("", CellType::Null),
            Some(json) => match serde_json::from_str::<String>(json) {
                Ok(text) => row.push(&text, CellType::Text),
                // A line break in JSON is only ever layout.
                Err(_) => row.push(&json.lines().map(str::trim).collect::<String>(), CellType::Json),
            },
        }
    }
    row
}

/// Puts `null` for each of [`NON_NUMBERS`] outside a string.
fn with_nulls(mut json: &str) -> String {
    let (mut mended, mut in_string, mut is_escaped) = (String::with_capacity(json.len()), false, false);
    while let Some(next) = json.chars().next() {
        if !in_string && let Some(rest) = NON_NUMBERS.iter().find_map(|word| json.strip_prefix(word)) {
            mended.push_str("null");
            json = rest;
            continue;
        }
        in_string ^= next == '"' && !is_escaped;
        is_escaped = next == '\\' && !is_escaped;
        mended.push(next);
        json = &json[next.len_utf8()..];
    }
    mended
}
