//! Files that people take for tables, and that must not be read as a list of texts.

use crate::error::{Error, Foreign, Result};

const SIGNATURES: [(&[u8], Foreign); 7] = [
    (b"\xd0\xcf\x11\xe0", Foreign::OldOffice),
    (b"%PDF", Foreign::Pdf),
    (b"\x1f\x8b", Foreign::Archive),
    (b"7z\xbc\xaf", Foreign::Archive),
    (b"PAR1\x15", Foreign::Database),
    (b"SQLite format 3\0", Foreign::Database),
    (b"{\\rtf", Foreign::Document),
];
/// A stray NUL is damage to one row. More than one character in this many is no text at all.
const CHARACTERS_PER_NUL: usize = 20;

pub(super) fn check_bytes(start: &[u8]) -> Result<()> {
    let found = SIGNATURES.iter().find(|(signature, _)| start.starts_with(signature));
    found.map_or(Ok(()), |&(_, format)| Err(Error::Unsupported(format)))
}

pub(super) fn check_text(sample: &str) -> Result<()> {
    let sample = sample.trim_start();
    let is_rule = |line: &str| line.contains("---") && line.contains('|') && line.chars().all(|c| "|-: ".contains(c));
    let format = if sample.matches('\0').count() * CHARACTERS_PER_NUL > sample.len() {
        Foreign::Binary
    } else if is_markup(sample) {
        Foreign::Markup
    } else if sample.starts_with("__label__") {
        Foreign::FastText
    } else if sample.lines().nth(1).is_some_and(is_rule) {
        Foreign::Markdown
    } else {
        return Ok(());
    };
    Err(Error::Unsupported(format))
}

/// A whole document, and not a list whose first text happens to start with a tag.
fn is_markup(sample: &str) -> bool {
    let start = sample.chars().take(16).collect::<String>().to_lowercase();
    let opens_document =
        ["<!doctype", "<?xml", "<html", "<table", "mime-version"].iter().any(|tag| start.starts_with(tag));
    opens_document || sample.starts_with('<') && sample.contains("</") && sample.lines().all(is_tagged)
}

fn is_tagged(line: &str) -> bool {
    line.trim().is_empty() || line.trim_start().starts_with('<')
}

/// What a ZIP file that is no `.xlsx` workbook is, by the names of its parts.
pub(super) fn of_archive(has_part: impl Fn(&str) -> bool) -> Foreign {
    if has_part("word/document.xml") {
        Foreign::Document
    } else if ["content.xml", "xl/workbook.bin", "Index/Document.iwa"].into_iter().any(has_part) {
        Foreign::OtherSpreadsheet
    } else {
        Foreign::Archive
    }
}
