//! Reads one sheet's cells as the spreadsheet shows them.

use std::collections::BTreeMap;
use std::io::{Read, Seek};
use std::sync::Arc;

use calamine::{Data, DataRef, Dimensions, Style, Xlsx, XlsxError};

use super::{CellType, Row};
use crate::error::{Error, Quantity, Result};
use crate::limits;

/// Between the two days that workbooks count from.
const DAYS_FROM_1900_TO_1904: f64 = 1_462.0;

/// Cell by cell: calamine's ranges allocate the whole rectangle, which one far cell makes enormous.
#[derive(Default)]
struct Grid {
    /// Each row's cells by column, in no order.
    rows: BTreeMap<u32, Vec<(u32, String, CellType)>>,
    width: usize,
    bytes: u64,
}

/// One style's number format.
struct Shown {
    code: Arc<str>,
    /// `None` for "General".
    format: Option<ssfmt::NumberFormat>,
}

fn damaged(_: XlsxError) -> Error {
    Error::DamagedWorkbook
}

pub(super) fn has_cells(workbook: &mut Xlsx<impl Read + Seek>, name: &str) -> Result<bool> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(cell) = reader.next_cell().map_err(damaged)? {
        if *cell.get_value() != DataRef::Empty {
            return Ok(true);
        }
    }
    Ok(false)
}

pub(super) fn read(workbook: &mut Xlsx<impl Read + Seek>, name: &str) -> Result<Vec<Row>> {
    let mut grid = Grid::default();
    if read_values(workbook, name, &mut grid)? {
        let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = reader.next_cell_with_formula().map_err(damaged)? {
            if let (DataRef::Empty, Some(formula)) = (cell.value, cell.formula) {
                grid.put(cell.pos, format!("={formula}"), CellType::Uncalculated)?;
            }
        }
    }
    for region in workbook.merge_cells_by_sheet_name(name).map_err(damaged)? {
        grid.fill_down(region)?;
    }
    Ok(grid.into_rows())
}

/// Whether any cell has no value, which is how a formula without its result looks.
fn read_values(workbook: &mut Xlsx<impl Read + Seek>, name: &str, grid: &mut Grid) -> Result<bool> {
    let first_day = if workbook.has_1904_epoch() { DAYS_FROM_1900_TO_1904 } else { 0.0 };
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let (styles, general) = (reader.styles().iter().map(Shown::of).collect::<Vec<_>>(), Shown::new("General"));
    let mut has_gaps = false;
    while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
        let style = styles.get(style).unwrap_or(&general);
        let (text, kind) = match cell.get_value() {
            DataRef::Float(value) => style.number(*value, first_day),
            DataRef::Int(value) => style.number(*value as f64, first_day),
            DataRef::DateTime(moment) => style.number(moment.as_f64(), first_day),
            DataRef::Bool(truth) => (truth.to_string(), CellType::Json),
            other => (Data::from(other.clone()).to_string(), CellType::Text),
        };
        has_gaps |= *cell.get_value() == DataRef::Empty;
        if !text.is_empty() {
            grid.put(cell.get_position(), text, kind)?;
        }
    }
    Ok(has_gaps)
}

impl Grid {
    fn put(&mut self, (row, column): (u32, u32), text: String, kind: CellType) -> Result<()> {
        self.width = self.width.max((column as usize).saturating_add(1));
        self.bytes += text.len() as u64;
        self.rows.entry(row).or_default().push((column, text, kind));
        Quantity::Columns.at_most(self.width, limits::COLUMNS)?;
        Quantity::Cells.at_most(self.width.saturating_mul(self.rows.len()), limits::WORKBOOK_CELLS)?;
        // One shared string can be used by any number of cells.
        Quantity::WorkbookBytes.at_most(self.bytes, limits::UNPACKED_WORKBOOK_BYTES)
    }

    /// A cell merged over several rows belongs to each of them.
    fn fill_down(&mut self, Dimensions { start: (top, column), end: (bottom, _) }: Dimensions) -> Result<()> {
        let first = self.rows.get(&top).and_then(|cells| cells.iter().find(|(at, ..)| *at == column)).cloned();
        let Some((_, text, kind)) = first.filter(|_| top < bottom) else { return Ok(()) };
        for row in self.rows.range(top + 1..=bottom).map(|(&row, _)| row).collect::<Vec<_>>() {
            self.put((row, column), text.clone(), kind.clone())?;
        }
        Ok(())
    }

    fn into_rows(self) -> Vec<Row> {
        let mut rows = Vec::with_capacity(self.rows.len());
        for (number, cells) in self.rows {
            let mut placed = vec![(String::new(), CellType::Null); self.width];
            for (column, text, kind) in cells {
                placed[column as usize] = (text, kind);
            }
            let mut row = Row::new(u64::from(number) + 1);
            for (text, kind) in placed {
                row.push(&text, kind);
            }
            rows.extend(Some(row).filter(|row| !row.is_blank()));
        }
        rows
    }
}

impl Shown {
    fn of(style: &Style) -> Self {
        match &style.number_format {
            // Japanese Excel saves its own dates and times by these numbers alone.
            Some(format) if matches!(format.format_id, Some(32 | 33)) => Self::new("h:mm:ss"),
            Some(format) if matches!(format.format_id, Some(27..=36 | 50..=58)) => Self::new("yyyy/m/d"),
            Some(format) => Self::new(&format.format_code),
            None => Self::new("General"),
        }
    }

    fn new(code: &str) -> Self {
        let is_general = code == "@" || code.eq_ignore_ascii_case("General");
        Self { code: code.into(), format: ssfmt::NumberFormat::parse(code).ok().filter(|_| !is_general) }
    }

    fn number(&self, mut value: f64, first_day: f64) -> (String, CellType) {
        let shown = match &self.format {
            Some(format) if format.is_date_format() && !self.is_elapsed_time() => {
                value += if value < 1.0 { 0.0 } else { first_day };
                ssfmt::format_default(value, self.iso_format(value)).ok()
            }
            Some(format) => format.try_format(value, &Default::default()).ok(),
            None => None,
        };
        let text = shown.map(|shown| shown.trim().to_owned()).filter(|shown| !shown.is_empty());
        (text.unwrap_or_else(|| general(value)), CellType::Number { value, format: Arc::clone(&self.code) })
    }

    fn is_elapsed_time(&self) -> bool {
        ["[h", "[m]", "[mm]", "[s"].iter().any(|unit| self.code.to_lowercase().contains(unit))
    }

    /// A date is shown by the reader's locale, so only ISO 8601 means the same to everyone.
    fn iso_format(&self, days: f64) -> &'static str {
        let has_seconds = self.code.contains(['s', 'S']) || (days * 86_400.0).round() % 60.0 != 0.0;
        match (days < 1.0, days.fract() != 0.0 || self.code.contains(':')) {
            (true, _) if has_seconds => "hh:mm:ss",
            (true, _) => "hh:mm",
            (false, true) => "yyyy-mm-dd hh:mm:ss",
            (false, false) => "yyyy-mm-dd",
        }
    }
}

/// A number to the 15 digits that a spreadsheet keeps, so that 0.1 + 0.2 is 0.3. Whole numbers keep every digit.
pub(super) fn general(value: f64) -> String {
    if value.fract() == 0.0 { value } else { format!("{value:.14e}").parse().unwrap_or(value) }.to_string()
}
