//! Bytes to rows, before anything is known about a header.

use std::io::{Read, Seek, SeekFrom};

use super::delimited::Dialect;
use super::encoding::Encoded;
use super::{Container, Input, Row, TableChoice, delimited, dialect, json, unsupported, workbook};
use crate::error::{Error, Quantity, Result};
use crate::limits;

type Rows<'a> = Box<dyn Iterator<Item = Result<Row>> + 'a>;

pub(super) enum Records {
    Delimited(Encoded, Dialect),
    JsonLines(Encoded, Vec<String>),
    InMemory(Vec<Row>),
}

impl Records {
    pub fn open(mut source: Box<dyn Input>, choice: &TableChoice) -> Result<(Self, Container)> {
        Quantity::FileBytes.at_most(source.seek(SeekFrom::End(0))?, limits::FILE_BYTES)?;
        source.rewind()?;
        let mut start = Vec::new();
        source.by_ref().take(16).read_to_end(&mut start)?;
        source.rewind()?;
        if start.starts_with(b"PK\x03\x04") {
            let (rows, container) = workbook::read(source, choice)?;
            return Ok((Self::InMemory(rows), container));
        }
        unsupported::check_bytes(&start)?;
        if choice.sheet.is_some() {
            return Err(Error::NotAWorkbook);
        }
        let mut text = Encoded::new(source, choice.encoding.as_deref())?;
        let sample = text.sample()?;
        // Naming a separator says that the file is plain text, whatever it looks like.
        if choice.separator.is_none() {
            unsupported::check_text(&sample)?;
            if json::is_document(&sample) {
                return Ok((Self::InMemory(json::document(text.decoded()?)?), Container::Json));
            } else if json::opens_object(&sample) {
                let keys = json::keys(text.decoded()?)?;
                return Ok((Self::JsonLines(text, keys), Container::JsonLines));
            } else if json::fills(&sample) {
                return Err(Error::BrokenJson(1));
            }
        }
        let dialect = dialect::find(&mut text, &sample, choice)?;
        Ok((Self::Delimited(text, dialect), Container::Delimited(dialect.separator)))
    }

    /// The rows that are not blank.
    pub fn rows(&mut self) -> Result<impl Iterator<Item = Result<Row>>> {
        let rows: Rows = match self {
            Self::Delimited(text, dialect) => Box::new(delimited::rows(text.decoded()?, *dialect)),
            Self::JsonLines(text, keys) => Box::new(json::lines(text.decoded()?, keys)),
            Self::InMemory(rows) => Box::new(rows.iter().cloned().map(Ok)),
        };
        let is_nothing = |row: &Row| row.is_blank() || row.line == 1 && dialect::is_declaration(row);
        Ok(rows.filter(move |row| !row.as_ref().is_ok_and(is_nothing)))
    }
}
