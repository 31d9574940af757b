//! An `.xlsx` file of one sheet. Texts are text cells, so no formula can run and none needs an apostrophe.

use foldhash::HashMap;
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

use super::is_plain_number;
use crate::error::{Error, Quantity, Result};
use crate::limits;
use crate::table::{Cell, CellType};

/// Excel's own limits.
const MOST_ROWS: u32 = 1_048_576;
const MOST_CHARACTERS: usize = 32_767;
/// Columns are as wide as their first rows need, within reason: a date in too narrow a column shows as `####`.
const MEASURED_ROWS: u32 = 100;
const WIDEST: usize = 60;

#[derive(Default)]
pub(super) struct Sheet {
    sheet: Worksheet,
    rows: u32,
    cells: usize,
    widths: Vec<usize>,
    formats: HashMap<String, Format>,
}

impl Sheet {
    pub fn write<'a>(&mut self, cells: impl IntoIterator<Item = Cell<'a>>) -> Result<()> {
        Quantity::SheetRows.at_most(self.rows + 1, MOST_ROWS)?;
        for (column, cell) in (0..=u16::MAX).zip(cells).filter(|(_, cell)| !cell.text.is_empty()) {
            self.cells += 1;
            Quantity::Cells.at_most(self.cells, limits::WRITTEN_CELLS)?;
            Quantity::CellChars.at_most(cell.text.chars().count(), MOST_CHARACTERS)?;
            self.write_cell(column, cell).map_err(Error::write)?;
            if self.rows < MEASURED_ROWS {
                let column = usize::from(column);
                self.widths.resize(self.widths.len().max(column + 1), 0);
                self.widths[column] = self.widths[column].max(cell.text.len().min(WIDEST));
            }
        }
        self.rows += 1;
        Ok(())
    }

    fn write_cell(&mut self, column: u16, Cell { text, kind }: Cell) -> Result<(), XlsxError> {
        match (kind, text.parse::<f64>()) {
            (CellType::Number { value, format }, _) => self.write_number(column, *value, format),
            (CellType::Json, _) if let Ok(truth) = text.parse() => {
                self.sheet.write_boolean(self.rows, column, truth).map(drop)
            }
            (CellType::Untyped | CellType::Json, Ok(value))
                if is_plain_number(text) && (value != 0.0 || !text.starts_with('-')) =>
            {
                // With as many decimals as it had, and never as 1.2E+11.
                let decimals = text.split_once('.').map(|(_, decimals)| format!(".{}", "0".repeat(decimals.len())));
                self.write_number(column, value, &format!("0{}", decimals.unwrap_or_default()))
            }
            _ => self.sheet.write_string(self.rows, column, text).map(drop),
        }
    }

    fn write_number(&mut self, column: u16, value: f64, code: &str) -> Result<(), XlsxError> {
        let format = self.formats.entry(code.to_owned()).or_insert_with(|| Format::new().set_num_format(code));
        self.sheet.write_number_with_format(self.rows, column, value, format).map(drop)
    }

    pub fn into_workbook(mut self) -> Result<Vec<u8>> {
        for (column, &width) in (0..).zip(&self.widths) {
            self.sheet.set_column_width(column, width.max(6) as f64 + 2.0).map_err(Error::write)?;
        }
        self.sheet.set_freeze_panes(1, 0).map_err(Error::write)?;
        let mut workbook = Workbook::new();
        workbook.push_worksheet(self.sheet);
        // A fixed date, so that the same job gives the same bytes.
        let created = ExcelDateTime::from_ymd(2000, 1, 1).map_err(Error::write)?;
        workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));
        workbook.save_to_buffer().map_err(Error::write)
    }
}
