//! Opens an `.xlsx` file, and finds the sheet that holds the data.

use std::io::{self, BufReader, Read, Seek};

use calamine::{Reader, SheetType, SheetVisible, Xlsx};

use super::{Container, Input, Row, SAMPLE_ROWS, TableChoice, header, sheet, unsupported};
use crate::error::{Error, Quantity, Result};
use crate::limits;
use crate::text::fold;

/// A cover may say "Comment" too, but has fewer rows than this under it.
const FEWEST_DATA_ROWS: usize = 5;

pub(super) fn read(source: Box<dyn Input>, choice: &TableChoice) -> Result<(Vec<Row>, Container)> {
    let mut source = BufReader::new(source);
    check_archive(&mut source)?;
    source.rewind()?;
    let mut workbook = Xlsx::new(source).map_err(|_| Error::DamagedWorkbook)?;
    let mut sheets = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        let is_shown = sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet;
        if is_shown && sheet::has_cells(&mut workbook, &sheet.name)? {
            sheets.push(sheet.name);
        }
    }
    let (sheet, rows) = match &choice.sheet {
        Some(wanted) => {
            let name = sheet_named(wanted, &workbook.sheet_names())?;
            let rows = sheet::read(&mut workbook, &name)?;
            (name, rows)
        }
        None => data_sheet(&mut workbook, &sheets, choice)?,
    };
    Ok((rows, Container::Workbook { sheet, sheets }))
}

fn sheet_named(wanted: &str, names: &[String]) -> Result<String> {
    let numbered = || names.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    let found = names.iter().find(|name| fold(name) == fold(wanted)).or_else(numbered);
    found.cloned().ok_or_else(|| Error::NoSuchSheet { name: wanted.to_owned(), sheets: names.join(", ") })
}

/// The first sheet with a known header over some rows, or else the one with the most text.
fn data_sheet(
    workbook: &mut Xlsx<impl Read + Seek>,
    names: &[String],
    choice: &TableChoice,
) -> Result<(String, Vec<Row>)> {
    let (mut best, mut best_rank) = (None, (false, 0));
    for name in names {
        let rows = sheet::read(workbook, name)?;
        let header = header::named(&rows[..rows.len().min(SAMPLE_ROWS)], choice);
        if header.is_some_and(|at| rows.len() > at + FEWEST_DATA_ROWS) {
            return Ok((name.clone(), rows));
        }
        let letters = rows.iter().flat_map(|row| row.cells.as_slice().chars()).filter(|c| c.is_alphabetic()).count();
        let rank = (header.is_some_and(|at| rows[at].filled() > 1), letters);
        if best.is_none() || rank > best_rank {
            (best, best_rank) = (Some((name.clone(), rows)), rank);
        }
    }
    best.ok_or(Error::EmptyTable)
}

/// Unpacks for real, because the sizes that an archive declares can lie.
fn check_archive(source: impl Read + Seek) -> Result<()> {
    let mut archive = zip::ZipArchive::new(source).map_err(|_| Error::DamagedWorkbook)?;
    let has_part = |name: &str| archive.index_for_name(name).is_some();
    if !has_part("xl/workbook.xml") {
        return Err(Error::Unsupported(unsupported::of_archive(has_part)));
    }
    let mut total = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|_| Error::DamagedWorkbook)?;
        let mut part = part.take(limits::UNPACKED_WORKBOOK_BYTES + 1 - total);
        total += io::copy(&mut part, &mut io::sink()).map_err(|_| Error::DamagedWorkbook)?;
        Quantity::WorkbookBytes.at_most(total, limits::UNPACKED_WORKBOOK_BYTES)?;
    }
    Ok(())
}
