//! Opens inputs.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use super::failure::{Result, about};
use super::output::notice;
use crate::error::Quantity;
use crate::limits;
use crate::table::{Columns, Input, Table, TableChoice, Target};
use crate::wording;

/// A pipe cannot be read twice, so it is held in memory, up to this size.
const PIPE_BYTES: u64 = 400_000_000;

fn read_at_most(input: impl Read, most: u64) -> crate::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(most + 1).read_to_end(&mut bytes)?;
    Quantity::FileBytes.at_most(bytes.len() as u64, most)?;
    Ok(bytes)
}

/// Reads a pack, a model or a saved page, and hands its bytes to `parse`.
pub fn read<T>(path: &Path, parse: impl FnOnce(Vec<u8>) -> crate::Result<T>) -> Result<T> {
    about(path, || parse(read_at_most(File::open(path)?, limits::PACK_BYTES)?))
}

/// `-` is standard input.
pub fn source(path: &Path) -> crate::Result<Box<dyn Input>> {
    if path == Path::new("-") {
        return Ok(Box::new(Cursor::new(read_at_most(io::stdin(), PIPE_BYTES)?)));
    }
    let file = File::open(path)?;
    Ok(if file.metadata()?.is_file() { Box::new(file) } else { Box::new(Cursor::new(read_at_most(file, PIPE_BYTES)?)) })
}

/// Also says how it was read.
pub fn table(path: &Path, choice: &TableChoice, target: Target) -> Result<(Table, Columns)> {
    about(path, || {
        let table = Table::open(source(path)?, choice)?;
        let columns = table.columns(choice, target)?;
        let reading = wording::reading::describe(&table.reading, &table.names, Some(columns));
        notice(format!("read {}: {reading}", path.display()));
        Ok((table, columns))
    })
}
