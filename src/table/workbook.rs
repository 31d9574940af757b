//! Reads the first visible sheet of an `.xlsx` file that has any cells.

use std::io::{self, BufReader, Read, Seek};

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};
use csv::StringRecord;

use super::{Input, Row};
use crate::error::{Error, Quantity, Result};
use crate::limits;

fn broken(error: impl ToString) -> Error {
    Error::BrokenTable(error.to_string())
}

pub(super) fn read(source: Box<dyn Input>) -> Result<Vec<Row>> {
    let mut source = BufReader::new(source);
    check_unpacked_size(&mut source)?;
    source.rewind()?;
    let mut workbook = Xlsx::new(source).map_err(broken)?;
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet {
            let rows = read_sheet(&mut workbook, &sheet.name)?;
            if !rows.is_empty() {
                return Ok(rows);
            }
        }
    }
    Err(Error::EmptyTable)
}

/// Unpacks for real, because the sizes that an archive declares can lie.
fn check_unpacked_size(source: impl Read + Seek) -> Result<()> {
    let mut archive = zip::ZipArchive::new(source).map_err(broken)?;
    let mut total = 0;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(broken)?.take(limits::UNPACKED_WORKBOOK_BYTES + 1 - total);
        total += io::copy(&mut part, &mut io::sink()).map_err(broken)?;
        Quantity::WorkbookBytes.at_most(total, limits::UNPACKED_WORKBOOK_BYTES)?;
    }
    Ok(())
}

/// Cell by cell: calamine's ranges allocate the whole rectangle, which one far cell makes enormous.
fn read_sheet(workbook: &mut Xlsx<impl Read + Seek>, name: &str) -> Result<Vec<Row>> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(broken)?;
    let mut rows: Vec<Row> = Vec::new();
    let (mut width, mut bytes) = (0, 0);
    while let Some(cell) = reader.next_cell().map_err(broken)? {
        let text = Data::from(cell.get_value().clone()).to_string();
        if text.is_empty() {
            continue;
        }
        let (line, column) = (u64::from(cell.get_position().0) + 1, cell.get_position().1 as usize);
        if rows.last().is_none_or(|row| row.line != line) {
            rows.push(Row { line, cells: StringRecord::new() });
        }
        (width, bytes) = (width.max(column.saturating_add(1)), bytes + text.len() as u64);
        Quantity::Columns.at_most(width, limits::COLUMNS)?;
        Quantity::Cells.at_most(width.saturating_mul(rows.len()), limits::WORKBOOK_CELLS)?;
        // One shared string can be used by any number of cells.
        Quantity::WorkbookBytes.at_most(bytes, limits::UNPACKED_WORKBOOK_BYTES)?;
        if let Some(row) = rows.last_mut() {
            pad(row, column);
            row.cells.push_field(&text);
        }
    }
    rows.iter_mut().for_each(|row| pad(row, width));
    Ok(rows)
}

fn pad(row: &mut Row, width: usize) {
    (row.cells.len()..width).for_each(|_| row.cells.push_field(""));
}
