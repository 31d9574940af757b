//! CSV and TSV that a spreadsheet opens as text.

use std::borrow::Cow;
use std::io::Write;

use crate::error::{Error, Result};
use crate::table::{Cell, CellType};

const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub(super) struct Writer<W: Write> {
    writer: csv::Writer<W>,
    delimiter: u8,
    escaped: usize,
}

impl<W: Write> Writer<W> {
    pub fn new(mut out: W, delimiter: u8) -> Result<Self> {
        // Excel needs the mark to read the file as UTF-8.
        out.write_all("\u{feff}".as_bytes()).map_err(Error::write)?;
        // The csv crate would quote for this delimiter alone, and a spreadsheet may split at the others too.
        let writer = csv::WriterBuilder::new()
            .delimiter(delimiter)
            .terminator(csv::Terminator::CRLF)
            .quote_style(csv::QuoteStyle::Never)
            .flexible(true)
            .from_writer(out);
        Ok(Self { writer, delimiter, escaped: 0 })
    }

    pub fn write<'a>(&mut self, cells: impl IntoIterator<Item = Cell<'a>>) -> Result<()> {
        for cell in cells {
            let mut text = Cow::Borrowed(cell.text);
            if would_run(cell) {
                text = format!("'{text}").into();
                self.escaped += 1;
            }
            if self.needs_quotes(&text) {
                text = format!("\"{}\"", text.replace('"', "\"\"")).into();
            }
            self.writer.write_field(text.as_bytes()).map_err(Error::write)?;
        }
        self.writer.write_record(None::<&[u8]>).map_err(Error::write)
    }

    fn needs_quotes(&self, text: &str) -> bool {
        let is_special = |byte: u8| byte == self.delimiter || b"\"\r\n\t;".contains(&byte);
        text.bytes().any(is_special) || text.split(',').skip(1).any(starts_formula)
    }

    pub fn finish(mut self) -> Result<usize> {
        self.writer.flush().map_err(Error::write)?;
        Ok(self.escaped)
    }
}

fn starts_formula(text: &str) -> bool {
    text.starts_with(['\t', '\r']) || text.trim_start().starts_with(FORMULA_STARTS)
}

/// Whether a spreadsheet would take the cell for a formula.
fn would_run(Cell { text, kind }: Cell) -> bool {
    // A number's format can put any text around it, so only digits and signs of money are trusted.
    let is_money = || {
        matches!(kind, CellType::Number { .. })
            && text[1..].chars().all(|c| c.is_ascii_digit() || ",. $¥€£円".contains(c))
    };
    let is_number = || text.trim().trim_end_matches('%').replace(',', "").parse::<f64>().is_ok_and(f64::is_finite);
    starts_formula(text) && !is_number() && !(text.starts_with('-') && is_money())
}
