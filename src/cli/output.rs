//! Results on standard output; notices and progress on standard error.

use std::io::{self, BufWriter, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::table::Skipped;
use crate::work::Progress;

/// More skipped rows than this are only counted.
const LISTED_SKIPS: usize = 50;

pub struct Printer {
    out: BufWriter<Box<dyn Write>>,
    json: bool,
    reader_left: bool,
}

impl Printer {
    pub fn new(json: bool) -> Self {
        Self::to(io::stdout(), json)
    }

    pub fn to(out: impl Write + 'static, json: bool) -> Self {
        Self { out: BufWriter::new(Box::new(out)), json, reader_left: false }
    }

    /// Prints `object` under `--json`, else the line that `plain` makes.
    pub fn print(&mut self, object: &impl Serialize, plain: impl FnOnce() -> String) -> Result<()> {
        let line = if self.json { serde_json::to_string(object).map_err(Error::write)? } else { plain() };
        let written = writeln!(self.out, "{line}");
        self.note(written)
    }

    pub fn flush(&mut self) -> Result<()> {
        let flushed = self.out.flush();
        self.note(flushed)
    }

    /// Whether standard output was closed, as by `head`. That is no error: a file being written must still be finished.
    pub fn reader_left(&self) -> bool {
        self.reader_left
    }

    fn note(&mut self, written: io::Result<()>) -> Result<()> {
        self.reader_left |= written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe);
        if self.reader_left { Ok(()) } else { written.map_err(Error::write) }
    }
}

/// A user's text on one line, with nothing in it that a terminal would obey.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn notice(message: impl AsRef<str>) {
    // There is nowhere left to report a failure to.
    let _ = writeln!(io::stderr(), "hee: {}", one_line(message.as_ref()));
}

pub fn list_skipped(skipped: &[Skipped]) {
    for row in skipped.iter().take(LISTED_SKIPS) {
        notice(format!("skipped line {}: {}", row.line, row.reason));
    }
    if skipped.len() > LISTED_SKIPS {
        notice(format!("skipped {} more rows", skipped.len() - LISTED_SKIPS));
    }
}

pub fn note_escapes(escaped: usize) {
    if escaped > 0 {
        notice(format!(
            "{escaped} formula-like cells got a leading ' so that spreadsheets show them as text; .xlsx and .jsonl need none"
        ));
    }
}

/// Draws a bar if standard error is a terminal, until the returned function is dropped.
pub fn progress_bar(label: &'static str) -> impl Fn(Progress) + Sync {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%").unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(1_000).with_style(style).with_message(label).with_finish(ProgressFinish::AndClear);
    move |progress| bar.set_position((progress.share * 1_000.0) as u64)
}
