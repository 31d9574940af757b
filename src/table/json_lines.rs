//! JSON Lines as a table whose columns are all the keys that occur.

use std::io::Read;

use serde_json::{Map, Value};

use super::delimited::Dialect;
use super::{Row, delimited};
use crate::error::{Error, Quantity, Result};
use crate::limits;

type Object = Map<String, Value>;

pub(super) fn is_object(line: &[u8]) -> bool {
    serde_json::from_slice::<Object>(line).is_ok()
}

fn objects(text: impl Read) -> impl Iterator<Item = Result<(u64, Object)>> {
    let parse = |row: Row| match serde_json::from_str(row.cell(0)) {
        Ok(object) => Ok((row.line, object)),
        Err(_) if row.filled() == 0 => Ok((row.line, Object::new())),
        Err(_) => Err(Error::BrokenTable(format!("line {} is not a JSON object", row.line))),
    };
    delimited::rows(text, Dialect::LINES).map(move |row| parse(row?))
}

pub(super) fn keys(text: impl Read) -> Result<Vec<String>> {
    let mut all = Object::new();
    for object in objects(text) {
        all.extend(object?.1);
        Quantity::Columns.at_most(all.len(), limits::COLUMNS)?;
    }
    Ok(all.into_iter().map(|(key, _)| key).collect())
}

/// The keys come first, as line 0.
pub(super) fn rows(text: impl Read, keys: &[String]) -> impl Iterator<Item = Result<Row>> {
    let row = |(line, object): (u64, Object)| {
        let cell = |key: &String| match object.get(key) {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text.clone(),
            Some(other) => other.to_string(),
        };
        Row { line, cells: keys.iter().map(cell).collect() }
    };
    [Ok(Row { line: 0, cells: keys.iter().collect() })]
        .into_iter()
        .chain(objects(text).map(move |object| object.map(row)))
}
