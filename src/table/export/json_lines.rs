//! One JSON object a row.

use std::io::Write;

use super::is_plain_number;
use crate::error::{Error, Result};
use crate::table::{Cell, CellType, sheet};

pub(super) fn write<'a>(
    out: &mut impl Write,
    keys: &[String],
    cells: impl IntoIterator<Item = Cell<'a>>,
) -> Result<()> {
    let mut line = b"{".to_vec();
    for (at, cell) in cells.into_iter().enumerate().filter(|(_, cell)| *cell.kind != CellType::Missing) {
        if line.len() > 1 {
            line.push(b',');
        }
        match keys.get(at) {
            Some(key) => push_string(&mut line, key)?,
            None => push_string(&mut line, &format!("column {}", at + 1))?,
        }
        line.push(b':');
        match cell.kind {
            CellType::Null => line.extend(b"null"),
            CellType::Json => line.extend(cell.text.as_bytes()),
            // A date, a percentage or `00501` means what it shows, and JSON has no such numbers.
            CellType::Number { value, format }
                if &**format == "General" || is_plain_number(&cell.text.replace(',', "")) =>
            {
                line.extend(sheet::general(*value).as_bytes());
            }
            _ => push_string(&mut line, cell.text)?,
        }
    }
    line.extend(b"}\n");
    out.write_all(&line).map_err(Error::write)
}

fn push_string(line: &mut Vec<u8>, text: &str) -> Result<()> {
    serde_json::to_writer(line, text).map_err(Error::write)
}
