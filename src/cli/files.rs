//! Opens inputs, and writes outputs whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::failure::{Failure, Result, about};
use crate::error::{Error, Quantity};
use crate::limits;
use crate::table::export::Format;
use crate::table::{ColumnChoice, Columns, Input, Table, Target};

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

pub fn table(path: &Path, choice: &ColumnChoice, target: Target) -> Result<(Table, Columns)> {
    about(path, || {
        let table = Table::open(source(path)?, choice)?;
        let columns = table.columns(choice, target)?;
        Ok((table, columns))
    })
}

/// A file in the making. Nothing appears at its path until [`Self::finish`].
pub struct Output {
    path: PathBuf,
    draft: BufWriter<NamedTempFile>,
}

impl Output {
    /// Called before the work starts, so that a bad path is found out at once.
    pub fn create<'a>(path: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Err(Failure::BadArgument { option: "--out", expected: "a regular file" });
        } else if let Ok(own) = Handle::from_path(path)
            && (inputs.into_iter().filter(|input| input.is_file()).map(Handle::from_path).chain([Handle::stdin()]))
                .any(|input| input.is_ok_and(|input| input == own))
        {
            return Err(Failure::BadArgument { option: "--out", expected: "another file than the inputs" });
        }
        about(path, || {
            // Through a symbolic link, its target is what gets replaced.
            let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
            let draft = tempfile::Builder::new()
                .prefix(".hee-")
                .make_in(path.parent().unwrap_or(&path), |at| File::create_new(at))?;
            if let Some(existing) = existing {
                draft.as_file().set_permissions(existing.permissions())?;
            }
            Ok(Self { path, draft: BufWriter::new(draft) })
        })
    }

    pub fn table_format(&self) -> Result<Format> {
        match self.path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "jsonl" | "ndjson" | "json" => Ok(Format::JsonLines),
            "tsv" => Ok(Format::Tsv),
            "xlsx" | "xls" => Err(Failure::BadArgument {
                option: "--out",
                expected: "a .csv, .tsv or .jsonl file; Excel opens the .csv",
            }),
            _ => Ok(Format::Csv),
        }
    }

    pub fn writer(&mut self) -> &mut impl Write {
        &mut self.draft
    }

    pub fn finish(self) -> Result<()> {
        about(&self.path, || {
            let draft = self.draft.into_inner().map_err(io::IntoInnerError::into_error)?;
            draft.as_file().sync_all()?;
            Ok(draft.persist(&self.path).map(drop).map_err(|failed| failed.error)?)
        })
    }

    pub fn write_whole(mut self, bytes: &[u8]) -> Result<()> {
        about(&self.path, || self.draft.write_all(bytes).map_err(Error::write))?;
        self.finish()
    }
}
